"""Dealing and solving many positions in one call, with the results in arrays."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from itertools import count as counting, islice
from operator import length_hint
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import _core
from belot.arguments import check_count, check_iterable, check_seed
from belot.cards.card import FULL_PACK, PACK_SIZE, cards_from
from belot.cards.contracts import STRAINS, Call, Contract, Strain
from belot.cards.deal import Deal
from belot.cards.dealing import DEFAULT_TRIES, deals
from belot.cards.patterns import Patterns, PatternsLike, patterns_of
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, WrongTypeError, counted, wrong_type
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules, RulesLike
from belot.solver.executors import MAX_PENDING, Runner, chunked
from belot.solver.solve import Goal, GoalName, check_goal, unfinished

_Item = TypeVar("_Item")
ContractLike: TypeAlias = Contract | Strain | str

PADDING = -1
# A chunk takes a fraction of a second, so threads seldom wait and the progress bar keeps moving.
POSITIONS_PER_THREAD = 1024
_DEALT_PER_THREAD = 1 << 15
_KEPT_AT_ONCE = 256
_CHECKED_AT_ONCE = 1 << 14
_MAX_DEALS = 10**12
_MAX_DOUBLINGS = 3


class Rows(NamedTuple):
    """Positions in the user's own integer arrays, which are copied only a chunk at a time."""

    masks: NDArray[Any]
    contracts: NDArray[Any]
    """Numbers from `_contract_number`."""
    leaders: NDArray[Any]
    played: NDArray[Any]

    def chunks(self, size: int) -> Iterator["Rows"]:
        """`size` rows at a time, in the types that the core takes."""
        for start in range(0, len(self.masks), size):
            parts = zip(self, (np.uint32, np.uint8, np.uint8, np.int8), strict=True)
            yield Rows(*(array[start : start + size].astype(kind) for array, kind in parts))

    def arrays(self) -> "Rows":
        """A chunk as the core takes it, with strains in place of contracts."""
        return self._replace(contracts=self.contracts % len(STRAINS))

    def fewest_tricks(self) -> int:
        """How many tricks have been played in every row."""
        last_cards = self.played.T[len(SEATS) - 1 :: len(SEATS)]
        return sum(bool(len(cards) and cards.min() != PADDING) for cards in last_cards)


