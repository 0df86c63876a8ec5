// Hands that are only partly known: how each contract goes over the deals that fit them.

import { ask, askCached, cached } from "../api.js";
import { button, byId, el, grid, legend, note, panel, progress, render, row, update } from "../dom.js";
import { defaultRules, onSubmit, submitOnChoice, sync } from "../forms.js";
import { words } from "../language.js";
import { SEATS, STRAINS, SUITS, contractName, decimal, moveName, moveSign, percent, signed } from "../notation.js";
import { link } from "../panels.js";
import { current, go, showError } from "../router.js";
import { only } from "../state.js";
import { HAND_SIZE, cardPicker, pickedCards } from "./enter.js";

const STUDY = "study/results";
const form = byId("study-form");

/** The state has the hands as `cardPicker` keeps them. Nothing is solved until it has `solve`. */
export async function study(state) {
  const hands = Object.fromEntries(SEATS.map((seat) => [seat, patternOf(pickedCards(state, seat))]));
  const terms = { declarer: state.declarer || "S", leader: state.leader || "S", rules: state.rules || defaultRules };
  const known = { ...hands, ...terms, ...only(state, ["deals"]) };
  const questions = state.solve ? questionsOf(state, known) : [];
  const unanswered = () => questions.filter((question) => !cached(STUDY, question));
  const lead = () => (state.solve ? resultPanels(state, questions, unanswered().length) : panel("study", words.modes.study, note(words.studyHelp)));

  return async (showing) => {
    sync(form, { ...hands, ...terms, strain: state.strain, by: state.by, deals: state.deals });
    form.elements.by.disabled = !(state.strain in SUITS);
    const solve = button("solve", () => form.requestSubmit(), words.solveStudy, { is: { primary: true } });
    render({
      ...cardPicker({ ...state, solve: "" }, !state.solve && solve, { hasWildcards: true }),
      controls: link(only(state, ["mode", "rules"]), words.clearHands),
      legend: legend(["x", words.legend.wildcard]),
      lead: lead(),
      form,
    });
    try {
      for (const question of unanswered()) {
        await askCached(STUDY, question, showing);
        update({ lead: lead() });
      }
    } catch (error) {
      if (!showing.aborted) update({ lead: null });
      showError(error, form);
    }
  };
}

/** Such as "J9x.Ax..", or "" for no cards. */
function patternOf(cards) {
  const ranks = (suit) => cards.filter((card) => card[1] === suit).map((card) => card[0]);
  return cards.length ? Object.keys(SUITS).map((suit) => ranks(suit).join("")).join(".") : "";
}

/** One for each strain, or else for the chosen strain and, if the leader's hand is known, its leads. */
function questionsOf(state, known) {
  if (!state.strain) return STRAINS.map((strain) => ({ ...known, strain }));
  const question = { ...known, strain: state.strain };
  const named = pickedCards(state, known.leader).filter((card) => card[0] !== "x");
  const by = state.strain in SUITS && only(state, ["by"]);
  return [{ ...question, ...by }, ...(named.length === HAND_SIZE ? [{ ...question, leads: "1" }] : [])];
}

function resultPanels(state, questions, left) {
  const answers = questions.map((question) => cached(STUDY, question));
  const [[first, leads], [{ declarer, leader, by }]] = [answers, questions];
  const partner = SEATS.at(SEATS.indexOf(declarer) - 2);
  const splitBy = pickedCards(state, partner).length < HAND_SIZE ? partner : "";
  const choose = (strain) => button(`strain ${strain}`, () => go({ ...state, strain, by: state.by || splitBy }), moveSign(strain), { "aria-label": moveName(strain) });
  const rows = state.strain
    ? [[moveSign(state.strain), first?.whole]]
    : STRAINS.map((strain, index) => [choose(strain), answers[index]?.whole]);
  const title = state.strain ? contractName({ strain: state.strain, declarer }) : `${words.sixStrains} · ${words.seats[declarer]}`;
  const groups = state.strain && first?.parts.map((part) => [[part.key, el("small", ` (${percent(part.deals / first.whole.deals)})`)], part]);
  return [
    panel(
      "study",
      title,
      results(rows),
      left > 0 && progress(words.solving, questions.length - left, questions.length),
      first && note(first.is_exact ? words.allDeals(first.whole.deals) : words.someDeals(first.whole.deals), ` ${words.studyLegend}`),
      el(
        "div.row",
        first?.fitting > first?.whole.deals && button("all", () => go({ ...state, deals: String(first.fitting) }), words.solveAll(first.fitting)),
        state.strain ? button("six", () => go({ ...state, strain: "" }), words.sixStrains) : note(words.chooseStrain),
      ),
    ),
    groups?.length > 0 && panel("study.groups", words.byTrumps(words.seats[by]), results(groups), note(words.groupsLegend)),
    Boolean(state.strain) && leads && leadsPanel(leads.parts, leader),
  ];
}

function leadsPanel(parts, leader) {
  const worth = ({ score }) => ("NS".includes(leader) ? score.value : -score.value);
  const ranked = parts.toSorted((one, other) => worth(other) - worth(one));
  const rows = ranked.map((part) => [[moveSign(part.key), worth(part) === worth(ranked[0]) && " ★"], part]);
  return panel("study.leads", words.leadsOf(words.seats[leader]), results(rows), note(words.leadsLegend), legend(["★", words.legend.bestLead]));
}

/** Each row is a heading and its estimates, if they have come. */
function results(rows) {
  // The interval of a mean is symmetric, but that of a chance is not.
  const mean = ({ value, high }) => [signed(value, 1), high > value && el("small", `±${decimal(high - value)}`)];
  const chance = ({ value, low, high }) => [percent(value, 1), high > low && el("small", `(${decimal(100 * low)}–${decimal(100 * high)})`)];
  const cells = (found) => (found ? [chance(found.makes), chance(found.capot), mean(found.score)] : ["…", "…", "…"]);
  return grid(["", words.made, words.sources.capot, words.writtenDifference], rows.map(([heading, found]) => row(heading, cells(found))));
}

/** On a phone the results are between the table and the form. */
const revealResults = () => document.querySelector(".panel.study")?.scrollIntoView({ block: "nearest" });

submitOnChoice(form);
onSubmit(form, async (values) => {
  await go({ ...current(), ...values, ...(await ask("study/hands", values)), solve: "1" }, { form });
  revealResults();
});
