"""Dealing and solving many positions in one call, with the results in arrays."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from itertools import count as counting, islice
from operator import length_hint
from typing import Any, NamedTuple, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import _core
from belot.arguments import check_count, check_iterable, check_seed
from belot.cards.card import FULL_PACK, PACK_SIZE, cards_from
from belot.cards.contracts import STRAINS, Call, Strain
from belot.cards.deal import Deal, HandLike, Masks
from belot.cards.dealing import fixed_cards
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, WrongTypeError, counted, wrong_type
from belot.exports import public
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules, RulesLike
from belot.solver.executors import MAX_PENDING, Runner, chunked
from belot.solver.solve import unfinished

_Item = TypeVar("_Item")

PADDING = -1
# A chunk takes a fraction of a second, so threads seldom wait and the progress bar keeps moving.
POSITIONS_PER_THREAD = 512
_DEALT_PER_THREAD = 1 << 15
_CHECKED_AT_ONCE = 1 << 14
_MAX_DEALS = 10**12
_MAX_DOUBLINGS = 4


class Rows(NamedTuple):
    """Positions in the user's own integer arrays, which are copied only a chunk at a time."""

    masks: NDArray[Any]
    strains: NDArray[Any]
    leaders: NDArray[Any]
    played: NDArray[Any]

    def chunks(self, size: int) -> Iterator["Rows"]:
        """`size` rows at a time, in the types that the core takes."""
        for start in range(0, len(self.masks), size):
            parts = zip(self, (np.uint32, np.uint8, np.uint8, np.int8), strict=True)
            yield Rows(*(array[start : start + size].astype(kind) for array, kind in parts))

    def fewest_tricks(self) -> int:
        """How many tricks have been played in every row."""
        last_cards = self.played.T[len(SEATS) - 1 :: len(SEATS)]
        return sum(bool(len(cards) and cards.min() != PADDING) for cards in last_cards)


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
    runner = Runner(threads, executor, max_pending, progress)
    size = runner.chunk_size(_DEALT_PER_THREAD)
    chunks = (numbers[start : start + size] for start in numbers[::size])
    return runner.gather(work, chunks, np.empty((len(numbers), len(SEATS)), np.uint32), "Dealing")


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
    runner = Runner(threads, executor, max_pending, progress)
    work = partial(_solve_margins, Rules(rules))
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    return _solve(work, rows, (), runner)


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
    runner = Runner(threads, executor, max_pending, progress)
    work = partial(_solve_card_margins, Rules(rules))
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    margins = _solve(work, rows, (PACK_SIZE,), runner)
    return np.ma.MaskedArray(margins, margins == _core.NO_MARGIN, fill_value=_core.NO_MARGIN)


def _solve(
    work: Callable[[Rows, int], NDArray[Any]],
    rows: Rows,
    shape: tuple[int, ...],
    runner: Runner,
) -> NDArray[np.int32]:
    # Each trick played more than halves the search, so a chunk can be twice as long.
    size = runner.chunk_size(POSITIONS_PER_THREAD << min(rows.fewest_tricks(), _MAX_DOUBLINGS))
    margins = np.empty((len(rows.masks), *shape), np.int32)
    return runner.gather(work, rows.chunks(size), margins, "Solving positions")


def _deal(seed: int, fixed: Masks, numbers: range, threads: int) -> NDArray[np.uint32]:
    return _core.random_deals(seed, numbers.start, len(numbers), fixed, threads)


def _solve_margins(rules: Rules, rows: Rows, threads: int) -> NDArray[np.int32]:
    return _core.row_values(rows, rules, "margin", [], None, threads)


def _solve_card_margins(rules: Rules, rows: Rows, threads: int) -> NDArray[np.int16]:
    return _core.row_card_values(rows, rules, "margin", [], None, threads)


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
    runner = Runner(threads, executor, max_pending, progress)
    checked = checked_items(positions, "positions", _solvable)
    chunks, margins = (
        chunked(checked, runner.chunk_size(POSITIONS_PER_THREAD)),
        np.empty(0, np.int32),
    )
    return runner.gather(
        _solve_positions, chunks, margins, "Solving positions", length_hint(positions)
    )


def _solve_positions(positions: list[Position], threads: int) -> NDArray[np.int32]:
    return _core.batch_values([core_of(each) for each in positions], "margin", [], threads)


def _solvable(position: Position) -> Position:
    unfinished(position)
    return position


