// The real line with its mistakes and bad luck marked, one seat at a time as they are found.

import { ask, askCached, cached } from "../api.js";
import { button, byId, el, legend, note, panel, progress, render, update } from "../dom.js";
import { onSubmit, submitOnChoice, sync } from "../forms.js";
import { graphPanel } from "../graph.js";
import { translated, words } from "../language.js";
import { SEATS, decimal, moveName, moveSign, playerName, plusMinus } from "../notation.js";
import { aboutPanel, movesPanel, resultPanel, roundChooser } from "../panels.js";
import { current, go, showError } from "../router.js";
import { forkOf, movesMade, only, realRoundOf } from "../state.js";
import { openTable } from "./analyse.js";

const VERDICTS = "seat/verdicts";
const form = byId("review-form");
submitOnChoice(form);
onSubmit(form, (values) => go({ ...current(), ...values }, { form }));

export async function review(state, loading) {
  const round = { ...realRoundOf(state), ...only(state, ["totals", "samples"]) };
  const [position, graph] = await Promise.all([ask("open/position", state, loading), askCached("open/graph", realRoundOf(state), loading)]);
  const questions = (state.who ? [state.who] : SEATS).map((seat) => ({ ...round, seat }));
  const unanswered = () => questions.filter((question) => !cached(VERDICTS, question));

  function lead({ hasFailed } = {}) {
    const decisions = questions.flatMap((question) => cached(VERDICTS, question)?.decisions ?? []);
    const mark = (index) => index < forkOf(state) && verdictSign(decisions.find(({ at }) => at === index));
    const left = unanswered();
    const bar = left.length > 0 && progress(words.reviewing(playerName(left[0].seat)), questions.length - left.length, questions.length);
    const findings = !hasFailed && findingsPanel(state, decisions, bar);
    const marks = decisions.filter(({ verdict }) => verdict in SIGNS).map((decision) => graphMark(state, decision));
    const chart = graphPanel(graph, Math.min(movesMade(state), forkOf(state)), marks, (at) => goTo(state, at));
    return [roundChooser(state), chart, findings, movesPanel(state, position.moves, { mark }), resultPanel(position.table.result)];
  }

  return async (showing) => {
    sync(form, { who: state.who, samples: state.samples });
    render({ ...openTable(state, position), form, lead: lead(), trail: aboutPanel(state) });
    try {
      for (const question of unanswered()) {
        await askCached(VERDICTS, question, showing);
        update({ lead: lead() });
      }
    } catch (error) {
      if (!showing.aborted) update({ lead: lead({ hasFailed: true }) });
      showError(error, form);
    }
  };
}

/** Most serious first, which is the order of the list. */
const SIGNS = { mistake: "?", unclear: "?!", "bad luck": "~" };

const verdictSign = (decision) =>
  decision?.verdict in SIGNS &&
  el("span.sign", { "data-verdict": decision.verdict }, SIGNS[decision.verdict]);

const goTo = (state, at) => go({ ...state, branch: "", at: String(at) });

const whenAndWho = ({ trick, seat }) => `${trick ? words.trick(trick) : words.auction} · ${playerName(seat)}`;

function graphMark(state, decision) {
  const title = `${words.verdicts[decision.verdict]} · ${whenAndWho(decision)}: ${moveName(decision.move)}`;
  const attributes = { title, "aria-label": title };
  return { ...decision, button: button(`mark ${decision.at}`, () => goTo(state, decision.at), verdictSign(decision), attributes) };
}

const costOf = ({ verdict, cost, open_cost: openCost }) => (verdict === "bad luck" ? openCost : cost);

/** The progress `bar` is shown while some seats are still to be judged. */
function findingsPanel(state, decisions, bar) {
  const costliest = decisions.toSorted((a, b) => costOf(b) - costOf(a));
  const noted = Object.keys(SIGNS).flatMap((sign) => costliest.filter(({ verdict }) => verdict === sign));
  const finding = (decision) => {
    const { at, move, verdict } = decision;
    const title = el("span", el("strong", words.verdicts[verdict]), ` · ${whenAndWho(decision)}:\u00a0`, moveSign(move));
    const attributes = { "aria-current": !state.branch && at === movesMade(state) && "step" };
    return el("li", button(`finding ${at}`, () => goTo(state, decision.at), [verdictSign(decision), title, el("span.note", reason(decision))], attributes));
  };
  return panel(
    "review",
    words.modes.review,
    bar,
    noted.length ? el("ol.findings", noted.map(finding)) : !bar && el("p", decisions.length ? words.nothingToNote : words.nothingToReview),
    decisions.some((decision) => decision.hand_is_assumed) && el("p.warning", words.callsNotJudged),
    legend(...Object.keys(SIGNS).map((verdict) => [verdictSign({ verdict }), `${words.verdicts[verdict]}: ${words.legend[verdict]}`])),
    note(words.reviewLegend),
  );
}

function reason({ verdict, reason: why, best, cost, cost_high: high, open_best: openBest, open_cost: openCost }) {
  if (verdict === "bad luck") return [`${words.asTheCardsLay} `, moveSign(openBest), `\u00a0(+${openCost})`];
  return [`${words.better} `, moveSign(best), ` (+${decimal(cost)}${plusMinus(high - cost)}). ${translated(why)}`];
}
