// The form with what one seat knows. Over a whole deal, most of that comes from the deal.

import { ask } from "../api.js";
import { byId } from "../dom.js";
import { words } from "../language.js";
import { isCard, movesOf } from "../line.js";
import { moveSign } from "../parts/names.js";
import { current, go } from "../router.js";
import { onSubmit, submitOnChoice, sync, usualRules } from "./fields.js";

const form = byId("seat-form");

/** Moves as a player of this language would type them. */
const spelt = (line) => line.replace(/\S+/g, (move) => (isCard(move) ? moveSign(move).textContent : words.calls[move].toLowerCase()));

export function seatForm(state) {
  const { seat, totals, samples, dealer, rules, hand, extra, declared, belots, hanging } = state;
  const moves = movesOf(state);
  form.elements.typed.hidden = form.elements.typed.disabled = Boolean(state.deal);
  sync(form, { seat: seat || "S", totals, samples });
  if (!state.deal) {
    sync(form, { dealer: dealer || "W", rules: rules || usualRules, hand, extra, declared, belots, hanging });
    sync(form, { calls: moves.filter((move) => !isCard(move)).join(" "), played: moves.filter(isCard).join(" ") }, spelt);
  }
  return form;
}

submitOnChoice(form);
onSubmit(form, async ({ calls, played, ...facts }) => {
  const state = { ...current(), ...facts };
  const moves = state.deal ? {} : { ...(await ask("seat/line", { ...facts, calls, played })), branch: "" };
  await go({ ...state, ...moves }, { form });
});
