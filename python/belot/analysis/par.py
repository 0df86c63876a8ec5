"""Par: the contract and score of a deal that is bid and played with open cards."""

from typing import Self

from belot.analysis.open_auction import OpenAuction, score_of
from belot.analysis.table import Table, table
from belot.arguments import check_type
from belot.cards.contracts import STRAINS, Contract
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Pair, Seat
from belot.errors import BelotError
from belot.exports import public
from belot.rules.bidding import Auction
from belot.rules.presets import RulesLike
from belot.rules.scoring import Score, check_hanging
from belot.values import Recipe, Shown, Value, assemble, given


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
