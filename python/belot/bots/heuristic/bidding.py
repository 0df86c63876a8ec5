"""How a club player bids: count the hand, add what the calls have shown, and clear a bar.

A hand's count in a strain is the margin that its team can expect there.
"""

import json
from functools import cache
from pathlib import Path

from belot.bots.heuristic.ranking import ALL_TRUMPS, NO_TRUMPS, ranking
from belot.cards.contracts import CONTRA, PASS, Call, Strain
from belot.cards.notation.vocabulary import RANK_LETTERS
from belot.game.view import View

_POINTS = json.loads(Path(__file__).with_name("points.json").read_bytes())
# The parts that a suit can play, each with a strain in which clubs play it.
_ROLES = {"trumps": 0, "side suit": 1, "no trumps": NO_TRUMPS, "all trumps": ALL_TRUMPS}


def bid(view: View) -> Call:
    """The first of the calls that clear their bars by the most."""
    standing = view.auction.standing

    def excess(occasion: str, strain: Strain) -> float:
        return _expected(view, strain) - float(_POINTS["bars"][occasion][_kind(strain)])

    def appeal(call: Call) -> float:
        if call is PASS:
            return 0
        if standing is None:
            return excess("open", Strain(call))
        if call.strain is None:
            return excess(call.name, standing.strain)
        if standing.declarer.team is not view.seat.team:
            return excess("overcall", call.strain)
        better = excess("over partner", call.strain) - _expected(view, standing.strain)
        return min(excess("open", call.strain), better)

    return max(view.legal_calls, key=appeal)


def _kind(strain: Strain) -> str:
    return "suit" if strain.is_suit else strain.name


def _expected(view: View, strain: Strain) -> float:
    """The hand's count, with what the lead and the other seats' calls add to it."""
    margin: float = _POINTS["lead"][_kind(strain)][(int(view.leader) - int(view.seat)) % 4]
    for suit in range(4):
        role = "trumps" if suit == int(strain) else "side suit" if strain.is_suit else strain.name
        margin += _count(view.hand.mask >> 8 * suit & 0xFF, role)
    standing = None
    for seat, call in view.auction.history:
        standing = call.strain or standing
        # A contra promises much what a bid of that strain would.
        if standing and seat is not view.seat and (call.strain or call is CONTRA):
            other = (
                "another " if standing is not strain and _kind(standing) == _kind(strain) else ""
            )
            shown = _POINTS["shown"][f"{_kind(standing)} for {other}{_kind(strain)}"]
            margin += shown if seat is view.seat.partner else -shown
    return margin


@cache
def _count(holding: int, role: str) -> float:
    """What a player counts in one suit."""
    strongest = ranking(_ROLES[role]).strongest_first(0xFF)[:3]
    best, second, third = (holding >> card & 1 for card in strongest)
    length, run = holding.bit_count(), holding & holding >> 1 & holding >> 2
    traits = {letter: holding >> rank & 1 for rank, letter in enumerate(RANK_LETTERS)} | {
        "best two": best & second,
        "second and third": second & third,
        "bare second": second * (length == 1),
        "cards behind the best": best * (length - 1),
        "cards past two": max(0, length - 2),
        "cards past three": max(0, length - 3),
        "king and queen": holding >> RANK_LETTERS.index("Q") & 3 == 3,
        "cards in a run past two": run.bit_count(),
    }
    return float(sum(_POINTS["counts"][role][trait] * times for trait, times in traits.items()))
