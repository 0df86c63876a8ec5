// An empty table: give each seat its cards by clicking them, or use the form.

import { button, el } from "../dom.js";
import { dealForm, openPicked } from "../forms/deal.js";
import { words } from "../language.js";
import { roundChooser } from "../parts/about.js";
import { card, holdings, pack } from "../parts/cards.js";
import { seatAt } from "../parts/felt.js";
import { PACK, SEATS } from "../parts/names.js";
import { go } from "../router.js";
import { stage } from "../stage.js";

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
    stage({
      status: el("span", receiver ? words.pickFor(words.seats[receiver]) : words.clickToTakeBack),
      seats: [SEATS.map(drawSeat), el("div.centre", el("div.whole", button("finish", () => openPicked(hands), finish, { is: { primary: true } })))],
      tray: receiver && pack(free, (name) => setHand(receiver, [...handOf(receiver), name])),
      lead: roundChooser(state),
      form: dealForm(state),
    });
}
