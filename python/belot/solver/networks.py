"""Loading the shipped networks and the match equity table."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.game.view import View, info_set_of
from belot.rules.bidding import stage_table

WEIGHTS = Path(__file__).with_name("player.npz")


@cache
def player() -> _core.Player:
    """The networks, which load on first use."""
    with np.load(WEIGHTS) as weights:
        return _core.Player(weights, stage_table())


@cache
def match_table() -> NDArray[np.float32]:
    """The match equity table, as `advice.equity` reads it."""
    with np.load(WEIGHTS) as weights:
        return np.asarray(weights["match_chances"])


def adviser_for(view: View) -> _core.Adviser:
    """The networks applied to a view."""
    return _core.Adviser(player(), info_set_of(view))
