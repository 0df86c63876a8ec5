"""Par: the contract and score of a deal that is bid and played with open cards."""

from typing import NamedTuple, Self

from belot.arguments import check_type
from belot.cards.contracts import PASS, STRAINS, Call, Contract
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError
from belot.exports import public
from belot.rules.bidding import Auction, after_call
from belot.rules.presets import Rules, RulesLike
from belot.rules.scoring import Score, check_hanging, written
from belot.solver.table import Table, table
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
        row = self._table[contract.strain]
        return worth_of(contract, row.points, row.capot, self._table.rules, self._hanging)


def score_of(
    contract: Contract, points: tuple[int, int], capot: object, rules: Rules, hanging: int
) -> Score:
    """The score of a contract that the solver has played out. `capot` is a team or `None`."""
    terms = contract.strain, int(contract.declarer.team), contract.multiplier
    return Score(*written(*terms, *points, capot is not None, rules, hanging))


def worth_of(
    contract: Contract, points: tuple[int, int], capot: object, rules: Rules, hanging: int
) -> Worth:
    """What that score and those points are worth to North-South."""
    score = score_of(contract, points, capot, rules, hanging)
    return Worth(score.ns - score.ew, points[0] - points[1])


@public
class Par(Shown, Value):
    """The best auction of a solved deal, and its result. `par` solves the deal first.

    Attributes:
        table: The deal in all six strains. The seat before its leader is the dealer.
        hanging: The written points that hang from earlier deals.
        auction: A shortest auction in which no seat could do better for its team.
    """

    __slots__ = ("auction", "hanging", "table")
    table: Table
    hanging: int
    auction: Auction

    def __new__(cls, table: Table, *, hanging: int = 0) -> Self:
        """Bid the deal of a table, such as one of `tables`, without solving it again."""
        check_type(table, Table, "table", "a Table (belot.par takes a deal)")
        if len(table) < len(STRAINS):
            raise BelotError(f"par needs a table of all six strains, not of {len(table)}")
        hanging, opened = check_hanging(hanging), Auction(SEATS[int(table.leader) - 1])
        auction = opened.call(OpenAuction(table, hanging).best(opened).calls)
        return assemble(cls, table=table, hanging=hanging, auction=auction)

    @property
    def contract(self) -> Contract | None:
        """The contract; `None` if the deal is thrown in."""
        return self.auction.contract

    @property
    def points(self) -> Pair | None:
        """Each team's points with best play; `None` if the deal is thrown in."""
        return None if self.contract is None else self.table[self.contract.strain].points

    @property
    def score(self) -> Score | None:
        """The written score with best play; `None` if the deal is thrown in."""
        if self.contract is None:
            return None
        row = self.table[self.contract.strain]
        return score_of(self.contract, row.points, row.capot, self.table.rules, self.hanging)

    def _recipe(self) -> Recipe:
        return Recipe(Par, self.table, **given(hanging=self.hanging))


@public
def par(
    deal: Deal | str,
    *,
    dealer: Seat | str = "W",
    hanging: int = 0,
    rules: RulesLike = "basic",
    threads: int | None = None,
) -> Par:
    """Bid and play the deal with all 32 cards open, each team for its lead in written points."""
    solved = table(deal, leader=Seat(dealer).next, rules=rules, threads=threads)
    return Par(solved, hanging=hanging)
