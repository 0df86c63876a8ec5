"""Why a move is worse than the best: how often, and a typical deal played both ways."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belot.cards.deal import to_masks
from belot.cards.seats import SEATS
from belot.display.advice import move_name
from belot.display.html import beside, coloured_suits, compass, figure, lines, muted, stack, strong
from belot.display.json import attributes
from belot.display.rounds import played_tricks
from belot.display.text import hand_line, hands_diagram, paragraphs, wrapped
from belot.display.tricks import tricks_grid, tricks_text
from belot.game.round import Round

if TYPE_CHECKING:
    from belot.advice.options import Explanation

_FOR_THE_MATCH = "That goes by the chance of the match, not by points."


def explanation_text(why: Explanation) -> str:
    """The verdict, the deal, and the round after each move."""
    both = (
        f"{wrapped(heading)}\n{tricks_text(played_tricks(round))}" for heading, round in _lines(why)
    )
    return paragraphs(
        wrapped(_verdict(why)),
        f"A typical deal, as dealt:\n{hands_diagram(why.deal.masks)}",
        "\n".join(_bidding_lines(why)),
        *(line.rstrip() for line in both),
    )


def explanation_html(why: Explanation) -> str:
    """The same, with the two rounds side by side."""
    both = (
        stack(coloured_suits(heading), tricks_grid(played_tricks(round)))
        for heading, round in _lines(why)
    )
    return figure(
        strong(coloured_suits(_verdict(why))),
        muted("A typical deal, as dealt:"),
        compass(why.deal.masks),
        lines(map(coloured_suits, _bidding_lines(why))),
        beside(*both),
    )


def explanation_json(why: Explanation) -> dict[str, object]:
    """The chances, the deal and both lines, with the rounds that they end in."""
    names = "move best loses gains deal bidding_hands line best_line round best_round"
    return attributes(why, names)


def _verdict(why: Explanation) -> str:
    move, best = move_name(why.move), move_name(why.best)
    if why.move is why.best:
        return f"The best choice is {best}."
    if not why.loses and not why.gains:
        verdict = f"In every likely deal tried, {move} and {best} come to the same."
    else:
        shares = f"loses in {_share(why.loses)} of deals and gains in {_share(why.gains)}"
        verdict = f"Against {best}, {move} {shares}."
    return verdict if why.view.totals is None else f"{verdict} {_FOR_THE_MATCH}"


def _share(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def _bidding_lines(why: Explanation) -> list[str]:
    """The five cards behind each seat's calls, where the move is one."""
    if why.bidding_hands is None:
        return []
    fives = zip(SEATS, to_masks(why.bidding_hands, "bidding hands"), strict=True)
    return [f"{seat.name:5} bids on  {hand_line(mask)}" for seat, mask in fives]


def _lines(why: Explanation) -> list[tuple[str, Round]]:
    rounds = {why.best: why.best_round, why.move: why.round}
    return [
        (f"After {move_name(move)}: {_result(why, round)}.", round)
        for move, round in rounds.items()
    ]


def _result(why: Explanation, round: Round) -> str:
    if (score := round.score) is None:
        return "the deal is thrown in"
    written = f"North-South write {score.ns} and East-West {score.ew}"
    if not why.view.is_bidding:
        return written
    calls = ", ".join(call.name for call in round.auction.calls[len(why.view.calls) + 1 :])
    return f"{f'{calls}; ' if calls else ''}{round.contract}; {written}"
