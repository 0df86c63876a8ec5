// The calls and tricks of a line, with a column for each seat.

import { button, el, note, panel, row, table } from "../dom.js";
import { words } from "../language.js";
import { forkOf, jump, placeOf } from "../line.js";
import { go } from "../router.js";
import { SEATS, moveName, moveSign } from "./names.js";

/** A list whose moves lead to their moments. `mark` may add to a move, and `veil` hides those ahead. */
export function movesPanel(state, moves, { mark, veil } = {}) {
  const [at, fork] = [placeOf(state), forkOf(state)];
  return list(moves, (move, index, is) => {
    const [ahead, branched] = [index >= at, index >= fork];
    const isHidden = veil && ahead;
    const label = isHidden ? "·" : [moveSign(move), mark?.(index)];
    return button(`move ${index}`, () => go(jump(state, index + 1)), label, {
      is: { move: true, ahead, branched, ...(!isHidden && is) },
      title: !isHidden && moveName(move),
      "aria-current": index === at - 1 && "step",
    });
  });
}

/** The same list, only to read. */
export const historyPanel = (moves) => list(moves, (move, _, is) => el("span.move", { is }, moveSign(move)));

function list({ calls, tricks }, draw) {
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
  const legend = tricks.length > 0 && note(words.movesLegend);
  return panel("moves", words.moves, table(["", ...seats.map((seat) => words.seats[seat])], rows), legend);
}
