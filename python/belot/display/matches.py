"""A match as a score sheet."""

from collections.abc import Sequence
from functools import partial

from belot.cards.card import symbol
from belot.cards.seats import TEAMS
from belot.display.html import Html, coloured_row, figure, grid, lines, muted, strong
from belot.display.json import attributes
from belot.display.text import columns, paragraphs, tag_lines
from belot.game.match import Match, opening, was_capot
from belot.game.round import Round
from belot.game.tally import Tally
from belot.rules.scoring import Score

SHEET_HEADINGS = (
    ("", "", "", "Points", "", "NS", "EW", "NS", "EW"),
    ("#", "Dealer", "Contract", "NS:EW", "Outcome", "write", "write", "total", "total"),
)
SHEET_ALIGNMENT = "><<><>>>>"

_DOUBLINGS = {1: "", 2: " X", 4: " XX"}


def match_text(match: Match) -> str:
    """A row for each round, and how the match stands."""
    return paragraphs(
        "\n".join(sheet_heading(match)),
        columns([*SHEET_HEADINGS, *sheet_rows(match)], SHEET_ALIGNMENT) if match.rounds else "",
        "\n".join(standing(match)),
    )


def sheet_heading(match: Match) -> list[str]:
    """The first round's tags, which name the evening and the players, and the terms."""
    tags = tag_lines(match.rounds[0].tags) if match.rounds else []
    terms = f"Match to {match.rules.target}. Rules: {match.rules}."
    _, hanging, totals = opening(match)
    terms += f" Totals at the start: {totals.ns}:{totals.ew}." if any(totals) else ""
    return [*tags, f"{terms} Hanging at the start: {hanging}." if hanging else terms]


def sheet_rows(match: Match) -> list[Sequence[object]]:
    """The cells under `SHEET_HEADINGS`."""
    rows: list[Sequence[object]] = []
    _, _, (ns, ew) = opening(match)
    for number, round in enumerate(match.rounds, start=1):
        if (score := round.score) is None:
            rows.append([number, round.dealer.name, "—", "", "thrown in", "", "", ns, ew])
            continue
        ns, ew = ns + score.ns, ew + score.ew
        result = _contract_text(round), _points_text(round), _outcome_text(round, score)
        rows.append([number, round.dealer.name, *result, score.ns, score.ew, ns, ew])
    return rows


def standing(match: Match) -> list[str]:
    """Who has won or who leads, and anything that the rows alone would not explain."""
    high, low = sorted(match.totals, reverse=True)
    ahead = TEAMS[match.totals.ew > match.totals.ns].name
    if match.is_over:
        lines = [f"{ahead} win {high}:{low}."]
    else:
        state = f"Level at {high}:{low}" if high == low else f"{ahead} lead {high}:{low}"
        hanging = f", with {match.hanging} hanging" if match.hanging else ""
        lines = [f"{state}{hanging}. {match.dealer.name} deals next."]
        if high >= match.rules.target and high != low:
            lines.append("Under these rules a match cannot end on a capot.")
    neighbours = zip(match.rounds, match.rounds[1:], strict=False)
    return lines + [
        f"Round {number} was dealt by {round.dealer.name}, on {before.dealer.next.name}'s turn."
        for number, (before, round) in enumerate(neighbours, start=2)
        if round.dealer is not before.dealer.next
    ]


def _contract_text(round: Round | Tally) -> str:
    if (contract := round.contract) is None:
        return ""
    side = (
        contract.declarer.team if isinstance(round, Tally) and round.by_team else contract.declarer
    )
    return f"{symbol(contract.strain)}{_DOUBLINGS[contract.multiplier]} by {side.name}"


def _points_text(round: Round | Tally) -> str:
    counted = round if isinstance(round, Tally) else round.position
    return ":".join(map(str, counted.points or ())) if counted else ""


def _outcome_text(round: Round | Tally, score: Score) -> str:
    if score.hanging:
        return f"{score.hanging} hanging"
    capot = ", capot" if was_capot(round) else ""
    return f"{score.outcome or 'written'}{capot}" + (
        f", +{round.hanging} hanging" if round.hanging else ""
    )


def match_html(match: Match) -> Html:
    """The score sheet."""
    *tags, terms = sheet_heading(match)
    rows = [coloured_row(row) for row in sheet_rows(match)]
    sheet = grid([*SHEET_HEADINGS, *rows], SHEET_ALIGNMENT, headings=2)
    result, *notes = standing(match)
    return figure(
        lines([*map(muted, tags), strong(terms)]),
        sheet if rows else "",
        lines([strong(result), *notes]),
    )


match_json = partial(attributes, names="rules totals hanging winner rounds")
