"""Advice on a call or a card, from what one seat knows."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Self

from belot.advice.evaluate import Comparison
from belot.advice.options import Explanation, Option
from belot.arguments import check_count, check_flag, check_seconds, check_seed, check_threads
from belot.cards.card import Card
from belot.cards.contracts import Call, Strain
from belot.cards.seats import SEATS, SeatMap, by_seat
from belot.errors import BelotError, IllegalMoveError, importing, listed
from belot.exports import public
from belot.game.view import View, moves_to_choose_from
from belot.progress import progress_bar
from belot.solver.networks import DealSampler
from belot.solver.sampling import Condition, Constraints, SomeHands
from belot.values import Recipe, Shown, SymbolMap, Value, assemble, given

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_SAMPLES = 200
# The variance of a rollout is highest early in the round.
_SAMPLES_FOR_A_CALL, _SAMPLES_IN_EARLY_TRICKS = 1000, {0: 750, 1: 400, 2: 300}
_BATCH = 1000
_FIRST_TIMED_BATCH = 2
_CHECK_DEALS = 40


class _Holders(SymbolMap[Card, SeatMap[float]]):
    __slots__ = ()
    _key_type = Card


def _seated(chances: Mapping[Any, float]) -> SeatMap[float]:
    if isinstance(chances, SeatMap):
        return chances
    return SeatMap(map(by_seat(chances, "holders").__getitem__, SEATS))


@public
class Advice(Shown, Value):
    """Every legal move with its value. `advice["JH"]` is one option, and iterating gives them all.

    Attributes:
        view: What the seat knew.
        options: An `Option` for each legal move, best first.
        holders: For each card that the seat has not seen, each seat's chance of being dealt it:
            `advice.holders["9H"]["E"]`.
    """

    __slots__ = ("_explanations", "holders", "options", "view")
    view: View
    options: tuple[Option, ...]
    holders: SymbolMap[Card, SeatMap[float]]
    _explanations: tuple[Explanation, ...]

    def __new__(
        cls,
        view: View,
        options: Iterable[Option],
        *,
        holders: Mapping[Any, Mapping[Any, float]] | None = None,
        explanations: Iterable[Explanation] = (),
    ) -> Self:
        """Restore advice from its fields; `advise` works it out."""
        chances = {Card(card): _seated(seats) for card, seats in (holders or {}).items()}
        return assemble(
            cls,
            view=view,
            options=tuple(options),
            holders=_Holders(chances),
            _explanations=tuple(explanations),
        )

    @property
    def best(self) -> Call | Card:
        """The natural move with the best chance of the match, or without totals the best value.

        An unconventional card, such as the ten from ace-ten, is best only if it is clearly better.
        Other ties go to the move that takes the most points.
        """
        return self.options[0].move

    @property
    def samples(self) -> int:
        """The number of deals that every option was tried on."""
        return self.options[0].samples

    def explain(self, move: Call | Strain | Card | str) -> Explanation:
        """How often a move loses and gains against the best, and a typical deal with both lines."""
        wanted = self[move].move
        for explanation in self._explanations:
            if explanation.move is wanted:
                return explanation
        raise BelotError("this advice was stored without its deals: ask for it again")

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each option, best first, and a column for each of its attributes."""
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        names = [field.name for field in fields(Option)]
        columns = {name: [getattr(option, name) for option in self] for name in names}
        frame = pd.DataFrame(columns | {"move": [str(option.move) for option in self]})
        return frame.astype({name: float for name in names if None in columns[name]})

    def __getitem__(self, move: Call | Strain | Card | str) -> Option:
        wanted = self._read(move)
        for option in self:
            if option.move is wanted:
                return option
        legal = listed((option.move for option in self), "or")
        raise IllegalMoveError(f"{wanted} is not an option: {self.view.seat.name} has {legal}")

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str | Strain):
            move = self._read(move)
        return any(move in (option, option.move) for option in self)

    def _read(self, move: Any) -> Call | Card:
        return Call(move) if self.view.is_bidding else Card(move)

    def __iter__(self) -> Iterator[Option]:
        return iter(self.options)

    def __len__(self) -> int:
        return len(self.options)

    def _recipe(self) -> Recipe:
        holders = {
            str(card): {str(s): chance for s, chance in seats.items()}
            for card, seats in self.holders.items()
        }
        extras = given(holders=holders, explanations=self._explanations)
        return Recipe(Advice, self.view, self.options, **extras)

    def _key(self) -> tuple[object, ...]:
        return self.view, self.options, self.holders, self._explanations


@public
def advise(
    view: View,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    weighted: bool = True,
    hands: SomeHands | None = None,
    where: Condition | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Advice:
    """Play out every legal call or card on likely deals, and rank them by their results.

    Args:
        view: What the seat on turn knows.
        samples: How many deals to try; by default 1,000 for a call, then 750, 400 and 300 in the
            first three tricks, and 200 after them.
        seconds: A time limit, instead of a number of deals.
        seed: Makes the advice for a number of samples repeatable, on any number of threads.
        weighted: Whether to weight deals by how well they explain the others' calls and play.
        hands: Cards that seats are assumed to have been dealt, as in `{"S": "JH"}`.
        where: Keeps only the deals for which it returns true.
        threads: How many threads work; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    moves = moves_to_choose_from(view)
    if samples is not None and seconds is not None:
        raise BelotError("give samples or seconds, not both")
    if seconds is None:
        samples = usual_samples(view) if samples is None else samples
        samples = check_count(samples, "samples", minimum=1)
        batches: Iterable[int] = (min(_BATCH, samples - done) for done in range(0, samples, _BATCH))
    else:
        batches = _batches_until(time.perf_counter() + check_seconds(seconds, "seconds"))
    seed, threads = check_seed(seed), check_threads(threads)
    weighted = check_flag(weighted, "weighted")

    constraints = Constraints(view, hands, where)
    sampler = DealSampler(
        view,
        seed,
        threads,
        weighted=weighted,
        hands=constraints.hands,
        where=None if where is None else constraints.allows,
    )
    # The networks' ratings hold only for weighted deals with no further constraints.
    comparison = Comparison(sampler, moves, uses_prior=weighted and not hands and where is None)
    with progress_bar("Sampling", samples, progress) as advance:
        for count in batches:
            comparison.add(count)
            advance(count)
    if comparison.has_constant_result:
        uniform = DealSampler(view, ~seed % 2**64, threads, weighted=False, hands=constraints.hands)
        comparison.add_unweighted(uniform, _CHECK_DEALS)
    options, explanations = comparison.results()
    return Advice(view, options, holders=comparison.holders(), explanations=explanations)


def usual_samples(view: View) -> int:
    """The default number of samples at this stage of a round."""
    if view.is_bidding:
        return _SAMPLES_FOR_A_CALL
    return _SAMPLES_IN_EARLY_TRICKS.get(len(view.played) // len(SEATS), DEFAULT_SAMPLES)


def _batches_until(deadline: float) -> Iterator[int]:
    """Batch sizes up to the deadline. Each is planned to take half of the time left."""
    count = _FIRST_TIMED_BATCH
    while True:
        started = time.perf_counter()
        yield count
        now = time.perf_counter()
        affordable = count * (deadline - now) / (now - started)
        if affordable < 0.5:
            return
        count = min(math.ceil(affordable / 2), 4 * count, _BATCH)
