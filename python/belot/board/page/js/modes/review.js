// The real line with its mistakes and its bad luck marked, seat by seat as they are found.

import { only, realRoundOf } from "../address.js";
import { ask, recall } from "../api.js";
import { byId } from "../dom.js";
import { showError } from "../errors.js";
import { onSubmit, submitOnChoice, sync } from "../forms/fields.js";
import { words } from "../language.js";
import { forkOf } from "../line.js";
import { aboutPanel, roundChooser } from "../parts/about.js";
import { findingsPanel, verdictSign } from "../parts/findings.js";
import { movesPanel } from "../parts/moves.js";
import { SEATS } from "../parts/names.js";
import { resultPanel } from "../parts/result.js";
import { current, go } from "../router.js";
import { progress, stage, update } from "../stage.js";
import { openTable } from "./analyse.js";

const form = byId("review-form");
submitOnChoice(form);
onSubmit(form, (values) => go({ ...current(), ...values }, { form }));

export async function review(state, loading) {
  const moment = await ask("open/moment", state, loading);
  const seats = state.who ? [state.who] : SEATS;
  const question = { ...realRoundOf(state), ...only(state, ["totals", "samples"]) };
  const decisions = [];

  const mark = (index) => index < forkOf(state) && verdictSign(decisions.find(({ at }) => at === index));
  const lead = (findings) => [roundChooser(state), findings, movesPanel(state, moment.moves, { mark }), resultPanel(moment.scene.result)];

  return async (showing) => {
    sync(form, { who: state.who, samples: state.samples });
    stage({ ...openTable(state, moment), form, trail: aboutPanel(state) });
    try {
      for (const [done, seat] of seats.entries()) {
        const bar = progress(words.reviewing(words.seats[seat]), done, seats.length);
        update({ lead: lead(findingsPanel(state, decisions, bar)) });
        decisions.push(...(await recall("seat/verdicts", { ...question, seat }, showing)).decisions);
      }
      update({ lead: lead(findingsPanel(state, decisions)) });
    } catch (error) {
      if (!showing.aborted) update({ lead: lead() });
      showError(error, form);
    }
  };
}
