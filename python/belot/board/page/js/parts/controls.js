// The buttons under the table: stepping, leaving a branch, and what can be done with a deal.

import { addressOf, only } from "../address.js";
import { ask } from "../api.js";
import { button, el } from "../dom.js";
import { showError } from "../errors.js";
import { words } from "../language.js";
import { jump, keepBranch, leaveBranch, movesOf, placeOf, step } from "../line.js";
import { current, go } from "../router.js";

export function stepper(state) {
  const [at, length] = [placeOf(state), movesOf(state).length];
  const stepButton = (name, sign, disabled, change) =>
    button(name, () => go(change(current())), sign, { is: { step: true }, disabled, title: words[name], "aria-label": words[name] });
  return el(
    "div.row",
    stepButton("toStart", "⇤", at === 0, (now) => jump(now, 0)),
    stepButton("back", "←", at === 0, (now) => step(now, -1)),
    stepButton("forward", "→", at === length, (now) => step(now, 1)),
    stepButton("toEnd", "⇥", at === length, (now) => jump(now, Infinity)),
    Boolean(state.branch) && [
      button("leave", () => go(leaveBranch(state)), words.leaveBranch, { is: { primary: true } }),
      button("keep", () => go(keepBranch(state), { isNewPlace: true }), words.keepBranch),
    ],
  );
}

export const link = (state, label, is = {}) => el("a.button", { href: addressOf(state), "data-key": label, is }, label);

/** A state with nothing on the table, and the same settings. */
export const cleared = (state) => only(state, ["mode", "rules", "samples"]);

/** `scene` must have all four hands. */
export function dealButtons(state, { hands, tricks }) {
  const plays = tricks.flatMap((trick) => trick.plays);
  const dealt = Object.entries(hands).map(([seat, cards]) => {
    const played = plays.filter(([player]) => player === seat).map(([, card]) => card);
    return [seat, [...cards, ...played].join(" ")];
  });
  return el(
    "div.row",
    link(cleared(state), words.newDeal),
    link({ ...cleared(state), dealer: state.dealer, ...Object.fromEntries(dealt) }, words.changeCards),
    button("save", () => save(state).catch(showError), words.save),
  );
}

async function save(state) {
  const { record } = await ask("open/record", state);
  const href = URL.createObjectURL(new Blob([record]));
  el("a", { href, download: "deal.belot" }).click();
  URL.revokeObjectURL(href);
}
