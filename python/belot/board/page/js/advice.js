// Advice: each move with its interval, why it is worse than the best, and who holds what.

import { el, grid, legend, note, panel } from "./dom.js";
import { translated, words } from "./language.js";
import { PACK, SEATS, bySuit, decimal, moveName, moveSign, pair, percent, playerName, signed } from "./notation.js";
import { link } from "./panels.js";

/** The `values` and their `meaning` for `drawTable`: the chance of the match where that ranks the moves. */
export function advisedValues(advice) {
  const text = ({ value, wins }) => (wins === null ? signed(value, 1) : percent(wins));
  const values = withoutBluffs(advice).map((option) => [option.move, { text: text(option), isBest: isBest(option, advice) }]);
  return { values: Object.fromEntries(values), meaning: advice.options[0].wins === null ? words.legend.advised : words.legend.matchChance };
}

const withoutBluffs = ({ options }) => options.filter((option) => option.is_natural);
const isBest = ({ move }, advice) => move === advice.best || advice.just_as_good.includes(move);
const isClose = ({ move }, advice) => advice.too_close_to_call.includes(move);
const mark = (option, advice) => (isBest(option, advice) ? " ★" : isClose(option, advice) ? " ≈" : option.is_swindle && " *");

/** `reasons` are the typical deals, which a hint in a match lacks. */
export function advicePanel(advice, reasons) {
  const options = withoutBluffs(advice);
  const [best] = options;
  const [lowest, highest] = [Math.min(...options.map((o) => o.low)), Math.max(...options.map((o) => o.high))];
  const along = (value) => `${(100 * (value - lowest)) / (highest - lowest || 1)}%`;
  const summary = (option) =>
    el(
      "summary",
      el("span", { title: moveName(option.move) }, moveSign(option.move), mark(option, advice)),
      el("span.interval", { "--low": along(option.low), "--high": along(option.high) }),
      el("span.figure", signed(option.value, 1), el("small", ` ±${decimal(option.high - option.value)}`)),
      el("span.figure", option.wins !== null ? percent(option.wins, 1) : option !== best && decimal(option.cost)),
    );
  const details = (option) =>
    el("details.option", { name: "option", is: { best: option === best }, "data-option": option.move }, summary(option), why(option, best, reasons?.[option.move]));
  const headings = ["", "", words.expected, best.wins === null ? words.cost : words.match];
  return panel(
    "advice",
    words.advice,
    el("div.options", el("div.option-heads", headings.map((heading) => el("span", heading))), options.map(details)),
    note(advice.is_exact ? words.exactLegend(advice.samples) : words.adviceLegend(advice.samples), best.wins !== null && ` ${words.matchLegend}`),
    legend(
      ["★", words.legend.advisedBest],
      advice.too_close_to_call.length > 0 && ["≈", words.legend.close],
      options.some((option) => !option.is_natural) && ["*", words.legend.bluff],
      [el("span.interval", { "--low": "20%", "--high": "80%" }), words.legend.interval],
    ),
  );
}

/** The cost and its margin of error, in points unless the match decides. */
const costAndError = ({ cost, cost_high: high, wins_cost: chance, wins_cost_low: lowChance, wins_cost_high: highChance }) =>
  cost >= 0 || !(lowChance > 0) ? [decimal(cost), decimal(high - cost)] : [percent(chance, 1), percent(highChance - chance, 1)];

/** A move that does lose in some deals must not be said to lose in 0%. */
const share = (chance) => (chance > 0 && chance < 0.01 ? "<1%" : percent(chance));

function why(option, best, reason) {
  const isWorse = option !== best;
  const differs = isWorse && reason && reason.loses + reason.gains > 0;
  const ending = (move, score) => el("span.ending", `${words.after} `, moveSign(move), ` ${score ? pair(score) : words.thrownIn}`);
  return el(
    "div.why",
    option.declares > 0.005 && el("p", words.makes(percent(option.makes))),
    option.declares < 0.995 && el("p", words.defeats(percent(option.defeats))),
    option.is_swindle && el("p", words.swindle),
    isWorse && reason && el("p.reason", translated(reason.reason)),
    isWorse && el("p", words.costs(...costAndError(option))),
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
