// An empty table: give each seat its cards by clicking them, paste a deal, or open a file.

import { ask, upload } from "../api.js";
import { button, byId, el, render } from "../dom.js";
import { defaultRules, onSubmit, sync, valuesOf } from "../forms.js";
import { words } from "../language.js";
import { PACK, SEATS } from "../notation.js";
import { roundChooser } from "../panels.js";
import { current, go, showError } from "../router.js";
import { only, setOpenedFile, stateOfRound } from "../state.js";
import { card, holdings, pack, seatAt } from "../table.js";

const HAND_SIZE = PACK.length / SEATS.length;

/** The state has each seat's cards under its letter, and in `to` the seat that was chosen. */
export async function enter(state) {
  const handOf = (seat) => PACK.filter((name) => state[seat]?.split(" ").includes(name));
  const free = PACK.filter((name) => !SEATS.some((seat) => handOf(seat).includes(name)));
  const receiver = [state.to, ...SEATS].find((seat) => SEATS.includes(seat) && handOf(seat).length < HAND_SIZE);
  const setHand = (seat, cards) => go({ ...state, [seat]: cards.join(" "), to: seat });

  const drawSeat = (seat) => {
    const [hand, isChosen] = [handOf(seat), seat === receiver];
    const choose = button(seat, () => go({ ...state, to: seat }), `${words.seats[seat]} ${hand.length}/${HAND_SIZE}`, {
      is: { name: true },
      "aria-pressed": String(isChosen),
    });
    const onMove = (taken) => setHand(seat, hand.filter((name) => name !== taken));
    return seatAt(seat, isChosen, choose, holdings(hand, (name) => card(name, { onMove })));
  };
  const hands = Object.fromEntries(SEATS.map((seat) => [seat, handOf(seat).join(" ")]));
  const finish = free.length === PACK.length ? words.randomDeal : free.length > HAND_SIZE ? words.shuffleRest : words.open;

  return () =>
    render({
      status: el("span", receiver ? words.pickFor(words.seats[receiver]) : words.clickToTakeBack),
      seats: [SEATS.map(drawSeat), el("div.centre", el("div.whole", button("finish", () => openPicked(hands), finish, { is: { primary: true } })))],
      tray: receiver && pack(free, (name) => setHand(receiver, [...handOf(receiver), name])),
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
