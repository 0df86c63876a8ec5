// The deal in all six strains, and its par. A click on a result plays that contract.

import { button, el, note, panel, row, table } from "../dom.js";
import { words } from "../language.js";
import { contractName, moveSign, pair, signed } from "./names.js";

export function strainsPanel({ table: solved, par, auctions }, onAuction) {
  const result = (strain, team, score) =>
    button(`${strain} ${team}`, () => onAuction(auctions[strain][team].split(" ")), [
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
    table(headings, rows),
    el("div.row", el("strong", words.par), button("par", () => onAuction(par.calls), parText)),
    note(words.strainsLegend),
  );
}
