"""A sound club player: it counts its hand, remembers the cards and searches nothing."""

import numpy as np

from belot.analysis.models import calling
from belot.analysis.models.counting import counts
from belot.bots.following import follow
from belot.bots.leading import lead
from belot.bots.options import Options
from belot.bots.outlook import Outlook
from belot.cards.card import CARDS, Card
from belot.cards.contracts import Call
from belot.game.view import View


def choose(view: View, options: Options) -> Call | Card:
    """Bid by a point count and play by rules of thumb, leaving nothing to chance."""
    if view.is_bidding:
        strengths = counts(np.array([view.hand.mask], np.uint32))
        return view.legal_calls[int(calling.choices(view.auction, strengths)[0])]
    outlook = Outlook(view)
    return CARDS[follow(outlook) if outlook.scene.trick else lead(outlook)]
