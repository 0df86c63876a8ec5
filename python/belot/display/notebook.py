"""How each value draws itself in a notebook."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from belot.bidding import Auction
from belot.cards import Card, Deal
from belot.display import positions, rounds, sheets
from belot.display.diagrams import signed
from belot.display.drawing import (
    Html,
    Mark,
    beside,
    card_face,
    coloured_suits,
    compass,
    element,
    figure,
    grid,
    lines,
    muted,
    stack,
    strong,
    trick_cross,
)
from belot.display.solutions import TABLE_HEADINGS, margin_text
from belot.game.match import Match
from belot.game.round import Round
from belot.game.round_score import RoundScore
from belot.play import Position, Trick
from belot.scoring import Score
from belot.seats import SEATS, Seat

if TYPE_CHECKING:
    from belot.analysis.solving import Solution
    from belot.analysis.strains import Table


def deal_html(deal: Deal) -> Html:
    """Four hands around a table."""
    return figure(compass(deal._masks))


def position_html(position: Position) -> Html:
    """The hands left and the trick on the table, then the tricks and points so far."""
    return figure(
        strong(positions.heading(position)),
        "" if position.is_over else _table_top(position),
        beside(tricks_grid(position.tricks), _standing(position)),
    )


def solution_html(solution: "Solution") -> Html:
    """The position with a best card marked, and the whole play along a best line."""
    verdict = f"{margin_text(solution.margin)} with best play. Best card: {solution.best._symbol}."
    return figure(
        lines([strong(positions.heading(solution.position)), coloured_suits(verdict)]),
        _table_top(solution.position, {solution.best: "chosen"}),
        beside(tricks_grid(solution.end.tricks), _standing(solution.end)),
    )


def table_html(table: "Table") -> Html:
    """The deal, and a row for each strain."""
    rows = [
        (
            coloured_suits(f"{strain._symbol * strain.is_suit} {strain.name.capitalize()}".strip()),
            *row.points,
            strong(signed(row.margin)),
            _written(row.ns_declares),
            _written(row.ew_declares),
            "" if row.capot is None else muted(f"{row.capot} capot"),
        )
        for strain, row in table.items()
    ]
    caption = f"Best play with open cards. {table.leader.name} leads. Rules: {table.rules}."
    return figure(
        compass(table.deal._masks, notes={table.leader: "leads"}),
        lines([strong(caption), grid([*TABLE_HEADINGS, *rows], "<>>><<<", headings=2)]),
    )


def auction_html(auction: Auction) -> Html:
    """The calls in a grid, and where they lead."""
    return figure(auction_grid(auction), rounds.auction_status(auction))


def round_html(round: Round) -> Html:
    """The hands as dealt so far, the auction, the tricks and the score."""
    position, score = round.position, round.score
    result = _itemised(score) if score else _standing(position) if position else ""
    return figure(
        round_title(round),
        beside(round_table_top(round), auction_grid(round.auction)),
        beside(tricks_grid(position.tricks) if position else "", result),
    )


def score_html(score: RoundScore) -> Html:
    """Every item of a round's score."""
    return figure(_itemised(score))


def match_html(match: Match) -> Html:
    """The score sheet."""
    *tags, terms = sheets.sheet_heading(match)
    rows = [_coloured(row) for row in sheets.sheet_rows(match)]
    sheet = grid([*sheets.SHEET_HEADINGS, *rows], sheets.SHEET_ALIGNMENT, headings=2)
    result, *notes = sheets.standing(match)
    return figure(
        lines([*map(muted, tags), strong(terms)]),
        sheet if rows else "",
        lines([strong(result), *notes]),
    )


def round_title(round: Round) -> Html:
    """A round's tags and heading."""
    return lines([*map(muted, rounds.tag_lines(round.tags)), strong(rounds.round_heading(round))])


def round_table_top(round: Round) -> Html:
    """A round's hands: the cards left while it is in play, and otherwise those dealt."""
    position, contract = round.position, round.contract
    if position is not None and not position.is_over:
        return _table_top(position)
    if contract is None:
        return compass(round._setting.fives, notes={round.dealer: "dealer"})
    notes = {round.dealer: "dealer", contract.declarer: "declarer"}
    strain = element("span", contract.strain._symbol, style="font-size:30px")
    return compass(round.deal._masks, centre=strain, notes=notes)


def auction_grid(auction: Auction) -> Html:
    """A column for each seat, from the first to call."""
    return grid([_coloured(row) for row in rounds.auction_rows(auction)], "^^^^")


def _coloured(row: Sequence[object]) -> list[Html]:
    return [coloured_suits(cell) for cell in row]


def tricks_grid(tricks: Sequence[Trick], draw: Callable[[Card, Mark], object] = card_face) -> Html:
    """A row for each trick, with its winning card marked. `draw` may annotate each card."""
    if not tricks:
        return Html()
    rows: list[Sequence[object]] = [["", "Lead", *(seat.name for seat in SEATS), "NS", "EW"]]
    for number, trick in enumerate(tricks, start=1):
        cards = _by_seat(trick)
        winner = trick.winner if len(cards) == len(SEATS) else None
        faces = [
            draw(cards[seat], "chosen" if seat is winner else "plain") if seat in cards else ""
            for seat in SEATS
        ]
        taken = [trick.points if winner and winner.team._index == team else "" for team in (0, 1)]
        rows.append([muted(number), trick.leader.name, *faces, *taken])
    return grid(rows, "><^^^^>>")


def _by_seat(trick: Trick) -> dict[Seat, Card]:
    return {SEATS[place % 4]: card for place, card in enumerate(trick.cards, trick.leader._index)}


def _table_top(position: Position, marks: Mapping[Card, Mark] | None = None) -> Html:
    """The cards left, with those that the seat on turn may not play faded."""
    turn, tricks = position.turn, position.tricks
    assert turn is not None
    faded: dict[Card, Mark] = {
        card: "faded" for card in position.hands[turn] if card not in position.legal_cards
    }
    on_table = _by_seat(tricks[-1]) if len(position.played) % 4 else {}
    return compass(
        position._core.hands,
        centre=trick_cross(on_table),
        notes={turn: "to play" if on_table else "to lead"},
        marks={**faded, **(marks or {})},
    )


def _standing(position: Position) -> Html:
    if position.contract is not None and position.is_over:
        return _itemised(RoundScore(position))
    rows = positions.points_rows(position)
    points = grid(rows, "<>>", bold=[len(rows) - 1]) if any(position.points) else ""
    return stack(_announcements(position), points)


def _itemised(score: RoundScore) -> Html:
    rows = rounds.score_rows(score)
    totals = [number for number, row in enumerate(rows) if row[0] in ("Points", "Written")]
    verdict = element("div", lines(rounds.verdict(score)), style="max-width:24em")
    return stack(_announcements(score._position), grid(rows, "<>>", bold=totals), verdict)


def _announcements(position: Position) -> Html:
    return lines(map(coloured_suits, positions.announcements_text(position).splitlines()))


def _written(score: Score) -> Html:
    note = f"{score.hanging} hang" if score.hanging else score.outcome
    return element("span", f"{score.ns}:{score.ew} ", muted(note))
