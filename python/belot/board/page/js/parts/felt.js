// A scene on the table: the line above it, the four seats, the middle, and the tray below.

import { el } from "../dom.js";
import { words } from "../language.js";
import { backs, call, card, holdings, pack } from "./cards.js";
import { SEATS, contractName, outcome, pair, saidName } from "./names.js";

/**
 * The places of `stage` that show a scene.
 * `values` maps moves to `{text, isBest}`, `names` gives seats other names, `next` is the move
 * that the line goes on with, and `onMove` is called with a legal move that is clicked.
 * A seat that sees only its `own` cards sits at the bottom.
 */
export function felt(scene, { values = {}, names = {}, next, onMove, own } = {}) {
  const sideOf = (seat) => SEATS.at(SEATS.indexOf(seat) - SEATS.indexOf(own ?? "S"));
  const choice = (move) => (scene.legal.includes(move) ? { onMove, value: values[move], is: { next: move === next } } : {});
  const drawCard = (seat) => (name) => {
    const idle = !scene.is_bidding && seat === scene.turn && !scene.legal.includes(name);
    return card(name, { is: { idle, undealt: scene.undealt?.includes(name) }, ...choice(name) });
  };
  const drawSeat = (seat) =>
    seatAt(
      seat,
      seat === scene.turn,
      [el("span.name", names[seat] ?? words.seats[seat]), chips(scene, seat)],
      scene.hands[seat] ? holdings(scene.hands[seat], drawCard(seat)) : !scene.result && backs(scene.counts[seat]),
      sideOf(seat),
    );
  return {
    status: status(scene, own),
    seats: [SEATS.map(drawSeat), centre(scene, sideOf)],
    tray: scene.legal.length > 0 && tray(scene, choice, onMove),
  };
}

export const seatAt = (seat, isOnTurn, plate, hand, side = seat) =>
  el(
    "div.seat",
    { role: "group", "aria-label": words.seats[seat], "data-seat": seat, "data-side": side, is: { "on-turn": isOnTurn } },
    el("div.plate", plate),
    el("div.hand", hand),
  );

const chips = (scene, seat) => [
  seat === scene.dealer && el("span.chip", words.deals),
  scene.said?.[seat].map((said) => el("span.chip.said", saidName(said))),
];

function status({ standing, turn, is_bidding: isBidding, taken, result }, own) {
  const onTurn = (isBidding ? words.toCall : words.toPlay)(words.seats[turn]);
  return [
    el("strong", standing ? contractName(standing) : words.auction),
    turn && el("span", turn === own ? words.yourTurn : onTurn),
    result && el("strong.outcome", outcome(result.score)),
    !isBidding && el("span", `${words.inTricks} ${pair(taken)}`),
  ];
}

/** Calls are made in the tray, and so are the cards of a hand that is face down. */
function tray(scene, choice, onMove) {
  if (scene.is_bidding) return el("div.row", scene.legal.map((move) => call(move, choice(move))));
  return !scene.hands[scene.turn] && [el("p", words.whichCard(words.seats[scene.turn])), pack(scene.legal, onMove)];
}

function centre({ tricks, calls }, sideOf) {
  const at = (seat, piece) => el("div", { "data-side": sideOf(seat) }, piece);
  const trick = tricks.at(-1);
  if (!trick) return el("div.centre", calls.slice(-SEATS.length).map(([seat, name]) => at(seat, call(name))));
  const taken = trick.plays.length === SEATS.length;
  const cards = trick.plays.map(([seat, name]) => at(seat, card(name, { is: { winning: taken && seat === trick.winner } })));
  return el("div.centre", { is: { taken } }, cards);
}
