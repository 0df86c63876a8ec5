// The page's state is a flat object of texts, and its address is the same texts after the `#`.

const SETUP = ["deal", "fives", "dealer", "rules", "hanging"];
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
export function writeAddress(state, isNewPlace) {
  history[isNewPlace ? "pushState" : "replaceState"](null, "", addressOf(state));
}
