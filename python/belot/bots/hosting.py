"""The `Bot` protocol, and playing a turn, a round or a match with bots."""

from concurrent.futures import CancelledError
from threading import Event
from typing import Protocol, runtime_checkable

from belot import Call, Card, Match, Pair, Round, Rules, Seat, View, _core
from belot.bots.built_in import BuiltInBot, bot as built_in
from belot.cards.seats import SEATS
from belot.errors import BelotError, IllegalMoveError, printable, short_repr, wrong_type
from belot.values import Symbol

_MAX_THROWN_IN = 500


@runtime_checkable
class Bot(Protocol):
    """Anything that can choose a move. There is no need to inherit from this class."""

    def choose(self, view: View, /) -> Call | Card | str:
        """A legal call or card, or its text, for the seat whose view this is."""


def check_bot(player: Bot | str, name: str) -> Bot:
    """A bot, or the built-in one of that name."""
    if isinstance(player, str):
        return built_in(player)
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise wrong_type(name, "a bot's name, or an instance with a choose(view) method", player)
    return player


def name_of(bot: Bot) -> str:
    """A bot's `name` if it has one, or else that of its class."""
    name = str(bot) if isinstance(bot, BuiltInBot) else getattr(bot, "name", None)
    return printable(name if isinstance(name, str) else type(bot).__name__)


def play_match(teams: tuple[Bot, Bot], seed: int, rules: Rules, stop: Event | None = None) -> Match:
    """A whole match, with tags that name the bots. The seed fixes every deal and its dealer."""
    match, thrown_in = Match(rules, dealer=SEATS[seed % len(SEATS)]), 0
    tags = {seat.name: name_of(teams[int(seat.team)]) for seat in SEATS}
    while not match.is_over:
        round = match.next_round(seed=_core.random_word(seed, len(match.rounds)), tags=tags)
        round = play_round(teams, round, match.totals, stop)
        thrown_in = thrown_in + 1 if round.is_thrown_in else 0
        if thrown_in == _MAX_THROWN_IN:
            names = " and ".join(map(name_of, teams))
            raise BelotError(f"{names} passed {thrown_in} deals in a row, so no match can end")
        match = match.add(round)
    return match


def play_round(
    teams: tuple[Bot, Bot], round: Round, totals: Pair | None = None, stop: Event | None = None
) -> Round:
    """The round played to its end, unless another thread sets `stop`."""
    while (seat := round.turn) is not None:
        if stop is not None and stop.is_set():
            raise CancelledError
        round = play_turn(teams[int(seat.team)], round, seat, totals)
    return round


def play_turn(bot: Bot, round: Round, seat: Seat, totals: Pair | None) -> Round:
    """The round after the move of the bot on turn, which is shown only its seat's view."""
    view = round.view(seat, totals=totals)
    try:
        move = bot.choose(view)
    except Exception as error:
        error.add_note(f"The bot {name_of(bot)} raised this on {view!r}")
        raise
    try:
        return round.move(move)
    except BelotError as error:
        choice = move if isinstance(move, Symbol) else short_repr(move)
        text = f"the bot {name_of(bot)} chose {choice}: {error}. Its view was {view!r}"
        raise IllegalMoveError(text) from None
