"""The strongest bot. It tries its moves on likely deals, and spends most on the close ones."""

import numpy as np

from belot.advice.prior import Prior
from belot.advice.rollouts import play_out
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.view import View
from belot.solver.estimates import Moments
from belot.solver.networks import DealSampler

DEFAULT_SAMPLES = 1280
_FIRST_BATCH = 40

# These are in written points.
# Drop a move once its upper bound, this many errors up, is within `_MIN_GAIN` of the best.
_BOUND_ERRORS, _MIN_GAIN = 1.6, 0.04
_OUTLIER = 6
# A point of margin is worth this much more, so that play stays sensible once the score is settled.
_MARGIN = 0.0005


def choose(view: View, seed: int, samples: int | None, weighted: bool, threads: int) -> Call | Card:
    """The move that is worth most: in written points, and in a match in its chance too."""
    sampler = DealSampler(view, seed, threads, weighted=weighted)
    prior = Prior(view, sampler.adviser)
    moves, point = list(prior.ratings), (prior.aim * prior.units).sum()
    best, worths, weights = moves[0], np.zeros((2, len(moves), 0)), np.zeros(0)

    while len(moves) > 1 and (left := (samples or DEFAULT_SAMPLES) - len(weights)):
        drawn = sampler.draw(min(left, max(_FIRST_BATCH, len(weights))))
        results = play_out(sampler, drawn, moves, solves_ending=True)
        more = np.stack([results.value + _MARGIN * results.margin, results.wins])
        worths, weights = np.dstack([worths, more]), np.append(weights, drawn.weights)

        moments = Moments(2 * len(moves))
        moments.add(worths.reshape(-1, len(weights)), weights)
        sampled = moments.estimate(np.repeat(_OUTLIER * prior.units, len(moves)))
        estimate = prior.blend(moves, sampled).mixed(prior.aim)
        leader = int(np.argmax(estimate.means))
        bounds = (
            estimate.means - estimate.means[leader] + _BOUND_ERRORS * estimate.gap_errors(leader)
        )
        stay = [
            row for row, bound in enumerate(bounds) if bound > _MIN_GAIN * point or row == leader
        ]
        best, moves, worths = moves[leader], [moves[row] for row in stay], worths[:, stay]
    return best
