// Light or dark: as chosen, or else as the system has it.

const root = document.documentElement;

export function restoreTheme() {
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
}

export function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}
