"""The shipped networks, and a view as they take it."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.engine.stages import stage_table
from belot.cards.card import mask_of
from belot.game.view import View, speeches_of

WEIGHTS = Path(__file__).with_name("player.npz")
_MOST_POINTS = 2**30


@cache
def player() -> _core.Player:
    """The networks, which load on first use."""
    with np.load(WEIGHTS) as weights:
        return _core.Player(weights, stage_table())


@cache
def match_table() -> NDArray[np.float32]:
    """The table that `match_chances` reads."""
    with np.load(WEIGHTS) as weights:
        return np.asarray(weights["match_chances"])


def adviser_for(view: View) -> _core.Adviser:
    """The networks applied to a view."""
    return _core.Adviser(player(), testimony_of(view))


def testimony_of(view: View) -> _core.Testimony:
    """The view as the core takes it. This is all that a network or a model learns of the round."""
    rules, totals = view.rules, view.totals
    return _core.Testimony(
        seat=int(view.seat),
        hand=view.hand.mask,
        leader=int(view.leader),
        calls=bytes(map(int, view.calls)),
        played=bytes(map(int, view.played)),
        speeches=speeches_of(view),
        belots=mask_of(card for _, card in view.belots),
        rules=rules,
        shows_declared_cards=rules.shows_declared_cards,
        needs=totals and (rules.target - totals.ns, rules.target - totals.ew),
        hanging=min(view.hanging, _MOST_POINTS),
    )
