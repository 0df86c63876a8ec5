// What each move is worth with open cards.

import { button, note, panel, row, table } from "../dom.js";
import { words } from "../language.js";
import { contractName, moveName, moveSign, outcome, signed } from "./names.js";

/** The values as the felt shows them on cards and calls. */
export const openValues = (values) =>
  Object.fromEntries(values.map(({ move, value }) => [move, { text: signed(value), isBest: value === values[0].value }]));

export const valuesLegend = ({ turn, undealt, is_bidding: isBidding }) =>
  turn && note(isBidding ? words.callsLegend : words.cardsLegend, ` ${words.marksLegend}`, undealt.length > 0 && ` ${words.undealtLegend}`);

export function valuesPanel({ scene, values }, onMove) {
  if (!values.length) return null;
  const isBidding = scene.is_bidding;
  const rows = values.map(({ move, value, score, contract }) => {
    const cost = Math.abs(value - values[0].value);
    const end = score ? outcome(score) : contract ? contractName(contract, moveSign) : words.thrownIn;
    const choose = button(`value ${move}`, () => onMove(move), moveSign(move), { "aria-label": moveName(move) });
    return row(choose, [signed(value), cost || "★", end], { is: { best: !cost }, "data-value-of": move });
  });
  const headings = ["", isBidding ? words.writtenDifference : words.margin, words.cost, isBidding ? words.leadsTo : words.written];
  return panel("values", words.withOpenCards, table(headings, rows));
}
