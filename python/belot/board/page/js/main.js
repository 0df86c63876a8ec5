// Starts the page: its tabs, the keyboard, and the language and theme switches.

import { ask, takeToken } from "./api.js";
import { byId, el, fill, revealTable } from "./dom.js";
import { setChoices, writeOptions } from "./forms.js";
import { switchLanguage, translatePage, words } from "./language.js";
import { setNames } from "./notation.js";
import { current, go, redraw, showError, startRouter } from "./router.js";
import { addressOf, jump, leaveBranch, movesOf, setOpenedFile, stateOfRound, step, writeAddress } from "./state.js";
import { analyse } from "./tabs/analyse.js";
import { enter } from "./tabs/enter.js";
import { playMatch } from "./tabs/play.js";
import { puzzles } from "./tabs/puzzles.js";
import { report } from "./tabs/report.js";
import { review } from "./tabs/review.js";
import { oneSeat } from "./tabs/seat.js";
import { study } from "./tabs/study.js";

const KEYS = {
  ArrowLeft: (state) => step(state, -1),
  ArrowRight: (state) => step(state, 1),
  Home: (state) => jump(state, 0),
  End: (state) => jump(state, Infinity),
  Escape: leaveBranch,
};

function onKey(event) {
  const [state, change] = [current(), KEYS[event.key]];
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea");
  if (!change || isForBrowser || IGNORE_THE_DEAL.includes(state.mode) || !movesOf(state).length) return;
  event.preventDefault();
  go(change(state));
}

const root = document.documentElement;

function restoreTheme() {
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}

/** A new tab needs an entry here, a file in `tabs/`, and its name in each language's `modes`. */
const TABS = { analyse, seat: oneSeat, study, review, report, puzzles, play: playMatch };
const NEED_A_DEAL = [analyse, review];
const IGNORE_THE_DEAL = ["study", "report", "puzzles", "play"];

/** The state's tab, which also draws the row of tabs. */
function tabOf({ mode: named, deal }) {
  const name = Object.hasOwn(TABS, named) ? named : "analyse";
  const mode = !deal && NEED_A_DEAL.includes(TABS[name]) ? enter : TABS[name];
  return async (state, loading) => {
    const draw = await mode(state, loading);
    return (showing) => {
      setNames(state.deal && !IGNORE_THE_DEAL.includes(name) ? state : {});
      writeOptions();
      fill(byId("tabs"), Object.keys(TABS).map((each) => tab(state, each, each === name)));
      draw(showing);
    };
  };
}

const tab = (state, mode, isOpen) =>
  el("a", { href: addressOf({ ...state, mode }), "aria-current": isOpen && "page", "data-key": mode }, words.modes[mode]);

byId("marks").open = matchMedia("(min-width: 1000px)").matches;
restoreTheme();
translatePage();
takeToken();
const { opened, ...choices } = await ask("start").catch((error) => {
  showError(error);
  return new Promise(() => {}); // Nothing else can work.
});
setChoices(choices);
if (opened) setOpenedFile(opened);
if (opened && !location.hash) writeAddress(stateOfRound(opened.rounds[0], {}));

for (const region of ["lead", "trail"]) {
  byId(region).addEventListener("click", ({ target }) => target.closest("button, a") && !target.closest(".study") && revealTable());
}
byId("theme").addEventListener("click", switchTheme);
byId("language").addEventListener("click", () => {
  switchLanguage();
  translatePage();
  redraw();
});
await startRouter(tabOf);
addEventListener("keydown", onKey);
