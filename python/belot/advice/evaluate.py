"""Comparing the moves of a view over a growing number of sampled deals."""

from collections.abc import Iterator, Sequence

import numpy as np

from belot.advice.options import Explanation, Option
from belot.advice.prior import Prior
from belot.advice.rollouts import RolloutResults, play_out
from belot.cards.card import CARDS, PACK_SIZE, Card, cards_from, mask_of
from belot.cards.contracts import CALLS, Call, Strain
from belot.cards.deal import deal_of, hands_text
from belot.cards.seats import SEATS, SeatMap
from belot.rules.scoring import pot, trick_points
from belot.solver.estimates import JointEstimate, Means, Moments, Reals
from belot.solver.networks import DealSampler, Samples

_OWN_CHANCES = ("declares", "makes", "defeats", "own_capot")
_MATCH_COSTS = ("wins_cost", "wins_cost_low", "wins_cost_high")
# The assumed effect on the match equity of an outlier that no sample has shown.
_EQUITY_OUTLIER = 0.2


class Comparison:
    """The running results. All moves use the same deals, which reduces the noise in their gaps."""

    def __init__(
        self, sampler: DealSampler, moves: Sequence[Call | Card], *, uses_prior: bool
    ) -> None:
        self._sampler, self._view, self._moves = sampler, sampler.view, moves
        self._means, self._beats, self._moments = Means(), Means(), Moments(2 * len(moves))
        self._held: Reals = np.zeros((len(SEATS), PACK_SIZE))
        self._examples: tuple[Samples, Reals] | None = None
        self._prior, self._uses_prior = Prior(sampler.view, sampler.adviser), uses_prior
        self.samples = 0

    def add(self, count: int) -> None:
        """Try every move on this many more deals."""
        samples = self._sampler.draw(count)
        scores = self._roll_out(samples)
        holds = samples.hands.T[:, None] >> np.arange(PACK_SIZE, dtype=np.uint32)[:, None] & 1
        self._held += (holds * samples.weights).sum(axis=-1)
        if self._examples is None or count > len(self._examples[0].weights):
            self._examples = samples, scores
        self.samples += count

    @property
    def has_constant_result(self) -> bool:
        """Whether some move's value, or the gap between two, has been the same in every deal."""
        moves = len(self._moves)
        alike = np.count_nonzero(~self._moments.differ[:moves, :moves])
        return bool(alike > moves or not self._moments.vary[:moves].all())

    def add_unweighted(self, sampler: DealSampler, count: int) -> None:
        """Try deals with zero weight, to check whether a constant result can vary at all."""
        self._roll_out(sampler.draw(count)._replace(weights=np.zeros(count)))

    def _roll_out(self, samples: Samples) -> Reals:
        results = play_out(self._sampler, samples, self._moves)
        scores = results.value if self._view.totals is None else results.wins
        self._means.add(np.stack(results), samples.weights)
        self._moments.add(np.vstack([results.value, results.wins]), samples.weights)
        self._beats.add(np.float64(1) * (scores[:, None] > scores), samples.weights)
        return scores

    def _estimates(self) -> tuple[JointEstimate, JointEstimate]:
        """The estimates of the written difference and of the match equity."""
        moves = len(self._moves)
        outliers = np.repeat([self._pot(), _EQUITY_OUTLIER], moves) * self._moments.vary
        estimate = self._moments.estimate(outliers)
        if self._uses_prior:
            estimate = self._prior.blend(self._moves, estimate)
        return estimate.part(slice(moves)), estimate.part(slice(moves, None))

    def results(self) -> tuple[list[Option], list[Explanation]]:
        """Each move's results and its comparison with the best move, which comes first."""
        value, wins = self._estimates()
        order = self._ranking(value, wins)
        return list(self._options(order, value, wins)), list(self._explanations(order))

    def _ranking(self, value: JointEstimate, wins: JointEstimate) -> list[int]:
        """The indices of the moves: the one to advise, then the others from the best down.

        An unnatural bid is never advised, and an unconventional card only if it is clearly better.
        """
        margins = RolloutResults(*self._means.means).margin

        def sort_key(place: int) -> tuple[float, ...]:
            rating = self._prior.ratings.get(self._moves[place], -np.inf)
            return wins.means[place], value.means[place], margins[place], rating

        order = sorted(range(len(self._moves)), key=sort_key, reverse=True)
        equivalents = self._prior.equivalent_cards(self._moves, value)

        def is_advisable(place: int) -> bool:
            if place not in equivalents:
                return self._is_natural(self._moves[place])
            equivalent = equivalents[place]
            estimate = value if wins.means[place] == wins.means[equivalent] else wins
            noise = self._moments.errors_in_95 * estimate.gap_errors(equivalent)[place]
            return bool(estimate.means[place] - estimate.means[equivalent] > noise)

        best = next(filter(is_advisable, order))
        return [best, *(place for place in order if place != best)]

    def _is_natural(self, move: Call | Card) -> bool:
        return isinstance(move, Card) or move in self._prior.ratings

    def _options(
        self, order: list[int], value: JointEstimate, wins: JointEstimate
    ) -> Iterator[Option]:
        best, half_width = order[0], self._moments.errors_in_95

        def cost(estimate: JointEstimate, place: int) -> tuple[float, float, float]:
            gap = estimate.means[best] - estimate.means[place]
            return _around(gap, half_width * estimate.gap_errors(best)[place])

        for place in order:
            means, move = RolloutResults(*self._means.means[:, place]), self._moves[place]
            chances = {name: _chance(getattr(means, name)) for name in _OWN_CHANCES}
            if self._view.totals is not None:
                chances["wins"] = _chance(wins.means[place])
                chances |= zip(_MATCH_COSTS, cost(wins, place), strict=True)
            yield Option(
                move,
                *_around(value.means[place], half_width * value.errors()[place]),
                *cost(value, place),
                *(_chance(means.made), _chance(means.inside), _chance(means.capot)),
                self.samples,
                is_natural=self._is_natural(move),
                **chances,
            )

    def _pot(self) -> float:
        """The assumed effect on the written difference of an outlier that no sample has shown."""
        contract, rules = self._view.auction.standing, self._view.rules
        strain, multiplier = (
            (contract.strain, contract.multiplier) if contract else (Strain("S"), 1)
        )
        return float(pot(trick_points(strain, rules), multiplier, 0, rules))

    def holders(self) -> dict[Card, SeatMap[float]]:
        """For each card that the seat has not seen, each seat's chance of having been dealt it."""
        seen = self._view.hand.mask | mask_of(self._view.played)
        shares = (self._held / self._held.sum(axis=0)).T.tolist()
        places = (place for place in reversed(range(PACK_SIZE)) if not seen >> place & 1)
        return {CARDS[place]: SeatMap(shares[place]) for place in places}

    def _explanations(self, order: list[int]) -> Iterator[Explanation]:
        assert self._examples is not None
        (samples, scores), beats = self._examples, self._beats.means
        for place in order:
            pair = [place, order[0]]
            move, best = (self._moves[one] for one in pair)
            row = _typical(scores[order[0]] - scores[place], samples.weights)
            fives, hands = tuple(samples.fives[row].tolist()), tuple(samples.hands[row].tolist())
            lines = self._sampler.adviser.lines(fives, hands, bytes(map(int, (move, best))))
            line, best_line = (_moves_of(calls, cards) for calls, cards in lines)
            loses, gains = _chance(beats[order[0], place]), _chance(beats[place, order[0]])
            bid_on = hands_text(fives) if self._view.is_bidding else None
            yield Explanation(
                self._view, move, best, loses, gains, deal_of(hands), line, best_line, bid_on
            )


def _moves_of(calls: bytes, cards: bytes) -> tuple[Call | Card, ...]:
    return *(CALLS[call] for call in calls), *cards_from(cards)


def _typical(losses: Reals, weights: Reals) -> int:
    """The deal at the median of the losses, weighted by their size."""
    rows = np.argsort(losses, kind="stable")
    totals = np.cumsum(np.maximum(losses[rows], 0) * weights[rows])
    return int(rows[np.searchsorted(totals, totals[-1] / 2)])


def _around(mean: float | Reals, half_width: float) -> tuple[float, float, float]:
    return float(mean), float(mean - half_width), float(mean + half_width)


def _chance(mean: float | Reals) -> float:
    return min(max(float(mean), 0.0), 1.0)
