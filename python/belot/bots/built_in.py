"""The built-in bots, by name."""

from belot.arguments import check_count, check_flag, check_seed, check_thread_count, check_type
from belot.bots import heuristic, network, solver
from belot.bots.options import Options
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.notation.vocabulary import clean
from belot.errors import BelotError, NotationError, listed, short_repr
from belot.exports import public
from belot.game.view import View, moves_to_choose_from
from belot.values import Recipe, Value, given


def _any_move(view: View, options: Options) -> Call | Card:
    moves = view.legal_calls or view.legal_cards
    return moves[options.seed_for(view) % len(moves)]


_STRATEGIES = {
    "random": _any_move,
    "heuristic": heuristic.choose,
    "network": network.choose,
    "solver": solver.choose,
}
BOT_NAMES = tuple(_STRATEGIES)
_MAX_SAMPLES = 10_000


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
        return moves[0] if len(moves) == 1 else _STRATEGIES[self.name](view, self.options)

    def _recipe(self) -> Recipe:
        options = zip(Options._fields, self.options, Options(), strict=True)
        return Recipe(bot, self.name, **{name: own for name, own, usual in options if own != usual})

    def __str__(self) -> str:
        notes = [f"{self.options.samples} samples"] if self.options.samples else []
        notes += [] if self.options.weighted else ["unweighted"]
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


@public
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
        name: `"random"`, `"heuristic"` (a club player), `"network"` (the learned player, with no
            search) or `"solver"` (the same with search, and the strongest).
        seed: Makes the choices repeatable. Without one, a bot in the arena takes the arena's.
        samples: How many deals the solver bot tries for a decision, unless it is sure sooner.
        weighted: Whether the solver bot favours the deals that explain what the others did.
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
