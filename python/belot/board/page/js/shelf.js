// The rounds that were opened last, from a file, a text or the command line.

import { only } from "./address.js";
import { isCard, jump, movesOf } from "./line.js";

export let shelf = { rounds: [], warnings: [] };

export function shelve(opened) {
  shelf = opened;
}

/** The state that shows one of them at its opening lead, in the same mode as `state`. */
export function stateOfRound({ number, study }, state) {
  const opened = { ...only(state, ["mode", "samples"]), ...study, round: String(number) };
  return jump(opened, movesOf(opened).filter((move) => !isCard(move)).length);
}

/** The shelf's round that a state came from, if any. */
export const roundOf = (state) =>
  shelf.rounds.find(({ number, study }) => String(number) === state.round && study.deal === state.deal);
