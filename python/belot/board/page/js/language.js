// The words of the page, in the language chosen or else the browser's.

import bg from "./words/bg.js";
import en from "./words/en.js";

const LANGUAGES = { bg, en };
const preferred = [localStorage.language, ...navigator.languages].map((tag) => tag?.slice(0, 2));

export let language = preferred.find((code) => code in LANGUAGES) ?? "en";
export let words = LANGUAGES[language];

export function switchLanguage() {
  localStorage.language = language = language === "en" ? "bg" : "en";
  words = LANGUAGES[language];
}

/** Put the words into the fixed parts of the page. */
export function translatePage() {
  document.documentElement.lang = language;
  document.title = words.title;
  const each = (selector) => document.querySelectorAll(selector);
  for (const node of each("[data-word]")) node.textContent = words[node.dataset.word];
  for (const node of each("[data-label]")) node.ariaLabel = words[node.dataset.label];
  for (const node of each("[data-example]")) node.placeholder = words[node.dataset.example];
}
