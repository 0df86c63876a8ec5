// The form that opens a pasted deal or a file.

import { only } from "../address.js";
import { ask, upload } from "../api.js";
import { byId } from "../dom.js";
import { showError } from "../errors.js";
import { current, go } from "../router.js";
import { shelve, stateOfRound } from "../shelf.js";
import { onSubmit, sync, usualRules, valuesOf } from "./fields.js";

const form = byId("deal-form");
const { file, text } = form.elements;

export function dealForm(state) {
  sync(form, { dealer: state.dealer || "W", rules: state.rules || usualRules });
  return form;
}

/** Open the deal in which the seats hold these cards, with the others shuffled. */
export async function openPicked(hands) {
  await ask("picked", { ...valuesOf(form), ...hands }).then(open, showError);
}

function open(opened) {
  shelve(opened);
  return go(stateOfRound(opened.rounds[0], current()), { isNewPlace: true, form });
}

onSubmit(form, async (values) => open(await ask("pasted", values)));

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

file.addEventListener("change", async () => {
  try {
    await open(await upload(file.files[0], only(valuesOf(form), ["dealer", "rules"])));
  } catch (error) {
    showError(Object.assign(error, { field: "file" }), form);
  }
  file.value = ""; // Or the same file, once mended, could not be chosen again.
});
