"""The one evaluation behind advice, reviews and the `solver` bot. They differ only in the budget.

`src/advice/` tries the moves and ranks them. This module chooses the deals.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from belot import _core
from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.game.view import View, sampler_of
from belot.solver.networks import DealSampler, adviser_for, equity_table
from belot.solver.sampling import Constraints

MAX_EXACT_DEALS = 2000
MAX_SAMPLES = 1_000_000
"""Every sample is kept, in about 350 bytes."""

# With `where`, this many deals are searched for the few that pass. Any view after four tricks fits.
_MAX_FILTERED_DEALS = 40_000
_BATCH, _FIRST_SEARCH_BATCH, _FIRST_TIMED_BATCH = 1000, 40, 2


class Budget(NamedTuple):
    """What to value, and on how many deals. If few deals fit, all are tried whatever it says.

    Attributes:
        batches: Gives the size of each batch of samples, and may look at the results so far.
        moves: The moves that must be valued.
        seeks_best: Whether to try the other sensible moves too, until they cannot be the best.
            `moves` then has one move at most.
    """

    batches: Callable[[_core.Evaluation], Iterable[int]]
    moves: Sequence[Call | Card] = ()
    seeks_best: bool = False


def evaluate(
    view: View,
    budget: Budget,
    seed: int,
    threads: int,
    *,
    weighted: bool = True,
    constraints: Constraints | None = None,
    advance: Callable[[int], object] = int,
) -> _core.Evaluation:
    """Try moves of the seat on turn in the deals that fit. `advance` hears of each batch."""
    constraints, adviser = constraints or Constraints(view), adviser_for(view)
    evaluation = _core.Evaluation(
        adviser,
        equity_table(),
        _core.Scoring(0, 1, view.rules),
        bytes(map(int, budget.moves)),
        budget.seeks_best,
        uses_ratings=weighted and constraints.is_empty,
    )
    if evaluation.is_settled and not budget.moves:
        return evaluation

    fitting, deals = sampler_of(view, constraints.hands), None
    if fitting.count <= (MAX_EXACT_DEALS if constraints.where is None else _MAX_FILTERED_DEALS):
        deals = constraints.passing(fitting.all(), MAX_EXACT_DEALS)
    if deals is not None and not view.is_bidding:
        evaluation.add_every_deal(adviser.weigh(deals, weighted, threads), threads)
        return evaluation

    # A call is always sampled, as the five cards behind the others' calls are unknown.
    sampler = DealSampler(view, seed, threads, weighted=weighted, hands=constraints.hands)
    for count in budget.batches(evaluation):
        evaluation.add_samples(constraints.draw(sampler.draw, count), deals is not None, threads)
        advance(count)
        if evaluation.is_settled:
            break
    return evaluation


def move_of(view: View, number: int) -> Call | Card:
    """The call or the card that the core means by a number."""
    return CALLS[number] if view.is_bidding else CARDS[number]


def ratings_of(view: View) -> list[tuple[Call | Card, float]]:
    """The networks' values of the moves, best first. They leave out bluffs and gifts."""
    ratings = sorted(adviser_for(view).ratings(), key=lambda rated: -rated[1])
    return [(move_of(view, number), value) for number, value in ratings]


def fixed(moves: Sequence[Call | Card], samples: int) -> Budget:
    """Values each of the moves on this many deals."""
    return Budget(lambda _: (min(_BATCH, samples - n) for n in range(0, samples, _BATCH)), moves)


def timed(moves: Sequence[Call | Card], seconds: float) -> Budget:
    """Values each of the moves for this long. A batch is planned to take half of the time left."""
    deadline = time.perf_counter() + seconds

    def batches(evaluation: _core.Evaluation) -> Iterator[int]:
        count = _FIRST_TIMED_BATCH
        while evaluation.deals + count <= MAX_SAMPLES:
            started = time.perf_counter()
            yield count
            now = time.perf_counter()
            if (affordable := count * (deadline - now) / (now - started)) < 0.5:
                return
            count = min(math.ceil(affordable / 2), 4 * count, _BATCH)

    return Budget(batches, moves)


def search(samples: int, *kept: Call | Card) -> Budget:
    """Finds the best move on at most this many deals, and values any `kept` move against it."""
    return Budget(lambda so_far: doubling(so_far, _FIRST_SEARCH_BATCH, samples), kept, True)


def doubling(evaluation: _core.Evaluation, first: int, limit: int) -> Iterator[int]:
    """Batches that each double the deals tried, up to a limit."""
    while left := limit - evaluation.deals:
        yield min(left, max(first, evaluation.deals))
