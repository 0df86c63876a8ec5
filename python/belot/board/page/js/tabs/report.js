// Who played well and who was lucky, in the opened file or in the match against the bots.

import { ask, upload } from "../api.js";
import { button, el, grid, legend, note, panel, progress, render, row, update } from "../dom.js";
import { defaultRules } from "../forms.js";
import { translated, words } from "../language.js";
import { SEATS, decimal, moveSign, shortened, signed } from "../notation.js";
import { link } from "../panels.js";
import { go, showError } from "../router.js";
import { NAME_FIELDS, addressOf, openedFile, setOpenedFile } from "../state.js";

const MISTAKES_SHOWN = 5;
const STAGES = ["calls", "leads", "play"];

/** The fields that tell the server which games a state is about. No record means the match. */
export const gamesOf = (state) => (state.of === "match" ? {} : { record: openedFile.record });

/** The server adds a round for each request. `show` gets each reply. */
export async function finishReport(games, signal, show) {
  let reply, total;
  do {
    reply = await ask("report", games, signal);
    total ??= reply.left + 1;
    show(reply, reply.left > 0 && progress(words.roundsLeft(reply.left), total - reply.left, total));
  } while (reply.left > 0);
  return reply;
}

/** A player without a name is called by the seat's, and a bot by its own, in the page's language. */
export function nameOf(name) {
  const seat = SEATS.find((each) => NAME_FIELDS[each] === name);
  const bot = name.replace(/ bot$/, "");
  return seat ? words.seats[seat] : bot !== name && Object.hasOwn(words.bots, bot) ? words.botNamed(words.bots[bot]) : shortened(name);
}

export async function report(asked, loading) {
  const sheet = (await ask("match/state", {}, loading)).match?.sheet ?? [];
  const sources = [openedFile.record && "file", sheet.length > 0 && "match"].filter(Boolean);
  const state = { ...asked, of: sources.includes(asked.of) ? asked.of : sources[0] };
  const fieldsOf = (number) => (state.of === "match" ? sheet[number - 1] : openedFile.rounds.find((round) => round.number === number))?.fields;

  return async (showing) => {
    const head = sourcePanel(state, sources);
    render({ lead: [head, state.of && panel("players", words.players, progress(words.reportStarts))], isWide: true });
    if (!state.of) return;
    try {
      await finishReport(gamesOf(state), showing, ({ report: { players, matches }, samples }, bar) => {
        const reviewOf = ({ round, view: { calls, played }, seat }) =>
          fieldsOf(round) && { mode: "review", ...fieldsOf(round), round, at: calls.length + played.length, who: seat, samples };
        const mistakes = bar ? [] : players.map((player) => mistakesPanel(state, player, reviewOf));
        update({ lead: [head, playersPanel(players, bar), matchesPanel(matches), mistakes] });
      });
    } catch (error) {
      if (!showing.aborted) update({ lead: head });
      showError(error);
    }
  };
}

function sourcePanel(state, sources) {
  const onchange = async ({ target }) => {
    try {
      setOpenedFile(await upload(target.files[0], { rules: defaultRules }));
      await go({ ...state, of: "file" });
    } catch (error) {
      showError(error);
    }
    target.value = "";
  };
  const choice = (of) => button(of, () => go({ ...state, of }), words.reportSources[of], { "aria-pressed": String(of === state.of) });
  const file = el("label.file", el("span.button", words.openRecord), el("input", { type: "file", onchange }));
  return panel("source", words.modes.report, !state.of && el("p", words.reportHelp), el("div.row", sources.map(choice), file));
}

function playersPanel(players, bar) {
  const most = Math.max(...players.map(({ loss }) => loss.high));
  const line = ({ name, deals, loss, loss_in: parts, mistake_count: count }) => {
    const interval = el("div.interval", { "--low": `${(100 * loss.low) / most}%`, "--high": `${(100 * loss.high) / most}%` });
    const figure = [el("strong", decimal(loss.value)), el("small", ` ${decimal(loss.low)}–${decimal(loss.high)}`), interval];
    return row([el("span", { title: name }, nameOf(name)), el("small", words.dealsAndMistakes(deals, count))], [figure, ...STAGES.map((stage) => decimal(parts[stage].value))]);
  };
  return panel(
    "players",
    words.players,
    bar,
    grid(["", words.loss, ...STAGES.map((stage) => words.stages[stage])], players.map(line)),
    players.some((player) => player.calls_not_judged) && el("p.warning", words.someCallsNotJudged),
    note(words.lossLegend),
    legend([el("div.interval", { "--low": "15%", "--high": "85%" }), words.legend.interval]),
  );
}

function matchesPanel(matches) {
  const team = (side, names) => el("div", el("small", `${words.teams[side]} `), [...new Set(names)].map(nameOf).join(", "));
  const line = ({ round, deals, ns, ew, result, skill, luck }) =>
    row([team("NS", ns), team("EW", ew), el("small", words.roundsFrom(round, round + deals - 1))], [el("strong", signed(result)), signed(skill), signed(luck)]);
  return (
    matches.length > 0 &&
    panel(
      "matches",
      words.matches,
      grid(["", words.result, words.skill, words.luck], matches.map(line)),
      matches.some(({ deals, reviewed }) => reviewed < deals) && el("p.warning", words.talliesAreLuck),
      note(words.skillLegend),
    )
  );
}

function mistakesPanel(state, { name, mistakes }, reviewOf) {
  const finding = (mistake) => {
    const { round, trick, move, cost, reason } = mistake;
    const title = el("span", `${words.round(round)} · ${trick ? words.trick(trick) : words.auction}:\u00a0`, moveSign(move));
    const parts = [el("strong", decimal(cost)), title, el("span.note", translated(reason))];
    return el("li", reviewOf(mistake) ? el("a.button", { href: addressOf(reviewOf(mistake)) }, parts) : el("div", parts));
  };
  const again = link({ mode: "puzzles", of: state.of, player: name }, words.tryAgain(mistakes.length), { primary: true });
  const body = [el("ol.findings.costs", mistakes.slice(0, MISTAKES_SHOWN).map(finding)), note(words.mistakesLegend), again];
  return panel("mistakes", [`${words.costliest} · `, el("span.player", nameOf(name))], mistakes.length ? body : el("p", words.noMistakes));
}
