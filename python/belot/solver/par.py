"""Par: the contract and score of a deal that is bid and played with open cards."""

from typing import NamedTuple, Self

from belot.arguments import check_type
from belot.cards.contracts import PASS, STRAINS, Call, Contract
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError
from belot.rules.bidding import Auction, after_call
from belot.rules.presets import Rules, RulesLike
from belot.rules.scoring import Score, check_hanging
from belot.solver.solve import score_of
from belot.solver.table import DealLike, Start, Table, is_round, table
from belot.values import Recipe, Shown, Value, assemble, given


class Worth(NamedTuple):
    """How far a team ends ahead. Tuples compare by what is written first, as players do."""

    written: int
    points: int

    def for_team_of(self, seat: Seat) -> "Worth":
        """North-South's worth as the seat's team sees it."""
        return Worth(-self.written, -self.points) if int(seat.team) else self


class Continuation(NamedTuple):
    """The calls that finish an auction, and what they are worth to North-South."""

    worth: Worth
    calls: tuple[Call, ...] = ()


class OpenAuction:
    """Minimax over the auctions of one solved deal."""

    def __init__(self, table: Table, hanging: int) -> None:
        self._table, self._hanging = table, hanging
        self._known: dict[object, Continuation] = {}
        self._results: dict[object, tuple[Pair, Score]] = {}

    def best(self, auction: Auction) -> Continuation:
        """The best calls from here on. Among equally good lines, the shortest."""
        seat, standing = auction.turn, auction.standing
        if seat is None:
            return Continuation(self._worth(standing))
        state = seat, standing, tuple(call is PASS for call in auction.calls[-3:])
        if state not in self._known:
            self._known[state] = max(
                (self._starting_with(call, auction) for call in auction.legal_calls),
                key=lambda line: (line.worth.for_team_of(seat), -len(line.calls)),
            )
        return self._known[state]

    def _starting_with(self, call: Call, auction: Auction) -> Continuation:
        worth, calls = self.best(after_call(auction, call))
        return Continuation(worth, (call, *calls))

    def _worth(self, contract: Contract | None) -> Worth:
        if contract is None:
            return Worth(0, 0)
        points, score = self.result(contract)
        return Worth(score.ns - score.ew, points.ns - points.ew)

    def result(self, contract: Contract) -> tuple[Pair, Score]:
        """The contract's points and score when both teams play for the score."""
        terms, table = (contract.strain, contract.declarer.team, contract.multiplier), self._table
        if terms not in self._results:
            start = Start(table.deal, table.leader, table.rules)
            self._results[terms] = start.result(table[contract.strain], contract, self._hanging)
        return self._results[terms]


def worth_of(
    contract: Contract, points: tuple[int, int], capot: object, rules: Rules, hanging: int
) -> Worth:
    """What that score and those points are worth to North-South."""
    score = score_of(contract, points, capot, rules, hanging)
    return Worth(score.ns - score.ew, points[0] - points[1])


class Par(Shown, Value):
    """The best auction of a solved deal, and its result. `par` solves the deal first.

    Attributes:
        table: The deal in all six strains. The seat before its leader is the dealer.
        hanging: The written points that hang from earlier deals.
        auction: A shortest auction in which no seat could do better for its team.
        points: Each team's points when both play for the score; `None` if the deal is thrown in.
        score: The written score; `None` if the deal is thrown in.
    """

    __slots__ = ("auction", "hanging", "points", "score", "table")
    table: Table
    hanging: int
    auction: Auction
    points: Pair | None
    score: Score | None

    def __new__(cls, table: Table, *, hanging: int = 0) -> Self:
        """Bid the deal of a table, such as one of `tables`, without solving it again."""
        check_type(table, Table, "table", "a Table (belot.par takes a deal)")
        if len(table) < len(STRAINS):
            raise BelotError(f"par needs a table of all six strains, not of {len(table)}")
        hanging, opened = check_hanging(hanging), Auction(SEATS[int(table.leader) - 1])
        search = OpenAuction(table, hanging)
        auction = opened.call(search.best(opened).calls)
        points, score = search.result(auction.contract) if auction.contract else (None, None)
        return assemble(
            cls, table=table, hanging=hanging, auction=auction, points=points, score=score
        )

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` if the deal is thrown in."""
        return self.auction.contract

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
    if hanging is None:
        hanging = deal.hanging if is_round(deal) else 0
    leader = None if dealer is None else Seat(dealer).next
    return Par(table(deal, leader=leader, rules=rules, threads=threads), hanging=hanging)
