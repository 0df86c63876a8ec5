// Going from one state to the next, so that an answer is only ever drawn on the state it is for.
//
// A mode is `async (state, signal) => draw`. It fetches what is quick, and touches nothing until
// `draw(signal)` is called. Slow work starts there, under a signal that lasts as long as the state.

import { readAddress, writeAddress } from "./address.js";
import { clearErrors, showError } from "./errors.js";

let modeOf, shown, wanted;
let loading = new AbortController();
let showing = new AbortController();

/** The state last asked for, so that quick keys add up even while the server is answering. */
export const current = () => wanted;

/** Show a state. If it is refused, the one before stays and the cause appears in `form`. */
export async function go(state, { isNewPlace = false, form } = {}) {
  try {
    if (await show(state)) writeAddress(state, isNewPlace);
  } catch (error) {
    showError(error, form);
  }
}

export const redraw = () => go(wanted);

export function startRouter(modeOfState) {
  modeOf = modeOfState;
  addEventListener("hashchange", followAddress);
  return followAddress();
}

async function show(state) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  wanted = state;
  try {
    const draw = await modeOf(state)(state, signal);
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

/** A damaged address is left as it is, to be mended, over an empty table. */
async function followAddress() {
  const state = readAddress();
  try {
    await show(state);
  } catch (error) {
    await show({});
    showError(error);
  }
}
