"""The networks' own opinion of the moves, as evidence beside the play-outs.

A network has learnt from millions of play-outs what a few hundred can only roughly show. So each
source counts by its precision: few samples leave the opinion nearly as it is, many override it, and
a result that never varies stands exactly.
"""

from collections.abc import Sequence

import numpy as np

from belot import _core
from belot.advice.equity import POINT_IN_A_MATCH, points_per_match
from belot.advice.rollouts import needs_of
from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.game.view import View
from belot.solver.estimates import Estimate
from belot.solver.networks import match_table

# The networks' error in the worth of their best move, in written points: for a call, and for a card
# in each trick. Its square grows by a share for each point that a move is rated lower.
# `python -m benches.advice errors` measures them.
_CALL_ERROR, _CARD_ERRORS = 0.55, (0.42, 0.65, 1.0, 1.4, 1.5, 1.6, 1.6, 1.6)
_GROWTH = 5
# All the gaps between one view's ratings may also be too wide or too narrow, by about this share.
_STRETCH = 0.5
_UNKNOWN = 1e6
_POINTS_ALONE = np.array([1, 0])
# A card cannot raise the stakes, so there points only settle what the match leaves open.
_POINT_IN_THE_PLAY = 0.0005


class Prior:
    """How the networks rate the natural calls or the customary cards of a view.

    Attributes:
        ratings: Each such move's worth in points, but for an amount common to all.
        units: One of those points as a written difference, and as a chance of winning the match.
        aim: The shares of those two in what a bot plays for.
    """

    def __init__(self, view: View, adviser: _core.Adviser) -> None:
        moves: Sequence[Call | Card] = CALLS if view.is_bidding else CARDS
        self.ratings = {moves[number]: worth for number, worth in adviser.ratings()}
        self._error = _CALL_ERROR if view.is_bidding else _CARD_ERRORS[len(view.played) // 4]
        point = POINT_IN_A_MATCH if view.is_bidding else _POINT_IN_THE_PLAY
        self.aim = _POINTS_ALONE if view.totals is None else np.array([point, 1])
        # Calls are rated for the match if there is one; cards always for the undoubled score.
        self._rated_for = self.aim if view.is_bidding else _POINTS_ALONE
        self.units = np.array([view.contract.multiplier if view.contract else 1, 0.0])
        if view.totals is not None:
            needs = np.array(needs_of(view))[:, None]
            self.units[1] = self.units[0] / points_per_match(match_table(), *needs).item()

    def blend(self, moves: Sequence[Call | Card], sampled: Estimate) -> Estimate:
        """What the ratings and the samples say together: each move's value, then each one's wins.

        It is a Kalman update for each rating, in plain arithmetic that every processor does alike.
        The state gains two entries, by which all ratings are stretched and shifted from the truth.
        """
        unit, best = (self._rated_for * self.units).sum(), max(self.ratings.values())
        means, covariance = np.pad(sampled.means, (0, 2)), np.pad(sampled.covariance, (0, 2))
        covariance[-2, -2], covariance[-1, -1] = np.square(_STRETCH * unit), _UNKNOWN * unit * unit
        for row, move in enumerate(moves):
            if (rating := self.ratings.get(move)) is not None:
                rows = [row, row + len(moves), -2, -1]
                shares = np.append(self._rated_for, (best - rating, -1))
                doubt = np.square(unit * self._error) * (1 + _GROWTH * (best - rating))
                links = (shares[:, None] * covariance[rows]).sum(axis=0)
                spread = (shares * links[rows]).sum() + doubt
                news = rating * unit - (shares * means[rows]).sum()
                means = means + links * (news / spread)
                covariance = covariance - links[:, None] * links / spread
        # An unrated card shares a rated one's lines, so only the samples can tell them apart.
        for row, twin in self.twins(moves, sampled).items():
            for own, other in ((row, twin), (row + len(moves), twin + len(moves))):
                means[own] = means[other] + (sampled.means[own] - sampled.means[other])
        return Estimate(means, covariance).part(slice(-2))

    def twins(self, moves: Sequence[Call | Card], sampled: Estimate) -> dict[int, int]:
        """For each card that is not customary, the one that custom plays instead, as rows."""
        rated = [row for row, move in enumerate(moves) if move in self.ratings]
        return {
            row: min(
                (other for other in rated if int(moves[other]) // 8 == int(move) // 8),
                key=sampled.gap_errors(row).item,
            )
            for row, move in enumerate(moves)
            if isinstance(move, Card) and move not in self.ratings
        }
