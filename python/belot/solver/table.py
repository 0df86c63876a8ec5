"""One deal with open cards: its table of the six strains, and its par."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from belot import Card, Deal, _core
from belot.arguments import check_threads, check_type
from belot.cards.contracts import PASS, STRAINS, Call, Contract, Strain, StrainsLike, to_strains
from belot.cards.seats import SEATS, TEAMS, Pair, Seat, Team
from belot.errors import BelotError, listed
from belot.rules.bidding import Auction, after_call
from belot.rules.play import Position, core_of
from belot.rules.presets import Rules, RulesLike, short_rules
from belot.rules.scoring import Score, check_hanging, check_points, possible_capots, score_of
from belot.solver.solve import Goal
from belot.values import FrozenMap, Recipe, Shown, Value, assemble, forward, given

if TYPE_CHECKING:
    from belot.game.round import Round

DealLike: TypeAlias = "Deal | str | Round"
COLUMNS = (
    *("deal", "hands", "leader", "strain", "margin", "ns_points", "ew_points", "capot"),
    *("ns_declares_ns", "ns_declares_ew", "ew_declares_ns", "ew_declares_ew"),
)
_ALL_TRUMPS = Strain("AT")
_LEAST_WITH_A_LOSING_CAPOT = 152 + 242  # A suit's cards, and declarations that match its capot.
_CAPOTS = dict(enumerate(TEAMS))


class Worth(NamedTuple):
    """How far a team ends ahead. Tuples compare by what is written first, as players do."""

    written: int
    points: int


class Result(NamedTuple):
    """Each team's points and the written score with best play, and any calls that lead there.

    A deal that is thrown in has neither points nor a score.
    """

    points: Pair | None
    score: Score | None
    calls: tuple[Call, ...] = ()

    def worth(self, seat: Seat = SEATS[0]) -> Worth:
        """What it is worth to the seat's team."""
        if self.points is None or self.score is None:
            return Worth(0, 0)
        written, points = self.score.ns - self.score.ew, self.points.ns - self.points.ew
        return Worth(-written, -points) if int(seat.team) else Worth(written, points)


def _result_of(contract: Contract, end: _core.Outcome, rules: Rules, hanging: int) -> Result:
    """The result of a contract that the solver has played out."""
    score = score_of(contract, end.points, end.capot is not None, rules, hanging)
    return Result(Pair(*end.points), score)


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
        return self._score(0)

    @property
    def ew_declares(self) -> Score:
        """The same if East-West declare."""
        return self._score(1)

    def _score(self, team: int) -> Score:
        if not self._scores:
            start, contracts = self._start, [Contract(self.strain, seat) for seat in SEATS[:2]]
            # The score has its own line if a belot can be lost, or a capot can still go inside.
            if self.strain is _ALL_TRUMPS or sum(self.points) >= _LEAST_WITH_A_LOSING_CAPOT:
                scores = [start.result(contract, self.margin).score for contract in contracts]
            else:
                terms = self.points, self.capot is not None, start.rules, start.hanging
                scores = [score_of(contract, *terms) for contract in contracts]
            self._assign(_scores=scores)
        return self._scores[team]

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
    hanging: int = 0

    def table(self, strains: Iterable[Strain], ends: Iterable[Any]) -> "Table":
        """The table of how best lines end: `(ns, ew, capot)`, with the team's number, or -1."""
        rows = {}
        for strain, (ns, ew, capot) in zip(strains, ends, strict=True):
            end = {"margin": ns - ew, "points": Pair(ns, ew), "capot": _CAPOTS.get(capot)}
            rows[strain] = assemble(TableRow, strain=strain, **end, _start=self, _scores=())
        return assemble(Table, _items=rows, deal=self.deal, leader=self.leader, rules=self.rules)

    def result(self, contract: Contract, margin: int) -> Result:
        """The contract's result. Knowing its strain's best margin saves most of the search."""
        masks, strain, rules = self.deal.masks, int(contract.strain), self.rules
        declared = _core.declared_points(masks, strain, rules)
        position = _core.Position(masks, strain, int(self.leader), rules, declared)
        end = position.outcome(Goal("score", None, self.hanging).scoring(contract, rules), margin)
        return _result_of(contract, end, rules, self.hanging)


