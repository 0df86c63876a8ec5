"""Describes a review as an annotated round."""

from belot.advice.review import COLUMN_TYPES, Decision, Review
from belot.cards.card import Card
from belot.cards.seats import SEATS
from belot.display import blocks, positions
from belot.display.blocks import Block, Blocks, Fields, Grid, Lines, Text, attributes
from belot.display.rounds import played_tricks, round_hands, round_heading
from belot.display.text import hand_line, render

_SIGNS = {"mistake": positions.MISTAKE_SIGN, "unclear": "?!", "bad luck": "~"}
_DECISION_HEADINGS = (
    ("", "", "", "", "Own view", "", "Open cards", ""),
    ("When", "Seat", "Move", "Verdict", "cost", "better", "cost", "better"),
)
DECISION_FIELDS = " ".join(COLUMN_TYPES)


def describe_review(review: Review) -> Blocks:
    """The round with its costly moves marked, a row for each of them, and each seat's totals."""
    round, position, score = review.round, review.round.position, review.round.score
    rows = (attributes(decision, DECISION_FIELDS) for decision in review)
    yield Fields(lambda: attributes(round, "contract score") | {"decisions": [*rows]})
    marked = [decision for decision in review if decision.verdict in _SIGNS]
    calls = [decision for decision in marked if decision.trick is None]
    call_signs = {len(d.view.calls): _SIGNS[d.verdict] for d in calls}
    auction = positions.auction_grid(round.auction, call_signs)
    signs = {d.move: _SIGNS[d.verdict] for d in marked if isinstance(d.move, Card)}
    outcome: list[Block] = [positions.announcements(position)] if position else []
    if score:
        points, written = f"{score.points.ns}:{score.points.ew}", f"{score.ns}:{score.ew}"
        outcome.append(f"NS:EW points {points}, written {written}, {score.outcome}.")
    hands = blocks.ByFormat(blocks.Compass(round.deal.masks), round_hands(round))
    yield round_heading(round)
    yield blocks.Beside([hands, [auction, Lines(_bidding_hands(calls))]])
    tricks = positions.tricks_grid(played_tricks(round), signs)
    yield blocks.Beside([tricks, [outcome, _findings(review)]])


def findings_text(review: Review) -> str:
    """The review's costly moves and totals as text, without the round."""
    return render(_findings(review))


def _bidding_hands(calls: list[Decision]) -> Blocks:
    for seat, hand in {call.seat: call.view.hand for call in calls}.items():
        yield f"{seat.name} bid on  {hand_line(hand.mask)}"


def _findings(review: Review) -> Blocks:
    marked = [decision for decision in review if decision.verdict in _SIGNS]
    if any(decision.hand_is_assumed for decision in review):
        yield "The round does not say which five cards were bid on, so no call is judged."
    if not marked:
        yield "No decision cost anything worth noting."
        return
    mistakes = [row for row, d in enumerate(marked, start=2) if d.verdict == "mistake"]
    yield Grid([*_DECISION_HEADINGS, *map(_decision_row, marked)], "<<<<><><", 2, mistakes)
    reasons = (f"{when(d)}, {d.seat.name}: {d.reason}" for d in review.mistakes if d.reason)
    yield Lines(Text(reason, wrap=True, indent="  ") for reason in reasons)
    yield _seat_totals(review)
    legend = ["Costs are in written difference; ± is the 95% interval."]
    if any(decision.view.totals is not None for decision in review):
        legend.append("Own view: a lost chance of the match counts as the points that it is worth.")
    legend += [
        "?  mistake: the seat could have known better.",
        "?! unclear: it may have been a mistake.",
        "~  bad luck: sound from the seat's view, but costly as the cards lay.",
    ]
    yield Lines(Text(line, "muted") for line in legend)


def when(decision: Decision) -> str:
    """The number of the decision's trick or call."""
    return f"Trick {decision.trick}" if decision.trick else f"Call {len(decision.view.calls) + 1}"


def _decision_row(d: Decision) -> list[Block]:
    cost = f"{d.cost:.1f}" + (f" ± {d.cost_high - d.cost:.1f}" if d.cost_high > d.cost else "")
    own_view = ("", "") if d.best is d.move else (cost, positions.move_text(d.best))
    open_cards = d.open_cost, positions.move_text(d.open_best) if d.open_cost else ""
    return [when(d), d.seat.name, positions.move_text(d.move), d.verdict, *own_view, *open_cards]


def _seat_totals(review: Review) -> Grid:
    rows: list[list[Block]] = [["Seat", "Choices", "Mistakes", "Their cost", "Lost to bad luck"]]
    for seat in SEATS:
        if choices := [d for d in review if d.seat is seat and d.samples]:
            costs = [d.cost for d in choices if d.verdict == "mistake"]
            bad_luck = sum(d.open_cost for d in choices if d.verdict == "bad luck")
            rows.append([seat.name, len(choices), len(costs), f"{sum(costs):.1f}", bad_luck])
    return Grid(rows, "<>>>>")
