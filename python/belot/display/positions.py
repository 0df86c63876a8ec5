"""A position: the hands left, the tricks in rows, and whose points are whose."""

from collections.abc import Mapping, Sequence

from belot.cards.card import Card
from belot.cards.seats import TEAMS
from belot.display.html import Html, Mark, beside, compass, figure, grid, stack, strong, trick_cross
from belot.display.json import attributes
from belot.display.scores import itemised_html
from belot.display.text import capitalised, columns, hands_diagram, paragraphs
from belot.display.tricks import (
    announcements_html,
    announcements_text,
    cards_by_seat,
    tricks_grid,
    tricks_text,
)
from belot.game.round_score import POINT_SOURCES, RoundScore
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules


def position_text(position: Position) -> str:
    """The whole picture of a position, finished or not."""
    return paragraphs(
        heading(position),
        "" if position.is_over else hands_diagram(core_of(position).hands),
        tricks_text(position.tricks),
        announcements_text(position),
        result_text(position) if any(position.points) else "",
    )


def heading(position: Position) -> str:
    """The contract or strain, any rules but the default, and whose turn it is."""
    title = str(position.contract or position.strain.name)
    title = f"Ending in {title}" if position.deal is None else capitalised(title)
    if position.rules != Rules():
        title += f" (rules: {position.rules})"
    if position.turn is None:
        return f"{title}. Play is over."
    return f"{title}. {position.turn.name} to {'play' if len(position.played) % 4 else 'lead'}."


def points_rows(position: Position) -> list[Sequence[object]]:
    """A heading, each team's points by source, and the totals."""
    rows: list[Sequence[object]] = [["", *(team.name for team in TEAMS)]]
    breakdown = core_of(position).breakdown
    sources = {
        name.replace("_", " ").capitalize(): getattr(breakdown, name) for name in POINT_SOURCES
    }
    rows += [[source, *points] for source, points in sources.items() if any(points)]
    rows.append(["Points" if position.is_over else "Points so far", *position.points])
    return rows


def result_text(position: Position) -> str:
    """Each team's points by source, and the written score if there is one."""
    written = "" if position.score is None else f"Written score, {position.score}."
    return paragraphs(columns(points_rows(position), "<>>"), written)


def position_html(position: Position) -> Html:
    """The hands left and the trick on the table, then the tricks and points so far."""
    return figure(
        strong(heading(position)),
        "" if position.is_over else table_top(position),
        beside(tricks_grid(position.tricks), standing_html(position)),
    )


def table_top(position: Position, marks: Mapping[Card, Mark] | None = None) -> Html:
    """The cards left, with those that the seat on turn may not play faded."""
    turn, tricks = position.turn, position.tricks
    assert turn is not None
    faded: dict[Card, Mark] = {
        card: "faded" for card in position.hands[turn] if card not in position.legal_cards
    }
    on_table = cards_by_seat(tricks[-1]) if len(position.played) % 4 else {}
    return compass(
        core_of(position).hands,
        centre=trick_cross(on_table),
        notes={turn: "to play" if on_table else "to lead"},
        marks={**faded, **(marks or {})},
    )


def standing_html(position: Position) -> Html:
    """The points so far, or the itemised score of a finished contract."""
    if position.contract is not None and position.is_over:
        return itemised_html(RoundScore(position))
    rows = points_rows(position)
    points = grid(rows, "<>>", bold=[len(rows) - 1]) if any(position.points) else ""
    return stack(announcements_html(position), points)


def position_json(position: Position) -> dict[str, object]:
    """The cards left, the terms and the play so far."""
    return attributes(position, "hands strain contract leader rules played turn")
