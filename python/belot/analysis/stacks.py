"""The tables of many deals, stacked in arrays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.strains import Table
from belot.arguments import check_integer
from belot.cards import FULL_PACK, Deal
from belot.contracts import STRAINS
from belot.errors import BelotError, counted, wrong_type
from belot.rules import Rules, RulesLike
from belot.seats import SEATS, Seat
from belot.values import Recipe, Value, public

if TYPE_CHECKING:
    import pandas as pd

# Pickles hold this layout and workers send it, so it is the same on every machine and stays fixed.
# An outcome is North-South's points, East-West's, and the index of the team with a capot or -1.
_RECORD = np.dtype([("hands", "<u4", 4), ("leader", "<u4"), ("outcomes", "<i4", (len(STRAINS), 3))])
_LONGEST_REPR = 100


@public
class Tables(Value, Sequence[Table]):
    """A sequence of tables, with their numbers as read-only arrays. `tables` works one out.

    The constructor collects tables that share their rules, or restores the bytes of a pickle.

    Attributes:
        margins: North-South's points minus East-West's, of shape (deals, 6), strains lowest first.
        points: Each team's points, of shape (deals, 6, 2), North-South first.
        rules: The rules in force.
    """

    __slots__ = ("_packed", "_records", "margins", "points", "rules")
    margins: NDArray[np.int32]
    points: NDArray[np.int32]
    rules: Rules
    _packed: bytes
    _records: NDArray[np.void]

    def __new__(cls, tables: Iterable[Table] | bytes, *, rules: "RulesLike | None" = None) -> Self:
        """Stack the tables."""
        if not isinstance(tables, bytes):
            tables, rules = _pack_tables(tables, rules)
        records = _unpack(tables)
        points = records["outcomes"][..., :2]
        margins = points[..., 0] - points[..., 1]
        margins.flags.writeable = False
        self = object.__new__(cls)
        self._assign(_packed=tables, _records=records, margins=margins, points=points)
        self._assign(rules=Rules("basic" if rules is None else rules))
        return self

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each deal and strain, with the columns of `belot table --csv`."""
        from belot.analysis.tidy import tidy_frame

        return tidy_frame(list(_starts(self._records)), self._records["outcomes"], self.rules)

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, index: int) -> Table: ...
    @overload
    def __getitem__(self, index: slice) -> "Tables": ...
    def __getitem__(self, index: int | slice) -> "Table | Tables":
        if isinstance(index, slice):
            return Tables(self._records[index].tobytes(), rules=self.rules)
        number = check_integer(index, "an index of tables")
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no table {number} among {len(self)}")
        record = self._records[[number]]
        (deal, leader), outcomes = next(_starts(record)), record["outcomes"][0].tolist()
        return Table._from_outcomes(deal, leader, self.rules, outcomes)

    def _key(self) -> tuple[bytes, Rules]:
        return self._packed, self.rules

    def _recipe(self) -> Recipe:
        return Recipe(Tables, self._packed, **self.rules._as_option())

    def __repr__(self) -> str:
        if len(self) > _LONGEST_REPR:
            return f"<Tables of {len(self):,} deals>"
        return str(Recipe(Tables, list(self), **self.rules._as_option()))

    def __str__(self) -> str:
        from belot.display.stacks import tables_text

        return tables_text(self)

    def _repr_html_(self) -> str:
        from belot.display.stacks import tables_html

        return tables_html(self)


def solve_tables(rules: Rules, starts: list[tuple[Deal, Seat]], threads: int) -> bytes:
    """The packed tables of deals with their leaders, in one crossing into Rust."""
    hands = np.array([deal._masks for deal, _ in starts], np.uint32)
    leaders = [leader._index for _, leader in starts]
    outcomes = _core.batch_tables(hands.tobytes(), bytes(leaders), rules._core, threads)
    records = np.empty(len(starts), _RECORD)
    records["hands"], records["leader"] = hands, leaders
    records["outcomes"] = np.frombuffer(outcomes, np.int32).reshape(records["outcomes"].shape)
    return records.tobytes()


def _starts(records: NDArray[np.void]) -> Iterator[tuple[Deal, Seat]]:
    for masks, leader in zip(records["hands"].tolist(), records["leader"].tolist(), strict=True):
        yield Deal._from_masks(tuple(masks)), SEATS[leader]


def _pack_tables(tables: Any, rules: "RulesLike | None") -> tuple[bytes, Rules | None]:
    if not isinstance(tables, Iterable):
        raise wrong_type("tables", "a list of tables", tables)
    shared = None if rules is None else Rules(rules)
    records = []
    for index, table in enumerate(tables):
        if not isinstance(table, Table):
            raise wrong_type(f"tables[{index}]", "a Table (belot.tables solves deals)", table)
        shared = shared or table.rules
        if table.rules != shared:
            raise BelotError(f"tables[{index}] has the rules '{table.rules}', not '{shared}'")
        outcomes = [(*row.points, row.capot._index if row.capot else -1) for row in table.values()]
        records.append((table.deal._masks, table.leader._index, outcomes))
    return np.array(records, _RECORD).tobytes(), shared


def _unpack(packed: bytes) -> NDArray[np.void]:
    if len(packed) % _RECORD.itemsize == 0:
        records = np.frombuffer(packed, _RECORD)
        holds_pack = np.bitwise_or.reduce(records["hands"], axis=1) == FULL_PACK
        if holds_pack.all() and (records["leader"] < len(SEATS)).all():
            return records
    raise BelotError(f"these {counted(len(packed), 'byte')} are not packed tables")
