"""A review as an annotated round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from belot.cards.card import Card, symbol
from belot.cards.contracts import Call
from belot.cards.seats import SEATS
from belot.display.auctions import auction_rows, call_text
from belot.display.html import (
    Html,
    Mark,
    beside,
    card_face,
    coloured_row,
    coloured_suits,
    element,
    figure,
    grid,
    lines,
    muted,
    stack,
)
from belot.display.json import attributes
from belot.display.rounds import played_tricks, round_heading, round_table_top, round_title
from belot.display.text import columns, hand_line, hands_diagram, paragraphs, tag_lines
from belot.display.tricks import announcements_text, tricks_grid, tricks_text

if TYPE_CHECKING:
    from belot.advice.review import Decision, Review

_SIGNS = {"mistake": "?", "unclear": "?!", "bad luck": "~"}
_NOTE_HEADINGS = (
    ("", "", "", "", "Own view", "", "Open cards", ""),
    ("When", "Seat", "Move", "Verdict", "cost", "better", "cost", "better"),
)
_NOTE_ALIGNMENT = "<<<<><><"
_TOTAL_HEADINGS = ("Seat", "Choices", "Mistakes", "Their cost", "Lost to bad luck")
_TOTAL_ALIGNMENT = "<>>>>"
_NOTHING_TO_NOTE = "No decision cost anything worth noting."
_ASSUMED = "The round does not say which five cards were bid on, so no call is blamed."
_LEGEND = (
    "Costs are in written difference; ± is the 95% interval.",
    "?  mistake: the seat could have known better.",
    "?! unclear: it may have been a mistake.",
    "~  bad luck: sound from the seat's view, but costly as the cards lay.",
)
_IN_A_MATCH = "Own view: the lost chance of the match, as the points that are worth as much."


def review_text(review: Review) -> str:
    """The round with its doubtful moves marked, a row for each of them, and each seat's total."""
    round, position, signs = review.round, review.round.position, _card_signs(review)
    marked = tricks_text(
        played_tricks(round), lambda card: f"{symbol(card)}{signs.get(card, ''):2}"
    )
    return paragraphs(
        "\n".join([*tag_lines(round.tags), round_heading(round)]),
        hands_diagram(round.deal.masks),
        columns(_auction_rows(review), "<<<<"),
        "\n".join(_bidding_lines(review)),
        marked,
        announcements_text(position) if position else "",
        _result(review),
        findings_text(review),
    )


def findings_text(review: Review) -> str:
    """What the review found, without the round itself."""
    notes = _note_rows(review)
    if not notes:
        return _NOTHING_TO_NOTE
    return paragraphs(
        columns([*_NOTE_HEADINGS, *notes], _NOTE_ALIGNMENT),
        columns([_TOTAL_HEADINGS, *_total_rows(review)], _TOTAL_ALIGNMENT),
        "\n".join(_legend(review)),
    )


def review_html(review: Review) -> Html:
    """The same as a drawing, with each mistaken card in red."""
    round, position, signs = review.round, review.round.position, _card_signs(review)

    def draw(card: Card, mark: Mark) -> Html:
        sign = signs.get(card, "")
        face = card_face(card, "mistake" if sign == _SIGNS["mistake"] else mark)
        style = "display:inline-block;width:14px;margin-right:-14px;text-align:left;font-weight:600"
        return element("span", face, element("span", sign, style=style))

    notes = [coloured_row(row) for row in _note_rows(review)]
    mistakes = [number for number, d in enumerate(_noted(review), 2) if d.verdict == "mistake"]
    findings = stack(
        grid([*_NOTE_HEADINGS, *notes], _NOTE_ALIGNMENT, headings=2, bold=mistakes),
        grid([_TOTAL_HEADINGS, *_total_rows(review)], _TOTAL_ALIGNMENT),
        lines(map(muted, _legend(review))),
    )
    calls = grid([coloured_row(row) for row in _auction_rows(review)], "^^^^")
    announced = announcements_text(position).splitlines() if position else []
    outcome = lines(map(coloured_suits, [*_bidding_lines(review), *announced, _result(review)]))
    return figure(
        round_title(round),
        beside(round_table_top(round), stack(calls, outcome)),
        beside(
            tricks_grid(played_tricks(round), draw),
            findings if notes else _NOTHING_TO_NOTE,
        ),
    )


def _legend(review: Review) -> list[str]:
    costs, *signs = _LEGEND
    is_in_match = any(decision.view.totals is not None for decision in review)
    return [costs, _IN_A_MATCH, *signs] if is_in_match else [costs, *signs]


def _move_text(move: Call | Card) -> str:
    return symbol(move) if isinstance(move, Card) else call_text(move)


def _noted(review: Review) -> list[Decision]:
    return [decision for decision in review if decision.verdict in _SIGNS]


def _card_signs(review: Review) -> dict[Card, str]:
    return {d.move: _SIGNS[d.verdict] for d in _noted(review) if isinstance(d.move, Card)}


def _auction_rows(review: Review) -> list[list[str]]:
    """The calls with their signs. The next call's question mark would read as one, so it goes."""
    heading, *rows = auction_rows(review.round.auction)
    rows = [[cell.strip("?") for cell in row] for row in rows]
    for decision in _noted(review):
        if decision.trick is None:
            row, column = divmod(len(decision.view.calls), len(SEATS))
            rows[row][column] += _SIGNS[decision.verdict]
    return [heading, *filter(any, rows)]


def _bidding_lines(review: Review) -> list[str]:
    """The five cards behind the calls that are marked."""
    calls = [decision for decision in _noted(review) if decision.trick is None]
    hands = {decision.seat: decision.view.hand for decision in calls}
    bid = [f"{seat.name} bid on  {hand_line(hand.mask)}" for seat, hand in hands.items()]
    return [*bid, _ASSUMED] if any(call.hand_is_assumed for call in calls) else bid


def _result(review: Review) -> str:
    if (score := review.round.score) is None:
        return ""
    points, written = f"{score.points.ns}:{score.points.ew}", f"{score.ns}:{score.ew}"
    return f"NS:EW points {points}, written {written}, {score.outcome}."


def _note_rows(review: Review) -> list[Sequence[object]]:
    return [
        (
            f"Trick {d.trick}" if d.trick else f"Call {len(d.view.calls) + 1}",
            d.seat.name,
            _move_text(d.move),
            d.verdict,
            f"{d.cost:.1f} ± {d.cost_high - d.cost:.1f}" if d.best is not d.move else "",
            _move_text(d.best) if d.best is not d.move else "",
            d.open_cost,
            _move_text(d.open_best) if d.open_cost else "",
        )
        for d in _noted(review)
    ]


def _total_rows(review: Review) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = []
    for seat in SEATS:
        if choices := [d for d in review if d.seat is seat and d.verdict != "forced"]:
            costs = [d.cost for d in choices if d.verdict == "mistake"]
            bad_luck = sum(d.open_cost for d in choices if d.verdict == "bad luck")
            rows.append((seat.name, len(choices), len(costs), f"{sum(costs):.1f}", bad_luck))
    return rows


def review_json(review: Review) -> dict[str, object]:
    """The round's result, and each decision."""
    own = "trick seat move verdict cost cost_low cost_high best samples"
    names = f"{own} open_cost open_points open_best hand_is_assumed"
    decisions = [attributes(decision, names) for decision in review]
    return attributes(review.round, "contract score") | {"decisions": decisions}