def start_of(deal: Any, leader: "Seat | str | None", rules: "RulesLike | None") -> Start:
    """Unless they are given, the leader and rules are a round's own, or South and `basic`."""
    if hasattr(deal, "auction") and hasattr(deal, "deal"):  # `Round` would be slow to import.
        deal, own_leader, own_rules = deal.deal, deal.auction.leader, deal.rules
    else:
        deal, own_leader, own_rules = Deal(deal), SEATS[0], Rules()
    leader = own_leader if leader is None else Seat(leader)
    return Start(deal, leader, own_rules if rules is None else Rules(rules))


class Table(Shown, FrozenMap[Strain, TableRow]):
    """A mapping of strains, lowest first, to their results: `table["H"].margin`.

    Attributes:
        deal: The deal that was solved.
        leader: The seat that leads to the first trick.
        rules: The rules in force.
    """

    deal: Deal
    leader: Seat
    rules: Rules
    _to_key = Strain

    def __new__(
        cls,
        deal: Deal | str,
        *,
        leader: Seat | str,
        points: Mapping[str, Iterable[int]],
        capots: Mapping[str, Team | str] | None = None,
        strains: "StrainsLike | None" = None,
        rules: RulesLike = "basic",
    ) -> "Table":
        """Restore a table from its fields; `table` works one out."""
        start, chosen = Start(Deal(deal), Seat(leader), Rules(rules)), to_strains(strains)
        for name, items in ("points", points), ("capots", capots or {}):
            check_type(items, Mapping, name, "a mapping with strains as keys")
        pairs = {Strain(strain): check_points(pair) for strain, pair in points.items()}
        teams = {Strain(strain): int(Team(team)) for strain, team in (capots or {}).items()}
        if missing := [strain for strain in chosen if strain not in pairs]:
            raise BelotError(f"a table needs points in every strain, and lacks {listed(missing)}")
        if spare := [strain for strain in STRAINS if strain in pairs and strain not in chosen]:
            raise BelotError(f"the table has points in {listed(spare)}, which strains= leaves out")
        for strain, pair in pairs.items():
            possible_capots(strain, pair, strain in teams, start.rules)
        return start.table(chosen, [(*pairs[strain], teams.get(strain)) for strain in chosen])

    @property
    def _key(self) -> tuple[object, ...]:
        return self.deal, self.leader, self.rules, *self, *ends_of(self)

    __eq__, __hash__ = Value.__eq__, Value.__hash__  # by `_key`, and not as a mapping

    def _recipe(self) -> Recipe:
        rows = self._by_text()
        points = {strain: tuple(row.points) for strain, row in rows.items()}
        capots = {strain: str(row.capot) for strain, row in rows.items() if row.capot}
        options = given(capots=capots) | table_options(tuple(self), self.rules)
        return Recipe(Table, str(self.deal), leader=str(self.leader), points=points, **options)


def ends_of(table: Table) -> list[tuple[int, int, int]]:
    """The ends that `Start.table` makes the table from."""
    return [(*row.points, int(row.capot) if row.capot else -1) for row in table.values()]


def table(
    deal: DealLike,
    *,
    leader: Seat | str | None = None,
    strains: "StrainsLike | None" = None,
    rules: "RulesLike | None" = None,
    threads: int | None = None,
) -> Table:
    """Solve the deal in the `strains`, by default all six. Every seat declares all that it can.

    By default South leads, under the `basic` rules. A round brings its own leader and rules. The
    scores are those of the deal alone: `par` adds the points that hang from earlier deals.
    """
    start, chosen = start_of(deal, leader, rules), to_strains(strains)
    numbers, threads = bytes(map(int, chosen)), check_threads(threads)
    ends = _core.table(start.deal.masks, int(start.leader), numbers, start.rules, threads)
    return start.table(chosen, [(*end.points, end.capot) for end in ends])


