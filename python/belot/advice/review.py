"""Reviewing a round: each decision's equity loss from the seat's view, and double-dummy cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import sqrt
from typing import Literal, Self, TypeAlias, overload

from belot import Call, Card, View, _core, arguments
from belot.advice.advise import DEFAULT_SAMPLES
from belot.advice.evaluate import MAX_SAMPLES, Budget, doubling, evaluate, move_of, search
from belot.advice.explanations import explanations_of
from belot.arguments import check_count, check_flag, check_seed, check_threads, check_type
from belot.cards.seats import SEATS, Seat, Team, seats_of
from belot.errors import BelotError
from belot.game.round import Round, replay, round_setup
from belot.optional import DataFrame, data_frame
from belot.progress import progress_bar
from belot.solver.table import OpenAuction, Worth, card_results, table
from belot.values import Recipe, Shown, Value, assemble, public

Verdict: TypeAlias = Literal["forced", "not judged", "sound", "bad luck", "unclear", "mistake"]
SeatsLike: TypeAlias = Seat | Team | str | Iterable[Seat | Team | str]

TOLERANCE = 1.0
"""A move that is expected to cost less than this much written difference is never a mistake."""

COLUMN_TYPES = {
    "trick": "Int64",
    "seat": "str",
    "move": "str",
    "verdict": "str",
    "cost": "float64",
    "cost_low": "float64",
    "cost_high": "float64",
    "best": "str",
    "samples": "int64",
    "open_cost": "int64",
    "open_points": "int64",
    "open_best": "str",
    "hand_is_assumed": "bool",
    "reason": "str",
}
# A move that may be a mistake gets more deals, as multiples of the samples: at most this many to
# choose the move to compare it with, and then this many fresh ones, at first and at most.
_SEARCH_FACTOR, _RECHECK_FACTORS = 4, (2, 96)
_STOPPING_FACTOR = 1.5  # The interval is looked at seven times, and costs have heavy tails.


@public
@dataclass(frozen=True, slots=True)
class Decision:
    """One call or card. Costs are in written difference, for the team of the seat that chose.

    Attributes:
        view: What the seat knew.
        move: What it chose.
        best: The best move from that view; `move` itself if none was better.
        cost: How much more `best` was expected to score. A clear loss of the chance of the match
            counts as the points that are worth as much, if those are more.
        cost_low: The lower end of the 95% interval of `cost`.
        cost_high: Its upper end.
        samples: The number of deals behind `cost`; 0 if the move was forced or not judged.
        open_best: The best move with open cards; `move` itself if none was better.
        open_cost: How much more `open_best` scores, when both teams then play for the score.
        open_points: The same in points of margin, before rounding and going inside.
        hand_is_assumed: Whether this is a call in a round that does not say which five cards the
            seat bid on. Its `view` then has five drawn from the eight, and it is not judged.
        reason: For a move that costs a point or more, one sentence for why; otherwise empty. It is
            `None` in a decision that was stored without one, whose verdict stays as it was.
    """

    view: View
    move: Call | Card
    best: Call | Card
    cost: float
    cost_low: float
    cost_high: float
    samples: int
    open_best: Call | Card
    open_cost: int
    open_points: int
    hand_is_assumed: bool = False
    reason: str | None = None

    @property
    def seat(self) -> Seat:
        """The seat that chose."""
        return self.view.seat

    @property
    def trick(self) -> int | None:
        """The number of the trick, from 1; `None` for a call."""
        return None if self.view.is_bidding else len(self.view.played) // 4 + 1

    @property
    def verdict(self) -> Verdict:
        """The verdict depends on what the seat knew, not on how the cards lay.

        A `"mistake"` was expected to cost a written point or more, beyond the noise of sampling;
        within that noise it is `"unclear"`. Any other choice is `"sound"`, but a card that costs
        with open cards is `"bad luck"`. A move with no alternative is `"forced"`, and a call whose
        five cards are unknown is `"not judged"`.
        """
        if not self.samples:
            return "not judged" if self.hand_is_assumed else "forced"
        if self.reason is None:  # It was stored by a release that judged in this way.
            is_clear, may_be_luck = self.cost_low > 0 and not self.hand_is_assumed, True
        else:
            is_clear, may_be_luck = self.cost_low >= TOLERANCE, not self.view.is_bidding
        if self.cost >= TOLERANCE:
            return "mistake" if is_clear else "unclear"
        return "bad luck" if may_be_luck and self.open_cost > 0 else "sound"


class Review(Shown, Value, Sequence[Decision]):
    """The decisions of a round, in order. It prints and draws as the annotated round.

    Attributes:
        round: The round that was reviewed.
        decisions: A `Decision` for each call and card of the seats reviewed.
    """

    round: Round
    decisions: tuple[Decision, ...]

    def __new__(cls, round: Round, decisions: Iterable[Decision]) -> Self:
        """Restore a review from its fields; `review` works it out."""
        decisions = tuple(arguments.check_iterable(decisions, "decisions", "a list", ordered=True))
        for decision in decisions:
            check_type(decision, Decision, "each of the decisions", "a Decision")
        check_type(round, Round, "round", "a Round")
        return assemble(cls, round=round, decisions=decisions)

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions whose verdict is `"mistake"`, in order."""
        return tuple(decision for decision in self if decision.verdict == "mistake")

    def to_pandas(self) -> DataFrame:
        """A row for each decision, with a column for each of its attributes but the view."""
        cells = ([getattr(decision, name) for name in COLUMN_TYPES] for decision in self)
        rows = [[str(cell) if isinstance(cell, Value) else cell for cell in row] for row in cells]
        return data_frame(rows, columns=[*COLUMN_TYPES]).astype(COLUMN_TYPES)

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Decision, ...]: ...
    def __getitem__(self, index: int | slice) -> Decision | tuple[Decision, ...]:
        return self.decisions[index]

    def __len__(self) -> int:
        return len(self.decisions)

    def _recipe(self) -> Recipe:
        return Recipe(Review, self.round, self.decisions)


