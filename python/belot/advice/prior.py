"""The networks' ratings of the moves, as a prior that the rollouts update.

Each source is weighted by its precision. Few samples change the prior little, many override it,
and a result with no variance is kept exactly.
"""

from collections.abc import Sequence

import numpy as np

from belot import _core
from belot.advice.equity import POINT_IN_A_MATCH, points_per_match
from belot.advice.rollouts import needs_of
from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.game.view import View
from belot.solver.estimates import JointEstimate
from belot.solver.networks import match_table

# The networks' error in the value of their best move, in written points: for a call, and for a card
# in each trick. Its square grows by `_GROWTH` times for each point that a move is rated lower.
# `python -m benches.advice errors` measures them.
_CALL_ERROR, _CARD_ERRORS = 0.55, (0.42, 0.65, 1.0, 1.4, 1.5, 1.6, 1.6, 1.6)
_GROWTH = 5
# All the gaps between one view's ratings may also be too wide or too narrow, by about this share.
_SCALE_ERROR = 0.5
_OFFSET_VARIANCE = 1e6
_POINTS_ALONE = np.array([1, 0])
# A card cannot double the contract, so in the play points only break ties in match equity.
_POINT_IN_THE_PLAY = 0.0005


class Prior:
    """How the networks rate the natural calls or the conventional cards of a view.

    Attributes:
        ratings: Each such move's value in points, up to a constant common to all.
        units: One of those points as a written difference, and as match equity.
        aim: The weights of those two in what a bot maximises.
    """

    def __init__(self, view: View, adviser: _core.Adviser) -> None:
        moves: Sequence[Call | Card] = CALLS if view.is_bidding else CARDS
        self.ratings = {moves[number]: value for number, value in adviser.ratings()}
        self._error = _CALL_ERROR if view.is_bidding else _CARD_ERRORS[len(view.played) // 4]
        point = POINT_IN_A_MATCH if view.is_bidding else _POINT_IN_THE_PLAY
        self.aim = _POINTS_ALONE if view.totals is None else np.array([point, 1])
        # Calls are rated for the match if there is one; cards always for the undoubled score.
        self._rated_for = self.aim if view.is_bidding else _POINTS_ALONE
        self.units = np.array([view.contract.multiplier if view.contract else 1, 0.0])
        if view.totals is not None:
            needs = np.array(needs_of(view))[:, None]
            self.units[1] = self.units[0] / points_per_match(match_table(), *needs).item()

    def blend(self, moves: Sequence[Call | Card], sampled: JointEstimate) -> JointEstimate:
        """Combine the ratings with the samples: each move's value, then each one's equity.

        Each rating is one Kalman update, without BLAS so that every processor gives the same bits.
        Two extra entries in the state model an error of scale and an offset in all the ratings.
        """
        unit, best = (self._rated_for * self.units).sum(), max(self.ratings.values())
        means, covariance = np.pad(sampled.means, (0, 2)), np.pad(sampled.covariance, (0, 2))
        covariance[-2, -2], covariance[-1, -1] = (
            np.square(_SCALE_ERROR * unit),
            _OFFSET_VARIANCE * unit * unit,
        )
        for row, move in enumerate(moves):
            if (rating := self.ratings.get(move)) is not None:
                rows = [row, row + len(moves), -2, -1]
                loadings = np.append(self._rated_for, (best - rating, -1))
                variance = np.square(unit * self._error) * (1 + _GROWTH * (best - rating))
                cross = (loadings[:, None] * covariance[rows]).sum(axis=0)
                total = (loadings * cross[rows]).sum() + variance
                innovation = rating * unit - (loadings * means[rows]).sum()
                means = means + cross * (innovation / total)
                covariance = covariance - cross[:, None] * cross / total
        # An unrated card keeps its sampled gap to the equivalent card that has a rating.
        for row, equivalent in self.equivalent_cards(moves, sampled).items():
            for own, other in ((row, equivalent), (row + len(moves), equivalent + len(moves))):
                means[own] = means[other] + (sampled.means[own] - sampled.means[other])
        return JointEstimate(means, covariance).part(slice(-2))

    def equivalent_cards(
        self, moves: Sequence[Call | Card], sampled: JointEstimate
    ) -> dict[int, int]:
        """For the row of each unconventional card, the row of the conventional equivalent."""
        rated = [row for row, move in enumerate(moves) if move in self.ratings]
        return {
            row: min(
                (other for other in rated if int(moves[other]) // 8 == int(move) // 8),
                key=sampled.gap_errors(row).item,
            )
            for row, move in enumerate(moves)
            if isinstance(move, Card) and move not in self.ratings
        }
