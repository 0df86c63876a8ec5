"""Solving many positions or deals in one call."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from io import BytesIO
from itertools import repeat
from operator import length_hint
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_iterable
from belot.cards.contracts import StrainsLike, to_strains
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, counted
from belot.exports import public
from belot.progress import progress_bar
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules, RulesLike
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.rows import check_numbers, check_rows, each_checked
from belot.solver.solve import unfinished
from belot.solver.tables import Tables, record_type, solve_table_rows, solve_tables

_Item = TypeVar("_Item")

# A fraction of a second each: threads seldom wait for the last job, and the bar keeps moving.
POSITIONS_PER_THREAD = 512
DEALS_PER_THREAD = 48


@public
def solve_many(
    positions: Iterable[Position],
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[np.int32]:
    """The margin of each position, in order. The options are those of `tables`."""
    runner = Runner(threads, executor, max_pending)
    checked = _checked(positions, "positions", _solvable)
    margins = [np.empty(0, np.int32)]
    with (
        progress_bar("Solving positions", length_hint(positions) or None, progress) as advance,
        closing(runner.run(_solve_margins, checked, POSITIONS_PER_THREAD)) as chunks,
    ):
        for chunk, solved in chunks:
            margins.append(solved)
            advance(len(chunk))
    return np.concatenate(margins)


@public
def tables(
    deals: Iterable[Deal | str] | NDArray[np.integer[Any]],
    *,
    leader: Seat | str | Iterable[Seat | str] | NDArray[np.integer[Any]] = "S",
    strains: "StrainsLike | None" = None,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> Tables:
    """Solve each deal in each strain, as `table` does.

    Args:
        deals: Any number of deals, or an array of their masks. An iterator is read a chunk at
            a time.
        leader: The seat that leads to the first trick, or one such seat for each deal.
        strains: The strains to solve; by default, all six.
        rules: A `Rules` or a preset's name.
        threads: By default, every core that this process may use. With an executor it is the
            number for each task, and 1 by default.
        executor: A `concurrent.futures` executor or a Dask client to run the chunks on.
        max_pending: The most chunks handed to the executor at once. Keep it at twice the number of
            workers or more.
        progress: Whether to draw a bar; by default, for long work in a terminal or a notebook.
    """
    rules, runner = Rules(rules), Runner(threads, executor, max_pending)
    chosen = to_strains(strains)
    chunks: Generator[tuple[object, bytes], None, None]
    if isinstance(deals, np.ndarray) and _holds_numbers(deals):
        rows = check_rows(deals, chosen[0], leader, None, runner.local_threads)
        parts = rows.chunks(runner.chunk_size(DEALS_PER_THREAD))
        chunks = runner.run_chunks(partial(solve_table_rows, rules, chosen), parts)
    else:
        starts = _with_leaders(deals, leader)
        chunks = runner.run(partial(solve_tables, rules, chosen), starts, DEALS_PER_THREAD)
    packed = BytesIO()  # which, unlike a bytearray, hands over its bytes without a copy
    with (
        progress_bar("Solving deals", length_hint(deals) or None, progress) as advance,
        closing(chunks),
    ):
        for _, solved in chunks:
            advance(packed.write(solved) // record_type(chosen).itemsize)
    return Tables(packed.getvalue(), strains=chosen, rules=rules)


def _holds_numbers(array: NDArray[Any]) -> bool:
    """An array may also hold deals or their text, and an empty list becomes one of floats."""
    return array.dtype.kind in "biufc" and array.shape != (0,)


def _solve_margins(positions: list[Position], threads: int) -> NDArray[np.int32]:
    return _core.batch_margins([core_of(position) for position in positions], threads)


def _solvable(position: Position) -> Position:
    unfinished(position)
    return position


def _with_leaders(
    deals: Iterable[Any], leader: Seat | str | Iterable[Any]
) -> Iterator[tuple[Deal, Seat]]:
    checked = _checked(deals, "deals", Deal)
    if isinstance(leader, str) or not isinstance(leader, Iterable):
        return zip(checked, repeat(Seat(leader)))
    if isinstance(leader, np.ndarray) and _holds_numbers(leader):
        leader = [
            SEATS[seat] for seat in check_numbers(leader, "leader", "(n,)", 0, len(SEATS) - 1)
        ]
    leaders = _checked(leader, "leader", Seat, ordered=True)
    if isinstance(deals, Sized) and isinstance(leader, Sized) and len(deals) != len(leader):
        raise BelotError(f"{counted(len(leader), 'leader')} for {counted(len(deals), 'deal')}")
    return _paired(checked, leaders)


def _paired(deals: Iterator[Deal], leaders: Iterator[Seat]) -> Iterator[tuple[Deal, Seat]]:
    """Leaders may be left over, so that `itertools.cycle` can supply them."""
    for index, deal in enumerate(deals):
        if (leader := next(leaders, None)) is None:
            raise BelotError(f"deals[{index}] has no leader: leader= gave only {index}")
        yield deal, leader


def _checked(
    items: Any, name: str, check: Callable[[Any], _Item], *, ordered: bool = False
) -> Iterator[_Item]:
    iterator = check_iterable(items, name, "a list or an iterator", ordered=ordered)
    if isinstance(items, Collection):
        # A mistake near the end of a list should not wait for hours of solving.
        for _ in each_checked(iter(items), name, check):
            pass
    return each_checked(iterator, name, check)
