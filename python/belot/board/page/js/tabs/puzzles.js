// Endings that the solver has proved, and a player's mistakes from a report to try again.

import { askCached } from "../api.js";
import { button, el, legend, note, panel, render } from "../dom.js";
import { translated, words } from "../language.js";
import { PACK, moveSign, pair } from "../notation.js";
import { historyPanel, link } from "../panels.js";
import { go, showError } from "../router.js";
import { only } from "../state.js";
import { drawTable } from "../table.js";
import { finishReport, gamesOf, nameOf } from "./report.js";

const GRADES = ["", "easy", "medium", "hard"];
const GIVEN_UP = "?";
const firstNumber = Math.floor(Math.random() * 1e9);

/** Whether each puzzle's first answer was right. */
const results = new Map();
/** The report of the player whose mistakes were last asked for. */
let listed = {};

/** The state has the puzzle's `number`, its `grade` or `player`, and any `answer` that was given. */
export async function puzzles(asked) {
  const state = { ...asked, number: asked.number || String(asked.player ? 0 : firstNumber) };
  const games = state.player ? gamesOf(state) : {};

  return async (showing) => {
    try {
      const isLost = state.player && state.of !== "match" && !games.record;
      if (state.player && !isLost && !(state.answer && listed.name === state.player)) {
        const { report } = await finishReport(games, showing, (_, bar) => bar && render({ lead: panel("puzzle", words.modes.report, bar), isWide: true }));
        listed = report.players.find(({ name }) => name === state.player) ?? {};
      }
      // The match grows, so the same number may be another mistake. Its view keeps them apart in the cache.
      const question = { ...games, ...only(state, ["player", "grade", "number"]), view: state.player && listed.mistakes?.[state.number]?.view };
      const { puzzle, table } = isLost ? {} : await askCached("puzzle", question, showing);
      render(puzzle ? drawPuzzle(state, puzzle, table) : { lead: endPanel(state, isLost), isWide: true });
    } catch (error) {
      if (!showing.aborted) render({ lead: endPanel(state), isWide: true });
      showError(error);
    }
  };
}

function drawPuzzle(state, puzzle, table) {
  const { answers, reasons, reason, grade, view } = puzzle;
  const answer = state.answer === GIVEN_UP || Object.hasOwn(reasons, state.answer ?? "") ? state.answer : "";
  const [isRight, key] = [answers.includes(answer), JSON.stringify(view)];
  if (answer && !results.has(key)) results.set(key, isRight);

  const valueOf = (move) => ({ text: answers.includes(move) ? "✓" : "✗", isBest: answers.includes(move) });
  const values = answer ? Object.fromEntries(table.legal.map((move) => [move, valueOf(move)])) : {};
  const regions = drawTable(table, { values, own: table.turn, onMove: (move) => go({ ...state, answer: move }) });
  const next = { ...state, number: String(Number(state.number) + 1), answer: "" };
  const goOn = button("next", () => go(next, { isNewEntry: true }), answer ? words.nextPuzzle : words.skipPuzzle, { is: { primary: Boolean(answer) } });
  const giveUp = !answer && button("show", () => go({ ...state, answer: GIVEN_UP }), words.showAnswer);

  const why = translated(reason);
  const own = !isRight && translated(reasons[answer]);
  const verdict = answer !== GIVEN_UP && el("strong.verdict", { is: { right: isRight } }, moveSign(answer || "pass"), ` ${isRight ? words.isRight : words.isWrong} `);
  const solution = [
    el("p", { role: "status" }, verdict, `${words.answerIs} `, answers.map((move, index) => [index > 0 && ` ${words.or} `, moveSign(move)]), "."),
    own && !why.includes(own) && el("p", own),
    el("p", state.player && `${words.atTheTable} `, why),
    legend(["✓ ★", words.legend.right], ["✗", words.legend.wrong]),
  ];
  const title = state.player ? [el("span.player", nameOf(state.player)), ` · ${words.mistakeOf(Number(state.number) + 1, listed.mistakes?.length)}`] : words.puzzle;
  return {
    ...regions,
    lead: [
      panel(
        "puzzle",
        [title, ` · ${words.grades[grade]}`],
        answer ? solution : el("p", table.is_bidding ? words.whichCallIsBest : words.whichCardIsBest),
        !table.is_bidding && el("p.note.unseen", `${words.unseen}:`, unseenCards(table).map((card) => [" ", moveSign(card)])),
        view.totals && note(`${words.totals}: ${pair(view.totals)}`),
        view.hanging > 0 && note(`${words.hanging}: ${view.hanging}`),
        el("div.row", giveUp, goOn, results.size > 0 && note(tally())),
      ),
      historyPanel(table),
      state.player ? panel("about", words.modes.puzzles, note(words.ownPuzzlesLegend), ways(state)) : gradePanel(state, next),
    ],
  };
}

function unseenCards({ hands, tricks }) {
  const seen = [...Object.values(hands).flat(), ...tricks.flatMap(({ plays }) => plays.map(([, card]) => card))];
  return PACK.filter((card) => !seen.includes(card));
}

const tally = () => words.solvedOf([...results.values()].filter(Boolean).length, results.size);

function gradePanel(state, next) {
  const choice = (grade) =>
    button(`grade ${grade}`, () => go({ ...next, grade }, { isNewEntry: true }), words.grades[grade || "any"], { "aria-pressed": String(grade === (state.grade ?? "")) });
  return panel("grades", words.difficulty, el("div.row", GRADES.map(choice)), note(words.puzzlesLegend));
}

const ways = (state) => el("div.row", link({ mode: "report", of: state.of }, words.backToReport), link({ mode: "puzzles" }, words.otherPuzzles));

const endPanel = (state, isLost) =>
  panel("puzzle", words.modes.puzzles, state.player && el("p", isLost ? words.openRecordAgain : words.noMoreMistakes), results.size > 0 && note(tally()), ways(state));
