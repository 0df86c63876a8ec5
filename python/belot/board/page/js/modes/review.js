// The real line with its mistakes and its bad luck marked, seat by seat as they are found.

import { only, realRoundOf } from "../address.js";
import { ask, known, recall } from "../api.js";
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

const VERDICTS = "seat/verdicts";
const form = byId("review-form");
submitOnChoice(form);
onSubmit(form, (values) => go({ ...current(), ...values }, { form }));

export async function review(state, loading) {
  const moment = await ask("open/moment", state, loading);
  const round = { ...realRoundOf(state), ...only(state, ["totals", "samples"]) };
  const questions = (state.who ? [state.who] : SEATS).map((seat) => ({ ...round, seat }));
  const unanswered = () => questions.filter((question) => !known(VERDICTS, question));

  function lead({ hasFailed } = {}) {
    const decisions = questions.flatMap((question) => known(VERDICTS, question)?.decisions ?? []);
    const mark = (index) => index < forkOf(state) && verdictSign(decisions.find(({ at }) => at === index));
    const left = unanswered();
    const bar = left.length > 0 && progress(words.reviewing(words.seats[left[0].seat]), questions.length - left.length, questions.length);
    const findings = !hasFailed && findingsPanel(state, decisions, bar);
    return [roundChooser(state), findings, movesPanel(state, moment.moves, { mark }), resultPanel(moment.scene.result)];
  }

  return async (showing) => {
    sync(form, { who: state.who, samples: state.samples });
    stage({ ...openTable(state, moment), form, lead: lead(), trail: aboutPanel(state) });
    try {
      for (const question of unanswered()) {
        await recall(VERDICTS, question, showing);
        update({ lead: lead() });
      }
    } catch (error) {
      if (!showing.aborted) update({ lead: lead({ hasFailed: true }) });
      showError(error, form);
    }
  };
}
