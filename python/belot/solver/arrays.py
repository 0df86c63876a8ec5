"""Dealing and solving in arrays, with no Python object for each deal."""

from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import _core
from belot.arguments import check_count, check_seed
from belot.cards.card import PACK_SIZE
from belot.cards.contracts import Strain
from belot.cards.deal import HandLike, Masks
from belot.cards.dealing import fixed_cards
from belot.cards.seats import SEATS, Seat
from belot.exports import public
from belot.progress import progress_bar
from belot.rules.presets import Rules, RulesLike
from belot.solver.batch import POSITIONS_PER_THREAD
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.rows import Rows, check_rows

_DEALT_PER_THREAD = 1 << 15
_MAX_DEALS = 10**12
_MAX_DOUBLINGS = 4


@public
def deal_masks(
    count: int,
    *,
    seed: int | None = None,
    hands: Mapping[Seat, HandLike] | Mapping[str, HandLike] | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[np.uint32]:
    """The `masks` of the deals that `deals` gives, in the shape (count, 4).

    `seed` and `hands` are those of `deals`, and the other options those of `tables`.
    """
    numbers = range(check_count(count, "the number of deals", maximum=_MAX_DEALS))
    work = partial(_deal, check_seed(seed), fixed_cards(hands))
    runner = Runner(threads, executor, max_pending)
    size = runner.chunk_size(_DEALT_PER_THREAD)
    dealt = runner.run_chunks(work, (numbers[start : start + size] for start in numbers[::size]))
    masks = np.empty((len(numbers), len(SEATS)), np.uint32)
    _fill(masks, dealt, "Dealing", progress)
    return masks


@public
def solve_array(
    masks: ArrayLike,
    strain: Strain | str | Iterable[Strain | str] | ArrayLike,
    *,
    leader: Seat | str | Iterable[Seat | str] | ArrayLike = "S",
    played: ArrayLike | None = None,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[np.int32]:
    """The margin of each row's position, in the shape (n,). Every seat declares all that it can.

    The options after `played` are those of `tables`.

    Args:
        masks: The hands as they were dealt, in the shape (n, 4), as `deal_masks` gives them.
        strain: A strain, or one for each row; in an array, `int(strain)` will do.
        leader: The seat that leads to the first trick, or one for each row in the same way.
        played: `int(card)` for the cards played so far, in the shape (n, k), padded with -1.
    """
    runner = Runner(threads, executor, max_pending)
    work = partial(_solve_margins, Rules(rules))
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    return _solve(work, rows, (), runner, progress)


@public
def solve_cards_array(
    masks: ArrayLike,
    strain: Strain | str | Iterable[Strain | str] | ArrayLike,
    *,
    leader: Seat | str | Iterable[Seat | str] | ArrayLike = "S",
    played: ArrayLike | None = None,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> "np.ma.MaskedArray[Any, np.dtype[np.int32]]":
    """The margin after each card, in the shape (n, 32), with the illegal cards masked.

    A card's column is `int(card)`. The arguments are those of `solve_array`.
    """
    runner = Runner(threads, executor, max_pending)
    work = partial(_solve_card_margins, Rules(rules))
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    margins = _solve(work, rows, (PACK_SIZE,), runner, progress)
    return np.ma.MaskedArray(margins, margins == _core.NO_MARGIN, fill_value=_core.NO_MARGIN)


def _solve(
    work: Callable[[Rows, int], NDArray[Any]],
    rows: Rows,
    shape: tuple[int, ...],
    runner: Runner,
    progress: bool | None,
) -> NDArray[np.int32]:
    # Each trick played more than halves the search, so a chunk can be twice as long.
    size = runner.chunk_size(POSITIONS_PER_THREAD << min(rows.fewest_tricks(), _MAX_DOUBLINGS))
    margins = np.empty((len(rows.masks), *shape), np.int32)
    _fill(margins, runner.run_chunks(work, rows.chunks(size)), "Solving positions", progress)
    return margins


def _fill(
    results: NDArray[Any],
    chunks: Generator[tuple[Any, NDArray[Any]], None, None],
    label: str,
    progress: bool | None,
) -> None:
    done = 0
    with progress_bar(label, len(results), progress) as advance, closing(chunks):
        for _, part in chunks:
            results[done : done + len(part)] = part
            done += len(part)
            advance(len(part))


def _deal(seed: int, fixed: Masks, numbers: range, threads: int) -> NDArray[np.uint32]:
    return _core.random_deals(seed, numbers.start, len(numbers), fixed, threads)


def _solve_margins(rules: Rules, rows: Rows, threads: int) -> NDArray[np.int32]:
    return _core.row_margins(rows, rules, threads)


def _solve_card_margins(rules: Rules, rows: Rows, threads: int) -> NDArray[np.int16]:
    return _core.row_card_margins(rows, rules, threads)
