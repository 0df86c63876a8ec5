// One seat's cards and advice: over a whole deal with the others hidden, or entered as play goes on.

import { ask, recall } from "../api.js";
import { button, el, note, panel } from "../dom.js";
import { showError } from "../errors.js";
import { usualRules } from "../forms/fields.js";
import { seatForm } from "../forms/seat.js";
import { words } from "../language.js";
import { play } from "../line.js";
import { advicePanel, advisedValues, holdersPanel } from "../parts/advice.js";
import { pack } from "../parts/cards.js";
import { cleared, link, stepper } from "../parts/controls.js";
import { felt } from "../parts/felt.js";
import { movesPanel } from "../parts/moves.js";
import { resultPanel } from "../parts/result.js";
import { go } from "../router.js";
import { progress, stage, update } from "../stage.js";

export async function oneSeat(asked, loading) {
  const state = asked.deal ? asked : { ...asked, rules: asked.rules || usualRules };
  const { scene, moves } = await ask("seat/moment", state, loading);
  const isOwnTurn = Boolean(scene.hands[scene.turn]) && !scene.is_unsplit;
  const doubt = scene.is_assumed && el("p.warning", words.assumedFives);

  return async (showing) => {
    const form = seatForm(state);
    stage({
      ...seatTable(state, scene),
      controls: [stepper(state), link({ ...cleared(state), seat: state.seat }, state.deal ? words.ownHandOnly : words.newDeal)],
      lead: [doubt, isOwnTurn ? panel("advice", words.advice, progress(words.thinking)) : waiting(state, scene)],
      form,
      trail: movesPanel(state, moves, { veil: Boolean(state.deal) }),
    });
    if (!isOwnTurn) return;
    try {
      const { advice, reasons } = await recall("seat/advice", state, showing);
      update({ ...seatTable(state, scene, advisedValues(advice)), lead: [doubt, advicePanel(advice, reasons), holdersPanel(advice)] });
    } catch (error) {
      if (!showing.aborted) update({ lead: null });
      showError(error, form);
    }
  };
}

function seatTable(state, scene, values) {
  const table = felt(scene, { values, own: Object.keys(scene.hands)[0], onMove: (move) => go(play(state, move)) });
  const trays = [scene.offers?.length > 0 && offers(state, scene.offers), scene.pick ? picker(state, scene.pick) : table.tray];
  return { ...table, tray: trays };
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

/** Why there is no advice at this moment. */
function waiting(state, { turn, pick, result, is_unsplit: isUnsplit }) {
  if (!turn && !pick) return resultPanel(result);
  const cause = pick ? words.enterOwnCards : isUnsplit ? words.needsFirstFive : words.notYourTurn;
  const changeSeat = state.deal && link({ ...state, seat: turn }, words.sitAt(words.seats[turn]));
  return panel("advice", words.advice, note(cause), changeSeat);
}
