"""A point count for the five cards that a seat bids on.

A hand's count in a strain is the margin that its team can expect there. It is a sum over the four
suits, so thousands of hands take four table look-ups.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from belot.analysis.models.fitted import constants
from belot.analysis.models.ranking import ALL_TRUMPS, NO_TRUMPS, ranking
from belot.cards.notation.vocabulary import RANK_LETTERS

Hands = NDArray[np.uint32]
Floats = NDArray[np.float32]

HOLDINGS = 256
ROLES = {"trumps": 0, "side suit": 1, "no trumps": NO_TRUMPS, "all trumps": ALL_TRUMPS}
"""The parts that a suit can play, each with a strain in which clubs play it."""


def traits(holding: int, role: str) -> dict[str, int]:
    """What a player counts in one suit."""
    best, second, third = (holding >> card & 1 for card in _strongest(role))
    length = holding.bit_count()
    run = holding & holding >> 1 & holding >> 2
    return {letter: holding >> rank & 1 for rank, letter in enumerate(RANK_LETTERS)} | {
        "best two": best & second,
        "second and third": second & third,
        "bare second": second * (length == 1),
        "cards behind the best": best * (length - 1),
        "cards past two": max(0, length - 2),
        "cards past three": max(0, length - 3),
        "king and queen": holding >> RANK_LETTERS.index("Q") & 3 == 3,
        "cards in a run past two": run.bit_count(),
    }


def role_of(suit: int, strain: int) -> str:
    """The key in `ROLES` for a suit under a strain."""
    if strain < NO_TRUMPS:
        return "trumps" if suit == strain else "side suit"
    return "no trumps" if strain == NO_TRUMPS else "all trumps"


def holdings(hands: Hands) -> NDArray[np.intp]:
    """Shape (4, hands): the cards of each suit, as a number below 256."""
    suits = np.ascontiguousarray(hands, "<u4").view(np.uint8).reshape(-1, 4)
    return suits.T.astype(np.intp, order="C")


def counts(hands: Hands) -> Floats:
    """Shape (6, hands): each hand's count in each strain."""
    total = np.zeros((ALL_TRUMPS + 1, len(hands)), np.float32)
    for table, held in zip(count_tables(), holdings(hands), strict=True):
        total += table.take(held, axis=1)
    return total


def _strongest(role: str) -> list[int]:
    return ranking(ROLES[role]).strongest_first(HOLDINGS - 1)[:3]


@cache
def count_tables() -> Floats:
    """Shape (suit, strain, holding)."""
    by_role = {
        role: [
            sum(points[trait] * times for trait, times in traits(holding, role).items())
            for holding in range(HOLDINGS)
        ]
        for role, points in constants("counts").items()
    }
    strains = range(ALL_TRUMPS + 1)
    return np.array([[by_role[role_of(s, strain)] for strain in strains] for s in range(4)], "f4")
