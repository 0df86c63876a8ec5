// A match against bots. The server keeps it, and the page asks for one move at a time.

import { advicePanel, advisedValues } from "../advice.js";
import { ask } from "../api.js";
import { button, byId, el, grid, note, panel, progress, render, revealTable, row } from "../dom.js";
import { defaultRules, onSubmit, sync } from "../forms.js";
import { translated, words } from "../language.js";
import { SEATS, contractName, moveSign } from "../notation.js";
import { historyPanel, link, resultPanel } from "../panels.js";
import { clearErrors, showError } from "../router.js";
import { addressOf, only } from "../state.js";
import { backs, drawTable, seatAt } from "../table.js";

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
      const isBotsTurn = Boolean(match?.bots[match.table.turn]);
      form.querySelector("button").disabled = isBotsTurn; // The bot's move would make it stale.
      if (isBotsTurn) timer = setTimeout(() => act("bot"), pauseBefore(match.table));
    }

    const send = async (action, fields) => receive(await ask(`match/${action}`, { ...fields, step }, showing));
    const act = (action, fields) => send(action, fields).catch(showError);

    async function hint() {
      const askedAt = step;
      draw({ isThinking: true });
      const reply = await ask("match/hint", only(state, ["samples"]), showing).catch(showError);
      if (step === askedAt && !showing.aborted) draw(reply?.step === step ? reply : {});
    }

    const draw = (hinted) => render({ form, ...(match ? matchTable(state, match, { act, hint, ...hinted }) : emptyTable()) });

    begin = (choices) => (!match || match.winner || confirm(words.abandonMatch)) && send("start", choices).then(revealTable);
    sync(form, { rules: defaultRules });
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

function matchTable(state, match, { act, hint, advice, reasons, isThinking }) {
  const { table, winner, bots } = match;
  const isOwnTurn = table.legal.length > 0;
  const names = Object.fromEntries(SEATS.map((seat) => [seat, bots[seat] ? words.seats[seat] : words.you]));
  const regions = drawTable(table, { names, own: "S", ...(advice && advisedValues(advice)), onMove: (move) => act("move", { move }) });
  const { fields } = match.sheet.at(-1) ?? {};
  const afterRound = el(
    "div.row",
    winner ? el("strong", winner === "NS" ? words.youWin : words.youLose) : button("deal", () => act("deal"), words.nextDeal, { is: { primary: true }, "data-move": "deal" }),
    fields && link(reviewOf(state, fields), words.reviewRound),
    winner && link({ mode: "report", of: "match" }, words.reportOfMatch),
  );
  return {
    ...regions,
    tray: table.result ? afterRound : regions.tray,
    controls: [
      el(
        "div.row",
        button("hint", hint, words.hint, { disabled: !isOwnTurn || isThinking }),
        button("undo", () => act("undo"), words.undo, { disabled: !isOwnTurn || !match.can_undo }),
      ),
      paceSwitch(),
    ],
    lead: [
      isThinking ? panel("advice", words.advice, progress(words.thinking)) : advice && advicePanel(advice, reasons),
      resultPanel(table.result, words.sides),
      sheetPanel(state, match),
      historyPanel(table),
    ],
  };
}

function paceSwitch() {
  const onchange = ({ target }) => (localStorage.quickBots = target.checked ? "yes" : "");
  return el("label.check", el("input", { type: "checkbox", "data-key": "pace", checked: Boolean(localStorage.quickBots), onchange }), words.quickBots);
}

/** The state of a finished round's review, for the player's own moves. */
const reviewOf = (state, fields) => ({ mode: "review", ...fields, who: "S", samples: state.samples });

/** The score sheet, headed "we" and "they" as on paper. */
function sheetPanel(state, { sheet, totals, target, hanging, file, warnings }) {
  const line = ({ contract, score, fields }, index) => {
    const result = score ? [contract && contractName(contract, moveSign), " ", el("small", words.outcomes[score.outcome])] : el("small", words.thrownIn);
    const review = fields && el("a", { href: addressOf(reviewOf(state, fields)) }, words.modes.review);
    return row(index + 1, [result, score?.ns, score?.ew, review]);
  };
  const total = (team, points) => el("div", words.sides[team], el("strong", { "data-total": team }, points));
  return panel(
    "sheet",
    words.matchTo(target),
    el("div.standing", total("NS", totals.ns), total("EW", totals.ew)),
    sheet.length > 0 && grid(["", "", words.sides.NS, words.sides.EW, ""], sheet.map(line)),
    sheet.length > 0 && link({ mode: "report", of: "match" }, words.reportOfMatch),
    hanging > 0 && el("p", `${words.hanging}: ${hanging}`),
    file && note(words.savedIn(file)),
    warnings.map((warning) => el("p.warning", translated(warning))),
  );
}
