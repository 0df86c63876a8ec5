"""The auction when all four seats see every card and never err."""

from typing import NamedTuple

from belot.analysis.table import Table
from belot.cards.contracts import PASS, Call, Contract
from belot.cards.seats import Seat
from belot.rules.bidding import Auction, after_call
from belot.rules.presets import Rules
from belot.rules.scoring import Score, written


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
        """The best calls from here on. Among equals, the fewest, so that no call is idle."""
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
