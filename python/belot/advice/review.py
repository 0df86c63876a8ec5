"""Reviewing a round: each decision's equity loss from the seat's view, and double-dummy cost."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeAlias, overload

import numpy as np

from belot import _core
from belot.advice.advise import DEFAULT_SAMPLES, Advice, advise
from belot.advice.equity import points_per_match
from belot.advice.options import Option
from belot.advice.rollouts import needs_of
from belot.arguments import (
    check_count,
    check_flag,
    check_items,
    check_iterable,
    check_seed,
    check_threads,
    check_type,
)
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.seats import SEATS, Seat, Team, seats_of
from belot.errors import BelotError, importing
from belot.exports import public
from belot.game.round import Round, replay, round_setup
from belot.game.view import View
from belot.progress import progress_bar
from belot.rules.play import core_of
from belot.solver.networks import match_table
from belot.solver.par import OpenAuction, Worth, worth_of
from belot.solver.table import table
from belot.values import Recipe, Shown, Value, assemble

if TYPE_CHECKING:
    import pandas as pd


class Cost(NamedTuple):
    """Written points, with their 95% interval."""

    mean: float = 0.0
    low: float = 0.0
    high: float = 0.0


def cost_in_points(option: Option, view: View) -> Cost:
    """The option's equity loss in written points. A loss of match equity is converted to them."""
    if view.totals is None:
        cost = Cost(option.cost, option.cost_low, option.cost_high)
    else:
        equities = np.array([option.wins_cost, option.wins_cost_low, option.wins_cost_high])
        points = points_per_match(match_table(), *np.array(needs_of(view))[:, None])
        cost = Cost(*(equities * points).tolist())
    return cost if cost.mean > 0 else Cost()  # An unnatural bid can beat the advised move.


class DoubleDummyValues:
    """The double-dummy values of the moves of one round."""

    def __init__(self, round: Round, threads: int) -> None:
        solved = table(round.deal, leader=round.auction.leader, rules=round.rules, threads=threads)
        self._auction = OpenAuction(solved, round.hanging)

    def of_moves(self, moment: Round) -> dict[Call | Card, Worth]:
        """Each legal move at a moment of the round, for the team on turn."""
        seat, position, contract = moment.turn, moment.position, moment.contract
        assert seat is not None
        if position is None or contract is None:
            return {
                call: self._auction.best(moment.auction.call(call)).worth.for_team_of(seat)
                for call in moment.legal_calls
            }
        terms = moment.rules, moment.hanging
        return {
            card: worth_of(contract, end.points, end.capot, *terms).for_team_of(seat)
            for card, end in zip(moment.legal_cards, core_of(position).card_outcomes(), strict=True)
        }


Verdict: TypeAlias = Literal["forced", "sound", "bad luck", "unclear", "mistake"]
SeatsLike: TypeAlias = Seat | Team | str | Iterable[Seat | Team | str]

TOLERANCE = 1.0
"""A move that is expected to cost less than this much written difference is never a mistake."""

_COLUMN_TYPES = {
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
}
_RECHECK_FACTOR = 4


@public
@dataclass(frozen=True, slots=True)
class Decision:
    """One call or card. Costs are in written difference, for the team of the seat that chose.

    Attributes:
        view: What the seat knew.
        move: What it chose.
        best: The best move from that view; `move` itself if none was better.
        cost: How much more `best` was expected to score. If the view has totals, this is the
            loss of match equity, converted to written points at that score.
        cost_low: The lower end of the 95% interval of `cost`.
        cost_high: Its upper end.
        samples: The number of deals behind `cost`; 0 if there was no choice.
        open_best: The best move with open cards; `move` itself if none was better.
        open_cost: How much more `open_best` scores, with best play after both.
        open_points: The same in points of margin, before rounding and going inside.
        hand_is_assumed: Whether this is a call in a round that does not say which five cards the
            seat bid on. It is then judged on five drawn from the eight.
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
        within that noise, or on an assumed hand, it is `"unclear"`. Any other choice is `"sound"`,
        or `"bad luck"` if it costs with open cards. A move with no alternative is `"forced"`.
        """
        if not self.samples:
            return "forced"
        if self.cost >= TOLERANCE:
            return "mistake" if self.cost_low > 0 and not self.hand_is_assumed else "unclear"
        return "bad luck" if self.open_cost > 0 else "sound"


