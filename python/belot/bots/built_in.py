"""The built-in bots, by name."""

from functools import reduce
from typing import NamedTuple

from belot import _core
from belot.arguments import (
    check_count,
    check_flag,
    check_seed,
    check_thread_count,
    check_threads,
    check_type,
)
from belot.bots import heuristic, network, solver
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.notation.vocabulary import clean
from belot.errors import BelotError, NotationError, listed, short_repr
from belot.game.view import View, moves_to_choose_from
from belot.values import Recipe, Value, given

BOT_NAMES = ("random", "heuristic", "network", "solver")
_MAX_SAMPLES = 10_000


class Options(NamedTuple):
    """The checked arguments of `bot`."""

    samples: int | None = None
    seed: int | None = None
    threads: int | None = None
    weighted: bool = True


class BuiltInBot(Value):
    """An immutable bot, made by `belot.bot`. Threads may share it."""

    __slots__ = ("name", "options")
    name: str
    options: Options

    def __init__(self, name: str, options: Options) -> None:
        self._assign(name=name, options=options)

    def choose(self, view: View) -> Call | Card:
        """A call or a card for the seat whose view this is. It must be that seat's turn."""
        moves = moves_to_choose_from(view)
        if len(moves) == 1:
            return moves[0]
        if self.name in ("heuristic", "network"):
            return heuristic.choose(view) if self.name == "heuristic" else network.choose(view)
        samples, seed, threads, weighted = self.options
        facts = [int(view.seat), int(view.dealer), view.hand.mask, *map(int, view.calls)]
        seed = reduce(_core.random_word, [*facts, *map(int, view.played)], check_seed(seed))
        if self.name == "random":
            return moves[seed % len(moves)]
        return solver.choose(view, seed, samples, weighted, check_threads(threads))

    def _recipe(self) -> Recipe:
        options = zip(Options._fields, self.options, Options(), strict=True)
        return Recipe(bot, self.name, **{name: own for name, own, usual in options if own != usual})

    def __str__(self) -> str:
        notes = [f"{self.options.samples} samples"] if self.options.samples else []
        notes += [] if self.options.weighted else ["unweighted"]
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


def bot(
    name: str = "solver",
    *,
    seed: int | None = None,
    samples: int | None = None,
    weighted: bool = True,
    threads: int | None = None,
) -> BuiltInBot:
    """A bot that keeps no state: its choice depends on its seed and the view alone.

    Args:
        name: `"random"`, `"heuristic"` (rules of thumb), `"network"` (the neural networks, with
            no search) or `"solver"` (the networks with search, and the strongest).
        seed: Makes the choices repeatable. Without one, a bot in the arena uses the arena's.
        samples: The most deals that the solver bot samples for a decision.
        weighted: Whether the solver bot favours the deals that explain the other seats' moves.
        threads: How many threads the solver bot uses; by default, one for each core.
    """
    check_type(name, str, "a bot's name", "text")
    if (kind := clean(name, "a bot's name")) not in BOT_NAMES:
        raise NotationError(f"{short_repr(name)} is not a bot: use {listed(BOT_NAMES, 'or')}")
    if samples is not None:
        samples = check_count(samples, "samples", minimum=1, maximum=_MAX_SAMPLES)
    weighted = check_flag(weighted, "weighted")
    if kind != "solver" and (unused := given(samples=samples, weighted=not weighted)):
        raise BelotError(f"the {kind} bot samples no deals, so it has no {listed(unused, 'or')}")
    seed = None if seed is None else check_seed(seed)
    threads = None if threads is None else check_thread_count(threads)
    return BuiltInBot(kind, Options(samples, seed, threads, weighted))
