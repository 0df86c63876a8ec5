"""The tables of many deals, stacked in arrays."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import Executor
from functools import partial
from itertools import repeat
from operator import length_hint
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.arguments import check_flag, check_integer, check_type
from belot.cards.card import FULL_PACK
from belot.cards.contracts import STRAINS, SUITS, Strain, StrainsLike, to_strains
from belot.cards.deal import Deal, deal_of, holding_text
from belot.cards.seats import SEATS, TEAMS, WRITTEN_SEATS, Pair, Seat
from belot.errors import BelotError, counted, importing, listed
from belot.exports import public
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.solver.arrays import check_numbers, check_rows, checked_items
from belot.solver.executors import MAX_PENDING, Runner, chunked
from belot.solver.table import Table, TableRow, short_strains, table_of, table_row
from belot.values import Recipe, Shown, Value, assemble, given

if TYPE_CHECKING:
    import pandas as pd

DEALS_PER_THREAD = 48
DEAL_COLUMNS = ("deal", "hands", "leader")
STRAIN_COLUMNS = (
    *("strain", "margin", "ns_points", "ew_points", "capot"),
    *("ns_declares_ns", "ns_declares_ew", "ew_declares_ns", "ew_declares_ew"),
)


def strain_cells(row: TableRow) -> tuple[str | int | None, ...]:
    """The values under `STRAIN_COLUMNS`."""
    capot = None if row.capot is None else str(row.capot)
    written = (row.ns_declares.ns, row.ns_declares.ew, row.ew_declares.ns, row.ew_declares.ew)
    return (str(row.strain), row.margin, *row.points, capot, *written)


def tables_frame(
    starts: list[tuple[Deal, Seat]], strains: int, rows: list[TableRow], places: NDArray[np.intp]
) -> "pd.DataFrame":
    """The frame of deals with their leaders, in so many strains. `places` picks each line's row."""
    with importing("pandas", for_="to_pandas()"):
        import pandas as pd

    # Every type is stated, so that an empty batch has the same ones.
    by_ending = pd.DataFrame(map(strain_cells, rows), columns=STRAIN_COLUMNS).astype(
        {
            **dict.fromkeys(STRAIN_COLUMNS, np.int64),
            "strain": pd.CategoricalDtype([str(strain) for strain in STRAINS], ordered=True),
            "capot": pd.CategoricalDtype([str(team) for team in TEAMS]),
        }
    )
    by_deal = pd.DataFrame(
        [(number, str(deal), str(leader)) for number, (deal, leader) in enumerate(starts)],
        columns=DEAL_COLUMNS,
    ).astype(
        {
            "deal": np.int64,
            "hands": str,
            "leader": pd.CategoricalDtype([str(seat) for seat in SEATS]),
        }
    )
    parts = by_deal.take(np.arange(len(starts)).repeat(strains)), by_ending.take(places)
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def suits_frame(masks: NDArray[np.uint32]) -> "pd.DataFrame":
    """A row for each deal and a column for each seat and suit, in the order of a deal's text."""
    import pandas as pd

    holdings = pd.CategoricalDtype([holding_text(ranks) for ranks in range(256)])
    return pd.DataFrame(
        {
            f"{seat.name.lower()}_{suit.name}": pd.Categorical.from_codes(
                masks[:, int(seat)] >> 8 * int(suit) & 0xFF, dtype=holdings
            )
            for seat in WRITTEN_SEATS
            for suit in reversed(SUITS)
        }
    )


_NO_CAPOT = -1
_LONGEST_REPR = 100


@public
class Tables(Shown, Value, Sequence[Table]):
    """A sequence of tables, with their numbers as read-only arrays. `tables` works one out.

    The constructor collects tables that share their strains and rules, or restores a pickle.

    Attributes:
        margins: North-South's points minus East-West's, of shape (deals, strains).
        points: Each team's points, of shape (deals, strains, 2), North-South first.
        strains: The strains that were solved, lowest first.
        rules: The rules in force.
    """

    __slots__ = ("_packed", "_records", "margins", "points", "rules", "strains")
    margins: NDArray[np.int32]
    points: NDArray[np.int32]
    strains: tuple[Strain, ...]
    rules: Rules
    _packed: bytes
    _records: NDArray[np.void]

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

    def to_pandas(self, *, suits: bool = False) -> "pd.DataFrame":
        """A row for each deal and strain, with the columns of `belot table --csv`.

        `suits` adds each seat's ranks in each suit, in columns such as `north_hearts`.
        """
        outcomes = self._records["outcomes"]
        strains = np.indices(outcomes.shape[:2])[1].ravel()
        # A million deals end in a few thousand ways, and each of those is scored once.
        keys = np.column_stack([strains, outcomes.reshape(-1, 3)])
        endings, places = np.unique(keys, axis=0, return_inverse=True)
        rows = [_row(self.strains[strain], rest, self.rules) for strain, *rest in endings.tolist()]
        frame = tables_frame(list(_starts(self._records)), len(self.strains), rows, places.ravel())
        if check_flag(suits, "suits"):
            return frame.join(suits_frame(self._records["hands"]), on="deal")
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
        record = self._records[[number]]
        (deal, leader), outcomes = next(_starts(record)), record["outcomes"][0].tolist()
        rows = (_row(*pair, self.rules) for pair in zip(self.strains, outcomes, strict=True))
        return table_of(deal, leader, self.rules, rows)

    def _key(self) -> tuple[object, ...]:
        return self._packed, self.strains, self.rules

    def _options(self) -> dict[str, Any]:
        return given(strains=short_strains(self.strains), rules=short_rules(self.rules))

    def _recipe(self) -> Recipe:
        return Recipe(Tables, self._packed, **self._options())

    def __repr__(self) -> str:
        if len(self) > _LONGEST_REPR:
            return f"<Tables of {len(self):,} deals>"
        return str(Recipe(Tables, list(self), **self._options()))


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
    rules, runner = Rules(rules), Runner(threads, executor, max_pending, progress)
    chosen, size = to_strains(strains), runner.chunk_size(DEALS_PER_THREAD)
    chunks: Iterator[Any]
    if isinstance(deals, np.ndarray) and _holds_numbers(deals):
        rows = check_rows(deals, chosen[0], leader, None, runner.local_threads)
        chunks = ((part.masks, part.leaders) for part in rows.chunks(size))
    else:
        chunks = map(_start_arrays, chunked(_with_leaders(deals, leader), size))
    work, records = partial(_solve, rules, chosen), np.empty(0, record_type(chosen))
    records = runner.gather(work, chunks, records, "Solving deals", length_hint(deals))
    return Tables(records.tobytes(), strains=chosen, rules=rules)