def deal_masks(
    count: int,
    *,
    seed: int | None = None,
    hands: PatternsLike | None = None,
    where: Callable[[Deal], object] | None = None,
    tries: int = DEFAULT_TRIES,
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[np.uint32]:
    """The `masks` of the deals that `deals` gives, in the shape (count, 4).

    The options up to `tries` are those of `deals`, and the others those of `tables`. With `where`,
    the deals are drawn one at a time in this process.
    """
    numbers = range(check_count(count, "the number of deals", maximum=_MAX_DEALS))
    runner = Runner(threads, executor, max_pending, progress)
    masks = np.empty((len(numbers), len(SEATS)), np.uint32)
    if where is not None:
        kept = chunked(
            deals(count, seed=seed, hands=hands, where=where, tries=tries), _KEPT_AT_ONCE
        )
        return Runner(1, progress=progress).gather(_masks_of, kept, masks, "Dealing")
    work = partial(_deal, check_seed(seed), patterns_of(hands))
    size = runner.chunk_size(_DEALT_PER_THREAD)
    chunks = (numbers[start : start + size] for start in numbers[::size])
    return runner.gather(work, chunks, masks, "Dealing")


def solve_array(
    masks: ArrayLike,
    strain: ContractLike | Iterable[ContractLike] | ArrayLike,
    *,
    leader: Seat | str | Iterable[Seat | str] | ArrayLike = "S",
    played: ArrayLike | None = None,
    goal: GoalName = "margin",
    totals: Iterable[int] | None = None,
    hanging: int = 0,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[Any]:
    """The value of each row's position, in the shape (n,). Every seat declares all that it can.

    A value is the margin, the written difference, or for `goal="makes"` whether the declarers make.
    `goal`, `totals` and `hanging` are those of `solve`, and the later options those of `tables`.

    Args:
        masks: The hands as they were dealt, in the shape (n, 4), as `deal_masks` gives them.
        strain: A contract or a strain, or one for each row; in an array, `int(strain)` will do.
            Any goal but the margin needs contracts.
        leader: The seat that leads to the first trick, or one for each row in the same way.
        played: `int(card)` for the cards played so far, in the shape (n, k), padded with -1.
    """
    runner = Runner(threads, executor, max_pending, progress)
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    values = _solve(rows, check_goal(goal, totals, hanging), Rules(rules), (), runner)
    return values.astype(bool) if goal == "makes" else values


def solve_cards_array(
    masks: ArrayLike,
    strain: ContractLike | Iterable[ContractLike] | ArrayLike,
    *,
    leader: Seat | str | Iterable[Seat | str] | ArrayLike = "S",
    played: ArrayLike | None = None,
    goal: GoalName = "margin",
    totals: Iterable[int] | None = None,
    hanging: int = 0,
    rules: RulesLike = "basic",
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> "np.ma.MaskedArray[Any, np.dtype[Any]]":
    """The value after each card, in the shape (n, 32), with the illegal cards masked.

    A card's column is `int(card)`. The arguments are those of `solve_array`.
    """
    runner = Runner(threads, executor, max_pending, progress)
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    values = _solve(rows, check_goal(goal, totals, hanging), Rules(rules), (PACK_SIZE,), runner)
    if goal == "makes":
        return np.ma.MaskedArray(values == 1, values == _core.NO_MARGIN, fill_value=False)
    return np.ma.MaskedArray(values, values == _core.NO_MARGIN, fill_value=_core.NO_MARGIN)


def _solve(
    rows: Rows, goal: Goal, rules: Rules, shape: tuple[int, ...], runner: Runner
) -> NDArray[np.int32]:
    if len(rows.masks) and rows.contracts.min() < len(STRAINS):
        goal.scoring(None, rules)  # It refuses a bare strain if the goal needs a contract.
    # Each trick played more than halves the search, so a chunk can be twice as long.
    size = runner.chunk_size(POSITIONS_PER_THREAD << min(rows.fewest_tricks(), _MAX_DOUBLINGS))
    work = partial(_solve_rows, goal, rules, bool(shape))
    values = np.empty((len(rows.masks), *shape), np.int32)
    return runner.gather(work, rows.chunks(size), values, "Solving positions")


def _masks_of(chunk: list[Deal], _threads: int) -> NDArray[np.uint32]:
    return np.array([deal.masks for deal in chunk], np.uint32)


def _deal(seed: int, patterns: Patterns, numbers: range, threads: int) -> NDArray[np.uint32]:
    return _core.random_deals(seed, numbers.start, len(numbers), patterns, threads)


def _solve_rows(goal: Goal, rules: Rules, by_card: bool, rows: Rows, threads: int) -> NDArray[Any]:
    stakes = [] if goal.name == "margin" else (rows.contracts // len(STRAINS)).tolist()
    known = {n: _core.Scoring(n % 2, n // 2, rules, goal.hanging, goal.totals) for n in {*stakes}}
    scorings = [known[number] for number in (stakes if len(known) > 1 else known)]
    solve = _core.row_card_values if by_card else _core.row_values
    return solve(rows.arrays(), rules, goal.name, scorings, None, threads)


def solve_many(
    positions: Iterable[Position],
    *,
    goal: GoalName = "margin",
    totals: Iterable[int] | None = None,
    hanging: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> NDArray[Any]:
    """The value of each position, in order. The values and options are those of `solve_array`."""
    runner, aim = (
        Runner(threads, executor, max_pending, progress),
        check_goal(goal, totals, hanging),
    )
    checked = checked_items(positions, "positions", partial(_solvable, aim))
    chunks = chunked(checked, runner.chunk_size(POSITIONS_PER_THREAD))
    work, values = (
        partial(_solve_positions, aim),
        np.empty(0, bool if goal == "makes" else np.int32),
    )
    return runner.gather(work, chunks, values, "Solving positions", length_hint(positions))


def _solve_positions(goal: Goal, positions: list[Position], threads: int) -> NDArray[np.int32]:
    scorings = (
        [] if goal.name == "margin" else [goal.scoring(p.contract, p.rules) for p in positions]
    )
    cores = [core_of(position) for position in positions]
    return _core.batch_values(cores, goal.name, [*filter(None, scorings)], threads)


def _solvable(goal: Goal, position: Position) -> Position:
    unfinished(position)
    if goal.name != "margin" and position.contract is None:
        goal.scoring(None, position.rules)  # It raises the error.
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
        _for_each_row(strain, "strain", count, _contract_number, len(STRAINS)),
        _for_each_row(leader, "leader", count, _seat_number, len(SEATS)),
        check_numbers(cards, "played", "(n, k)", PADDING, PACK_SIZE - 1),
    )
    for name, array in zip(("strain", "leader", "played"), rows[1:], strict=True):
        if len(array) != count:
            raise BelotError(f"{name} has {counted(len(array), 'row')}, but masks has {count}")
    for number, chunk in enumerate(rows.chunks(_CHECKED_AT_ONCE)):
        if (bad := _core.first_bad_row(chunk.arrays(), threads)) is not None:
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
        unfinished(
            Position(deal, STRAINS[strain % len(STRAINS)], leader=SEATS[leader], played=cards)
        )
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
    value: Any, name: str, count: int, number_of: Callable[[Any], int], members: int
) -> NDArray[Any]:
    """The numbers of one contract, strain or seat for all the rows, or of one for each."""
    kinds = str | Contract | Strain | Call | Seat
    if isinstance(value, kinds) or not isinstance(value, Iterable):
        return np.broadcast_to(np.uint8(number_of(value)), count)
    items = check_iterable(value, name, f"one {name} or one for each row", ordered=True)
    if isinstance(value, Iterator):
        value = list(islice(items, count))  # It may be endless, as `itertools.cycle` is.
        items = iter(value)
    if isinstance(next(iter(value), 0), kinds):
        return np.fromiter(_each_checked(items, name, number_of), np.uint8)
    return check_numbers(value, name, "(n,)", 0, members - 1)


def _seat_number(seat: Any) -> int:
    return int(Seat(seat))


def _contract_number(contract: Any) -> int:
    """A strain's own number, or for a contract a higher one with the same remainder by six."""
    if not isinstance(contract, Contract):
        return int(Strain(contract))
    stakes = 2 * contract.multiplier + int(contract.declarer.team)
    return stakes * len(STRAINS) + int(contract.strain)
