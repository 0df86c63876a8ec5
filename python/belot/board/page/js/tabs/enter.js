// An empty table: give each seat its cards by clicking them, paste a deal, or open a file.

import { ask, upload } from "../api.js";
import { button, byId, el, render } from "../dom.js";
import { defaultRules, onSubmit, sync, valuesOf } from "../forms.js";
import { words } from "../language.js";
import { PACK, SEATS, SUITS } from "../notation.js";
import { link, roundChooser } from "../panels.js";
import { current, go, showError } from "../router.js";
import { only, setOpenedFile, stateOfRound } from "../state.js";
import { card, holdings, pack, seatAt } from "../table.js";

export const HAND_SIZE = PACK.length / SEATS.length;
const WILDCARDS = Object.keys(SUITS).map((suit) => `x${suit}`);

/** A seat's cards, from the text under its letter in the state. "xS" is any spade. */
export function pickedCards(state, seat) {
  const names = state[seat]?.split(" ") ?? [];
  return [...PACK.filter((name) => names.includes(name)), ...names.filter((name) => WILDCARDS.includes(name))];
}

/** The table's regions for giving cards to the seats. `state.to` is the seat that was chosen. */
export function cardPicker(state, centre, { hasWildcards } = {}) {
  const handOf = (seat) => pickedCards(state, seat).filter((name) => hasWildcards || PACK.includes(name));
  const free = PACK.filter((name) => !SEATS.some((seat) => handOf(seat).includes(name)));
  const receiver = [state.to, ...SEATS].find((seat) => SEATS.includes(seat) && handOf(seat).length < HAND_SIZE);
  const setHand = (seat, cards) => go({ ...state, [seat]: cards.join(" "), to: seat });
  const give = (name) => setHand(receiver, [...handOf(receiver), name]);

  const drawSeat = (seat) => {
    const [hand, isChosen] = [handOf(seat), seat === receiver];
    const choose = button(seat, () => go({ ...state, to: seat }), `${words.seats[seat]} ${hand.length}/${HAND_SIZE}`, {
      is: { name: true },
      "aria-pressed": String(isChosen),
    });
    const onMove = (taken) => setHand(seat, hand.toSpliced(hand.indexOf(taken), 1));
    return seatAt(seat, isChosen, choose, holdings(hand, (name) => card(name, { onMove })));
  };
  const wildcards = hasWildcards && el("div.pack", el("div.holding", WILDCARDS.map((name) => card(name, { onMove: give }))));
  return {
    status: el("span", receiver ? words.pickFor(words.seats[receiver]) : words.clickToTakeBack),
    seats: [SEATS.map(drawSeat), el("div.centre", el("div.whole", centre))],
    tray: receiver && [pack(free, give), wildcards],
  };
}

export async function enter(state) {
  const hands = SEATS.map((seat) => [seat, pickedCards(state, seat).filter((name) => PACK.includes(name))]);
  const free = PACK.length - hands.flatMap(([, cards]) => cards).length;
  const label = free === PACK.length ? words.randomDeal : free > HAND_SIZE ? words.shuffleRest : words.open;
  const finish = () => openPicked(Object.fromEntries(hands.map(([seat, cards]) => [seat, cards.join(" ")])));
  const isPartial = free > HAND_SIZE && free < PACK.length;

  return () =>
    render({
      ...cardPicker(state, button("finish", finish, label, { is: { primary: true } })),
      controls: isPartial && link({ ...state, mode: "study", solve: "1" }, words.studyInstead),
      lead: roundChooser(state),
      form: dealForm(state),
    });
}

const form = byId("deal-form");
const { file, text } = form.elements;

function dealForm(state) {
  sync(form, { dealer: state.dealer || "W", rules: state.rules || defaultRules });
  return form;
}

/** Open the deal in which the seats hold these cards, with the others shuffled. */
async function openPicked(hands) {
  await ask("picked", { ...valuesOf(form), ...hands }).then(open, showError);
}

function open(opened) {
  setOpenedFile(opened);
  return go(stateOfRound(opened.rounds[0], current()), { isNewEntry: true, form });
}

onSubmit(form, async (values) => open(await ask("pasted", values)));

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

file.addEventListener("change", async () => {
  try {
    await open(await upload(file.files[0], only(valuesOf(form), ["dealer", "rules"])));
  } catch (error) {
    showError(Object.assign(error, { field: "file" }), form);
  }
  file.value = ""; // Otherwise the same file could not be chosen again after a correction.
});
