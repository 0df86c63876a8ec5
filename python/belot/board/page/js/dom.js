// Builds elements and puts them on the page. Strings only become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

/** Children may be nested lists; `false`, `null` and `undefined` are left out. */
const nodes = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child !== null && child !== undefined);

/**
 * An element from a tag with classes, as in `el("p.note", {title}, "text")`.
 * Of the optional attributes, `on…` are listeners, `is` maps further classes to whether they
 * apply, and `--…` are style properties.
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const { is = {}, ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
  element.classList.add(...classes, ...Object.keys(is).filter((name) => is[name]));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Replace an element's children. The focus stays on the control with the same `data-key`. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...nodes(children));
  if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export const button = (key, onclick, label, attributes) =>
  el("button", { type: "button", "data-key": key, onclick, ...attributes }, label);

export const panel = (name, title, ...children) => el(`section.panel.${name}`, el("h2", title), children);

export const note = (...children) => el("p.note", children);

/** Each entry is `[mark, meaning]`. Entries that are false are left out. */
export const legend = (...entries) =>
  el("dl.legend", entries.filter(Boolean).map(([mark, meaning]) => el("div", el("dt", mark), el("dd", meaning))));

export const grid = (headings, rows, attributes = {}) =>
  el(
    "table",
    attributes,
    el("thead", el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", rows),
  );

export const row = (heading, cells, attributes = {}) =>
  el("tr", attributes, el("th", { scope: "row" }, heading), cells.map((cell) => el("td", cell)));

// The regions of the page that a tab draws in.

const REGIONS = ["status", "seats", "tray", "controls", "legend", "lead", "trail"];
let wasPlaying = false;

/** Redraw some regions. For keyboard players, the focus goes to the next move to make. */
export function update(parts) {
  const table = document.querySelector(".card-table");
  if (document.activeElement !== document.body) wasPlaying = table.contains(document.activeElement);
  for (const region of REGIONS) if (region in parts) fill(byId(region), parts[region]);
  if (wasPlaying && document.activeElement === document.body) {
    const next = table.querySelector("button.best") ?? table.querySelector("button[data-move]");
    next?.focus({ preventScroll: true });
  }
}

/** Redraw every region, and show only this `form`. With `isWide` there is no table, only panels. */
export function render({ form, isWide = false, ...parts }) {
  document.querySelector("main").classList.toggle("wide", isWide);
  for (const each of document.forms) each.hidden = each !== form;
  update({ ...Object.fromEntries(REGIONS.map((region) => [region, null])), ...parts });
}

/** Scroll back to the table if most of it is out of sight, as it is under a phone's panels. */
export function revealTable() {
  const table = document.querySelector(".card-table");
  const { top, bottom } = table.getBoundingClientRect();
  if (top + bottom < 0) table.scrollIntoView();
}

/** A bar for slow work. Without `done` and `steps` it only shows that the work goes on. */
export const progress = (label, done, steps) => [
  el("progress", { "aria-label": label, value: done || null, max: steps }),
  note(label),
];
