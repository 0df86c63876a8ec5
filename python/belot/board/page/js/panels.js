// The controls and panels that several tabs share.

import { ask } from "./api.js";
import { button, el, grid, legend, note, panel, row } from "./dom.js";
import { words } from "./language.js";
import { SEATS, contractName, moveName, moveSign, pair, playerName } from "./notation.js";
import { current, go, showError } from "./router.js";
import { NAME_FIELDS, addressOf, forkOf, jump, keepBranch, leaveBranch, movesMade, movesOf, only, openedFile, roundOf, stateOfRound, step } from "./state.js";

// The buttons under the table

export function stepper(state) {
  const [at, length] = [movesMade(state), movesOf(state).length];
  const stepButton = (name, sign, disabled, change) =>
    button(name, () => go(change(current())), sign, { is: { step: true }, disabled, title: words[name], "aria-label": words[name] });
  return el(
    "div.row",
    stepButton("toStart", "⇤", at === 0, (now) => jump(now, 0)),
    stepButton("back", "←", at === 0, (now) => step(now, -1)),
    stepButton("forward", "→", at === length, (now) => step(now, 1)),
    stepButton("toEnd", "⇥", at === length, (now) => jump(now, Infinity)),
    Boolean(state.branch) && [
      button("leave", () => go(leaveBranch(state)), words.leaveBranch, { is: { primary: true } }),
      button("keep", () => go(keepBranch(state), { isNewEntry: true }), words.keepBranch),
    ],
  );
}

export const link = (state, label, is = {}) => el("a.button", { href: addressOf(state), "data-key": label, is }, label);

/** A state with nothing on the table, and the same settings. */
export const cleared = (state) => only(state, ["mode", "rules", "samples"]);

/** `table` must have all four hands. */
export function dealButtons(state, { hands, tricks }) {
  const plays = tricks.flatMap((trick) => trick.plays);
  const dealt = Object.entries(hands).map(([seat, cards]) => {
    const played = plays.filter(([player]) => player === seat).map(([, card]) => card);
    return [seat, [...cards, ...played].join(" ")];
  });
  return el(
    "div.row",
    link(cleared(state), words.newDeal),
    link({ ...cleared(state), dealer: state.dealer, ...Object.fromEntries(dealt) }, words.changeCards),
    button("save", () => save(state).catch(showError), words.save),
  );
}

async function save(state) {
  const { record } = await ask("open/record", state);
  const href = URL.createObjectURL(new Blob([record]));
  el("a", { href, download: "deal.belot" }).click();
  URL.revokeObjectURL(href);
}

// The calls and tricks of a line, with a column for each seat

/** A list whose moves lead to their positions. `mark` may add to a move, and `hideAhead` hides those ahead. */
export function movesPanel(state, moves, { mark, hideAhead } = {}) {
  const [at, fork] = [movesMade(state), forkOf(state)];
  const marks = [
    at > 0 && [el("span.move", { "aria-current": "step" }, "A"), words.legend.lastMade],
    at < movesOf(state).length && [el("span.move.ahead", hideAhead ? "·" : "A"), words.legend.ahead],
    Boolean(state.branch) && [el("span.move.branched", "A"), words.legend.branch],
  ];
  return list(moves, marks, (move, index, is) => {
    const [ahead, branched] = [index >= at, index >= fork];
    const isHidden = hideAhead && ahead;
    const label = isHidden ? "·" : [moveSign(move), mark?.(index)];
    return button(`move ${index}`, () => go(jump(state, index + 1)), label, {
      is: { move: true, ahead, branched, ...(!isHidden && is) },
      title: !isHidden && moveName(move),
      "aria-current": index === at - 1 && "step",
    });
  });
}

/** The same list, only to read. */
export const historyPanel = (moves) => list(moves, [], (move, _, is) => el("span.move", { is }, moveSign(move)));

function list({ calls, tricks }, marks, draw) {
  if (!calls.length) return null;
  const first = SEATS.indexOf(calls[0][0]);
  const seats = [...SEATS.slice(first), ...SEATS.slice(0, first)];
  const turns = Array.from({ length: Math.ceil(calls.length / seats.length) }, (_, turn) => turn * seats.length);
  const callRow = (start) =>
    row("", seats.map((_, place) => start + place < calls.length && draw(calls[start + place][1], start + place, {})));
  const trickRow = ({ plays, winner }, number) => {
    const cell = (seat) => {
      const place = plays.findIndex(([player]) => player === seat);
      const is = { led: place === 0, won: seat === winner && plays.length === seats.length };
      return place >= 0 && draw(plays[place][1], calls.length + number * seats.length + place, is);
    };
    return row(number + 1, seats.map(cell));
  };
  const rows = [turns.map(callRow), tricks.map(trickRow)];
  const trickMarks = ["led", "won"].map((name) => tricks.length > 0 && [el(`span.move.${name}`, el("span", "A")), words.legend[name]]);
  return panel("moves", words.moves, grid(["", ...seats.map(playerName)], rows), legend(...trickMarks, ...marks));
}

// A finished round's score

const SOURCES = ["cards", "last_trick", "belots", "declarations", "capot"];

export function resultPanel(result, teams = words.teams) {
  if (!result?.score) return null;
  const { items, points, score, claimed_by: claimedBy } = result;
  const line = (name, { ns, ew }, total) => (total || ns + ew > 0) && row(name, [ns, ew], { is: { total } });
  const rows = [
    SOURCES.map((source) => line(words.sources[source], items[source])),
    line(words.points, points, true),
    line(words.collected, items.collected),
    line(words.written, score, true),
  ];
  return panel(
    "result",
    `${words.result}: ${words.outcomes[score.outcome]}`,
    grid(["", teams.NS, teams.EW], rows),
    score.hanging > 0 && note(`${words.hanging}: ${score.hanging}`),
    claimedBy && note(words.claimed(teams[claimedBy])),
  );
}

// The file's other rounds, and the round's terms and tags

/** A list of the file's rounds. */
export function roundChooser(state) {
  const open = roundOf(state);
  const option = (round) => {
    const contract = round.contract && [" · ", contractName(round.contract, undefined, (seat) => words.seats[seat])];
    return el("option", { selected: round === open }, words.round(round.number), el("span", contract).textContent, round.score && ` · ${pair(round.score)}`);
  };
  const onchange = ({ target }) => go(stateOfRound(openedFile.rounds[target.selectedIndex - 1], state), { isNewEntry: true });
  const prompt = el("option", { disabled: true, selected: !open }, words.chooseRound);
  const attributes = { onchange, "aria-label": words.chooseRound, "data-key": "round" };
  return openedFile.rounds.length > 1 && el("select", attributes, prompt, openedFile.rounds.map(option));
}

export function aboutPanel(state) {
  const { rules, hanging, totals, tags, comments } = state;
  const names = SEATS.map((seat) => [words.seats[seat], state[NAME_FIELDS[seat]]]);
  const facts = [
    ...names,
    [words.rules, words.presets[rules] ?? rules],
    [words.hanging, hanging],
    [words.totals, totals],
    ...Object.entries(JSON.parse(tags || "{}")).filter(([, text]) => !names.some(([, name]) => name === text)),
    [words.comments, comments],
  ].filter(([, value]) => value);
  return facts.length > 0 && panel("about", words.about, el("dl", facts.map(([name, value]) => [el("dt", name), el("dd", value)])));
}
