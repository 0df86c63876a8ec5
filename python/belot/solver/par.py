"""Par: the contract and score of a deal that is bid and played with open cards."""

from typing import NamedTuple, Self

from belot.arguments import check_type
from belot.cards.card import Card
from belot.cards.contracts import PASS, STRAINS, Call, Contract
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError
from belot.rules.bidding import Auction, after_call
from belot.rules.play import Position, core_of
from belot.rules.presets import RulesLike
from belot.rules.scoring import Score, check_hanging
from belot.solver.solve import Goal
from belot.solver.table import DealLike, Result, Start, Table, is_round, result_of, table
from belot.values import Recipe, Shown, Value, assemble, forward, given


class Worth(NamedTuple):
    """How far a team ends ahead. Tuples compare by what is written first, as players do."""

    written: int
    points: int

    @classmethod
    def of(cls, result: Result) -> "Worth":
        """What a result is worth to North-South."""
        return cls(result.score.ns - result.score.ew, result.points.ns - result.points.ew)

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
        self._results: dict[object, Result] = {}

    def best(self, auction: Auction) -> Continuation:
        """The best calls from here on. Among equally good lines, the shortest."""
        seat, standing = auction.turn, auction.standing
        if seat is None:
            return Continuation(Worth.of(self.result(standing)) if standing else Worth(0, 0))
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

    def result(self, contract: Contract) -> Result:
        """The contract's result, which is the same for either seat of a team."""
        key, table = (contract.strain, contract.declarer.team, contract.multiplier), self._table
        if key not in self._results:
            start, margin = Start(table.deal, table.leader, table.rules), table[key[0]].margin
            self._results[key] = start.result(contract, margin, self._hanging)
        return self._results[key]


def card_results(position: Position, hanging: int) -> dict[Card, Result]:
    """The result after each legal card, in a position that has a contract."""
    contract, rules = position.contract, position.rules
    assert contract is not None
    ends = core_of(position).card_outcomes(Goal("score", None, hanging).scoring(contract, rules))
    results = (result_of(contract, end, rules, hanging) for end in ends)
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

    __slots__ = ("auction", "hanging", "points", "score", "table")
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
        search = OpenAuction(table, hanging)
        auction = opened.call(search.best(opened).calls)
        points, score = search.result(auction.contract) if auction.contract else (None, None)
        fields = {"auction": auction, "points": points, "score": score}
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
    if hanging is None:
        hanging = deal.hanging if is_round(deal) else 0
    leader = None if dealer is None else Seat(dealer).next
    return Par(table(deal, leader=leader, rules=rules, threads=threads), hanging=hanging)
