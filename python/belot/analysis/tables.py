"""The tables of many deals, stacked in arrays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.table import Table, TableRow, table_of, table_row
from belot.analysis.table_frames import tables_frame
from belot.arguments import check_integer, check_type
from belot.cards.card import FULL_PACK
from belot.cards.contracts import STRAINS, Strain
from belot.cards.deal import Deal, deal_of
from belot.cards.seats import SEATS, TEAMS, Pair, Seat
from belot.errors import BelotError, counted
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.values import Recipe, Shown, Value, assemble, given, public

if TYPE_CHECKING:
    import pandas as pd

# Pickles hold this layout and workers send it, so it is the same on every machine and stays fixed.
# An outcome is North-South's points, East-West's, and the index of the team with a capot, if any.
_RECORD = np.dtype([("hands", "<u4", 4), ("leader", "<u4"), ("outcomes", "<i4", (len(STRAINS), 3))])
_NO_CAPOT = -1
_LONGEST_REPR = 100


@public
class Tables(Shown, Value, Sequence[Table]):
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
        arrays = {"_records": records, "margins": margins, "points": points}
        return assemble(
            cls, _packed=tables, **arrays, rules=Rules("basic" if rules is None else rules)
        )

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each deal and strain, with the columns of `belot table --csv`."""
        outcomes = self._records["outcomes"]
        strains = np.indices(outcomes.shape[:2])[1].ravel()
        # A million deals end in a few thousand ways, and each of those is scored once.
        keys = np.column_stack([strains, outcomes.reshape(-1, 3)])
        endings, places = np.unique(keys, axis=0, return_inverse=True)
        rows = [_row(STRAINS[strain], rest, self.rules) for strain, *rest in endings.tolist()]
        return tables_frame(list(_starts(self._records)), rows, places.ravel())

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
        rows = (_row(strain, outcomes[int(strain)], self.rules) for strain in STRAINS)
        return table_of(deal, leader, self.rules, rows)

    def _key(self) -> tuple[bytes, Rules]:
        return self._packed, self.rules

    def _recipe(self) -> Recipe:
        return Recipe(Tables, self._packed, **given(rules=short_rules(self.rules)))

    def __repr__(self) -> str:
        if len(self) > _LONGEST_REPR:
            return f"<Tables of {len(self):,} deals>"
        return str(Recipe(Tables, list(self), **given(rules=short_rules(self.rules))))


def solve_tables(rules: Rules, starts: list[tuple[Deal, Seat]], threads: int) -> bytes:
    """The packed tables of deals with their leaders, in one crossing into Rust."""
    hands = np.array([deal.masks for deal, _ in starts], np.uint32)
    leaders = np.array([int(leader) for _, leader in starts], np.uint8)
    solved = _core.batch_tables(hands, leaders, rules, threads)
    capots = np.where(solved.capots.any(axis=1), solved.capots.argmax(axis=1), _NO_CAPOT)
    records = np.empty(len(starts), _RECORD)
    records["hands"], records["leader"] = hands, leaders
    records["outcomes"] = np.column_stack([solved.points, capots]).reshape(len(starts), -1, 3)
    return records.tobytes()


def _row(strain: Strain, outcome: list[int], rules: Rules) -> TableRow:
    ns, ew, capot = outcome
    return table_row(strain, Pair(ns, ew), None if capot == _NO_CAPOT else TEAMS[capot], rules)


def _starts(records: NDArray[np.void]) -> Iterator[tuple[Deal, Seat]]:
    for masks, leader in zip(records["hands"].tolist(), records["leader"].tolist(), strict=True):
        yield deal_of(tuple(masks)), SEATS[leader]


def _pack_tables(tables: Any, rules: "RulesLike | None") -> tuple[bytes, Rules | None]:
    check_type(tables, Iterable, "tables", "a list of tables")
    shared = None if rules is None else Rules(rules)
    records = []
    for index, table in enumerate(tables):
        check_type(table, Table, f"tables[{index}]", "a Table (belot.tables solves deals)")
        shared = shared or table.rules
        if table.rules != shared:
            raise BelotError(f"tables[{index}] has the rules '{table.rules}', not '{shared}'")
        outcomes = [(*r.points, int(r.capot) if r.capot else _NO_CAPOT) for r in table.values()]
        records.append((table.deal.masks, int(table.leader), outcomes))
    return np.array(records, _RECORD).tobytes(), shared


def _unpack(packed: bytes) -> NDArray[np.void]:
    if len(packed) % _RECORD.itemsize == 0:
        records = np.frombuffer(packed, _RECORD)
        holds_pack = np.bitwise_or.reduce(records["hands"], axis=1) == FULL_PACK
        if holds_pack.all() and (records["leader"] < len(SEATS)).all():
            return records
    raise BelotError(f"these {counted(len(packed), 'byte')} are not packed tables")
