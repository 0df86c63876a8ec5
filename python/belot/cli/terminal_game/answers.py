"""Reading the move that the player typed."""

from contextlib import suppress

from belot.cards.card import Card, symbol
from belot.cards.contracts import Call
from belot.errors import NotationError, listed, short_repr
from belot.game.view import View


def read_move(answer: str, view: View) -> Call | Card:
    """The call or card that was meant. Whether it is legal is for the round to say."""
    if view.is_bidding:
        if not answer:
            raise NotationError("type a call, such as pass")
        return Call(answer)
    try:
        return Card(answer)
    except NotationError:
        fitting = [card for card in view.legal_cards[::-1] if _abbreviates(answer, card)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise NotationError(f"say which card: {listed(fitting, 'or')}")
    raise NotationError(f"{short_repr(answer)} is not a card that you can play")


def _abbreviates(answer: str, card: Card) -> bool:
    """Whether the answer is the card's rank or its suit, in any spelling, or nothing at all."""
    for completed in (f"{answer} {symbol(card.suit)}", f"{card.rank} {answer}"):
        with suppress(NotationError):
            if Card(completed) is card:
                return True
    return not answer
