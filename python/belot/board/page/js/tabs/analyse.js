// All four hands open, with a value on every move.

import { ask, askCached } from "../api.js";
import { button, el, grid, legend, note, panel, render, row } from "../dom.js";
import { words } from "../language.js";
import { contractName, moveName, moveSign, outcome, pair, signed } from "../notation.js";
import { aboutPanel, dealButtons, movesPanel, resultPanel, roundChooser, stepper } from "../panels.js";
import { go } from "../router.js";
import { follow, movesMade, movesOf, play, setupOf } from "../state.js";
import { drawTable } from "../table.js";

/** The table and its buttons, which the review shares. */
export const openTable = (state, { table, values }) => ({
  ...drawTable(table, {
    values: openValues(values),
    meaning: table.turn && (table.is_bidding ? words.legend.callValue : words.legend.cardValue),
    next: movesOf(state)[movesMade(state)],
    onMove: (move) => go(play(state, move)),
  }),
  controls: [stepper(state), dealButtons(state, table)],
});

export async function analyse(state, loading) {
  const [position, strains] = await Promise.all([
    ask("open/position", state, loading),
    askCached("open/strains", setupOf(state), loading),
  ]);
  return () => {
    const panels = [
      strainsPanel(strains, (calls) => go(follow(state, calls))),
      movesPanel(state, position.moves),
      resultPanel(position.table.result) ?? valuesPanel(position, (move) => go(play(state, move))),
    ];
    render({ ...openTable(state, position), lead: [roundChooser(state), panels, aboutPanel(state)] });
  };
}

/** The deal in all six strains, and its par. A click on a result plays that contract. */
function strainsPanel({ table: solved, par, auctions }, onAuction) {
  const result = (strain, team, score) =>
    button(`${strain} ${team}`, () => onAuction(auctions[strain][team]), [
      pair(score),
      el("small", words.outcomes[score.outcome]),
    ]);
  const rows = Object.entries(solved.strains).map(([strain, { points, margin, ...scores }]) => {
    const results = [result(strain, "NS", scores.ns_declares), result(strain, "EW", scores.ew_declares)];
    return row(moveSign(strain), [pair(points), signed(margin), ...results], { "data-strain": strain, title: words.calls[strain] });
  });
  const headings = ["", words.points, words.margin, words.ifDeclares(words.teams.NS), words.ifDeclares(words.teams.EW)];
  const parText = el("span", par.contract ? [contractName(par.contract), ` · ${pair(par.score)}`] : words.thrownIn);
  return panel(
    "strains",
    words.sixStrains,
    grid(headings, rows),
    el("div.row", el("strong", words.par), button("par", () => onAuction(par.calls), parText)),
    note(words.strainsLegend),
  );
}

/** The first of the values is best, and so is any with the same number and written difference. */
const isBest = (each, [first]) => each.value === first.value && written(each) === written(first);
const written = ({ score }) => score && score.ns - score.ew;

/** The values as the table shows them on cards and calls. */
const openValues = (values) =>
  Object.fromEntries(values.map((each) => [each.move, { text: signed(each.value), isBest: isBest(each, values) }]));

function valuesPanel({ table, values }, onMove) {
  if (!values.length) return null;
  const isBidding = table.is_bidding;
  const highest = ("NS".includes(table.turn) ? Math.max : Math.min)(...values.map(({ value }) => value));
  const rows = values.map((each) => {
    const [{ move, value, score, contract }, best] = [each, isBest(each, values)];
    const end = score ? outcome(score) : contract ? contractName(contract, moveSign) : words.thrownIn;
    const choose = button(`value ${move}`, () => onMove(move), moveSign(move), { "aria-label": moveName(move) });
    return row([choose, best && " ★"], [signed(value), Math.abs(value - highest), end], { is: { best }, "data-value-of": move });
  });
  const headings = ["", isBidding ? words.writtenDifference : words.margin, words.cost, isBidding ? words.leadsTo : words.written];
  return panel("values", words.withOpenCards, grid(headings, rows), legend(["★", isBidding ? words.legend.best : words.legend.bestCard]));
}
