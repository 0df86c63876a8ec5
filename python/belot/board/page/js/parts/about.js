// Where a deal came from: the other rounds of its file, its terms and its tags.

import { el, panel } from "../dom.js";
import { words } from "../language.js";
import { go } from "../router.js";
import { roundOf, shelf, stateOfRound } from "../shelf.js";
import { contractName, pair } from "./names.js";

/** A list of the file's rounds, and anything that its reader warned of. */
export function roundChooser(state) {
  const open = roundOf(state);
  const option = (round) => {
    const contract = round.contract && [" · ", contractName(round.contract)];
    return el("option", { selected: round === open }, words.round(round.number), el("span", contract).textContent, round.score && ` · ${pair(round.score)}`);
  };
  const onchange = ({ target }) => go(stateOfRound(shelf.rounds[target.selectedIndex - 1], state), { isNewPlace: true });
  const prompt = el("option", { disabled: true, selected: !open }, words.chooseRound);
  return [
    shelf.rounds.length > 1 &&
      el("select", { onchange, "aria-label": words.chooseRound, "data-key": "round" }, prompt, shelf.rounds.map(option)),
    open && shelf.warnings.map((warning) => el("p.warning", warning)),
  ];
}

export function aboutPanel({ rules, hanging, totals, tags }) {
  const facts = [
    [words.rules, words.presets[rules] ?? rules],
    [words.hanging, hanging],
    [words.totals, totals],
    ...Object.entries(JSON.parse(tags || "{}")),
  ].filter(([, value]) => value);
  return facts.length > 0 && panel("about", words.about, el("dl", facts.map(([name, value]) => [el("dt", name), el("dd", value)])));
}
