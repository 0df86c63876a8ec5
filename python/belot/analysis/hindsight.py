"""What each legal move is worth when all four seats see every card and never err again."""

from typing import NamedTuple

from belot.analysis.table import table
from belot.cards.card import Card
from belot.cards.contracts import PASS, Call, Contract
from belot.cards.seats import Seat
from belot.game.round import Round
from belot.rules.bidding import Auction
from belot.rules.play import core_of
from belot.rules.scoring import written


class Worth(NamedTuple):
    """How far a team ends ahead. Tuples compare by what is written first, as players do."""

    written: int
    points: int

    def for_team_of(self, seat: Seat) -> "Worth":
        """North-South's worth as the seat's team sees it."""
        return Worth(-self.written, -self.points) if int(seat.team) else self


class Hindsight:
    """The open-card values of the moves of one round."""

    def __init__(self, round: Round, threads: int) -> None:
        self._round = round
        leader = round.auction.leader
        self._table = table(round.deal, leader=leader, rules=round.rules, threads=threads)
        self._auctions: dict[object, Worth] = {}

    def of_moves(self, moment: Round) -> dict[Call | Card, Worth]:
        """Each legal move at a moment of the round, for the team on turn."""
        seat, position, contract = moment.turn, moment.position, moment.contract
        assert seat is not None
        if position is None or contract is None:
            return {
                call: self._of_auction(moment.auction.call(call)).for_team_of(seat)
                for call in moment.legal_calls
            }
        return {
            card: self._scored(contract, *end.points, end.capot is not None).for_team_of(seat)
            for card, end in zip(moment.legal_cards, core_of(position).card_outcomes(), strict=True)
        }

    def _of_auction(self, auction: Auction) -> Worth:
        """Minimax over the rest of the auction, for North-South."""
        seat, standing = auction.turn, auction.standing
        if seat is None:
            if standing is None:
                return Worth(0, 0)
            row = self._table[standing.strain]
            return self._scored(standing, *row.points, row.capot is not None)
        state = seat, standing, tuple(call is PASS for call in auction.calls[-3:])
        if state not in self._auctions:
            worths = [self._of_auction(auction.call(call)) for call in auction.legal_calls]
            self._auctions[state] = max(worths, key=lambda worth: worth.for_team_of(seat))
        return self._auctions[state]

    def _scored(self, contract: Contract, ns: int, ew: int, capot: bool) -> Worth:
        declarers, rules, hanging = contract.declarer.team, self._round.rules, self._round.hanging
        score = written(
            contract.strain, int(declarers), contract.multiplier, ns, ew, capot, rules, hanging
        )
        return Worth(score[0] - score[1], ns - ew)
