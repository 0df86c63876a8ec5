"""The learned player with no search."""

from belot.cards.card import CARDS, Card
from belot.cards.contracts import CALLS, Call
from belot.game.view import View
from belot.solver.networks import adviser_for


def choose(view: View) -> Call | Card:
    """The move that the networks rate best: never a bluff or a gift."""
    number, _ = max(adviser_for(view).ratings(), key=lambda rated: rated[1])
    return CALLS[number] if view.is_bidding else CARDS[number]
