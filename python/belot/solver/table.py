"""One deal solved in each strain."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from belot import _core
from belot.arguments import check_threads, check_type
from belot.cards.contracts import STRAINS, Strain, StrainsLike, to_strains
from belot.cards.deal import Deal
from belot.cards.seats import TEAMS, Pair, Seat, Team
from belot.errors import BelotError, listed
from belot.exports import public
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, check_points, possible_capots, written
from belot.values import Recipe, Shown, SymbolMap, Value, assemble, given

_Item = TypeVar("_Item")

# The same few scores recur, and to build twelve takes a tenth as long as to solve the deal.
_shared_score = lru_cache(maxsize=1024)(Score)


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
class Table(Shown, SymbolMap[Strain, TableRow]):
    """A mapping of strains, lowest first, to their results: `table["H"].margin`.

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
    _key_type = Strain

    def __init__(
        self,
        deal: Deal | str,
        *,
        leader: Seat | str,
        points: Mapping[str, Iterable[int]],
        capots: Mapping[str, Team | str] | None = None,
        strains: "StrainsLike | None" = None,
        rules: RulesLike = "basic",
    ) -> None:
        chosen = to_strains(strains)
        pairs = {strain: check_points(pair) for strain, pair in _by_strain(points, "points")}
        teams = {strain: Team(team) for strain, team in _by_strain(capots or {}, "capots")}
        if missing := [strain for strain in chosen if strain not in pairs]:
            raise BelotError(f"a table needs points in every strain, and lacks {listed(missing)}")
        if spare := [strain for strain in STRAINS if strain in pairs and strain not in chosen]:
            raise BelotError(f"the table has points in {listed(spare)}, which strains= leaves out")
        rules = Rules(rules)
        for strain, pair in pairs.items():
            possible_capots(strain, pair, strain in teams, rules)
        super().__init__({s: table_row(s, pairs[s], teams.get(s), rules) for s in chosen})
        self._assign(deal=Deal(deal), leader=Seat(leader), rules=rules)

    def _key(self) -> tuple[object, ...]:
        return self.deal, self.leader, self.rules, *self.values()

    __eq__, __hash__ = Value.__eq__, Value.__hash__  # by `_key`, and not as a mapping

    def _recipe(self) -> Recipe:
        rows = self._by_text()
        capots = {strain: str(row.capot) for strain, row in rows.items() if row.capot}
        return Recipe(
            Table,
            str(self.deal),
            leader=str(self.leader),
            points={strain: tuple(row.points) for strain, row in rows.items()},
            **given(
                capots=capots, strains=short_strains(tuple(self)), rules=short_rules(self.rules)
            ),
        )


@public
def table(
    deal: Deal | str,
    *,
    leader: Seat | str = "S",
    strains: "StrainsLike | None" = None,
    rules: RulesLike = "basic",
    threads: int | None = None,
) -> Table:
    """Solve the deal in the `strains`, by default all six. Every seat declares all that it can."""
    deal, leader, rules = Deal(deal), Seat(leader), Rules(rules)
    chosen, threads = to_strains(strains), check_threads(threads)
    outcomes = _core.table(deal.masks, int(leader), bytes(map(int, chosen)), rules, threads)
    rows = (
        table_row(strain, Pair(*end.points), None if end.capot is None else TEAMS[end.capot], rules)
        for strain, end in zip(chosen, outcomes, strict=True)
    )
    return table_of(deal, leader, rules, rows)


def table_of(deal: Deal, leader: Seat, rules: Rules, rows: Iterable[TableRow]) -> Table:
    """The table of rows that the solver gave."""
    table = assemble(Table, deal=deal, leader=leader, rules=rules)
    SymbolMap.__init__(table, {row.strain: row for row in rows})
    return table


def table_row(strain: Strain, points: Pair, capot: Team | None, rules: Rules) -> TableRow:
    """The row of a strain whose best line ends so."""
    (ns, ew), is_capot = points, capot is not None
    ns_declares = _shared_score(*written(strain, 0, 1, ns, ew, is_capot, rules))
    ew_declares = _shared_score(*written(strain, 1, 1, ns, ew, is_capot, rules))
    return TableRow(strain, ns - ew, points, capot, ns_declares, ew_declares)


def short_strains(strains: tuple[Strain, ...]) -> tuple[str, ...]:
    """The strains as a recipe states them: not at all, if they are all six."""
    return () if strains == STRAINS else tuple(map(str, strains))


def _by_strain(items: Mapping[str, _Item], name: str) -> list[tuple[Strain, _Item]]:
    check_type(items, Mapping, name, "a mapping with strains as keys")
    return [(Strain(strain), item) for strain, item in items.items()]