def table_options(strains: tuple[Strain, ...], rules: Rules) -> dict[str, Any]:
    """The `strains` and `rules` that a recipe must state."""
    return given(strains=strains != STRAINS and tuple(map(str, strains)), rules=short_rules(rules))


class OpenAuction:
    """Minimax over the auctions of one solved deal."""

    def __init__(self, table: Table, hanging: int) -> None:
        self._table, self._start = table, Start(table.deal, table.leader, table.rules, hanging)
        self._known: dict[object, Result] = {}

    def table(self) -> Table:
        """The deal's table, with the hanging points counted in its scores as they are here."""
        return self._start.table(self._table, ends_of(self._table))

    def best(self, auction: Auction) -> Result:
        """The result of the best calls from here on. Among equally good lines, the shortest."""
        seat, standing = auction.turn, auction.standing
        if seat is None:
            return self._result(standing) if standing else Result(None, None)
        state = seat, standing, tuple(call is PASS for call in auction.calls[-3:])
        if state not in self._known:
            lines = self.call_results(auction).values()
            self._known[state] = max(lines, key=lambda line: (line.worth(seat), -len(line.calls)))
        return self._known[state]

    def call_results(self, auction: Auction) -> dict[Call, Result]:
        """The result of each legal call. Its `calls` start with that one."""
        after = {call: self.best(after_call(auction, call)) for call in auction.legal_calls}
        return {call: Result(r.points, r.score, (call, *r.calls)) for call, r in after.items()}

    def _result(self, contract: Contract) -> Result:
        key = contract.strain, contract.declarer.team, contract.multiplier  # the same for partners
        if key not in self._known:
            self._known[key] = self._start.result(contract, self._table[contract.strain].margin)
        return self._known[key]


def card_results(position: Position, hanging: int) -> dict[Card, Result]:
    """The result after each legal card, in a position that has a contract."""
    contract, rules = position.contract, position.rules
    assert contract is not None
    ends = core_of(position).card_outcomes(Goal("score", None, hanging).scoring(contract, rules))
    results = (_result_of(contract, end, rules, hanging) for end in ends)
    return dict(zip(position.legal_cards, results, strict=True))


class Par(Shown, Value):
    """The best auction of a solved deal, and its result. `par` solves the deal first.

    Attributes:
        table: The deal in all six strains. The seat before its leader is the dealer.
        hanging: The written points that hang from earlier deals.
        auction: A shortest auction in which no seat could do better for its team.
        contract: The contract; `None` if the deal is thrown in.
        points: Each team's points when both play for the score; `None` if the deal is thrown in.
        score: The written score; `None` if the deal is thrown in.
    """

    table: Table
    hanging: int
    auction: Auction
    contract: Contract | None = forward("auction.contract")
    points: Pair | None
    score: Score | None

    def __new__(cls, table: Table, *, hanging: int = 0) -> Self:
        """Bid the deal of a table, such as one of `tables`, without solving it again."""
        check_type(table, Table, "table", "a Table (belot.par takes a deal)")
        if len(table) < len(STRAINS):
            raise BelotError(f"par needs a table of all six strains, not of {len(table)}")
        hanging, opened = check_hanging(hanging), Auction(SEATS[int(table.leader) - 1])
        points, score, calls = OpenAuction(table, hanging).best(opened)
        fields = {"auction": opened.call(calls), "points": points, "score": score}
        return assemble(cls, table=table, hanging=hanging, **fields)

    def _recipe(self) -> Recipe:
        return Recipe(Par, self.table, **given(hanging=self.hanging))


def par(
    deal: DealLike,
    *,
    dealer: Seat | str | None = None,
    hanging: int | None = None,
    rules: "RulesLike | None" = None,
    threads: int | None = None,
) -> Par:
    """Bid and play the deal with all 32 cards open, each team for its lead in written points.

    By default West deals, nothing hangs and the rules are `basic`. A round brings its own of each.
    """
    hanging = getattr(deal, "hanging", 0) if hanging is None else hanging
    leader = None if dealer is None else Seat(dealer).next
    return Par(table(deal, leader=leader, rules=rules, threads=threads), hanging=hanging)
