// Starts the page.

import { addressOf, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { offer, writeOptions } from "./forms/fields.js";
import { onKey } from "./keys.js";
import { switchLanguage, translatePage, words } from "./language.js";
import { analyse } from "./modes/analyse.js";
import { enter } from "./modes/enter.js";
import { playMatch } from "./modes/play.js";
import { review } from "./modes/review.js";
import { oneSeat } from "./modes/seat.js";
import { redraw, startRouter } from "./router.js";
import { shelve, stateOfRound } from "./shelf.js";
import { restoreTheme, switchTheme } from "./theme.js";

const MODES = { analyse, seat: oneSeat, review, play: playMatch };
const NEED_A_DEAL = [analyse, review];

/** The state's mode, with the tabs drawn along with it. */
function modeOf({ mode: named, deal }) {
  const name = Object.hasOwn(MODES, named) ? named : "analyse";
  const mode = !deal && NEED_A_DEAL.includes(MODES[name]) ? enter : MODES[name];
  return async (state, loading) => {
    const draw = await mode(state, loading);
    return (showing) => {
      fill(byId("tabs"), Object.keys(MODES).map((each) => tab(state, each, each === name)));
      draw(showing);
    };
  };
}

const tab = (state, mode, isOpen) =>
  el("a", { href: addressOf({ ...state, mode }), "aria-current": isOpen && "page", "data-key": mode }, words.modes[mode]);

restoreTheme();
translatePage();
const { opened, ...choices } = await ask("start");
offer(choices);
if (opened) shelve(opened);
if (opened && !location.hash) writeAddress(stateOfRound(opened.rounds[0], {}));

byId("theme").addEventListener("click", switchTheme);
byId("language").addEventListener("click", () => {
  switchLanguage();
  translatePage();
  writeOptions();
  redraw();
});
await startRouter(modeOf);
addEventListener("keydown", onKey);
