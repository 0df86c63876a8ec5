"""The tables of many deals, stacked in arrays."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice, product
from operator import length_hint
from typing import Any, Self, TypeGuard, overload

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_flag, check_integer, check_type
from belot.cards.card import FULL_PACK
from belot.cards.contracts import STRAINS, SUITS, Strain, StrainsLike, to_strains
from belot.cards.deal import deal_of, hands_text, holding_text
from belot.cards.seats import SEATS, TEAMS, WRITTEN_SEATS, Seat
from belot.errors import BelotError, counted, listed
from belot.optional import DataFrame, importing
from belot.rules.presets import Rules, RulesLike
from belot.solver.arrays import check_numbers, check_rows, checked_items
from belot.solver.executors import MAX_PENDING, Runner
from belot.solver.table import COLUMNS, DealLike, Start, Table, ends_of, start_of, table_options
from belot.values import Recipe, Shown, Value, assemble, forward

DEALS_PER_THREAD = 48
_SCORED_PER_THREAD = 2048
_LONGEST_REPR = 100


class Tables(Shown, Value, Sequence[Table]):
    """A sequence of tables, with their numbers as read-only arrays. `tables` works one out.

    The constructor collects tables that share their strains and rules, or restores a pickle.

    Attributes:
        margins: North-South's points minus East-West's, of shape (deals, strains).
        points: Each team's points, of shape (deals, strains, 2), North-South first.
        strains: The strains that were solved, lowest first.
        rules: The rules in force.
    """

    margins: NDArray[np.int32]
    points: NDArray[np.int32]
    strains: tuple[Strain, ...]
    rules: Rules
    _packed: bytes
    _records: NDArray[np.void]
    _key = forward("_packed", "strains", "rules")

    def __new__(
        cls,
        tables: Iterable[Table] | bytes,
        *,
        strains: "StrainsLike | None" = None,
        rules: "RulesLike | None" = None,
    ) -> Self:
        """Stack the tables."""
        if not isinstance(tables, bytes):
            tables, strains, rules = _pack_tables(tables, strains, rules)
        strains, rules = to_strains(strains), Rules("basic" if rules is None else rules)
        records = _unpack(tables, strains)
        points = records["outcomes"][..., :2]
        margins = points[..., 0] - points[..., 1]
        margins.flags.writeable = False
        arrays = {"_records": records, "margins": margins, "points": points}
        return assemble(cls, _packed=tables, **arrays, strains=strains, rules=rules)

    def to_pandas(self, *, suits: bool = False) -> DataFrame:
        """A row for each deal and strain, with the columns of `belot table --csv`.

        `suits` adds each seat's ranks in each suit, in columns such as `north_hearts`.
        """
        with importing("pandas", for_="to_pandas()"):
            import pandas as pd

        def category(codes: NDArray[Any], members: Iterable[object], **options: Any) -> Any:
            return pd.Categorical.from_codes(codes, pd.Index(map(str, members)), **options)

        suits, records = check_flag(suits, "suits"), self._records
        hands, leaders = records["start"][:, :-1], records["start"][:, -1]
        deals, places = np.indices(self.margins.shape, np.int64).reshape(2, -1)
        ns, ew, capots = records["outcomes"].reshape(-1, 3).T.astype(np.int64)
        work, row = partial(_written, self.rules, self.strains), (np.int64, (len(self.strains), 4))
        scores = Runner().gather(work, records, _SCORED_PER_THREAD, row, "Solving for the score")
        columns = (
            deals,
            pd.Index(map(hands_text, hands.tolist()), dtype=str).take(deals),
            category(leaders[deals], SEATS),
            category(np.array([*map(int, self.strains)])[places], STRAINS, ordered=True),
            *(ns - ew, ns, ew, category(capots, TEAMS)),
            *scores.reshape(-1, 4).T,
        )
        frame = pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
        for seat, suit in product(WRITTEN_SEATS, reversed(SUITS)) if suits else ():
            ranks = hands[deals, int(seat)] >> 8 * int(suit) & 0xFF
            name = f"{seat.name.lower()}_{suit.name}"
            frame[name] = category(ranks, map(holding_text, range(256)))
        return frame

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, index: int) -> Table: ...
    @overload
    def __getitem__(self, index: slice) -> "Tables": ...
    def __getitem__(self, index: int | slice) -> "Table | Tables":
        if isinstance(index, slice):
            return Tables(self._records[index].tobytes(), strains=self.strains, rules=self.rules)
        number = check_integer(index, "an index of tables")
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no table {number} among {len(self)}")
        (*masks, leader), ends = (field.tolist() for field in self._records[number].tolist())
        return Start(deal_of(tuple(masks)), SEATS[leader], self.rules).table(self.strains, ends)

    def _recipe(self) -> Recipe:
        return Recipe(Tables, self._packed, **table_options(self.strains, self.rules))

    def __repr__(self) -> str:
        if len(self) > _LONGEST_REPR:
            return f"<Tables of {len(self):,} deals>"
        return str(Recipe(Tables, list(self), **table_options(self.strains, self.rules)))


def tables(
    deals: Iterable[DealLike] | NDArray[np.integer[Any]],
    *,
    leader: Seat | str | Iterable[Seat | str] | NDArray[np.integer[Any]] | None = None,
    strains: "StrainsLike | None" = None,
    rules: "RulesLike | None" = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_pending: int = MAX_PENDING,
    progress: bool | None = None,
) -> Tables:
    """Solve each deal in each strain, as `table` does.

    Args:
        deals: Any number of deals or rounds, or an array of masks. An iterator is read a chunk
            at a time.
        leader: The seat that leads to the first trick, or one such seat for each deal. By default
            it is a round's own leader, or South.
        strains: The strains to solve; by default, all six.
        rules: A `Rules` or a preset's name. By default, the rounds' own, or `basic`.
        threads: By default, every core that this process may use. With an executor it is the
            number for each task, and 1 by default.
        executor: A `concurrent.futures` executor or a Dask client to run the chunks on.
        max_pending: The most chunks handed to the executor at once. Keep it at twice the number of
            workers or more.
        progress: Whether to draw a bar; by default, for long work in a terminal or a notebook.
    """
    runner, chosen = Runner(threads, executor, max_pending, progress), to_strains(strains)
    shared = None if rules is None else Rules(rules)
    if _holds_numbers(deals):
        seats = "S" if leader is None else leader
        rows = check_rows(deals, chosen[0], seats, None, runner.local_threads)
        starts = np.column_stack([rows.masks, rows.leaders])
    else:
        shared, starts = _starts(deals, leader, shared)
    work, row = partial(_solve, shared or Rules(), chosen), _record_type(chosen)
    hint = length_hint(deals)
    records = runner.gather(work, starts, DEALS_PER_THREAD, row, "Solving deals", hint)
    return Tables(records.tobytes(), strains=chosen, rules=shared)


def _holds_numbers(items: object) -> TypeGuard[NDArray[Any]]:
    """An array may also hold deals or their text, and an empty list becomes one of floats."""
    return isinstance(items, np.ndarray) and items.dtype.kind in "biufc" and items.shape != (0,)


def _starts(deals: Any, leader: Any, rules: Rules | None) -> tuple[Rules | None, Any]:
    """The rules that the deals share, and an iterator of each deal's masks and leader."""
    has_many, shared = isinstance(leader, Iterable) and not isinstance(leader, str), rules
    seat = None if has_many or leader is None else Seat(leader)

    def check(deal: DealLike) -> tuple[int, ...]:
        nonlocal shared
        start = start_of(deal, seat, rules)
        if start.rules != (shared := shared or start.rules):
            clash = f"its rules are '{start.rules}', but the first deal's are '{shared}'"
            raise BelotError(f"{clash}: solve them apart, or give rules=")
        return *start.deal.masks, int(start.leader)

    starts = checked_items(deals, "deals", check)
    starts = _with_leaders(starts, deals, leader) if has_many else starts
    first = list(islice(starts, 1))  # Reading it settles the rules.
    return shared, chain(first, starts)


