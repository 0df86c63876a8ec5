// Goes from one state to the next, so that a reply is only drawn on the state that it is for.
//
// A tab is `async (state, signal) => draw`. It fetches what is quick, and changes nothing until
// `draw(signal)` is called. Slow work starts there, with a signal that lasts as long as the state.

import { ServerError } from "./api.js";
import { byId, el, revealTable } from "./dom.js";
import { readAddress, writeAddress } from "./state.js";

let tabOf, shown, wanted;
let loading = new AbortController();
let showing = new AbortController();

/** The state last asked for, so that quick keys add up even while the server is answering. */
export const current = () => wanted;

/** Show a state. If it is refused, the one before stays and the error appears in `form`. */
export async function go(state, { isNewEntry = false, form } = {}) {
  try {
    if (!(await show(state))) return;
    writeAddress(state, isNewEntry);
    if (isNewEntry) revealTable();
  } catch (error) {
    showError(error, form);
  }
}

export const redraw = () => go(wanted);

export function startRouter(tabOfState) {
  tabOf = tabOfState;
  addEventListener("hashchange", followAddress);
  return followAddress();
}

async function show(state) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  wanted = state;
  try {
    const draw = await tabOf(state)(state, signal);
    if (signal.aborted) return false;
    showing.abort();
    showing = new AbortController();
    shown = state;
    clearErrors();
    draw(showing.signal);
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    wanted = shown;
    throw error;
  }
}

/** A bad address gives an empty table, and is left as it is so that the user can correct it. */
async function followAddress() {
  const state = readAddress();
  try {
    await show(state);
  } catch (error) {
    await show({});
    showError(error);
  }
}

// An error is shown beside its field, or else under the table.

export function clearErrors() {
  for (const error of document.querySelectorAll(".error")) error.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

export function showError(error, form) {
  if (error.name === "AbortError") return;
  if (!(error instanceof ServerError)) throw error;
  clearErrors();
  const message = el("p.error", { id: "error", role: "alert" }, error.message);
  const field = error.field && form?.elements[error.field];
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", message.id);
    field.closest("label").append(message);
  } else {
    (form ?? byId("notice")).append(message);
  }
  message.scrollIntoView({ block: "nearest" });
}