def check_rows(
    masks: ArrayLike, strain: object, leader: object, played: ArrayLike | None, threads: int
) -> Rows:
    """The arguments as rows. Each must be a legal position with a card left to play."""
    hands = check_numbers(masks, "masks", "(n, 4)", 0, FULL_PACK)
    if hands.shape[1] != len(SEATS):
        raise BelotError(f"masks must have the shape (n, 4), not {hands.shape}")
    count = len(hands)
    cards = np.empty((count, 0), np.int8) if played is None else played
    rows = Rows(
        hands,
        _for_each_row(strain, "strain", STRAINS, count),
        _for_each_row(leader, "leader", SEATS, count),
        check_numbers(cards, "played", "(n, k)", PADDING, PACK_SIZE - 1),
    )
    for name, array in zip(("strain", "leader", "played"), rows[1:], strict=True):
        if len(array) != count:
            raise BelotError(f"{name} has {counted(len(array), 'row')}, but masks has {count}")
    for number, chunk in enumerate(rows.chunks(_CHECKED_AT_ONCE)):
        if (bad := _core.first_bad_row(chunk, threads)) is not None:
            _refuse(rows, number * _CHECKED_AT_ONCE + bad)
    return rows


def _refuse(rows: Rows, row: int) -> NoReturn:
    """Raise the error that the row's position would raise alone."""
    masks, strain, leader, played = (array[row] for array in rows)
    with error_context("masks", row):
        deal = Deal.from_masks(masks)
    with error_context("played", row):
        numbers = np.trim_zeros(played.astype(int) - PADDING, "b") + PADDING
        if PADDING in numbers:
            raise BelotError(f"a card follows the padding, {PADDING}")
        cards = cards_from(numbers[: PACK_SIZE + 1])
        unfinished(Position(deal, STRAINS[strain], leader=SEATS[leader], played=cards))
    raise AssertionError(f"the core refused row {row}, which is a position")


@contextmanager
def error_context(name: str, row: int) -> Iterator[None]:
    """Put the argument and its row before any error's message."""
    try:
        yield
    except BelotError as error:
        error.args = (f"{name}[{row}]: {error}",)
        raise


def checked_items(
    items: Any, name: str, check: Callable[[Any], _Item], *, ordered: bool = False
) -> Iterator[_Item]:
    """What `check` makes of each item. A collection is checked in full before any is solved."""
    iterator = check_iterable(items, name, "a list or an iterator", ordered=ordered)
    if isinstance(items, Collection):
        for _ in _each_checked(iter(items), name, check):
            pass
    return _each_checked(iterator, name, check)


def _each_checked(
    items: Iterator[Any], name: str, check: Callable[[Any], _Item]
) -> Iterator[_Item]:
    for row in counting():
        try:
            yield check(next(items))
        except StopIteration:
            return
        except BelotError:
            with error_context(name, row):
                raise


def check_numbers(value: Any, name: str, shape: str, least: int, most: int) -> NDArray[Any]:
    """An array of whole numbers within bounds, with as many dimensions as `shape` names."""
    expected = f"an array of whole numbers in the shape {shape}"
    if np.ma.is_masked(value):
        raise BelotError(f"{name} has masked items: say what they stand for with its filled()")
    try:
        array = np.asarray(value)
    except ValueError:
        lengths = [length_hint(row) for row in value]
        odd = next((row for row, length in enumerate(lengths) if length != lengths[0]), 0)
        raise BelotError(f"{name}[{odd}]: the rows differ; {name} must be {expected}") from None
    if not array.ndim:
        raise wrong_type(name, expected, value)
    if array.size and array.dtype.kind not in "iu":
        found = "text" if array.dtype.kind in "SU" else array.dtype.name
        raise WrongTypeError(f"{name} must be {expected}, not of {found}")
    if array.ndim != (1 if shape == "(n,)" else 2):
        raise BelotError(f"{name} must have the shape {shape}, not {array.shape}")
    if array.size and not least <= int(array.min()) <= int(array.max()) <= most:
        place = tuple(np.argwhere((array < least) | (array > most))[0])
        raise BelotError(f"{name}[{place[0]}]: {array[place]} is not from {least} to {most:,}")
    return array


def _for_each_row(
    value: Any, name: str, members: tuple[Strain, ...] | tuple[Seat, ...], count: int
) -> NDArray[Any]:
    """The numbers of one strain or seat for all the rows, or of one for each."""
    kind: Any = type(members[0])
    if isinstance(value, str | Strain | Call | Seat) or not isinstance(value, Iterable):
        return np.broadcast_to(np.uint8(int(kind(value))), count)
    items = check_iterable(value, name, f"a {kind.__name__} or one for each row", ordered=True)
    if isinstance(value, Iterator):
        value = list(islice(items, count))  # It may be endless, as `itertools.cycle` is.
        items = iter(value)
    if isinstance(next(iter(value), 0), str | Strain | Call | Seat):
        return np.fromiter(map(int, _each_checked(items, name, kind)), np.uint8)
    return check_numbers(value, name, "(n,)", 0, len(members) - 1)
