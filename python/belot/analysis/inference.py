"""Deals in proportion to how well they explain a view: draw many evenly, weigh them, keep a few."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis import evidence
from belot.analysis.evidence import Weights
from belot.analysis.models.counting import Hands
from belot.game.view import View, sampler_of

# Drawing and weighing a deal costs about a thousandth of solving it.
_DRAWN_PER_SAMPLE = 256
# After the auction the calls are the dearest evidence, so only the likelier deals are put to them.
_SHORTLISTED_PER_SAMPLE = 12
_GUESSES_AT_FIVE_CARDS = 4
_DEALS_PER_POOL = 128

# Each use of chance has a stream of its own.
_FIVES, _SHORTLIST, _FINAL = range(3)


class Samples(NamedTuple):
    """Weighted deals. The weights of all batches for one view are on one scale."""

    hands: Hands
    """Shape (deals, 4): eight cards for each seat, as dealt."""
    fives: Hands
    """During the auction, the five cards that each seat has seen; later, the same as `hands`."""
    weights: Weights


def draw(
    view: View, seed: int, start: int, count: int, *, weighted: bool, keep: int = 1
) -> Samples:
    """A batch of `count` samples, or `keep` times as many from the same effort.

    Batches that do not overlap are independent.
    """
    factor = _DRAWN_PER_SAMPLE if weighted else keep
    pool = _pool(view, seed, start * factor, count * factor, weighted=weighted)
    return _thinned(pool, count * keep, _word(seed, start, _FINAL))


def weighted_hands(view: View, count: int, seed: int) -> Hands:
    """Shape (count, 4): deals of equal weight, among which a likely one may come more than once."""
    hands = np.empty((count, 4), np.uint32)
    random, size = Random(seed), _DEALS_PER_POOL * _DRAWN_PER_SAMPLE
    for index, start in enumerate(range(0, count, _DEALS_PER_POOL)):
        pool = _pool(view, seed, index * size, size, weighted=True)
        wanted = hands[start : start + _DEALS_PER_POOL]
        wanted[:] = pool.hands[_rows_at(pool.weights, np.array([random.random() for _ in wanted]))]
    return hands


def _pool(view: View, seed: int, start: int, count: int, *, weighted: bool) -> Samples:
    hands = sampler_of(view).draw_array(seed, start, count)
    if view.contract is None:
        fives = evidence.first_fives(hands, _word(seed, start, _FIVES))
        fives[:, :, int(view.seat)] = view.hand.mask
        weights = evidence.of_calls(view, fives) if weighted else np.ones(count)
        return Samples(hands, fives[0], weights)
    if not weighted:
        return Samples(hands, hands, np.ones(count))

    weights = evidence.of_silence(view, hands) * evidence.of_cards(view, hands)
    shortlist = count // _DRAWN_PER_SAMPLE * _SHORTLISTED_PER_SAMPLE
    hands, _, weights = _thinned(
        Samples(hands, hands, weights), shortlist, _word(seed, start, _SHORTLIST)
    )
    fives = evidence.first_fives(hands, _word(seed, start, _FIVES), _GUESSES_AT_FIVE_CARDS)
    return Samples(hands, hands, weights * evidence.of_calls(view, fives))


def _thinned(pool: Samples, count: int, word: int) -> Samples:
    """Keep `count` rows, none twice, so that every row keeps its weight on average.

    Rows above a floor all stay. The lighter ones stay with a chance in proportion to their weight,
    and then weigh as much as the floor (Fearnhead and Clifford's resampling).
    """
    weights = pool.weights
    if len(weights) <= count:
        return pool
    candidates = np.flatnonzero(weights >= np.partition(weights, -count)[-count])
    heaviest = candidates[np.argsort(-weights[candidates], kind="stable")[:count]]
    light = weights.copy()
    light[heaviest] = 0
    weight_from = light.sum() + np.cumsum(weights[heaviest[::-1]])[::-1]
    floors = weight_from / np.arange(count, 0, -1)
    heavy = int(np.argmax(weights[heaviest] <= floors))

    light[heaviest[heavy:]] = weights[heaviest[heavy:]]
    lucky = _rows_at(light, (np.arange(count - heavy) + word / 2**64) / (count - heavy))
    rows = np.concatenate([heaviest[:heavy], lucky])
    return Samples(pool.hands[rows], pool.fives[rows], np.maximum(weights[rows], floors[heavy]))


def _rows_at(weights: Weights, fractions: Weights) -> NDArray[np.intp]:
    """The rows found at these fractions of the way through the total weight."""
    ends = np.cumsum(weights)
    rows: NDArray[np.intp] = np.searchsorted(ends[:-1], fractions * ends[-1], side="right")
    return rows


def _word(seed: int, start: int, purpose: int) -> int:
    return _core.random_word(_core.random_word(seed, start), purpose)
