// The page's state: a flat object of texts, which the address holds after the `#`.

const SETUP = ["deal", "fives", "dealer", "rules", "hanging"];
export const NAME_FIELDS = { S: "South", E: "East", N: "North", W: "West" };
const REAL_ROUND = [...SETUP, "declared", "quiet", "claim", "line"];

export const only = (state, names) =>
  Object.fromEntries(names.filter((name) => state[name]).map((name) => [name, state[name]]));

/** The fields that fix the cards, and those that fix the round as it really went. */
export const setupOf = (state) => only(state, SETUP);
export const realRoundOf = (state) => only(state, REAL_ROUND);

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const addressOf = (state) =>
  `#${new URLSearchParams(only(state, Object.keys(state)))}`.replaceAll("%3A", ":");

/** Steps through a deal replace the address, so that Back leads to the deal before. */
export function writeAddress(state, isNewEntry) {
  history[isNewEntry ? "pushState" : "replaceState"](null, "", addressOf(state));
}

// Moving through a deal. `line` is the real line, `branch` another line from the first call on, and
// `at` the number of moves made. Each function takes a state and returns a new one.

const split = (text) => (text ? text.split(" ") : []);

export const isCard = (move) => /^[7-9TJQKA][CDHS]$/.test(move);
export const movesOf = (state) => split(state.branch || state.line);
export const movesMade = (state) => Number(state.at || 0);

export const jump = (state, at) => ({ ...state, at: String(Math.max(0, Math.min(at, movesOf(state).length))) });
export const step = (state, by) => jump(state, movesMade(state) + by);

/** How many moves the line being followed shares with the real one. */
export function forkOf(state) {
  const [real, moves] = [split(state.line), movesOf(state)];
  const fork = moves.findIndex((move, index) => move !== real[index]);
  return fork < 0 ? moves.length : fork;
}

/** Go to the end of these moves, on a line that has them or else on a new one. */
export function follow(state, moves) {
  const startsWith = (line, start) => start.every((move, index) => move === line[index]);
  const [real, at, text] = [split(state.line), String(moves.length), moves.join(" ")];
  if (startsWith(real, moves)) return { ...state, branch: "", at };
  if (startsWith(movesOf(state), moves)) return { ...state, at };
  const goesOn = !state.branch && !state.claim && startsWith(moves, real);
  return { ...state, [goesOn ? "line" : "branch"]: text, at };
}

export function play(state, move) {
  const [moves, at] = [movesOf(state), movesMade(state)];
  return moves[at] === move ? step(state, 1) : follow(state, [...moves.slice(0, at), move]);
}

/** Back to where the branch left the real line. */
export const leaveBranch = (state) => jump({ ...state, branch: "" }, Math.min(movesMade(state), forkOf(state)));

/** Make the branch the real line. If the auction differs, a whole deal's declarations are dropped. */
export function keepBranch(state) {
  const calls = (line) => String(split(line).filter((move) => !isCard(move)));
  const unsaid = state.deal && calls(state.branch) !== calls(state.line) && { declared: "", quiet: "" };
  return { ...state, ...unsaid, line: state.branch, branch: "", claim: "" };
}

// The rounds that were opened last, from a file, a text or the command line.

export let openedFile = { rounds: [] };

export function setOpenedFile(opened) {
  openedFile = opened;
}

/** The state that shows one of them at its opening lead, in the same mode as `state`. */
export function stateOfRound({ number, fields }, state) {
  const opened = { ...only(state, ["mode", "samples"]), ...fields, round: String(number) };
  return jump(opened, movesOf(opened).filter((move) => !isCard(move)).length);
}

/** The opened file's round that a state came from, if any. */
export const roundOf = (state) =>
  openedFile.rounds.find(({ number, fields }) => String(number) === state.round && fields.deal === state.deal);
