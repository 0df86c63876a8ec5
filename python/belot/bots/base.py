"""What the built-in bots share."""

from functools import reduce
from typing import ClassVar, Self

from belot import _core
from belot.analysis.advice import moves_to_choose_from
from belot.arguments import check_seed
from belot.cards import Card
from belot.contracts import Call
from belot.game.view import View
from belot.values import Recipe, Value


class BuiltInBot(Value):
    """An immutable bot, made by `belot.bot` from a name and checked options."""

    __slots__ = ("_options",)
    name: ClassVar[str]
    _options: dict[str, int]

    def __init__(self, options: dict[str, int]) -> None:
        self._assign(_options=dict(sorted(options.items())))

    def choose(self, view: View) -> Call | Card:
        """A call or a card for the seat whose view this is. It must be that seat's turn."""
        moves = moves_to_choose_from(view)
        if len(moves) == 1:
            return moves[0]
        return self._call(view) if view.is_bidding else self._card(view)

    def _call(self, view: View) -> Call:
        raise NotImplementedError

    def _card(self, view: View) -> Card:
        raise NotImplementedError

    def _seed_for(self, view: View) -> int:
        moves = (move._index for move in (*view.calls, *view.played))
        facts = (view.seat._index, view.dealer._index, view.hand._mask, *moves)
        return reduce(_core.random_word, facts, check_seed(self._options.get("seed")))

    def _in_arena(self, seed: int, threads: int) -> Self:
        """The same bot with a seed, if it had none, and its share of the cores."""
        return type(self)({"seed": seed} | self._options | {"threads": threads})

    def _recipe(self) -> Recipe:
        from belot.bots import bot

        return Recipe(bot, self.name, **self._options)

    def __str__(self) -> str:
        notes = [f"{self._options['samples']} samples"] if "samples" in self._options else []
        notes += ["unweighted"] if "weighted" in self._options else []
        return f"{self.name} ({', '.join(notes)})" if notes else self.name