def _holds_numbers(array: NDArray[Any]) -> bool:
    """An array may also hold deals or their text, and an empty list becomes one of floats."""
    return array.dtype.kind in "biufc" and array.shape != (0,)


def _with_leaders(
    deals: Iterable[Any], leader: Seat | str | Iterable[Any]
) -> Iterator[tuple[Deal, Seat]]:
    checked = checked_items(deals, "deals", Deal)
    if isinstance(leader, str) or not isinstance(leader, Iterable):
        return zip(checked, repeat(Seat(leader)))
    if isinstance(leader, np.ndarray) and _holds_numbers(leader):
        leader = [
            SEATS[seat] for seat in check_numbers(leader, "leader", "(n,)", 0, len(SEATS) - 1)
        ]
    leaders = checked_items(leader, "leader", Seat, ordered=True)
    if isinstance(deals, Sized) and isinstance(leader, Sized) and len(deals) != len(leader):
        raise BelotError(f"{counted(len(leader), 'leader')} for {counted(len(deals), 'deal')}")
    return _paired(checked, leaders)


def _paired(deals: Iterator[Deal], leaders: Iterator[Seat]) -> Iterator[tuple[Deal, Seat]]:
    """Leaders may be left over, so that `itertools.cycle` can supply them."""
    for index, deal in enumerate(deals):
        if (leader := next(leaders, None)) is None:
            raise BelotError(f"deals[{index}] has no leader: leader= gave only {index}")
        yield deal, leader


def record_type(strains: tuple[Strain, ...]) -> np.dtype[np.void]:
    """One packed table. Pickles hold it and workers send it, so it is fixed for every machine.

    An outcome is North-South's points, East-West's, and the index of the team with a capot, if any.
    """
    outcomes = "outcomes", "<i4", (len(strains), 3)
    return np.dtype([("hands", "<u4", (4,)), ("leader", "<u4"), outcomes])


def solve_tables(
    rules: Rules, strains: tuple[Strain, ...], starts: list[tuple[Deal, Seat]], threads: int
) -> bytes:
    """The packed tables of deals with their leaders, in one call of the core."""
    return _solve(rules, strains, _start_arrays(starts), threads).tobytes()


def _start_arrays(starts: list[tuple[Deal, Seat]]) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    hands = np.array([deal.masks for deal, _ in starts], np.uint32)
    return hands, np.array([int(leader) for _, leader in starts], np.uint8)


def _solve(
    rules: Rules, strains: tuple[Strain, ...], starts: tuple[NDArray[Any], ...], threads: int
) -> NDArray[np.void]:
    hands, leaders = starts
    solved = _core.batch_tables(hands, leaders, bytes(map(int, strains)), rules, threads)
    capots = np.where(solved.capots.any(axis=1), solved.capots.argmax(axis=1), _NO_CAPOT)
    records = np.empty(len(hands), record_type(strains))
    records["hands"], records["leader"] = hands, leaders
    records["outcomes"] = np.column_stack([solved.points, capots]).reshape(len(hands), -1, 3)
    return records


def _row(strain: Strain, outcome: list[int], rules: Rules) -> TableRow:
    ns, ew, capot = outcome
    return table_row(strain, Pair(ns, ew), None if capot == _NO_CAPOT else TEAMS[capot], rules)


def _starts(records: NDArray[np.void]) -> Iterator[tuple[Deal, Seat]]:
    for masks, leader in zip(records["hands"].tolist(), records["leader"].tolist(), strict=True):
        yield deal_of(tuple(masks)), SEATS[leader]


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
        outcomes = [(*r.points, int(r.capot) if r.capot else _NO_CAPOT) for r in table.values()]
        records.append((table.deal.masks, int(table.leader), outcomes))
    return np.array(records, record_type(to_strains(chosen))).tobytes(), chosen, shared


def _unpack(packed: bytes, strains: tuple[Strain, ...]) -> NDArray[np.void]:
    if len(packed) % record_type(strains).itemsize == 0:
        records = np.frombuffer(packed, record_type(strains))
        holds_pack = np.bitwise_or.reduce(records["hands"], axis=1) == FULL_PACK
        if holds_pack.all() and (records["leader"] < len(SEATS)).all():
            return records
    raise BelotError(f"these {counted(len(packed), 'byte')} are not packed tables")
