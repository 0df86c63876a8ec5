"""What each legal move is worth when all four seats see every card and never err again."""

from belot.analysis.open_auction import OpenAuction, Worth, worth_of
from belot.analysis.table import table
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.round import Round
from belot.rules.play import core_of


class Hindsight:
    """The open-card values of the moves of one round."""

    def __init__(self, round: Round, threads: int) -> None:
        solved = table(round.deal, leader=round.auction.leader, rules=round.rules, threads=threads)
        self._auction = OpenAuction(solved, round.hanging)

    def of_moves(self, moment: Round) -> dict[Call | Card, Worth]:
        """Each legal move at a moment of the round, for the team on turn."""
        seat, position, contract = moment.turn, moment.position, moment.contract
        assert seat is not None
        if position is None or contract is None:
            return {
                call: self._auction.best(moment.auction.call(call)).worth.for_team_of(seat)
                for call in moment.legal_calls
            }
        terms = moment.rules, moment.hanging
        return {
            card: worth_of(contract, end.points, end.capot, *terms).for_team_of(seat)
            for card, end in zip(moment.legal_cards, core_of(position).card_outcomes(), strict=True)
        }
