"""Which card a player tends to choose, and so what a played card says about the hidden hand.

A small network gives each card an appeal from the public scene and the player's cards of the same
suit. It never sees the other suits, so one table of 256 holdings a suit serves every hand.
"""

from functools import cache, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from belot.analysis.models.counting import HOLDINGS, Floats
from belot.analysis.models.fitted import FOLDER
from belot.analysis.models.ranking import SUIT_MASKS, numbers_of
from belot.analysis.models.scenes import Scene, strength_order
from belot.cards.card import PACK_SIZE

WEIGHTS_FILE = FOLDER / "playing.npz"

STYLES = ("heuristic", "solver")
"""The network knows a player who goes by rules of thumb and one who works things out."""

# The share of a style's cards that are taken to be random, so that no deal is ever ruled out.
_WHIMS = np.array([[0.02], [0.08]], np.float32)
# BLAS multiplies blocks of this many rows on the calling thread, and larger ones on every core.
_BLOCK = 32


def likelihood(scene: Scene, card: int, held: NDArray[np.intp]) -> Floats:
    """Shape (styles, hands): the chance that the seat on turn plays `card` from each hand."""
    chosen, by_suit = _tables(scene, card)
    totals = reduce(np.add, (table.take(held[suit], axis=1) for suit, table in by_suit.items()))
    odds, options = totals[:-1], totals[-1]
    chance: Floats = (1 - _WHIMS) * chosen.take(held[card >> 3], axis=1) / odds + _WHIMS / options
    return chance


def habits(scene: Scene, hand: int, legal: int) -> Floats:
    """For each legal card, lowest first, the chance that a player of either style picks it."""
    odds = np.empty((len(STYLES), PACK_SIZE), np.float32)
    for suit in {card >> 3 for card in numbers_of(legal)}:
        cards = _holding_rows(scene.strain, suit)[hand >> 8 * suit & 0xFF]
        odds[:, strength_order(scene.strain, suit)] = _odds(scene, suit, cards)[:, 0]
    odds = odds[:, numbers_of(legal)]
    chances = (1 - _WHIMS) * odds / odds.sum(axis=1, keepdims=True) + _WHIMS / legal.bit_count()
    mean: Floats = chances.mean(axis=0)
    return mean


def layers(net: dict[str, Floats], scenes: Floats, cards: Floats) -> tuple[Floats, Floats, Floats]:
    """The two hidden layers and the appeals. Training needs all three."""
    first = np.maximum(cards @ net["cards"] + (scenes @ net["scene"] + net["first bias"]), 0)
    second = np.maximum(first @ net["second"] + net["second bias"], 0)
    return first, second, second @ net["last"] + net["last bias"]


def _odds(scene: Scene, suit: int, cards: Floats) -> Floats:
    """Shape (styles, holdings, 8): the odds of each card of a suit, strongest first."""
    appeals = layers(_weights(), scene.description(suit), cards)[-1]
    odds: Floats = np.exp(appeals.clip(-30, 30)).reshape(-1, len(STYLES), 8).swapaxes(0, 1)
    return odds


@cache
def _holding_rows(strain: int, suit: int) -> Floats:
    """Shape (256, 8): which cards each holding has, strongest first."""
    ranks = np.array(strength_order(strain, suit)) % 8
    return np.array(np.arange(HOLDINGS)[:, None] >> ranks & 1, np.float32)


@lru_cache(maxsize=64)
def _tables(scene: Scene, card: int) -> tuple[Floats, dict[int, Floats]]:
    """By holding: the odds of `card`; and by suit, the legal cards' total odds and their number."""
    alternatives = scene.alternatives(card)
    by_suit = {}
    for suit in range(len(SUIT_MASKS)):
        if allowed := alternatives >> 8 * suit & 0xFF:
            rows = _holding_rows(scene.strain, suit)
            legal = rows * rows[allowed]
            odds = _odds(scene, suit, rows.reshape(-1, _BLOCK, 8)) * legal
            by_suit[suit] = np.vstack([odds.sum(axis=2), legal.sum(axis=1)])
            if suit == card >> 3:
                chosen = odds[:, :, strength_order(scene.strain, suit).index(card)].copy()
    return chosen, by_suit


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
