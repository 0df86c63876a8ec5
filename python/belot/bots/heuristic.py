"""A sound club player: it counts its hand, remembers the cards and searches nothing."""

import numpy as np

from belot.analysis.models import calling
from belot.analysis.models.counting import counts
from belot.bots.base import BuiltInBot
from belot.bots.following import follow
from belot.bots.leading import lead
from belot.bots.outlook import Outlook
from belot.cards import CARDS, Card
from belot.contracts import Call
from belot.game.view import View


class HeuristicBot(BuiltInBot):
    """Bids by a point count and plays by rules of thumb. It leaves nothing to chance."""

    __slots__ = ()
    name = "heuristic"

    def _call(self, view: View) -> Call:
        strengths = counts(np.array([view.hand._mask], np.uint32))
        return view.legal_calls[int(calling.choices(view.auction, strengths)[0])]

    def _card(self, view: View) -> Card:
        outlook = Outlook(view)
        return CARDS[follow(outlook) if outlook.scene.trick else lead(outlook)]
