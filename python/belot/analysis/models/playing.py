"""Which card a player tends to choose, and so what a played card says about the hidden hand.

A small network gives each card an appeal from the public scene and the player's cards of the same
suit. It never sees the other suits, so one table of 256 holdings a suit serves every hand.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from belot.analysis.models.counting import HOLDINGS, Floats
from belot.analysis.models.fitted import FOLDER
from belot.analysis.models.ranking import SUIT_MASKS
from belot.analysis.models.scenes import Scene, strength_order

WEIGHTS_FILE = FOLDER / "playing.npz"

# The share of cards that are taken to be chosen at random, so that no deal is ever ruled out.
_WHIMS = 0.1
# BLAS multiplies blocks of this many rows on the calling thread, and larger ones on every core.
_BLOCK = 32


def likelihood(scene: Scene, card: int, held: NDArray[np.intp]) -> Floats:
    """The chance that the seat on turn plays `card`, for holdings of shape (4, hands)."""
    chosen, by_suit = _tables(scene, card)
    odds, options = sum(table.take(held[suit], axis=1) for suit, table in by_suit.items())  # type: ignore[misc]
    chance: Floats = (1 - _WHIMS) * chosen.take(held[card >> 3]) / odds + _WHIMS / options
    return chance


def appeals(scene: Scene, suit: int, cards: Floats) -> Floats:
    """The appeal of each card of a suit, strongest first, given rows of `holding_rows`."""
    return layers(_weights(), scene.description(suit), cards)[-1]


def layers(net: dict[str, Floats], scenes: Floats, cards: Floats) -> tuple[Floats, Floats, Floats]:
    """The two hidden layers and the appeals. Training needs all three."""
    first = np.maximum(cards @ net["cards"] + (scenes @ net["scene"] + net["first bias"]), 0)
    second = np.maximum(first @ net["second"] + net["second bias"], 0)
    return first, second, second @ net["last"] + net["last bias"]


@cache
def holding_rows(strain: int, suit: int) -> Floats:
    """Shape (256, 8): which cards each holding has, strongest first."""
    ranks = np.array(strength_order(strain, suit)) % 8
    return (np.arange(HOLDINGS)[:, None] >> ranks & 1).astype(np.float32)


@lru_cache(maxsize=64)
def _tables(scene: Scene, card: int) -> tuple[Floats, dict[int, Floats]]:
    """By holding: the odds of `card`; and for each suit the total odds and number of legal cards."""
    alternatives = scene.alternatives(card)
    by_suit = {}
    for suit in range(len(SUIT_MASKS)):
        if allowed := alternatives >> 8 * suit & 0xFF:
            rows = holding_rows(scene.strain, suit)
            legal = rows * rows[allowed]
            appeal = appeals(scene, suit, rows.reshape(-1, _BLOCK, 8)).reshape(rows.shape)
            odds = np.exp(appeal) * legal
            by_suit[suit] = np.stack([odds.sum(axis=1), legal.sum(axis=1)])
            if suit == card >> 3:
                chosen = odds[:, strength_order(scene.strain, suit).index(card)].copy()
    return chosen, by_suit


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