def review(
    round: Round,
    *,
    seats: SeatsLike | None = None,
    totals: Iterable[int] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    weighted: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Review:
    """Judge every call and card so far twice: from the seat's own view, and with open cards.

    Args:
        round: The round, finished or not.
        seats: The seat, seats or team to review; by default, all four.
        totals: The match score before the round, `(ns, ew)`; by default, the round's own. With it,
            a move is also judged by the chance of the match.
        samples: The most deals to try for a decision; 200 by default. One that may be a mistake is
            judged again on 2 to 96 times as many fresh deals. If few deals fit, all are solved.
        seed: Makes the review repeatable.
        weighted: Whether to weight deals by how well they explain the others' calls and play.
        threads: How many threads work; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    check_type(round, Round, "round", "a Round")
    chosen, seed = _check_seats(seats), check_seed(seed)
    samples = DEFAULT_SAMPLES if samples is None else samples
    samples = check_count(samples, "samples", minimum=1, maximum=MAX_SAMPLES // _SEARCH_FACTOR)
    weighted, threads = check_flag(weighted, "weighted"), check_threads(threads)
    totals = round.view(SEATS[0], totals=totals).totals
    judge = _Judge(round, totals, samples, partial(evaluate, threads=threads, weighted=weighted))

    turns = [(n, *turn) for n, turn in enumerate(replay(round)) if turn[0].turn in chosen]
    decisions = []
    with progress_bar("Decisions", len(turns), progress) as advance:
        for number, moment, move in turns:
            decisions.append(judge.decision(moment, move, _core.random_word(seed, number)))
            advance(1)
    return Review(round, decisions)


def _check_seats(seats: SeatsLike | None) -> set[Seat]:
    if seats is None:
        return set(SEATS)
    expected = "a seat, a team or a list of seats"
    items = arguments.to_list(seats, Seat | Team, "seats", expected, limit=len(SEATS))
    if not items:
        raise BelotError("seats is empty: leave it out to review all four")
    return {seat for item in items for seat in seats_of(item)}


@dataclass
class _Judge:
    """Judges the moves of one round."""

    round: Round
    totals: Iterable[int] | None
    samples: int
    evaluate: Callable[[View, Budget, int], _core.Evaluation]

    def decision(self, moment: Round, move: Call | Card, seed: int) -> Decision:
        assert moment.turn is not None
        view = moment.view(moment.turn, totals=self.totals)
        if len(view.legal_calls or view.legal_cards) == 1:
            return Decision(view, move, move, 0.0, 0.0, 0.0, 0, move, 0, 0, reason="")
        values = self._open_values(moment, view)
        open_best = max([move, *values], key=values.__getitem__)
        open_cost = values[open_best].written - values[move].written
        open_points = max(worth.points for worth in values.values()) - values[move].points
        open_cards = open_best, open_cost, open_points
        if view.is_bidding and not round_setup(moment).stated_fives:
            return Decision(view, move, move, 0.0, 0.0, 0.0, 0, *open_cards, True, reason="")

        found, reason = self._evaluation(view, move, seed), ""
        cost, low, high = found.loss(int(move))
        if cost >= TOLERANCE:
            own = [summary for summary in found.summaries() if summary["number"] == int(move)]
            reason = next(explanations_of(view, found, own)).reason
        best = move_of(view, found.best()) if cost else move
        return Decision(view, move, best, cost, low, high, found.deals, *open_cards, reason=reason)

    def _evaluation(self, view: View, move: Call | Card, seed: int) -> _core.Evaluation:
        """The highest of several noisy values is too high, so a doubt is settled on fresh deals."""
        usual = search(self.samples, move)
        first, most = (min(factor * self.samples, MAX_SAMPLES) for factor in _RECHECK_FACTORS)

        def until_chosen(so_far: _core.Evaluation) -> Iterator[int]:
            """Search on while a third move may be well above the best, and show a mistake."""
            yield from usual.batches(so_far)
            for count in doubling(so_far, self.samples, _SEARCH_FACTOR * self.samples):
                others = [one for one in so_far.summaries()[1:] if one["number"] != int(move)]
                gain = max((-one["cost"][1] for one in others), default=0)
                if gain < TOLERANCE / 2 or so_far.loss(int(move))[0] + gain < TOLERANCE:
                    return
                yield count

        def excess(cost: float, high: float, deals: int) -> float:
            """How far the cost is above the least that would be a mistake on the most deals."""
            return cost - TOLERANCE - (high - cost) * sqrt(deals / most)

        def until_clear(fresh: _core.Evaluation) -> Iterator[int]:
            for count in doubling(fresh, first, most):
                yield count
                cost, _, high = fresh.loss(int(move))
                if not cost:  # It has lost nothing so far, but the other may yet be better.
                    gap, low, _ = fresh.summaries()[1]["cost"]
                    cost, high = -abs(gap), gap - low - abs(gap)
                if abs(excess(cost, high, fresh.deals)) >= _STOPPING_FACTOR * (high - cost):
                    return

        found = self.evaluate(view, usual._replace(batches=until_chosen), seed)
        cost, _, high = found.loss(int(move))
        if found.is_exact or excess(cost, high, found.deals) + (high - cost) < 0:
            return found
        budget = Budget(until_clear, [move, move_of(view, found.best())])
        return self.evaluate(view, budget, _core.random_word(seed, 0))

    @cached_property
    def _open_auction(self) -> OpenAuction:
        return OpenAuction(table(self.round, threads=1), self.round.hanging)

    def _open_values(self, moment: Round, view: View) -> dict[Call | Card, Worth]:
        """What each legal move is worth to the seat's team with open cards."""
        if (position := moment.position) is None:
            calls = self._open_auction.call_results(view.auction)
            return {call: result.worth(view.seat) for call, result in calls.items()}
        cards = card_results(position, view.hanging)
        return {card: result.worth(view.seat) for card, result in cards.items()}
