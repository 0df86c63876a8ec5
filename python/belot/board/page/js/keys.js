// Stepping through a deal from the keyboard.

import { jump, leaveBranch, movesOf, step } from "./line.js";
import { current, go } from "./router.js";

const KEYS = {
  ArrowLeft: (state) => step(state, -1),
  ArrowRight: (state) => step(state, 1),
  Home: (state) => jump(state, 0),
  End: (state) => jump(state, Infinity),
  Escape: leaveBranch,
};

export function onKey(event) {
  const [state, change] = [current(), KEYS[event.key]];
  const isForOthers = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea");
  if (!change || isForOthers || state.mode === "play" || !movesOf(state).length) return;
  event.preventDefault();
  go(change(state));
}
