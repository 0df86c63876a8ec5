"""One sitting at the table: the player's dialogue with a match."""

import shlex
from collections.abc import Callable, Mapping

from belot.analysis.advice import advise
from belot.analysis.reviewing import review
from belot.bots.base import BuiltInBot
from belot.cards import Card
from belot.contracts import Call
from belot.display.diagrams import paragraphs
from belot.display.reviews import findings_text
from belot.display.rounds import sentence
from belot.errors import BelotError, counted, echo, printable
from belot.game.match import Match
from belot.game.round import Round
from belot.seats import Seat
from belot.terminal_game import narration
from belot.terminal_game.answers import read_move
from belot.terminal_game.saving import SavedMatch, record_of
from belot.terminal_game.screen import Screen

_PLAYER = Seat("S")
_BOT_SUFFIX = " bot"
# No single letters: Q is a queen, H is hearts and S is spades.
_SYNONYMS = {
    "?": "hint",
    "съвет": "hint",
    "помощ": "help",
    "покажи": "show",
    "резултат": "score",
    "анализ": "review",
    "exit": "quit",
    "изход": "quit",
}


class _LeavingError(Exception):
    """The player has asked to stop."""


class Sitting:
    """South plays at the keyboard. The first bot is North, and the second is East and West."""

    def __init__(
        self,
        match: Match,
        bots: tuple[BuiltInBot, BuiltInBot],
        saved: SavedMatch,
        *,
        deal_seed: int,
        hint_seed: int,
    ) -> None:
        self._match, self._bots, self._saved = match, bots, saved
        self._deal_seed, self._hint_seed = deal_seed, hint_seed
        self._screen = Screen()

    def run(self) -> None:
        """Play until the match ends or the player leaves. Ctrl-C passes on, after the farewell."""
        self._welcome()
        try:
            while not self._match.is_over:
                round = self._match.next_round(seed=self._deal_seed, tags=self._tags())
                self._finish(self._play(round))
        except (_LeavingError, EOFError):
            pass
        finally:
            self._farewell()

    def _tags(self) -> dict[str, str]:
        """The bots, where the record does not name them yet."""
        partner, opponents = (f"{bot}{_BOT_SUFFIX}" for bot in self._bots)
        seated = {"North": partner, "East": opponents, "West": opponents}
        return {seat: bot for seat, bot in seated.items() if bot != _last_tag(self._match, seat)}

    def _welcome(self) -> None:
        rules, say = self._match.rules, self._screen.say
        partner, opponents = self._bots
        say(f"Belot to {rules.target}. Rules: {rules}.")
        say(f"You are South, with North ({partner} bot).")
        say(f"You play against East and West ({opponents} bots).")
        say("Type ? for a hint, help for the rest, and quit to leave.")

    def _play(self, round: Round) -> Round:
        screen, (ours, theirs) = self._screen, self._match.totals
        hanging = f" · {round.hanging} hanging" if round.hanging else ""
        screen.heading(
            f"Round {len(self._match.rounds) + 1} · we {ours}, they {theirs}{hanging}"
            f" · dealer {round.dealer.name}"
        )
        while (seat := round.turn) is not None:
            if not round.is_bidding and not len(round.played) % 4:
                screen.say(f"\n{narration.trick_title(round.view(_PLAYER))}", "bold")
            if seat is _PLAYER:
                move = self._ask_for_move(round)
            else:
                move = self._bots[seat.team._index].choose(round.view(seat))
            round = _after(round, move)
            view = round.view(_PLAYER)
            screen.say(narration.move_line(view, seat, move))
            if view.played and not len(view.played) % 4:
                screen.say(narration.trick_result(view), "dim")
        return round

    def _ask_for_move(self, round: Round) -> Call | Card:
        view, say = round.view(_PLAYER), self._screen.say
        prompt = "Your call: " if view.is_bidding else "Your card: "
        if len(view.legal_cards) == 1:
            prompt = f"Your card [{view.legal_cards[0]._symbol}]: "
        commands = {
            "hint": lambda: advise(view, seed=self._hint_seed),
            "show": lambda: view,
            "review": lambda: (
                "A review shows all four hands, so it waits for the end of the round."
            ),
        }
        say(narration.options_text(view))
        while True:
            answer = self._ask(prompt, commands)
            try:
                move = read_move(answer, view)
                _after(round, move)
            except BelotError as error:
                say(sentence(str(error)), "yellow")
            else:
                return move

    def _ask(self, prompt: str, commands: Mapping[str, Callable[[], object]]) -> str:
        """The first answer that is no command. Those before it are carried out."""
        commands = {"help": lambda: narration.HELP, "score": lambda: self._match, **commands}
        while True:
            answer = self._screen.ask(prompt)
            word = _SYNONYMS.get(answer.casefold(), answer.casefold())
            if word == "quit":
                raise _LeavingError
            if word not in commands:
                return answer
            self._screen.say(f"\n{commands[word]()}\n")

    def _finish(self, round: Round) -> None:
        self._match = self._match.add(round)
        self._save()
        if round.score is None:
            self._screen.say("All four passed: the deal is thrown in.")
            return
        self._screen.say(f"\n{paragraphs(str(round.score), str(self._match))}\n")
        if self._match.winner is not None:
            has_won = self._match.winner is _PLAYER.team
            self._screen.say("You win the match!" if has_won else "You lose the match.", "bold")
            return
        commands = {
            "hint": lambda: "There is nothing to choose until the next deal.",
            "show": lambda: round,
            "review": lambda: findings_text(review(round, seats=_PLAYER, seed=self._hint_seed)),
        }
        while answer := self._ask("Enter to deal, or review, show or quit: ", commands):
            self._screen.say(f"{echo(answer)} is not one of those.", "yellow")

    def _save(self) -> None:
        """A failure is reported and tried again later, because it is no reason to stop playing."""
        before = self._saved.path
        try:
            self._saved.save(self._match)
        except OSError as error:
            self._screen.say(printable(f"The match could not be saved: {error}"), "yellow")
        if self._saved.path != before:
            note = (
                f"{before} was changed by somebody else, so the match goes to {self._saved.path}."
            )
            self._screen.say(printable(note), "yellow")

    def _farewell(self) -> None:
        match, saved, say = self._match, self._saved, self._screen.say
        if saved.rounds < len(match.rounds):
            self._save()
        if not match.rounds:
            say("\nNo round was finished, so there is nothing to save.")
        elif saved.rounds < len(match.rounds):
            say(f"\nHere is the record, to keep by other means.\n\n{record_of(match).decode()}")
        else:
            path = printable(shlex.quote(str(saved.path)))
            step = (
                f"belot review {path} --seat S" if match.is_over else f"belot play --resume {path}"
            )
            say(f"\nSaved {counted(saved.rounds, 'round')} in {path}. Next: {step}")


def recorded_bot(match: Match, seat: str) -> str:
    """The name of the bot that last sat at a seat; empty if the record names none."""
    return _last_tag(match, seat).removesuffix(_BOT_SUFFIX)


def _last_tag(match: Match, name: str) -> str:
    return next((round.tags[name] for round in match.rounds[::-1] if name in round.tags), "")


def _after(round: Round, move: Call | Card) -> Round:
    return round.call(move) if isinstance(move, Call) else round.play(move)