def _with_leaders(starts: Iterator[Any], deals: object, leader: Any) -> Iterator[tuple[int, ...]]:
    """Leaders may be left over, so that `itertools.cycle` can supply them."""
    if _holds_numbers(leader):
        leader = [SEATS[n] for n in check_numbers(leader, "leader", "(n,)", 0, len(SEATS) - 1)]
    leaders = checked_items(leader, "leader", Seat, ordered=True)
    if isinstance(deals, Sized) and isinstance(leader, Sized) and len(deals) != len(leader):
        raise BelotError(f"{counted(len(leader), 'leader')} for {counted(len(deals), 'deal')}")
    for index, (*masks, _) in enumerate(starts):
        if (seat := next(leaders, None)) is None:
            raise BelotError(f"deals[{index}] has no leader: leader= gave only {index}")
        yield *masks, int(seat)


def _record_type(strains: tuple[Strain, ...]) -> np.dtype[np.void]:
    """One packed table. Pickles hold it and workers send it, so it is fixed for every machine.

    A start is the four hands and the leader. An outcome is North-South's points, East-West's, and
    the index of the team with a capot, or -1.
    """
    return np.dtype([("start", "<u4", (5,)), ("outcomes", "<i4", (len(strains), 3))])


def _solve(rules: Rules, strains: tuple[Strain, ...], starts: Any, threads: int) -> NDArray[Any]:
    starts = np.array(starts, np.uint32)
    ends = _core.batch_tables(starts, bytes(map(int, strains)), rules, threads)
    return np.rec.fromarrays([starts, ends.reshape(len(starts), -1, 3)], _record_type(strains))


