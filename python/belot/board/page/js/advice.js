// Advice: each move with its interval, why it is worse than the best, and who holds what.

import { el, grid, legend, note, panel } from "./dom.js";
import { translated, words } from "./language.js";
import { PACK, SEATS, bySuit, decimal, moveName, moveSign, pair, percent, playerName, plusMinus, signed } from "./notation.js";
import { link } from "./panels.js";

/** The `values` and their `meaning` for `drawTable`: the chance of the match where that ranks the moves. */
export function advisedValues(advice) {
  const byMatch = matchDecides(advice);
  const text = ({ value, wins }) => (byMatch ? percent(wins) : signed(value, 1));
  const natural = advice.options.filter((option) => option.is_natural);
  const values = natural.map((option) => [option.move, { text: text(option), isBest: isBest(option, advice) }]);
  return { values: Object.fromEntries(values), meaning: byMatch ? words.legend.matchChance : words.legend.advised };
}

/** Whether a move that scores more than the best was passed over for the match. */
const matchDecides = ({ options }) =>
  options.some((option) => option.is_natural && !option.is_dominated && option.cost < 0 && option.wins_cost_low > 0);

const isBest = ({ move }, advice) => move === advice.best || advice.just_as_good.includes(move);

const SIGNS = { advisedBest: "★", close: "≈", swindle: "*", bluff: "†" };

/** The key in `SIGNS` of an option's mark, if it has one. */
function markOf(option, advice) {
  if (!option.is_natural) return "bluff";
  if (isBest(option, advice)) return "advisedBest";
  return option.is_swindle ? "swindle" : advice.too_close_to_call.includes(option.move) && "close";
}

/** `reasons` has each move's reason and, unless it is a hint in a match, its typical deal. */
export function advicePanel(advice, reasons) {
  const { options, samples, is_exact: isExact } = advice;
  const [[best], byMatch] = [options, matchDecides(advice)];
  const marks = options.map((option) => markOf(option, advice));
  const [lowest, highest] = [Math.min(...options.map((o) => o.low)), Math.max(...options.map((o) => o.high))];
  const along = (value) => `${(100 * (value - lowest)) / (highest - lowest || 1)}%`;
  const summary = (option, mark) =>
    el(
      "summary",
      el("span", { title: moveName(option.move) }, moveSign(option.move), mark && ` ${SIGNS[mark]}`),
      el("span.interval", { "--low": along(option.low), "--high": along(option.high) }),
      el("span.figure", signed(option.value, 1), el("small", plusMinus(option.high - option.value))),
      el("span.figure", byMatch ? percent(option.wins, 1) : option !== best && decimal(option.cost)),
    );
  const details = (option, index) => {
    const is = { best: option === best, bluff: !option.is_natural };
    return el("details.option", { name: "option", is, "data-option": option.move }, summary(option, marks[index]), why(option, best, reasons[option.move]));
  };
  const headings = ["", "", words.expected, byMatch ? words.match : words.cost];
  return panel(
    "advice",
    words.advice,
    el("div.options", el("div.option-heads", headings.map((heading) => el("span", heading))), options.map(details)),
    marks.includes("bluff") && el("label.check", el("input", { type: "checkbox" }), `${words.showBluffs} (${SIGNS.bluff})`),
    note(isExact ? words.exactLegend(samples) : words.adviceLegend(samples), byMatch && ` ${words.matchLegend}`),
    legend(
      ...["advisedBest", "close", "swindle"].map((mark) => marks.includes(mark) && [SIGNS[mark], words.legend[mark]]),
      [el("span.interval", { "--low": isExact ? "50%" : "20%", "--high": isExact ? "50%" : "80%" }), isExact ? words.expected : words.legend.interval],
    ),
  );
}

/** The cost and its margin of error, in points unless the match decides. */
const costOf = ({ cost, cost_high: high, wins_cost: chance, wins_cost_low: lowChance, wins_cost_high: highChance }) =>
  cost < 0 && lowChance > 0 ? percent(chance, 1) + plusMinus(100 * (highChance - chance)) : decimal(cost) + plusMinus(high - cost);

/** A move that does lose in some deals must not be said to lose in 0%. */
const share = (chance) => (chance > 0 && chance < 0.01 ? "<1%" : percent(chance));

function why(option, best, reason) {
  const isWorse = option !== best;
  const differs = isWorse && reason.fields && reason.loses + reason.gains > 0;
  const ending = (move, score) => el("span.ending", `${words.after} `, moveSign(move), ` ${score ? pair(score) : words.thrownIn}`);
  return el(
    "div.why",
    option.declares > 0.005 && el("p", words.makes(percent(option.makes))),
    option.declares < 0.995 && el("p", words.defeats(percent(option.defeats))),
    option.wins !== null && el("p", `${words.legend.matchChance}: ${percent(option.wins, 1)}.`),
    isWorse && el("p.reason", translated(reason.reason)),
    isWorse && (option.cost > 0 || option.wins_cost_low > 0) && el("p", words.costs(costOf(option))),
    differs && el("p", words.losesAndGains(share(reason.loses), share(reason.gains))),
    differs && [
      el("p", `${words.typicalDeal} `, ending(best.move, reason.best_score), ", ", ending(option.move, reason.score)),
      link({ mode: "analyse", ...reason.fields }, words.openTypicalDeal),
    ],
  );
}

export function holdersPanel({ holders, seat: own }) {
  const suitTable = (cards) => {
    const cell = (seat) => (card) =>
      el("td", { "--chance": holders[card][seat], "data-holder": `${card} ${seat}` }, holders[card][seat] ? decimal(100 * holders[card][seat], 0) : "–");
    const rows = SEATS.filter((seat) => seat !== own).map((seat) => el("tr", el("th", { scope: "row" }, playerName(seat)), cards.map(cell(seat))));
    return grid(["", ...cards.map(moveSign)], rows, { "--cards": cards.length });
  };
  const unseen = PACK.filter((card) => card in holders);
  return unseen.length > 0 && panel("holders", words.holders, bySuit(unseen).map(suitTable), legend(["–", words.legend.notHeld]));
}
