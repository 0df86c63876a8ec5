"""Dealing and solving many positions in one call, with the results in arrays."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from operator import length_hint
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belot import Deal, _core
from belot.arguments import check_count, check_iterable, check_seed
from belot.cards.card import FULL_PACK, PACK_SIZE, cards_from
from belot.cards.contracts import STRAINS, Call, Contract, Strain
from belot.cards.dealing import DEFAULT_TRIES, Patterns, PatternsLike, deals, patterns_of
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, WrongTypeError, counted, wrong_type
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules, RulesLike
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.solve import Goal, GoalName, check_declared, check_goal, unfinished

_Item = TypeVar("_Item")
ContractLike: TypeAlias = Contract | Strain | str

PADDING = -1
VALUE_TYPES = {"makes": bool, "capot": bool, "score": np.int32, "margin": np.int32}
# A chunk takes a fraction of a second, so threads seldom wait and the progress bar keeps moving.
POSITIONS_PER_THREAD = 1024
_DEALT_PER_THREAD = 1 << 15
_KEPT_AT_ONCE = 256
_CHECKED_AT_ONCE = 1 << 14
_MAX_DEALS = 10**12
_MAX_DOUBLINGS = 3
_MAX_HANGING_BY_CARD = 30_000  # The core gives each card's value in 16 bits.
_DEAL = np.dtype((np.uint32, len(SEATS)))
# What the numbers in `Rows.contracts` stand for. A number's remainder by six is its strain's.
_CONTRACTS: list[Contract | Strain] = [*STRAINS]
_CONTRACTS += (Contract(s, seat, times) for times in (1, 2, 4) for seat in SEATS for s in STRAINS)
_CONTRACT_NUMBERS = {contract: number for number, contract in enumerate(_CONTRACTS)}


class Rows:
    """Positions in the user's own integer arrays, which are copied only a slice at a time."""

    def __init__(self, *arrays: NDArray[Any]) -> None:
        self.arrays = self.masks, self.contracts, self.leaders, self.played = arrays

    def __len__(self) -> int:
        return len(self.masks)

    def __getitem__(self, rows: slice) -> "Rows":
        return Rows(*(array[rows] for array in self.arrays))

    def for_core(self) -> Any:
        """Copies in the types that the core takes, with strains in place of contracts."""
        arrays = self.masks, self.contracts % len(STRAINS), self.leaders, self.played
        return tuple(map(np.array, arrays, (np.uint32, np.uint8, np.uint8, np.int8)))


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

    The arguments are those of `deals`, and from `threads` on those of `tables`. With `where`, the
    deals are drawn one at a time in this process.
    """
    count = check_count(count, "the number of deals", maximum=_MAX_DEALS)
    runner = Runner(threads, executor, max_pending, progress)
    if where is None:
        work = partial(_deal, check_seed(seed), patterns_of(hands))
        return runner.gather(work, range(count), _DEALT_PER_THREAD, _DEAL, "Dealing")
    kept = (deal.masks for deal in deals(count, seed=seed, hands=hands, where=where, tries=tries))
    runner = Runner(1, progress=progress)
    return runner.gather(lambda masks, _: masks, kept, _KEPT_AT_ONCE, _DEAL, "Dealing", count)


def _deal(seed: int, patterns: Patterns, numbers: range, threads: int) -> NDArray[np.uint32]:
    return _core.random_deals(seed, numbers.start, len(numbers), patterns, threads)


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
    `goal`, `totals` and `hanging` are those of `solve`, and the last four those of `tables`.

    Args:
        masks: The hands as they were dealt, in the shape (n, 4), as `deal_masks` gives them.
        strain: A contract or a strain, or one for each row; in an array, `int(strain)` will do.
            Any goal but the margin needs contracts.
        leader: The seat that leads to the first trick, or one for each row in the same way.
        played: `int(card)` for the cards played so far, in the shape (n, k), padded with -1.
    """
    runner = Runner(threads, executor, max_pending, progress)
    rows = check_rows(masks, strain, leader, played, runner.local_threads)
    return _solve(rows, check_goal(goal, totals, hanging), Rules(rules), runner, by_card=False)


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
    values = _solve(rows, check_goal(goal, totals, hanging), Rules(rules), runner, by_card=True)
    if goal == "makes":
        return np.ma.MaskedArray(values == 1, values == _core.NO_MARGIN, fill_value=False)
    return np.ma.MaskedArray(values, values == _core.NO_MARGIN, fill_value=_core.NO_MARGIN)


