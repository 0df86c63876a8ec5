"""Views and moves as the numbers that a model reads and writes."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.engine.player import testimony_of
from belot.analysis.engine.stages import stage_table
from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.errors import IllegalMoveError
from belot.game.round import Round
from belot.game.view import View

MOVES: tuple[Card | Call, ...] = (*CARDS, *CALLS)
"""The move that each action stands for."""

_ENDS = [*accumulate(length for _, length in _core.OBSERVATION_PARTS)]
SIZE = _ENDS[-1]
LAYOUT: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - length, end)
        for (name, length), end in zip(_core.OBSERVATION_PARTS, _ENDS, strict=True)
    }
)


@cache
def stages() -> _core.Stages:
    """The rules of the auction, as the core holds them."""
    return _core.Stages(stage_table())


def observation_of(view: View) -> NDArray[np.float32]:
    """The view as a row of `LAYOUT`."""
    return _core.observation(stages(), testimony_of(view))


def after_action(round: Round, action: int) -> Round:
    """The round after an action. An illegal one is refused with the rule that it breaks."""
    move = MOVES[action]
    try:
        return round.call(move) if isinstance(move, Call) else round.play(move)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"action {action} is {move}: {error}") from None
