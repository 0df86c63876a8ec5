"""One deal solved in all six strains."""

from collections.abc import Iterable, Mapping
from struct import iter_unpack
from typing import NamedTuple, Self, TypeVar

from belot import _core
from belot.arguments import check_threads
from belot.cards import PACKED_DEAL, Deal
from belot.contracts import STRAINS, Strain
from belot.errors import BelotError, listed, wrong_type
from belot.rules import Rules, RulesLike
from belot.scoring import Score, check_points, written
from belot.seats import TEAMS, Pair, Seat, Team
from belot.totals import possible_capots
from belot.values import Recipe, SymbolMap, public

_Item = TypeVar("_Item")


@public
class TableRow(NamedTuple):
    """One strain of a table, with best play.

    Attributes:
        strain: The strain.
        margin: North-South's points minus East-West's.
        points: Each team's points.
        capot: The team that takes all eight tricks, if one does.
        ns_declares: The written score, undoubled, if North-South declare.
        ew_declares: The same if East-West declare.
    """

    strain: Strain
    margin: int
    points: Pair
    capot: Team | None
    ns_declares: Score
    ew_declares: Score


@public
class Table(SymbolMap[Strain, TableRow]):
    """A mapping of the six strains, lowest first, to their results: `table["H"].margin`.

    The constructor restores a table from its fields; `table` works one out.

    Attributes:
        deal: The deal that was solved.
        leader: The seat that leads to the first trick.
        rules: The rules in force.
    """

    __slots__ = ("deal", "leader", "rules")
    deal: Deal
    leader: Seat
    rules: Rules

    def __init__(
        self,
        deal: Deal | str,
        *,
        leader: Seat | str,
        points: Mapping[str, Iterable[int]],
        capots: Mapping[str, Team | str] | None = None,
        rules: RulesLike = "basic",
    ) -> None:
        pairs = {strain: check_points(pair) for strain, pair in _by_strain(points, "points")}
        teams = {strain: Team(team) for strain, team in _by_strain(capots or {}, "capots")}
        if missing := [strain for strain in STRAINS if strain not in pairs]:
            raise BelotError(f"a table needs points in every strain, and lacks {listed(missing)}")
        rules = Rules(rules)
        for strain, pair in pairs.items():
            possible_capots(strain, pair, strain in teams, rules)
        rows = [table_row(strain, pairs[strain], teams.get(strain), rules) for strain in STRAINS]
        self._fill(Deal(deal), Seat(leader), rules, rows)

    def _fill(self, deal: Deal, leader: Seat, rules: Rules, rows: list[TableRow]) -> None:
        super().__init__(Strain, {row.strain: row for row in rows})
        self._assign(deal=deal, leader=leader, rules=rules)

    @classmethod
    def _from_outcomes(
        cls, deal: Deal, leader: Seat, rules: Rules, outcomes: Iterable[Iterable[int]]
    ) -> Self:
        """From one deal's six rows of `_core.batch_tables`."""
        rows = [
            table_row(strain, Pair(int(ns), int(ew)), None if capot < 0 else TEAMS[capot], rules)
            for strain, (ns, ew, capot) in zip(STRAINS, outcomes, strict=True)
        ]
        self = object.__new__(cls)
        self._fill(deal, leader, rules, rows)
        return self

    def _key(self) -> tuple[object, ...]:
        return self.deal, self.leader, self.rules, *self.values()

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Table) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _recipe(self) -> Recipe:
        rows = self._by_text()
        capots = {strain: str(row.capot) for strain, row in rows.items() if row.capot}
        return Recipe(
            Table,
            str(self.deal),
            leader=str(self.leader),
            points={strain: tuple(row.points) for strain, row in rows.items()},
            **({"capots": capots} if capots else {}),
            **self.rules._as_option(),
        )

    def __str__(self) -> str:
        from belot.display.solutions import table_text

        return table_text(self)

    def _repr_html_(self) -> str:
        from belot.display.notebook import table_html

        return table_html(self)


@public
def table(
    deal: Deal | str,
    *,
    leader: Seat | str = "S",
    rules: RulesLike = "basic",
    threads: int | None = None,
) -> Table:
    """Solve the deal in all six strains, with every seat declaring all that it can."""
    deal, leader, rules = Deal(deal), Seat(leader), Rules(rules)
    outcomes = _core.batch_tables(
        PACKED_DEAL.pack(*deal._masks), bytes([leader._index]), rules._core, check_threads(threads)
    )
    return Table._from_outcomes(deal, leader, rules, iter_unpack("=3i", outcomes))


def table_row(strain: Strain, points: Pair, capot: Team | None, rules: Rules) -> TableRow:
    """The row of a strain whose best line ends so."""
    ns_declares, ew_declares = (
        Score(*written(strain, team._index, 1, points.ns, points.ew, capot is not None, rules))
        for team in TEAMS
    )
    return TableRow(strain, points.ns - points.ew, points, capot, ns_declares, ew_declares)


def _by_strain(items: Mapping[str, _Item], name: str) -> list[tuple[Strain, _Item]]:
    if not isinstance(items, Mapping):
        raise wrong_type(name, "a mapping with strains as keys", items)
    return [(Strain(strain), item) for strain, item in items.items()]
