// Moving about in a deal. `line` is the real line, `branch` another from the first call on, and
// `at` the number of moves made. Each function takes a state and gives a new one.

const split = (text) => (text ? text.split(" ") : []);

export const isCard = (move) => /^[7-9TJQKA][CDHS]$/.test(move);
export const movesOf = (state) => split(state.branch || state.line);
export const placeOf = (state) => Number(state.at || 0);

export const jump = (state, at) => ({ ...state, at: String(Math.max(0, Math.min(at, movesOf(state).length))) });
export const step = (state, by) => jump(state, placeOf(state) + by);

/** How many moves the line being followed shares with the real one. */
export function forkOf(state) {
  const [real, moves] = [split(state.line), movesOf(state)];
  const fork = moves.findIndex((move, index) => move !== real[index]);
  return fork < 0 ? moves.length : fork;
}

/** Stand at the end of these moves: on a line that has them, or else on a new one. */
export function follow(state, moves) {
  const startsWith = (line, start) => start.every((move, index) => move === line[index]);
  const [real, at, text] = [split(state.line), String(moves.length), moves.join(" ")];
  if (startsWith(real, moves)) return { ...state, branch: "", at };
  if (startsWith(movesOf(state), moves)) return { ...state, at };
  const goesOn = !state.branch && !state.claim && startsWith(moves, real);
  return { ...state, [goesOn ? "line" : "branch"]: text, at };
}

export function play(state, move) {
  const [moves, at] = [movesOf(state), placeOf(state)];
  return moves[at] === move ? step(state, 1) : follow(state, [...moves.slice(0, at), move]);
}

/** Back to where the branch left the real line. */
export const leaveBranch = (state) => jump({ ...state, branch: "" }, Math.min(placeOf(state), forkOf(state)));

/** Make the branch the real line. What was said in a whole deal belongs to the old auction. */
export function keepBranch(state) {
  const calls = (line) => String(split(line).filter((move) => !isCard(move)));
  const unsaid = state.deal && calls(state.branch) !== calls(state.line) && { declared: "", quiet: "" };
  return { ...state, ...unsaid, line: state.branch, branch: "", claim: "" };
}
