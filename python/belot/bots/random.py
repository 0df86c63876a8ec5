"""The baseline: any legal move."""

from belot.bots.base import BuiltInBot
from belot.cards import Card
from belot.contracts import Call
from belot.game.view import View


class RandomBot(BuiltInBot):
    """Gives every legal call or card the same chance."""

    __slots__ = ()
    name = "random"

    def _call(self, view: View) -> Call:
        return view.legal_calls[self._seed_for(view) % len(view.legal_calls)]

    def _card(self, view: View) -> Card:
        return view.legal_cards[self._seed_for(view) % len(view.legal_cards)]