def _solve(rows: Rows, goal: Goal, rules: Rules, runner: Runner, by_card: bool) -> NDArray[Any]:
    if goal.name != "margin" and len(rows):  # Bare strains have the lowest numbers.
        check_declared(_CONTRACTS[rows.contracts.min()], goal.name)
    # Each trick played in every row more than halves the search, so a chunk can be twice as long.
    last_cards = rows.played.T[len(SEATS) - 1 :: len(SEATS)][:_MAX_DOUBLINGS]
    tricks = sum(bool(len(cards) and cards.min() != PADDING) for cards in last_cards)
    work = partial(solve_rows, goal, rules, by_card, None)
    row = (np.int32, PACK_SIZE) if by_card else VALUE_TYPES[goal.name]
    return runner.gather(work, rows, POSITIONS_PER_THREAD << tricks, row, "Solving positions")


def solve_rows(
    goal: Goal, rules: Rules, by_card: bool, heard: Any, rows: Rows, threads: int
) -> NDArray[Any]:
    """The goal's value in each row, or after each card. `heard` is as the core takes it."""
    if by_card and goal.name == "score":
        check_count(goal.hanging, "hanging", maximum=_MAX_HANGING_BY_CARD)
    numbers = rows.contracts[:1] if np.ptp(rows.contracts) == 0 else rows.contracts
    scoring = cache(lambda number: goal.scoring(_CONTRACTS[number], rules))
    scorings = [] if goal.name == "margin" else [*map(scoring, numbers.tolist())]
    solve = _core.row_card_values if by_card else _core.row_values
    return solve(rows.for_core(), rules, goal.name, scorings, heard, threads)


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
    runner = Runner(threads, executor, max_pending, progress)
    checked = check_goal(goal, totals, hanging)

    def check(position: Position) -> Position:
        unfinished(position)
        if goal != "margin":
            check_declared(position.contract, goal)
        return position

    work, items = partial(_solve_positions, checked), checked_items(positions, "positions", check)
    label, hint = "Solving positions", length_hint(positions)
    return runner.gather(work, items, POSITIONS_PER_THREAD, VALUE_TYPES[goal], label, hint)


def _solve_positions(goal: Goal, positions: list[Position], threads: int) -> NDArray[np.int32]:
    scorings = [goal.scoring(p.contract, p.rules) for p in positions if goal.name != "margin"]
    return _core.batch_values([*map(core_of, positions)], goal.name, scorings, threads)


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
        _for_each_row(leader, "leader", count, lambda seat: int(Seat(seat)), len(SEATS)),
        check_numbers(cards, "played", "(n, k)", PADDING, PACK_SIZE - 1),
    )
    for name, array in zip(("masks", "strain", "leader", "played"), rows.arrays, strict=True):
        if len(array) != count:
            raise BelotError(f"{name} has {counted(len(array), 'row')}, but masks has {count}")
    for start in range(0, count, _CHECKED_AT_ONCE):
        part = rows[start : start + _CHECKED_AT_ONCE]
        if (bad := _core.first_bad_row(part.for_core(), threads)) is not None:
            _refuse(rows, start + bad)
    return rows


def _refuse(rows: Rows, row: int) -> NoReturn:
    """Raise the error that the row's position would raise alone."""
    masks, contract, leader, played = (array[row] for array in rows.arrays)
    with error_context("masks", row):
        deal = Deal.from_masks(masks)
    with error_context("played", row):
        numbers = played[played != PADDING]
        if PADDING in played[: len(numbers)]:
            raise BelotError(f"a card follows the padding, {PADDING}")
        cards = cards_from(numbers[: PACK_SIZE + 1])
        unfinished(Position(deal, _CONTRACTS[contract], leader=SEATS[leader], played=cards))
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
        for _ in _each_checked(items, name, check):
            pass
    return _each_checked(iterator, name, check)


def _each_checked(items: Any, name: str, check: Callable[[Any], _Item]) -> Iterator[_Item]:
    row = 0
    try:
        for item in items:
            yield check(item)
            row += 1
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
    if isinstance(next(iter(value), 0), kinds):
        return np.fromiter(_each_checked(value, name, number_of), np.uint8)
    return check_numbers(value, name, "(n,)", 0, members - 1)


def _contract_number(contract: Any) -> int:
    """The number of a contract or a strain in `Rows`."""
    return _CONTRACT_NUMBERS[contract] if isinstance(contract, Contract) else int(Strain(contract))
