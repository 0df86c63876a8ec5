// What the forms share: their lists of options, and following the state.

import { el } from "./dom.js";
import { words } from "./language.js";
import { SEATS, STRAINS, givenName, playerName } from "./notation.js";
import { showError } from "./router.js";

const rules = new Set(["basic", "official"]);
const written = new WeakMap();
let bots = [];

/** The rules of a new deal or match, unless others are chosen. */
export let defaultRules;

const OPTIONS = {
  seats: () => SEATS.map((seat) => [seat, words.seats[seat]]),
  players: () => SEATS.map((seat) => [seat, givenName(seat) ? `${playerName(seat)} (${words.seats[seat]})` : words.seats[seat]]),
  reviewed: () => [["", words.everybody], ...OPTIONS.players()],
  strains: () => [["", words.allSix], ...STRAINS.map((strain) => [strain, words.calls[strain]])],
  anySeat: () => [["", "–"], ...OPTIONS.seats()],
  rules: () => [...rules].map((name) => [name, words.presets[name] ?? name]),
  bots: () => bots.toReversed().map((name) => [name, words.bots[name] ?? name]),
};

/** Take the choices that the server has. */
export function setChoices(choices) {
  bots = choices.bots;
  rules.add((defaultRules = choices.rules));
  document.querySelector("#review-form [name=samples]").placeholder = choices.samples;
  document.querySelector("#study-form [name=deals]").placeholder = choices.deals;
  writeOptions();
}

export function writeOptions() {
  for (const select of document.querySelectorAll("[data-options]")) {
    const [chosen, options] = [select.value, OPTIONS[select.dataset.options]()];
    if (String(options) === String([...select.options].map(({ value, text }) => [value, text]))) continue;
    select.replaceChildren(...options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
  }
}

/** Write the values that have changed since last time, and leave what was typed over the rest. */
export function sync(form, values, format = String) {
  if (values.rules && !rules.has(values.rules)) {
    rules.add(values.rules);
    writeOptions();
  }
  for (const [name, value = ""] of Object.entries(values)) {
    const field = form.elements[name];
    if (written.get(field) !== value) field.value = format(value);
    written.set(field, value);
  }
}

export const valuesOf = (form) =>
  Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));

/** Call `submit` with the form's values, and show any error in the form. */
export function onSubmit(form, submit) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await submit(valuesOf(form));
    } catch (error) {
      showError(error, form);
    }
  });
}

/** A choice from a list takes effect at once. */
export function submitOnChoice(form) {
  form.addEventListener("change", ({ target }) => target.matches("select") && form.requestSubmit());
}
