"""The shipped networks, and the deals that they find likely for a view."""

from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.cards.deal import Masks
from belot.game.view import View, info_set_of
from belot.rules.bidding import stage_table

WEIGHTS = Path(__file__).with_name("player.npz")
# The deals weighted for each one kept, by the number of finished tricks. Weighting costs far less
# than a rollout, and the weights grow more uneven as cards are played.
_POOLS = (2, 4, 4, 10, 20, 6, 6, 2, 1)


@cache
def player() -> _core.Player:
    """The networks, which load on first use."""
    with np.load(WEIGHTS) as weights:
        return _core.Player(weights, stage_table())


@cache
def equity_table() -> _core.EquityTable:
    """The match equity table."""
    with np.load(WEIGHTS) as weights:
        return _core.EquityTable(weights["match_chances"])


def adviser_for(view: View) -> _core.Adviser:
    """The networks applied to a view."""
    return _core.Adviser(player(), info_set_of(view))


def weights_of(view: View, masks: NDArray[np.uint32], threads: int) -> NDArray[np.float64]:
    """The likelihood of each deal that fits a view with a contract. The greatest is 1."""
    weights = adviser_for(view).weigh(masks, True, threads).weights
    return weights / float(weights.max())


class DealSampler:
    """Draws weighted deals for a view. Batches are independent, and their weights share a scale."""

    def __init__(
        self, view: View, seed: int, threads: int, *, weighted: bool, hands: Masks = (0, 0, 0, 0)
    ) -> None:
        self._adviser, self._options = adviser_for(view), (weighted, hands, threads)
        self._seeds = (_core.random_word(seed, batch) for batch in count())
        self._pool = _POOLS[len(view.played) // 4] if weighted else 1

    def draw(self, deals: int) -> _core.Samples:
        """The next batch."""
        return self._adviser.draw(next(self._seeds), deals * self._pool, deals, *self._options)
