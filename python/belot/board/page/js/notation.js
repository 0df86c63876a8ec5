// Cards, calls, contracts, players and numbers as the page writes them.

import { el } from "./dom.js";
import { words } from "./language.js";
import { NAME_FIELDS, isCard } from "./state.js";

export const SEATS = ["S", "E", "N", "W"];
export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
export const STRAINS = ["C", "D", "H", "S", "NT", "AT"];
export const PACK = Object.keys(SUITS).flatMap((suit) => [..."AKQJT987"].map((rank) => rank + suit));

const DOUBLINGS = { 2: "X", 4: "XX" };
const LONGEST_NAME = 16;

let named = {};

/** Use the players' names that this state has, in all that is drawn from now on. */
export function setNames(state) {
  named = state;
}

/** A name that fits in a sentence, and has no characters that would reorder it. */
export function shortened(name) {
  const letters = [...name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ")];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : letters.join("");
}

export const givenName = (seat) => named[NAME_FIELDS[seat]];
export const playerName = (seat) => (givenName(seat) ? shortened(givenName(seat)) : words.seats[seat]);

export const rankOf = (card) => card[0].replace("T", "10");
export const bySuit = (cards) =>
  Object.keys(SUITS)
    .map((suit) => cards.filter((card) => card[1] === suit))
    .filter((holding) => holding.length);

export const isRed = (suit) => "HD".includes(suit);
const suitSign = (suit) => el("span.suit", { is: { red: isRed(suit) } }, SUITS[suit]);

/** A move in short, as "J♥" or "NT", and in words, for screen readers. */
export const moveSign = (move) =>
  el("span", isCard(move) ? [rankOf(move), suitSign(move[1])] : move in SUITS ? suitSign(move) : words.shortCalls[move]);
export const moveName = (move) => (isCard(move) || move[0] === "x" ? words.card(move) : words.calls[move]);

const strainName = (strain) => [strain in SUITS && [suitSign(strain), " "], words.calls[strain]];

export const contractName = ({ strain, declarer, multiplier }, name = strainName, player = playerName) => [
  name(strain),
  multiplier > 1 && `, ${words.calls[DOUBLINGS[multiplier]].toLowerCase()}`,
  ` · ${player(declarer) ?? words.teams[declarer]}`,
];

export const saidName = ({ kind, top, suit }) => {
  if (kind === "four" && top) return words.fourOf(top[0]);
  return [words.kinds[kind], top && [` ${words.upTo} `, moveSign(top)], suit && [" ", suitSign(suit)]];
};

export const decimal = (number, digits = 1) =>
  number.toFixed(digits).replace(/^-(?=[0.]*$)/, "").replace("-", "−").replace(".", words.decimalMark);
export const signed = (number, digits = 0) => (Number(number.toFixed(digits)) > 0 ? "+" : "") + decimal(number, digits);
export const plusMinus = (error) => (error > 0 ? ` ±${decimal(error)}` : "");
export const percent = (chance, digits = 0) => `${decimal(100 * chance, digits)}%`;
export const pair = ({ ns, ew }) => `${ns}:${ew}`;
export const outcome = (score) => (score ? `${pair(score)} ${words.outcomes[score.outcome]}` : words.thrownIn);
