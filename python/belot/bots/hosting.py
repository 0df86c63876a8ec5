"""Seat two bots at a table and have them play, holding each choice to the rules."""

from typing import Any

from belot import _core
from belot.bots import Bot
from belot.bots.base import BuiltInBot
from belot.cards import Card
from belot.contracts import Call
from belot.errors import BelotError, IllegalMoveError, echo, printable
from belot.game.match import Match
from belot.game.round import Round
from belot.rules import Rules
from belot.seats import SEATS
from belot.values import Symbol

_MOST_THROWN_IN = 500


def name_of(bot: Bot) -> str:
    """A bot's `name` if it has one, or else that of its class."""
    name = str(bot) if isinstance(bot, BuiltInBot) else getattr(bot, "name", None)
    return printable(name if isinstance(name, str) else type(bot).__name__)


def play_match(teams: tuple[Bot, Bot], seed: int, rules: Rules) -> Match:
    """A whole match between North-South and East-West. The seed fixes every deal and its dealer."""
    match, thrown_in = Match(rules, dealer=SEATS[seed % len(SEATS)]), 0
    while not match.is_over:
        round = match.next_round(seed=_core.random_word(seed, len(match.rounds)))
        round = play_round(teams, round)
        thrown_in = thrown_in + 1 if round.is_thrown_in else 0
        if thrown_in == _MOST_THROWN_IN:
            names = " and ".join(map(name_of, teams))
            raise BelotError(f"{names} passed {thrown_in} deals in a row, so no match can end")
        match = match.add(round)
    return match


def play_round(teams: tuple[Bot, Bot], round: Round) -> Round:
    """The round played to its end, with each bot shown only the view of the seat on turn."""
    while (seat := round.turn) is not None:
        bot, view = teams[seat.team._index], round.view(seat)
        try:
            move: Any = bot.choose(view)
        except Exception as error:
            error.add_note(f"The bot {name_of(bot)} raised this on {view!r}")
            raise
        try:
            round = round.call(Call(move)) if view.is_bidding else round.play(Card(move))
        except BelotError as error:
            choice = move if isinstance(move, Symbol) else echo(move)
            raise IllegalMoveError(
                f"the bot {name_of(bot)} chose {choice}: {error}. Its view was {view!r}"
            ) from None
    return round
