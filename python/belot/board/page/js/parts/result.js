// A finished round's score, item by item.

import { note, panel, row, table } from "../dom.js";
import { words } from "../language.js";

const SOURCES = ["cards", "last_trick", "belots", "declarations", "capot"];

export function resultPanel(result, teams = words.teams) {
  if (!result?.score) return null;
  const { items, points, score, claimed_by: claimedBy } = result;
  const line = (name, { ns, ew }, total) => (total || ns + ew > 0) && row(name, [ns, ew], { is: { total } });
  const rows = [
    SOURCES.map((source) => line(words.sources[source], items[source])),
    line(words.points, points, true),
    line(words.collected, items.collected),
    line(words.written, score, true),
  ];
  return panel(
    "result",
    `${words.result}: ${words.outcomes[score.outcome]}`,
    table(["", teams.NS, teams.EW], rows),
    score.hanging > 0 && note(`${words.hanging}: ${score.hanging}`),
    claimedBy && note(words.claimed(teams[claimedBy])),
  );
}
