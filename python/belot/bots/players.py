"""What a bot is, the built-in ones, and asking one for its move."""

from functools import reduce
from typing import Protocol, runtime_checkable

from belot import BelotError, Call, Card, IllegalMoveError, NotationError, Pair, Round, Seat, _core
from belot.advice.evaluate import evaluate, move_of, ratings_of, search
from belot.arguments import check_count, check_flag, check_seed, check_thread_count, check_threads
from belot.cards.notation.vocabulary import clean
from belot.errors import listed, printable, short_repr, wrong_type
from belot.game.view import View, info_set_of, moves_to_choose_from, seen_play
from belot.rules.bidding import stages
from belot.values import Recipe, Symbol, Value, assemble, given

BOT_NAMES = ("random", "heuristic", "network", "solver")
DEFAULT_SAMPLES, _MAX_SAMPLES = 1920, 10_000


@runtime_checkable
class Bot(Protocol):
    """Anything that can choose a move. There is no need to inherit from this class."""

    def choose(self, view: View, /) -> Call | Card | str:
        """A legal call or card, or its text, for the seat whose view this is."""


class BuiltInBot(Value):
    """An immutable bot, made by `belot.bot`. Threads may share it."""

    name: str
    samples: int | None
    seed: int | None
    threads: int | None
    weighted: bool

    def choose(self, view: View) -> Call | Card:
        """A call or a card for the seat whose view this is. It must be that seat's turn."""
        moves = moves_to_choose_from(view)
        if len(moves) == 1:
            return moves[0]
        if self.name == "heuristic":  # The baseline for the other bots, so it must never change.
            possible = None if view.is_bidding else seen_play(view).knowledge.possible
            return move_of(view, info_set_of(view).heuristic_move(stages(), possible))
        if self.name == "network":
            return ratings_of(view)[0][0]
        facts = [int(view.seat), int(view.dealer), view.hand.mask, *map(int, view.calls)]
        seed = reduce(_core.random_word, [*facts, *map(int, view.played)], check_seed(self.seed))
        if self.name == "random":
            return moves[seed % len(moves)]
        budget, threads = search(self.samples or DEFAULT_SAMPLES), check_threads(self.threads)
        return move_of(view, evaluate(view, budget, seed, threads, weighted=self.weighted).best())

    def _recipe(self) -> Recipe:
        options = {"samples": self.samples, "seed": self.seed, "threads": self.threads}
        stated = {name: option for name, option in options.items() if option is not None}
        return Recipe(bot, self.name, **stated if self.weighted else stated | {"weighted": False})

    def __str__(self) -> str:
        notes = [f"{self.samples} samples"] if self.samples else []
        notes += [] if self.weighted else ["unweighted"]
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
    if not isinstance(name, str):
        raise wrong_type("a bot's name", "text", name)
    if (kind := clean(name, "a bot's name")) not in BOT_NAMES:
        raise NotationError(f"{short_repr(name)} is not a bot: use {listed(BOT_NAMES, 'or')}")
    if samples is not None:
        samples = check_count(samples, "samples", minimum=1, maximum=_MAX_SAMPLES)
    weighted = check_flag(weighted, "weighted")
    if kind != "solver" and (unused := given(samples=samples, weighted=not weighted)):
        raise BelotError(f"the {kind} bot samples no deals, so it has no {listed(unused, 'or')}")
    seed = None if seed is None else check_seed(seed)
    threads = None if threads is None else check_thread_count(threads)
    options = {"samples": samples, "seed": seed, "threads": threads, "weighted": weighted}
    return assemble(BuiltInBot, name=kind, **options)


def check_bot(player: Bot | str, name: str) -> Bot:
    """A bot, or the built-in one of that name."""
    if isinstance(player, str):
        return bot(player)
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise wrong_type(name, "a bot's name, or an instance with a choose(view) method", player)
    return player


def name_of(player: Bot) -> str:
    """A bot's `name` if it has one, or else that of its class."""
    name = str(player) if isinstance(player, BuiltInBot) else getattr(player, "name", None)
    return printable(name if isinstance(name, str) else type(player).__name__)


def play_turn(player: Bot, round: Round, seat: Seat, totals: Pair | None) -> Round:
    """The round after the move of the bot on turn, which is shown only its seat's view."""
    view = round.view(seat, totals=totals)
    try:
        move = player.choose(view)
    except Exception as error:
        error.add_note(f"The bot {name_of(player)} raised this on {view!r}")
        raise
    try:
        return round.move(move)
    except BelotError as error:
        choice = move if isinstance(move, Symbol) else short_repr(move)
        text = f"the bot {name_of(player)} chose {choice}: {error}. Its view was {view!r}"
        raise IllegalMoveError(text) from None
