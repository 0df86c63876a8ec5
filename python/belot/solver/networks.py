"""The shipped networks, and the deals that they find likely for a view."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.cards.deal import Deal, Masks, deal_of
from belot.game.view import View, info_set_of
from belot.rules.bidding import stage_table
from belot.rules.score_arrays import Reals

WEIGHTS = Path(__file__).with_name("player.npz")
# The deals weighted for each one kept, by the number of finished tricks. Weighting costs far less
# than a rollout, and the weights grow more uneven as cards are played.
_POOLS = (3, 3, 4, 4, 5, 6, 6, 2, 1)
_SMALLEST_FILTERED_BATCH = 64


@cache
def player() -> _core.Player:
    """The networks, which load on first use."""
    with np.load(WEIGHTS) as weights:
        return _core.Player(weights, stage_table())


@cache
def match_table() -> NDArray[np.float32]:
    """The match equity table."""
    with np.load(WEIGHTS) as weights:
        return np.asarray(weights["match_chances"])


def adviser_for(view: View) -> _core.Adviser:
    """The networks applied to a view."""
    return _core.Adviser(player(), info_set_of(view))


def weights_of(view: View, masks: NDArray[np.uint32], threads: int) -> Reals:
    """The likelihood of each deal that fits a view with a contract. The greatest is 1."""
    weights, info_set = np.ones(len(masks)), info_set_of(view)
    for seat in {0, 1, 2, 3} - {int(view.seat)}:
        hands, places = np.unique(masks[:, seat], return_inverse=True)
        weights *= _core.likelihoods(player(), info_set, seat, hands.tolist(), threads)[places]
    weights /= weights.max()
    return weights


class Samples(NamedTuple):
    """Weighted deals, as arrays of shape (deals, 4). All weights for one view are on one scale."""

    fives: NDArray[np.uint32]
    """During the auction, the five cards that each seat bids on; later, the same as `hands`."""
    hands: NDArray[np.uint32]
    weights: Reals


class DealSampler:
    """Draws deals in proportion to their likelihood given a view. Batches are independent."""

    def __init__(
        self,
        view: View,
        seed: int,
        threads: int,
        *,
        weighted: bool,
        hands: Masks = (0, 0, 0, 0),
        where: Callable[[Deal], bool] | None = None,
    ) -> None:
        self.view, self.adviser, self.threads = view, adviser_for(view), threads
        self._seed, self._weighted, self._batches = seed, weighted, 0
        self._hands, self._where = hands, where
        self._pool = _POOLS[len(view.played) // 4] if weighted else 1
        self._unit = 0.0

    def draw(self, count: int) -> Samples:
        """The next `count` samples."""
        if self._where is None:
            return self._drawn(count)
        parts: list[Samples] = []
        while (missing := count - sum(len(part.weights) for part in parts)) > 0:
            part = self._drawn(max(missing, _SMALLEST_FILTERED_BATCH))
            deals = map(deal_of, map(tuple, part.hands.tolist()))
            rows = np.flatnonzero([self._where(deal) for deal in deals])[:missing]
            parts.append(Samples(part.fives[rows], part.hands[rows], part.weights[rows]))
        return Samples(*map(np.concatenate, zip(*parts, strict=True)))

    def _drawn(self, count: int) -> Samples:
        seed, self._batches = _core.random_word(self._seed, self._batches), self._batches + 1
        drawn = self.adviser.draw(
            seed, count * self._pool, count, self._weighted, self._hands, self.threads
        )
        self._unit = self._unit or float(drawn.weights.max())  # Raw likelihoods can be tiny.
        return Samples(drawn.fives, drawn.hands, drawn.weights / self._unit)
