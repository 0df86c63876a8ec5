// The card table: the status line, the four seats, the trick, and the tray of moves below.

import { el, legend } from "./dom.js";
import { words } from "./language.js";
import { PACK, SEATS, SUITS, bySuit, contractName, givenName, isRed, moveName, moveSign, outcome, pair, playerName, rankOf, saidName } from "./notation.js";

/** A button if there is an `onMove`. A `value` is `{text, isBest}`. */
function moveElement(kind, move, face, { onMove, value, is }) {
  const label = [moveName(move), value?.text, value?.isBest && words.best].filter(Boolean).join(", ");
  const role = onMove ? { type: "button", "data-key": move, onclick: () => onMove(move) } : { role: "img" };
  return el(
    `${onMove ? "button" : "span"}.${kind}`,
    { ...role, "data-move": move, "aria-label": label, is: { ...is, best: value?.isBest } },
    face,
    value && el("span.value", value.text),
  );
}

export function card(name, options = {}) {
  const [suit, is] = [SUITS[name[1]], { red: isRed(name[1]) }];
  const face = [el("span.index", { is }, el("span", rankOf(name)), el("span", suit)), el("span.pip", { is }, suit)];
  return moveElement("card", name, face, options);
}

const call = (name, options = {}) => moveElement("call", name, moveSign(name), options);

export const backs = (count) =>
  el("div.holding.backs", { role: "img", "aria-label": words.hiddenCards(count) }, Array.from({ length: count }, () => el("span.card.back")));

/** Cards suit by suit, each drawn by `draw`. */
export const holdings = (cards, draw) => bySuit(cards).map((holding) => el("div.holding", holding.map(draw)));

/** All 32 cards in fixed places, of which those in `choices` can be clicked. */
export const pack = (choices, onMove) =>
  el("div.pack", holdings(PACK, (name) => card(name, choices.includes(name) ? { onMove } : { is: { idle: true } })));

/**
 * The regions of `render` that show the server's `table`.
 * `values` maps moves to `{text, isBest}`, `names` gives seats other names, `next` is the move
 * that the line goes on with, and `onMove` is called with a legal move that is clicked.
 * `meaning` says what the values are. A seat that sees only its `own` cards sits at the bottom.
 */
export function drawTable(table, { values = {}, meaning, names = {}, next, onMove, own } = {}) {
  const sideOf = (seat) => SEATS.at(SEATS.indexOf(seat) - SEATS.indexOf(own ?? "S"));
  const choice = (move) => (table.legal.includes(move) ? { onMove, value: values[move], is: { next: move === next } } : {});
  const drawCard = (seat) => (name) => {
    const idle = !table.is_bidding && seat === table.turn && !table.legal.includes(name);
    return card(name, { is: { idle, undealt: table.undealt?.includes(name) }, ...choice(name) });
  };
  const drawSeat = (seat) =>
    seatAt(
      seat,
      seat === table.turn,
      [el("span.name", { title: givenName(seat) }, names[seat] ?? playerName(seat)), chips(table, seat)],
      table.hands[seat] ? holdings(table.hands[seat], drawCard(seat)) : !table.result && backs(table.counts[seat]),
      sideOf(seat),
    );
  return {
    status: status(table, own),
    seats: [SEATS.map(drawSeat), centre(table, sideOf)],
    tray: table.legal.length > 0 && tray(table, choice, onMove),
    legend: legend(
      meaning && [el("span.sample.number", "+5"), meaning],
      meaning && [el("span.sample.star", "★"), words.legend.best],
      next && [el("span.sample.arrow", "→"), words.legend.next],
      [el("span.sample.turn", "▸"), words.legend.turn],
      table.undealt?.length > 0 && [el("span.card.undealt"), words.legend.undealt],
      !table.is_bidding && [el("span.card.idle"), words.legend.idle],
      !table.is_bidding && [el("span.card.winning"), words.legend.winning],
      !table.is_bidding && [el("span.sample.said", words.kinds.belot), words.legend.said],
    ),
  };
}

export const seatAt = (seat, isOnTurn, label, hand, side = seat) =>
  el(
    "div.seat",
    { role: "group", "aria-label": words.seats[seat], "data-seat": seat, "data-side": side, is: { "on-turn": isOnTurn } },
    el("div.seat-label", label),
    el("div.hand", hand),
  );

const chips = (table, seat) => [
  givenName(seat) && el("span.where", words.seats[seat]),
  seat === table.dealer && el("span.chip", words.deals),
  table.said?.[seat].map((said) => el("span.chip.said", saidName(said))),
];

function status({ standing, turn, is_bidding: isBidding, taken, result }, own) {
  const onTurn = (isBidding ? words.toCall : words.toPlay)(playerName(turn));
  return [
    el("strong", standing ? contractName(standing) : words.auction),
    turn && el("span", turn === own ? words.yourTurn : onTurn),
    result && el("strong.outcome", outcome(result.score)),
    !isBidding && el("span", `${words.inTricks} ${pair(taken)}`),
  ];
}

/** Calls are made in the tray, and so are the cards of a hand that is face down. */
function tray(table, choice, onMove) {
  if (table.is_bidding) return el("div.row", table.legal.map((move) => call(move, choice(move))));
  return !table.hands[table.turn] && [el("p", words.whichCard(words.seats[table.turn])), pack(table.legal, onMove)];
}

function centre({ tricks, calls }, sideOf) {
  const at = (seat, child) => el("div", { "data-side": sideOf(seat) }, child);
  const trick = tricks.at(-1);
  if (!trick) return el("div.centre", calls.slice(-SEATS.length).map(([seat, name]) => at(seat, call(name))));
  const taken = trick.plays.length === SEATS.length;
  const cards = trick.plays.map(([seat, name]) => at(seat, card(name, { is: { winning: taken && seat === trick.winner } })));
  return el("div.centre", { is: { taken } }, cards);
}
