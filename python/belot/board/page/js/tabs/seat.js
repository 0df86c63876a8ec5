// One seat's cards and advice: from a whole deal with the others hidden, or entered during play.

import { advicePanel, advisedValues, holdersPanel } from "../advice.js";
import { ask, askCached } from "../api.js";
import { button, byId, el, note, panel, progress, render, update } from "../dom.js";
import { defaultRules, onSubmit, submitOnChoice, sync } from "../forms.js";
import { words } from "../language.js";
import { moveSign, playerName } from "../notation.js";
import { cleared, link, movesPanel, resultPanel, stepper } from "../panels.js";
import { current, go, showError } from "../router.js";
import { isCard, movesOf, play } from "../state.js";
import { drawTable, pack } from "../table.js";

export async function oneSeat(asked, loading) {
  const state = asked.deal ? asked : { ...asked, rules: asked.rules || defaultRules };
  const { table, moves } = await ask("seat/position", state, loading);
  const isOwnTurn = Boolean(table.hands[table.turn]) && !table.is_unsplit;
  const warning = table.is_assumed && el("p.warning", words.assumedFives);

  return async (showing) => {
    syncForm(state);
    render({
      ...seatTable(state, table),
      controls: [stepper(state), link({ ...cleared(state), seat: state.seat }, state.deal ? words.ownHandOnly : words.newDeal)],
      lead: [warning, isOwnTurn ? panel("advice", words.advice, progress(words.thinking)) : waiting(state, table)],
      form,
      trail: movesPanel(state, moves, { hideAhead: Boolean(state.deal) }),
    });
    if (!isOwnTurn) return;
    try {
      const { advice, reasons } = await askCached("seat/advice", state, showing);
      update({ ...seatTable(state, table, advisedValues(advice)), lead: [warning, advicePanel(advice, reasons), holdersPanel(advice)] });
    } catch (error) {
      if (!showing.aborted) update({ lead: null });
      showError(error, form);
    }
  };
}

function seatTable(state, table, advised) {
  const regions = drawTable(table, { ...advised, own: Object.keys(table.hands)[0], onMove: (move) => go(play(state, move)) });
  const trays = [table.pick ? picker(state, table.pick) : regions.tray, table.offers?.length > 0 && offers(state, table.offers)];
  return { ...regions, tray: trays };
}

/** The pack, to take the seat's own cards from. */
const picker = (state, { count, field, cards }) => [
  el("p", words.pickOwn(count)),
  pack(Object.keys(cards), (card) => go({ ...state, [field]: cards[card] })),
];

/** What the last player may have announced. */
const offers = (state, offered) =>
  el(
    "div.row.offers",
    words.announced(words.seats[offered[0].seat]),
    offered.map(({ kind, change }) => button(kind, () => go({ ...state, ...change }), words.kinds[kind], { is: { chip: true } })),
  );

/** Why there is no advice at this position. */
function waiting(state, { turn, pick, result, is_unsplit: isUnsplit }) {
  if (!turn && !pick) return resultPanel(result);
  const reason = pick ? words.enterOwnCards : isUnsplit ? words.needsFirstFive : words.notYourTurn;
  const changeSeat = state.deal && link({ ...state, seat: turn }, words.sitAt(playerName(turn)));
  return panel("advice", words.advice, note(reason), changeSeat);
}

// The form with what the seat knows. With a whole deal, most of that comes from the deal.

const form = byId("seat-form");

/** Moves as a player of this language would type them. */
const asTyped = (line) => line.replace(/\S+/g, (move) => (isCard(move) ? moveSign(move).textContent : words.calls[move].toLowerCase()));

function syncForm(state) {
  const { seat, totals, samples, dealer, rules, hand, extra, declared, belots, hanging } = state;
  const moves = movesOf(state);
  form.elements.typed.hidden = form.elements.typed.disabled = Boolean(state.deal);
  sync(form, { seat: seat || "S", totals, samples });
  if (!state.deal) {
    sync(form, { dealer: dealer || "W", rules: rules || defaultRules, hand, extra, declared, belots, hanging });
    sync(form, { calls: moves.filter((move) => !isCard(move)).join(" "), played: moves.filter(isCard).join(" ") }, asTyped);
  }
}

submitOnChoice(form);
onSubmit(form, async ({ calls, played, ...facts }) => {
  const state = { ...current(), ...facts };
  const moves = state.deal ? {} : { ...(await ask("seat/line", { ...facts, calls, played })), branch: "" };
  await go({ ...state, ...moves }, { form });
});
