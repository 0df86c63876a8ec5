"""One deal solved in each strain."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeGuard, TypeVar

from belot import _core
from belot.arguments import check_threads, check_type
from belot.cards.contracts import STRAINS, Contract, Strain, StrainsLike, to_strains
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, TEAMS, Pair, Seat, Team
from belot.errors import BelotError, listed
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, check_points, possible_capots
from belot.solver.solve import score_of
from belot.values import Recipe, Shown, SymbolMap, Value, assemble, given

if TYPE_CHECKING:
    from belot.game.round import Round

_Item = TypeVar("_Item")
DealLike: TypeAlias = "Deal | str | Round"


class TableRow(Value, Sequence[Any]):
    """One strain of a table, with best play. The two scores are solved on first use.

    Attributes:
        strain: The strain.
        margin: North-South's points minus East-West's, when both play for the margin.
        points: Each team's points along such a line.
        capot: The team that takes all eight tricks along it, if one does.
    """

    __slots__ = ("_scores", "_start", "capot", "margin", "points", "strain")
    _fields = ("strain", "margin", "points", "capot", "ns_declares", "ew_declares")
    strain: Strain
    margin: int
    points: Pair
    capot: Team | None
    _start: "Start"
    _scores: Sequence[Score]

    def __new__(
        cls,
        strain: Strain,
        margin: int,
        points: Pair,
        capot: Team | None,
        ns_declares: Score,
        ew_declares: Score,
    ) -> Self:
        """Restore a row from its fields."""
        fields = {"strain": strain, "margin": margin, "points": points, "capot": capot}
        return assemble(cls, **fields, _scores=(ns_declares, ew_declares))

    @property
    def ns_declares(self) -> Score:
        """The written score, undoubled, if North-South declare and both teams play for it."""
        return self._solved_scores()[0]

    @property
    def ew_declares(self) -> Score:
        """The same if East-West declare."""
        return self._solved_scores()[1]

    def _solved_scores(self) -> Sequence[Score]:
        if not self._scores:
            contracts = (Contract(self.strain, seat) for seat in SEATS[:2])
            self._assign(_scores=[self._start.result(self, each, 0)[1] for each in contracts])
        return self._scores

    def __getitem__(self, index: Any) -> Any:
        return tuple(getattr(self, name) for name in self._fields)[index]

    def __len__(self) -> int:
        return len(self._fields)

    def _recipe(self) -> Recipe:
        return Recipe(TableRow, **dict(zip(self._fields, self, strict=True)))


class Start(NamedTuple):
    """A deal before its first card."""

    deal: Deal
    leader: Seat
    rules: Rules

    def row(
        self, strain: Strain, points: Pair, capot: Team | None, scores: Sequence[Score] = ()
    ) -> TableRow:
        """The row of a strain whose best line ends so. Without `scores`, it solves for its own."""
        fields = {"strain": strain, "margin": points.ns - points.ew, "points": points}
        return assemble(TableRow, **fields, capot=capot, _start=self, _scores=scores)

    def table(self, rows: Iterable[TableRow]) -> "Table":
        """The table of these rows."""
        return assemble(Table, _items={row.strain: row for row in rows}, **self._asdict())

    def result(self, row: TableRow, contract: Contract, hanging: int) -> tuple[Pair, Score]:
        """The result of a contract in the row's strain, when it is played for the score."""
        masks, strain, rules = self.deal.masks, int(row.strain), self.rules
        declared = _core.declared_points(masks, strain, rules)
        scoring = _core.Scoring(int(contract.declarer.team), contract.multiplier, rules, hanging)
        position = _core.Position(masks, strain, int(self.leader), rules, declared)
        end = position.outcome(scoring, row.margin)
        return Pair(*end.points), score_of(contract, end.points, end.capot, rules, hanging)


def start_of(deal: Any, leader: "Seat | str | None", rules: "RulesLike | None") -> Start:
    """A round brings its own leader and rules, and a deal South and `basic`, unless given."""
    if isinstance(deal, Deal | str) or not is_round(deal):
        deal, own_leader, own_rules = Deal(deal), SEATS[0], Rules()
    else:
        deal, own_leader, own_rules = deal.deal, deal.auction.leader, deal.rules
    leader = own_leader if leader is None else Seat(leader)
    return Start(deal, leader, own_rules if rules is None else Rules(rules))


def is_round(deal: object) -> "TypeGuard[Round]":
    """Whether it is a `Round`. That class is not imported, as a first table would wait for it."""
    return hasattr(deal, "auction") and hasattr(deal, "deal")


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
        start = Start(Deal(deal), Seat(leader), Rules(rules))
        for strain, pair in pairs.items():
            possible_capots(strain, pair, strain in teams, start.rules)
        super().__init__({s: start.row(s, pairs[s], teams.get(s)) for s in chosen})
        self._assign(**start._asdict())

    def _key(self) -> tuple[object, ...]:
        ends = ((row.strain, row.points, row.capot) for row in self.values())
        return self.deal, self.leader, self.rules, *ends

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


def table(
    deal: DealLike,
    *,
    leader: Seat | str | None = None,
    strains: "StrainsLike | None" = None,
    rules: "RulesLike | None" = None,
    threads: int | None = None,
) -> Table:
    """Solve the deal in the `strains`, by default all six. Every seat declares all that it can.

    By default South leads, under the `basic` rules. A round brings its own leader and rules.
    """
    start, chosen = start_of(deal, leader, rules), to_strains(strains)
    numbers, threads = bytes(map(int, chosen)), check_threads(threads)
    ends = _core.table(start.deal.masks, int(start.leader), numbers, start.rules, threads)
    return start.table(
        start.row(strain, Pair(*end.points), None if end.capot is None else TEAMS[end.capot])
        for strain, end in zip(chosen, ends, strict=True)
    )


def short_strains(strains: tuple[Strain, ...]) -> tuple[str, ...]:
    """The strains as a recipe states them: not at all, if they are all six."""
    return () if strains == STRAINS else tuple(map(str, strains))


def _by_strain(items: Mapping[str, _Item], name: str) -> list[tuple[Strain, _Item]]:
    check_type(items, Mapping, name, "a mapping with strains as keys")
    return [(Strain(strain), item) for strain, item in items.items()]
