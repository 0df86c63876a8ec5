"""The settings of a built-in bot."""

from functools import reduce
from typing import NamedTuple

from belot import _core
from belot.arguments import check_seed
from belot.game.view import View


class Options(NamedTuple):
    """The checked arguments of `belot.bot`."""

    samples: int | None = None
    seed: int | None = None
    threads: int | None = None
    weighted: bool = True

    def seed_for(self, view: View) -> int:
        """The seed of one decision, which depends on the bot's seed and the view alone."""
        moves = map(int, (*view.calls, *view.played))
        facts = (int(view.seat), int(view.dealer), view.hand.mask, *moves)
        return reduce(_core.random_word, facts, check_seed(self.seed))
