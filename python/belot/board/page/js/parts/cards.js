// Cards and calls as things on the felt.

import { el } from "../dom.js";
import { words } from "../language.js";
import { PACK, SUITS, bySuit, isRed, moveName, moveSign, rankOf } from "./names.js";

/** A button if there is an `onMove`. A `value` is `{text, isBest}`. */
function piece(kind, move, face, { onMove, value, is }) {
  const label = [moveName(move), value?.text, value?.isBest && words.best].filter(Boolean).join(", ");
  const role = onMove ? { type: "button", "data-key": move, onclick: () => onMove(move) } : { role: "img" };
  return el(
    `${onMove ? "button" : "span"}.${kind}`,
    { ...role, "data-move": move, "aria-label": label, is: { ...is, best: value?.isBest } },
    face,
    value && el("span.value", value.text),
  );
}

export function card(name, options = {}) {
  const [suit, is] = [SUITS[name[1]], { red: isRed(name[1]) }];
  const face = [el("span.index", { is }, el("span", rankOf(name)), el("span", suit)), el("span.pip", { is }, suit)];
  return piece("card", name, face, options);
}

export const call = (name, options = {}) => piece("call", name, moveSign(name), options);

export const backs = (count) =>
  el("div.holding.backs", { role: "img", "aria-label": words.hiddenCards(count) }, Array.from({ length: count }, () => el("span.card.back")));

/** Cards suit by suit, each drawn by `draw`. */
export const holdings = (cards, draw) => bySuit(cards).map((holding) => el("div.holding", holding.map(draw)));

/** All 32 cards in fixed places, of which those in `choices` can be clicked. */
export const pack = (choices, onMove) =>
  el("div.pack", holdings(PACK, (name) => card(name, choices.includes(name) ? { onMove } : { is: { idle: true } })));