def _written(rules: Rules, strains: tuple[Strain, ...], records: Any, threads: int) -> NDArray[Any]:
    """The last four of `COLUMNS`, for each record and strain."""
    starts, (ns, ew, _) = records["start"].astype(np.uint32), records["outcomes"].reshape(-1, 3).T
    scores = _core.batch_written(starts, bytes(map(int, strains)), ns - ew, rules, threads)
    return scores.reshape(len(records), len(strains), -1)


def _pack_tables(
    tables: Any, strains: "StrainsLike | None", rules: "RulesLike | None"
) -> tuple[bytes, tuple[Strain, ...] | None, Rules | None]:
    check_type(tables, Iterable, "tables", "a list of tables")
    shared = None if rules is None else Rules(rules)
    chosen = None if strains is None else to_strains(strains)
    records = []
    for index, table in enumerate(tables):
        check_type(table, Table, f"tables[{index}]", "a Table (belot.tables solves deals)")
        shared, chosen = shared or table.rules, chosen or tuple(table)
        if tuple(table) != chosen:
            raise BelotError(f"tables[{index}] is in {listed(table)}, not in {listed(chosen)}")
        if table.rules != shared:
            raise BelotError(f"tables[{index}] has the rules '{table.rules}', not '{shared}'")
        records.append(((*table.deal.masks, int(table.leader)), ends_of(table)))
    return np.array(records, _record_type(to_strains(chosen))).tobytes(), chosen, shared


def _unpack(packed: bytes, strains: tuple[Strain, ...]) -> NDArray[np.void]:
    if len(packed) % _record_type(strains).itemsize == 0:
        records = np.frombuffer(packed, _record_type(strains))
        south, east, north, west, leaders = records["start"].T
        if np.all((south | east | north | west) == FULL_PACK) and np.all(leaders < len(SEATS)):
            return records
    raise BelotError(f"these {counted(len(packed), 'byte')} are not packed tables")
