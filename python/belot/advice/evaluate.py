"""Every move of a view against every other, over a growing number of sampled deals."""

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
from belot.solver.estimates import Estimate, Means, Moments, Reals
from belot.solver.sampler import DealSampler, Samples

_OWN_CHANCES = ("declares", "makes", "defeats", "own_capot")
_MATCH_COSTS = ("wins_cost", "wins_cost_low", "wins_cost_high")
# How much one deal unlike all the samples could change the chance of the match.
_SURPRISE_IN_A_MATCH = 0.2


class Comparison:
    """The running results. All moves meet the same deals, so their differences are precise."""

    def __init__(
        self, dealer: DealSampler, moves: Sequence[Call | Card], *, heeds_opinion: bool
    ) -> None:
        self._dealer, self._view, self._moves = dealer, dealer.view, moves
        self._figures, self._beats, self._worths = Means(), Means(), Moments(2 * len(moves))
        self._held: Reals = np.zeros((len(SEATS), PACK_SIZE))
        self._examples: tuple[Samples, Reals] | None = None
        self._opinion, self._heeds_opinion = Prior(dealer.view, dealer.adviser), heeds_opinion
        self.samples = 0

    def add(self, count: int) -> None:
        """Try every move on this many more deals."""
        samples = self._dealer.draw(count)
        merits = self._take_in(samples)
        holds = samples.hands.T[:, None] >> np.arange(PACK_SIZE, dtype=np.uint32)[:, None] & 1
        self._held += (holds * samples.weights).sum(axis=-1)
        if self._examples is None or count > len(self._examples[0].weights):
            self._examples = samples, merits
        self.samples += count

    @property
    def seems_exact_anywhere(self) -> bool:
        """Whether some move's value, or the gap between two, has been the same in every deal."""
        moves = len(self._moves)
        alike = np.count_nonzero(~self._worths.differ[:moves, :moves])
        return bool(alike > moves or not self._worths.vary[:moves].all())

    def seek_exceptions(self, dealer: DealSampler, count: int) -> None:
        """Before a figure that never varied is called exact, try deals that carry no weight."""
        self._take_in(dealer.draw(count)._replace(weights=np.zeros(count)))

    def _take_in(self, samples: Samples) -> Reals:
        figures = play_out(self._dealer, samples, self._moves)
        merits = figures.value if self._view.totals is None else figures.wins
        self._figures.add(np.stack(figures), samples.weights)
        self._worths.add(np.vstack([figures.value, figures.wins]), samples.weights)
        self._beats.add(np.float64(1) * (merits[:, None] > merits), samples.weights)
        return merits

    def _estimates(self) -> tuple[Estimate, Estimate]:
        """Of the written difference, and of the chance of the match."""
        moves = len(self._moves)
        surprises = np.repeat([self._pot(), _SURPRISE_IN_A_MATCH], moves) * self._worths.vary
        estimate = self._worths.estimate(surprises)
        if self._heeds_opinion:
            estimate = self._opinion.blend(self._moves, estimate)
        return estimate.part(slice(moves)), estimate.part(slice(moves, None))

    def verdict(self) -> tuple[list[Option], list[Explanation]]:
        """Each move's figures, and its case against the best. The best move comes first."""
        value, wins = self._estimates()
        order = self._ranking(value, wins)
        return list(self._options(order, value, wins)), list(self._explanations(order))

    def _ranking(self, value: Estimate, wins: Estimate) -> list[int]:
        """The places of the moves: the one to advise, then the others from the best down.

        A bluff is never advised, and a card against custom only if it is clearly the better.
        """
        margins = RolloutResults(*self._figures.means).margin

        def merit(place: int) -> tuple[float, ...]:
            custom = self._opinion.ratings.get(self._moves[place], -np.inf)
            return wins.means[place], value.means[place], margins[place], custom

        order = sorted(range(len(self._moves)), key=merit, reverse=True)
        twins = self._opinion.twins(self._moves, value)

        def is_advisable(place: int) -> bool:
            if place not in twins:
                return self._is_natural(self._moves[place])
            twin = twins[place]
            judge = value if wins.means[place] == wins.means[twin] else wins
            noise = self._worths.errors_in_95 * judge.gap_errors(twin)[place]
            return bool(judge.means[place] - judge.means[twin] > noise)

        best = next(filter(is_advisable, order))
        return [best, *(place for place in order if place != best)]

    def _is_natural(self, move: Call | Card) -> bool:
        return isinstance(move, Card) or move in self._opinion.ratings

    def _options(self, order: list[int], value: Estimate, wins: Estimate) -> Iterator[Option]:
        best, reach = order[0], self._worths.errors_in_95

        def cost(estimate: Estimate, place: int) -> tuple[float, float, float]:
            gap = estimate.means[best] - estimate.means[place]
            return _around(gap, reach * estimate.gap_errors(best)[place])

        for place in order:
            means, move = RolloutResults(*self._figures.means[:, place]), self._moves[place]
            chances = {name: _chance(getattr(means, name)) for name in _OWN_CHANCES}
            if self._view.totals is not None:
                chances["wins"] = _chance(wins.means[place])
                chances |= zip(_MATCH_COSTS, cost(wins, place), strict=True)
            yield Option(
                move,
                *_around(value.means[place], reach * value.errors()[place]),
                *cost(value, place),
                *(_chance(means.made), _chance(means.inside), _chance(means.capot)),
                self.samples,
                is_natural=self._is_natural(move),
                **chances,
            )

    def _pot(self) -> float:
        """How much one deal unlike all the samples could change the written difference."""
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
        (samples, merits), beats = self._examples, self._beats.means
        for place in order:
            pair = [place, order[0]]
            move, best = (self._moves[one] for one in pair)
            row = _typical(merits[order[0]] - merits[place], samples.weights)
            fives, hands = tuple(samples.fives[row].tolist()), tuple(samples.hands[row].tolist())
            lines = self._dealer.adviser.lines(fives, hands, bytes(map(int, (move, best))))
            line, best_line = (_moves_of(calls, cards) for calls, cards in lines)
            loses, gains = _chance(beats[order[0], place]), _chance(beats[place, order[0]])
            bid_on = hands_text(fives) if self._view.is_bidding else None
            yield Explanation(
                self._view, move, best, loses, gains, deal_of(hands), line, best_line, bid_on
            )


def _moves_of(calls: bytes, cards: bytes) -> tuple[Call | Card, ...]:
    return *(CALLS[call] for call in calls), *cards_from(cards)


def _typical(losses: Reals, weights: Reals) -> int:
    """The deal that halves the total loss, with the smaller losses on one side of it."""
    rows = np.argsort(losses, kind="stable")
    totals = np.cumsum(np.maximum(losses[rows], 0) * weights[rows])
    return int(rows[np.searchsorted(totals, totals[-1] / 2)])


def _around(mean: float | Reals, reach: float) -> tuple[float, float, float]:
    return float(mean), float(mean - reach), float(mean + reach)


def _chance(mean: float | Reals) -> float:
    return min(max(float(mean), 0.0), 1.0)
