"""Positions given as arrays with a row for each: checking them, and cutting them into chunks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count as counting, islice
from operator import length_hint
from typing import Any, NamedTuple, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import _core
from belot.arguments import check_iterable
from belot.cards.card import FULL_PACK, PACK_SIZE, cards_from
from belot.cards.contracts import STRAINS, Call, Strain
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, WrongTypeError, counted, wrong_type
from belot.rules.play import Position
from belot.solver.solve import unfinished

_Item = TypeVar("_Item")

PADDING = -1
_CHECKED_AT_ONCE = 1 << 14


class Rows(NamedTuple):
    """Whole numbers in the user's own arrays, which are never copied but a chunk at a time."""

    masks: NDArray[Any]
    strains: NDArray[Any]
    leaders: NDArray[Any]
    played: NDArray[Any]

    def chunks(self, size: int) -> Iterator["Rows"]:
        """So many rows at a time, in the types that the core takes."""
        for start in range(0, len(self.masks), size):
            parts = zip(self, (np.uint32, np.uint8, np.uint8, np.int8), strict=True)
            yield Rows(*(array[start : start + size].astype(kind) for array, kind in parts))

    def fewest_tricks(self) -> int:
        """How many tricks have been played in every row."""
        last_cards = self.played.T[len(SEATS) - 1 :: len(SEATS)]
        return sum(bool(len(cards) and cards.min() != PADDING) for cards in last_cards)


def check_rows(
    masks: ArrayLike, strain: object, leader: object, played: ArrayLike | None, threads: int
) -> Rows:
    """The arguments, once every row is known to be a position with a card to play."""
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


def each_checked(items: Iterator[Any], name: str, check: Callable[[Any], _Item]) -> Iterator[_Item]:
    """What `check` makes of each item. An error, in it or in the iterator, is laid on its row."""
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
        return np.fromiter(map(int, each_checked(items, name, kind)), np.uint8)
    return check_numbers(value, name, "(n,)", 0, len(members) - 1)
