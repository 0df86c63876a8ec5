"""A sound club player: it counts its hand, remembers the cards and searches nothing.

It is the yardstick for the other bots, so its choices never change.
"""

from belot.bots.heuristic.bidding import bid
from belot.bots.heuristic.following import follow
from belot.bots.heuristic.leading import lead
from belot.bots.heuristic.outlook import Outlook
from belot.bots.options import Options
from belot.cards.card import CARDS, Card
from belot.cards.contracts import Call
from belot.game.view import View


def choose(view: View, options: Options) -> Call | Card:
    """Bid by a point count and play by rules of thumb, leaving nothing to chance."""
    if view.is_bidding:
        return bid(view)
    outlook = Outlook(view)
    return CARDS[follow(outlook) if outlook.trick else lead(outlook)]
