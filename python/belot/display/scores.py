"""A round's score, item by item, with the reasons for what is written."""

from collections.abc import Sequence
from functools import partial

from belot.cards.seats import TEAMS, Pair
from belot.display.html import Html, element, figure, grid, lines, stack
from belot.display.json import attributes
from belot.display.text import columns, paragraphs
from belot.display.tricks import announcements_html, announcements_text
from belot.game.round_score import RoundScore, scored_position
from belot.rules.scoring import Outcome

_DOUBLINGS = {2: "doubled by the contra", 4: "times four for the recontra"}


def score_text(score: RoundScore) -> str:
    """Every announcement and item, and the reasons for the written score."""
    return paragraphs(
        announcements_text(scored_position(score)),
        columns(score_rows(score), "<>>"),
        "\n".join(verdict(score)),
    )


def score_html(score: RoundScore) -> Html:
    """Every item of a round's score."""
    return figure(itemised_html(score))


def itemised_html(score: RoundScore) -> Html:
    """The announcements, the items and the reasons."""
    rows = score_rows(score)
    totals = [number for number, row in enumerate(rows) if row[0] in ("Points", "Written")]
    reasons = element("div", lines(verdict(score)), style="max-width:24em")
    return stack(
        announcements_html(scored_position(score)), grid(rows, "<>>", bold=totals), reasons
    )


def score_rows(score: RoundScore) -> list[Sequence[object]]:
    """The teams, each item that anybody scored, and what is written."""
    items = {
        "Last trick": score.last_trick,
        "Belots": score.belots,
        "Declarations": score.declarations,
        "Capot": score.capot,
    }
    rows: dict[str, Pair] = {"Cards": score.cards}
    rows |= {name: points for name, points in items.items() if any(points)}
    rows["Points"] = score.points
    if score.multiplier == 1 and score.outcome is not Outcome.INSIDE:
        rows["Rounded to tens"] = score.rounded
    if any(score.collected):
        rows["Hanging collected"] = score.collected
    rows["Written"] = Pair(score.ns, score.ew)
    return [["", *(team.name for team in TEAMS)], *([name, *pair] for name, pair in rows.items())]


def verdict(score: RoundScore) -> list[str]:
    """Sentences that lead from the points to what is written."""
    declarers = score.contract.declarer.team
    own, theirs = score.points[int(declarers)], score.points[int(declarers.opponents)]
    lines = [f"{declarers.name} declared and have {own} against {theirs}: {score.outcome}."]
    doubling = _DOUBLINGS.get(score.multiplier)
    pot = f"the pot of {score.pot} ({own + theirs} points in tens"
    if doubling and any(score.capot) and not scored_position(score).rules.contra_multiplies_capot:
        doubling += ", all but the capot"
    pot += f", {doubling})" if doubling else ")"

    if score.outcome is Outcome.INSIDE:
        lines.append(f"{declarers.opponents.name} write {pot}.")
    elif score.outcome is Outcome.HANGING:
        share = "All" if doubling else f"{declarers.name}'s share"
        lines.append(f"{share} of {pot} hangs.")
        earlier = f", with {score.hanging_before} from before" if score.hanging_before else ""
        lines.append(f"Left hanging: {score.hanging}{earlier}.")
    elif doubling:
        lines.append(f"{declarers.name} write {pot}.")
    elif _rounds_on_a_tie(score):
        rounds_up = scored_position(score).rules.rounds_up
        lines.append(f"Both end in {own % 10}, so the team with {rounds_up} points rounds up.")
    return lines


def _rounds_on_a_tie(score: RoundScore) -> bool:
    """Whether the teams' points end alike but were rounded in opposite directions."""
    ns, ew = (10 * tens - points for tens, points in zip(score.rounded, score.points, strict=True))
    return abs(ns - ew) == 10


score_json = partial(attributes, names="ns ew hanging outcome")
