// The score sheet of a match, headed "we" and "they" as on paper.

import { addressOf } from "../address.js";
import { el, note, panel, row, table } from "../dom.js";
import { words } from "../language.js";
import { contractName, moveSign } from "./names.js";

/** The state of a finished round's review, for the player's own moves. */
export const reviewOf = (state, study) => ({ mode: "review", ...study, who: "S", samples: state.samples });

export function sheetPanel(state, { sheet, totals, target, hanging, file, warnings }) {
  const line = ({ contract, score, study }, index) => {
    const result = score ? [contract && contractName(contract, moveSign), " ", el("small", words.outcomes[score.outcome])] : el("small", words.thrownIn);
    const review = study && el("a", { href: addressOf(reviewOf(state, study)) }, words.modes.review);
    return row(index + 1, [result, score?.ns, score?.ew, review]);
  };
  const total = (team, points) => el("div", words.sides[team], el("strong", { "data-total": team }, points));
  return panel(
    "sheet",
    words.matchTo(target),
    el("div.standing", total("NS", totals.ns), total("EW", totals.ew)),
    sheet.length > 0 && table(["", "", words.sides.NS, words.sides.EW, ""], sheet.map(line)),
    hanging > 0 && el("p", `${words.hanging}: ${hanging}`),
    file && note(words.savedIn(file)),
    warnings.map((warning) => el("p.warning", warning)),
  );
}
