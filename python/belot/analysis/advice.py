"""Advice on a call or a card, from what one seat knows."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from belot.analysis import inference
from belot.analysis.estimates import Means
from belot.analysis.trials import try_calls, try_cards
from belot.arguments import check_count, check_flag, check_seed, check_threads
from belot.cards.card import Card
from belot.cards.contracts import Call, Strain
from belot.errors import BelotError, IllegalMoveError, echo, listed, wrong_type
from belot.extras import importing
from belot.game.moves import moves_to_choose_from
from belot.game.view import View, sampler_of
from belot.progress import progress_bar
from belot.rules.possible_points import trick_points
from belot.rules.scoring import pot
from belot.values import Recipe, Shown, Value, assemble, public

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_SAMPLES = 200
_BATCH = 200
_FIRST_TIMED_BATCH = 2


@public
@dataclass(frozen=True, slots=True)
class Option:
    """How one call or card fared over the samples.

    Attributes:
        move: The call or the card.
        value: The expected written difference: what the seat's team writes less the other team.
        low: The lower end of the 95% interval of `value`.
        high: Its upper end.
        cost: How much more the best option is worth.
        cost_low: The lower end of the 95% interval of `cost`. Both options meet the same deals, so
            it is narrower than their own intervals suggest. Above zero, the move is clearly worse.
        cost_high: Its upper end.
        made: The chance that the declarers, whoever they turn out to be, make their contract.
        inside: The chance that they go inside.
        capot: The chance that either team takes every trick.
        samples: The number of deals that the move was tried on.
    """

    move: Call | Card
    value: float
    low: float
    high: float
    cost: float
    cost_low: float
    cost_high: float
    made: float
    inside: float
    capot: float
    samples: int


@public
class Advice(Shown, Value):
    """Every legal move with its worth. `advice["JH"]` is one option, and iterating gives them all.

    Attributes:
        view: What the seat knew.
        options: An `Option` for each legal move, best first.
    """

    __slots__ = ("options", "view")
    view: View
    options: tuple[Option, ...]

    def __new__(cls, view: View, options: Iterable[Option]) -> Self:
        """Restore advice from its fields; `advise` works it out."""
        return assemble(cls, view=view, options=tuple(options))

    @property
    def best(self) -> Call | Card:
        """The move with the highest value; among equals, the one that takes the most points."""
        return self.options[0].move

    @property
    def samples(self) -> int:
        """The number of deals that every option was tried on."""
        return self.options[0].samples

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each option, best first, and a column for each of its attributes."""
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        names = [field.name for field in fields(Option)]
        columns = {name: [getattr(option, name) for option in self] for name in names}
        return pd.DataFrame(columns | {"move": [str(option.move) for option in self]})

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
        return Recipe(Advice, self.view, self.options)


@public
def advise(
    view: View,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    weighted: bool = True,
    threads: int | None = None,
    progress: bool | None = None,
) -> Advice:
    """Try every legal call or card on deals that fit the view, and rank them by written score.

    Args:
        view: What the seat on turn knows.
        samples: How many deals to try; 200 unless `seconds` is given.
        seconds: How long to go on trying deals, instead of a number of them.
        seed: Makes the advice for a number of samples repeatable, on any number of threads.
        weighted: Whether to favour the deals that explain the others' calls, cards and silences.
        threads: How many threads solve; by default, one for each core.
        progress: Whether to draw a progress bar; by default, for long work in a terminal.
    """
    moves = moves_to_choose_from(view)
    if samples is not None and seconds is not None:
        raise BelotError("give samples or seconds, not both")
    if seconds is None:
        samples = DEFAULT_SAMPLES if samples is None else check_count(samples, "samples", minimum=1)
        batches: Iterable[int] = (min(_BATCH, samples - done) for done in range(0, samples, _BATCH))
    else:
        batches = _batches_until(time.perf_counter() + _check_seconds(seconds))
    seed, threads = check_seed(seed), check_threads(threads)
    weighted = check_flag(weighted, "weighted")

    comparison = _Comparison(view, moves)
    with progress_bar("Sampling", samples, progress) as advance:
        for count in batches:
            drawn = inference.draw(view, seed, comparison.samples, count, weighted=weighted)
            comparison.add(drawn, threads)
            advance(count)
    return Advice(view, comparison.options())


class _Comparison:
    """The running results of every move, and of every move against every other."""

    def __init__(self, view: View, moves: tuple[Call, ...] | tuple[Card, ...]) -> None:
        self._view, self._moves = view, moves
        self._values, self._gaps, self._margins, self._chances = Means(), Means(), Means(), Means()
        self.samples = 0

    def add(self, drawn: inference.Samples, threads: int) -> None:
        view = self._view
        if view.is_bidding:
            values, _, margins, chances = try_calls(view, view.legal_calls, drawn, threads)
        else:
            values, _, margins, chances = try_cards(view, drawn, threads)
        self._values.add(values, drawn.weights)
        self._gaps.add(values[:, None] - values, drawn.weights)
        self._margins.add(margins, drawn.weights)
        self._chances.add(chances, drawn.weights)
        self.samples += len(drawn.weights)

    def options(self) -> Iterator[Option]:
        values, margins = self._values.means.tolist(), self._margins.means.tolist()
        order = sorted(range(len(values)), key=lambda move: (-values[move], -margins[move]))
        best, surprise = order[0], self._surprise()
        widths = self._values.half_widths(surprise).tolist()
        gap_widths = self._gaps.half_widths(surprise)[best].tolist()
        for move in order:
            value, width = values[move], widths[move]
            cost, cost_width = values[best] - value, 0.0 if move == best else gap_widths[move]
            made, inside, capot = np.clip(self._chances.means[:, move], 0, 1).tolist()
            yield Option(
                self._moves[move],
                *(value, value - width, value + width),
                *(cost, cost - cost_width, cost + cost_width),
                *(made, inside, capot),
                self.samples,
            )

    def _surprise(self) -> float:
        """What a deal that no sample resembles could change: the pot, unless all is known."""
        view = self._view
        contract = view.auction.standing
        if sampler_of(view).count == 1:
            return 0
        strain, multiplier = (
            (contract.strain, contract.multiplier) if contract else (Strain("S"), 1)
        )
        return pot(strain, multiplier, trick_points(strain, view.rules), False, view.rules)


def _check_seconds(seconds: object) -> float:
    if not isinstance(seconds, Real) or isinstance(seconds, bool):
        raise wrong_type("seconds", "a number", seconds)
    if seconds <= 0 or not seconds < 10**9:
        raise BelotError(f"seconds must be above 0 and finite, not {echo(seconds)}")
    return float(seconds)


def _batches_until(deadline: float) -> Iterator[int]:
    """Batch sizes that close in on the deadline: each is planned for half of the time left."""
    count = _FIRST_TIMED_BATCH
    while True:
        started = time.perf_counter()
        yield count
        now = time.perf_counter()
        affordable = count * (deadline - now) / (now - started)
        if affordable < 0.5:
            return
        count = min(math.ceil(affordable / 2), 4 * count, _BATCH)
