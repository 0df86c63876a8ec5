"""Bots that bid and play from one seat's view."""

from typing import Protocol, runtime_checkable

from belot.arguments import check_count, check_flag, check_seed, check_thread_count
from belot.bots.base import BuiltInBot
from belot.bots.heuristic import HeuristicBot
from belot.bots.random import RandomBot
from belot.bots.solver import SolverBot
from belot.cards import Card
from belot.contracts import Call
from belot.errors import BelotError, NotationError, echo, listed, wrong_type
from belot.game.view import View
from belot.notation import clean
from belot.values import public

_BOTS: dict[str, type[BuiltInBot]] = {
    kind.name: kind for kind in (RandomBot, HeuristicBot, SolverBot)
}
BOT_NAMES = tuple(_BOTS)
_MAX_SAMPLES = 10_000


@public
@runtime_checkable
class Bot(Protocol):
    """Anything that can choose a move. There is no need to inherit from this class."""

    def choose(self, view: View, /) -> Call | Card | str:
        """A legal call or card, or its text, for the seat whose view this is."""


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
        name: `"random"`, `"heuristic"` (a club player, with no search) or `"solver"`.
        seed: Makes the choices repeatable. Without one, a bot in the arena takes the arena's.
        samples: How many deals the solver bot tries for each decision.
        weighted: Whether the solver bot favours the deals that explain what the others did.
        threads: How many threads the solver bot uses; by default, one for each core.
    """
    if not isinstance(name, str):
        raise wrong_type("a bot's name", "text", name)
    kind = _BOTS.get(clean(name, "a bot's name"))
    if kind is None:
        raise NotationError(f"{echo(name)} is not a bot: use {listed(BOT_NAMES, 'or')}")
    options: dict[str, int] = {}
    if samples is not None:
        options["samples"] = check_count(samples, "samples", minimum=1, maximum=_MAX_SAMPLES)
    if not check_flag(weighted, "weighted"):
        options["weighted"] = False
    if options and kind is not SolverBot:
        raise BelotError(
            f"the {kind.name} bot samples no deals, so it has no {listed(options, 'or')}"
        )
    if seed is not None:
        options["seed"] = check_seed(seed)
    if threads is not None:
        options["threads"] = check_thread_count(threads)
    return kind(options)
