"""Calls and cards treated alike, as the moves of a round."""

from collections.abc import Iterator

from belot.arguments import check_type
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.errors import BelotError
from belot.game.round import Round, restarted
from belot.game.view import View


def last_move(round: Round) -> Call | Card:
    """The latest call or card of a round that has begun."""
    return (round.played or round.auction.calls)[-1]


def replay(round: Round) -> Iterator[tuple[Round, Call | Card]]:
    """Each move of the round, with the round as it stood before it."""
    moment = restarted(round)
    for call in round.auction.calls:
        yield moment, call
        moment = moment.call(call)
    if position := round.position:
        for seat, declarations in position.declarations.items():
            moment = moment.declare(seat, *declarations)
        for suit in position.quiet_belots:
            moment = moment.withhold_belot(suit)
    for card in round.played:
        yield moment, card
        moment = moment.play(card)


def moves_to_choose_from(view: View) -> tuple[Call, ...] | tuple[Card, ...]:
    """The legal moves of a view whose seat is on turn. Any other argument is refused."""
    check_type(view, View, "view", "a View, such as round.view('S')")
    if view.turn is None:
        raise BelotError("the deal is over: there is nothing to choose")
    if view.turn is not view.seat:
        raise BelotError(f"it is {view.turn.name}'s turn, but the view is {view.seat.name}'s")
    return view.legal_calls or view.legal_cards
