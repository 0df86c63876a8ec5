// A review's mistakes, doubts and bad luck.

import { button, el, note, panel } from "../dom.js";
import { words } from "../language.js";
import { placeOf } from "../line.js";
import { go } from "../router.js";
import { decimal, moveSign } from "./names.js";

/** Gravest first, which is the order of the list. */
const SIGNS = { mistake: "?", unclear: "?!", "bad luck": "~" };

export const verdictSign = (decision) =>
  decision?.verdict in SIGNS &&
  el("span.sign", { "data-verdict": decision.verdict, title: words.verdicts[decision.verdict] }, SIGNS[decision.verdict]);

const costOf = ({ verdict, cost, open_cost: openCost }) => (verdict === "bad luck" ? openCost : cost);

/** `progress` is shown while some seats are still to be judged. */
export function findingsPanel(state, decisions, progress) {
  const costliest = decisions.toSorted((a, b) => costOf(b) - costOf(a));
  const noted = Object.keys(SIGNS).flatMap((sign) => costliest.filter(({ verdict }) => verdict === sign));
  const finding = (decision) => {
    const { at, trick, seat, move, verdict } = decision;
    const title = el("span", el("strong", words.verdicts[verdict]), ` · ${trick ? words.trick(trick) : words.auction} · ${words.seats[seat]}:\u00a0`, moveSign(move));
    const open = () => {
      go({ ...state, branch: "", at: String(at) });
      document.querySelector(".felt").scrollIntoView({ block: "nearest" });
    };
    const attributes = { "aria-current": !state.branch && at === placeOf(state) && "step" };
    return el("li", button(`finding ${at}`, open, [verdictSign(decision), title, el("span.note", reason(decision))], attributes));
  };
  return panel(
    "review",
    words.modes.review,
    progress,
    noted.length ? el("ol.findings", noted.map(finding)) : !progress && el("p", decisions.length ? words.nothingToNote : words.nothingToReview),
    noted.some((decision) => decision.hand_is_assumed) && el("p.warning", words.assumedFives),
    note(words.reviewLegend),
  );
}

function reason({ verdict, best, cost, cost_high: high, open_best: openBest, open_cost: openCost }) {
  if (verdict === "bad luck") return [`${words.asTheCardsLay} `, moveSign(openBest), `\u00a0(+${openCost})`];
  return [`${words.better} `, moveSign(best), ` (+${decimal(cost)} ±${decimal(high - cost)})`];
}
