// The places on the page that a mode draws in.

import { byId, el, fill, note } from "./dom.js";

const PLACES = ["status", "seats", "tray", "controls", "lead", "trail"];
let wasPlaying = false;

/** Redraw some places. Whoever plays by keyboard finds the focus on the next move to make. */
export function update(parts) {
  const felt = document.querySelector(".felt");
  if (document.activeElement !== document.body) wasPlaying = felt.contains(document.activeElement);
  for (const place of PLACES) if (place in parts) fill(byId(place), parts[place]);
  if (wasPlaying && document.activeElement === document.body) {
    const next = felt.querySelector("button.best") ?? felt.querySelector("button[data-move]");
    next?.focus({ preventScroll: true });
  }
}

/** Redraw every place, and show only this `form`. */
export function stage({ form, ...parts }) {
  for (const each of document.forms) each.hidden = each !== form;
  update({ ...Object.fromEntries(PLACES.map((place) => [place, null])), ...parts });
}

/** A bar for slow work. Without `done` and `steps` it only shows that the work goes on. */
export const progress = (label, done, steps) => [
  el("progress", { "aria-label": label, value: done || null, max: steps }),
  note(label),
];
