// A match against bots. The server keeps it; the page asks for one move at a time.

import { only } from "../address.js";
import { ask } from "../api.js";
import { button, byId, el, panel } from "../dom.js";
import { clearErrors, showError } from "../errors.js";
import { onSubmit, sync, usualRules } from "../forms/fields.js";
import { words } from "../language.js";
import { advicePanel, advisedValues } from "../parts/advice.js";
import { backs } from "../parts/cards.js";
import { link } from "../parts/controls.js";
import { felt, seatAt } from "../parts/felt.js";
import { historyPanel } from "../parts/moves.js";
import { SEATS } from "../parts/names.js";
import { resultPanel } from "../parts/result.js";
import { reviewOf, sheetPanel } from "../parts/sheet.js";
import { progress, stage } from "../stage.js";

const PAUSE = 650; // milliseconds before a bot moves, and twice that over a finished trick
const form = byId("match-form");
let begin;
onSubmit(form, (choices) => begin(choices));

export async function playMatch(state, loading) {
  const first = await ask("match/state", {}, loading);

  return (showing) => {
    let step, match, timer;
    showing.addEventListener("abort", () => clearTimeout(timer));

    /** Take a reply, unless it is known already, and let a bot on turn move. */
    function receive(reply) {
      if (reply.step === step) return;
      ({ step, match } = reply);
      clearErrors();
      draw();
      clearTimeout(timer);
      const isBotsTurn = Boolean(match?.bots[match.scene.turn]);
      form.querySelector("button").disabled = isBotsTurn; // The bot's move would make it stale.
      if (isBotsTurn) timer = setTimeout(() => act("bot"), pauseBefore(match.scene));
    }

    const send = async (action, fields) => receive(await ask(`match/${action}`, { ...fields, step }, showing));
    const act = (action, fields) => send(action, fields).catch(showError);

    async function hint() {
      const askedAt = step;
      draw({ isThinking: true });
      const reply = await ask("match/hint", only(state, ["samples"]), showing).catch(showError);
      if (step === askedAt && !showing.aborted) draw({ advice: reply?.step === step ? reply.advice : undefined });
    }

    const draw = (hinted) => stage({ form, ...(match ? matchTable(state, match, { act, hint, ...hinted }) : emptyTable()) });

    begin = (choices) => (!match || match.winner || confirm(words.abandonMatch)) && send("start", choices);
    sync(form, { rules: usualRules });
    receive(first);
  };
}

function pauseBefore({ tricks }) {
  if (localStorage.quickBots) return 0;
  return tricks.at(-1)?.plays.length === SEATS.length ? 2 * PAUSE : PAUSE;
}

const emptyTable = () => ({
  status: el("span", words.youSitSouth),
  seats: [
    SEATS.map((seat) => seatAt(seat, false, el("span.name", words.seats[seat]), backs(5))),
    el("div.centre", el("div.whole", button("start", () => form.requestSubmit(), words.startMatch, { is: { primary: true } }))),
  ],
});

function matchTable(state, match, { act, hint, advice, isThinking }) {
  const { scene, winner, bots } = match;
  const isOwnTurn = scene.legal.length > 0;
  const names = Object.fromEntries(SEATS.map((seat) => [seat, bots[seat] ? words.seats[seat] : words.you]));
  const table = felt(scene, { names, own: "S", values: advice && advisedValues(advice), onMove: (move) => act("move", { move }) });
  const { study } = match.sheet.at(-1) ?? {};
  const afterRound = el(
    "div.row",
    winner ? el("strong", winner === "NS" ? words.youWin : words.youLose) : button("deal", () => act("deal"), words.nextDeal, { is: { primary: true }, "data-move": "deal" }),
    study && link(reviewOf(state, study), words.reviewRound),
  );
  return {
    ...table,
    tray: scene.result ? afterRound : table.tray,
    controls: [
      el(
        "div.row",
        button("hint", hint, words.hint, { disabled: !isOwnTurn || isThinking }),
        button("undo", () => act("undo"), words.undo, { disabled: !isOwnTurn || !match.can_undo }),
      ),
      paceSwitch(),
    ],
    lead: [
      isThinking ? panel("advice", words.advice, progress(words.thinking)) : advice && advicePanel(advice),
      resultPanel(scene.result, words.sides),
      sheetPanel(state, match),
      historyPanel(scene),
    ],
  };
}

function paceSwitch() {
  const onchange = ({ target }) => (localStorage.quickBots = target.checked ? "yes" : "");
  return el("label.check", el("input", { type: "checkbox", "data-key": "pace", checked: Boolean(localStorage.quickBots), onchange }), words.quickBots);
}