@public
class Review(Shown, Value, Sequence[Decision]):
    """The decisions of a round, in order. It prints and draws as the annotated round.

    Attributes:
        round: The round that was reviewed.
        decisions: A `Decision` for each call and card of the seats reviewed.
    """

    __slots__ = ("decisions", "round")
    round: Round
    decisions: tuple[Decision, ...]

    def __new__(cls, round: Round, decisions: Iterable[Decision]) -> Self:
        """Restore a review from its fields; `review` works it out."""
        decisions = tuple(check_iterable(decisions, "decisions", "a list", ordered=True))
        for decision in decisions:
            check_type(decision, Decision, "each of the decisions", "a Decision")
        return assemble(
            cls, round=check_type(round, Round, "round", "a Round"), decisions=decisions
        )

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions whose verdict is `"mistake"`, in order."""
        return tuple(decision for decision in self if decision.verdict == "mistake")

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each decision, with a column for each of its attributes but the view."""
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        cells = ([getattr(decision, name) for name in _COLUMN_TYPES] for decision in self)
        rows = [[str(cell) if isinstance(cell, Value) else cell for cell in row] for row in cells]
        return pd.DataFrame(rows, columns=[*_COLUMN_TYPES]).astype(_COLUMN_TYPES)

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


@public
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
        totals: The match score before the round, `(ns, ew)`. With it, a move is judged by
            its loss of match equity, and not by points.
        samples: How many deals to try for each decision; 200 by default. One
            that looks like a mistake is judged again on four times as many fresh deals.
        seed: Makes the review repeatable.
        weighted: Whether to weight deals by how well they explain the others' calls and play.
        threads: How many threads work; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    check_type(round, Round, "round", "a Round")
    chosen, seed = _check_seats(seats), check_seed(seed)
    samples = DEFAULT_SAMPLES if samples is None else check_count(samples, "samples", minimum=1)
    weighted, threads = check_flag(weighted, "weighted"), check_threads(threads)
    totals = round.view(SEATS[0], totals=totals).totals
    adviser = partial(advise, weighted=weighted, threads=threads, progress=False)

    turns = [
        (_core.random_word(seed, number), moment, move)
        for number, (moment, move) in enumerate(replay(round))
        if moment.turn in chosen
    ]
    double_dummy, decisions = DoubleDummyValues(round, threads), []
    with progress_bar("Decisions", len(turns), progress) as advance:
        for own_seed, moment, move in turns:
            decisions.append(_judge(moment, totals, move, double_dummy, adviser, samples, own_seed))
            advance(1)
    return Review(round, decisions)


def _check_seats(seats: SeatsLike | None) -> set[Seat]:
    if seats is None:
        return set(SEATS)
    if isinstance(seats, Seat | Team | str):
        seats = [seats]
    items = check_items(seats, "seats", "a seat, a team or a list of seats", limit=len(SEATS))
    if not items:
        raise BelotError("seats is empty: leave it out to review all four")
    return {seat for item in items for seat in seats_of(item)}


def _judge(
    moment: Round,
    totals: Iterable[int] | None,
    move: Call | Card,
    double_dummy: DoubleDummyValues,
    adviser: Callable[..., Advice],
    samples: int,
    seed: int,
) -> Decision:
    assert moment.turn is not None
    view = moment.view(moment.turn, totals=totals)
    if len(view.legal_calls or view.legal_cards) == 1:
        return Decision(view, move, move, 0.0, 0.0, 0.0, 0, move, 0, 0)

    advice = adviser(view, samples=samples, seed=seed)
    if cost_in_points(advice[move], view).mean >= TOLERANCE:
        # The maximum of noisy values is biased upwards, so judge again on a larger, fresh sample.
        advice = adviser(view, samples=_RECHECK_FACTOR * samples, seed=_core.random_word(seed, 0))
    cost, values = cost_in_points(advice[move], view), double_dummy.of_moves(moment)
    open_best = max([move, *values], key=values.__getitem__)
    return Decision(
        view,
        move,
        best=advice.best if cost.mean else move,
        cost=cost.mean,
        cost_low=cost.low,
        cost_high=cost.high,
        samples=advice.samples,
        open_best=open_best,
        open_cost=values[open_best].written - values[move].written,
        open_points=max(worth.points for worth in values.values()) - values[move].points,
        hand_is_assumed=view.is_bidding and round_setup(moment).fives_are_assumed,
    )
