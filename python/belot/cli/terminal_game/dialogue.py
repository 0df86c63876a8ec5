"""The player's dialogue with a session."""

import shlex
from collections.abc import Callable, Mapping

from belot.advice.advise import advise
from belot.advice.review import review
from belot.bots.session import PLAYER, Session, record_of
from belot.cards.card import symbol
from belot.cli.terminal_game import narration
from belot.cli.terminal_game.answers import read_move
from belot.cli.terminal_game.screen import Screen
from belot.display.reviews import findings_text
from belot.display.text import paragraphs, sentence
from belot.errors import BelotError, counted, printable, short_repr
from belot.game.round import last_move

# No single letters: Q is a queen, H is hearts and S is spades.
_SYNONYMS = {
    "?": "hint",
    "съвет": "hint",
    "помощ": "help",
    "покажи": "show",
    "резултат": "score",
    "анализ": "review",
    "назад": "undo",
    "exit": "quit",
    "изход": "quit",
}


class _LeavingError(Exception):
    """The player has asked to stop."""


def _word(answer: str) -> str:
    return _SYNONYMS.get(answer.casefold(), answer.casefold())


class Dialogue:
    """South plays at the keyboard, with bots at the other seats."""

    def __init__(self, session: Session, hint_seed: int) -> None:
        self._session, self._hint_seed, self._screen = session, hint_seed, Screen()

    def run(self) -> None:
        """Play until the match ends or the player leaves. Ctrl-C passes on, after the farewell."""
        self._welcome()
        try:
            while True:
                self._play()
                self._finish()
                if self._session.match.is_over:
                    break
                self._session.deal()
        except (_LeavingError, EOFError):
            pass
        finally:
            self._farewell()

    def _welcome(self) -> None:
        rules, say = self._session.match.rules, self._screen.say
        partner, opponents = (self._session.bots[seat] for seat in (PLAYER.partner, PLAYER.next))
        say(f"Belot to {rules.target}. Rules: {rules}.")
        say(f"You are South, with North ({partner} bot).")
        say(f"You play against East and West ({opponents} bots).")
        say("Type ? for a hint, help for the rest, and quit to leave.")

    def _play(self) -> None:
        session, screen = self._session, self._screen
        round, (ours, theirs) = session.round, session.match.totals
        hanging = f" · {round.hanging} hanging" if round.hanging else ""
        screen.heading(
            f"Round {len(session.match.rounds) + 1} · we {ours}, they {theirs}{hanging}"
            f" · dealer {round.dealer.name}"
        )
        while (seat := round.turn) is not None:
            if not round.is_bidding and not len(round.played) % 4:
                screen.say(f"\n{narration.trick_title(round.view(PLAYER))}", "bold")
            if seat is PLAYER:
                if not self._ask_for_move():
                    round = session.round
                    view = round.view(PLAYER, totals=session.match.totals)
                    screen.say(f"\nYour last move is taken back.\n\n{view}")
                    continue
            else:
                session.move_bot()
            round = session.round
            view = round.view(PLAYER)
            screen.say(narration.move_line(view, seat, last_move(round)))
            if view.played and not len(view.played) % 4:
                screen.say(narration.trick_result(view), "dim")

    def _ask_for_move(self) -> bool:
        """Whether the player made a move, rather than took one back."""
        view = self._session.round.view(PLAYER, totals=self._session.match.totals)
        say = self._screen.say
        prompt = "Your call: " if view.is_bidding else "Your card: "
        if len(view.legal_cards) == 1:
            prompt = f"Your card [{symbol(view.legal_cards[0])}]: "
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
                if _word(answer) == "undo":
                    self._session.undo()
                    return False
                self._session.move(read_move(answer, view))
            except BelotError as error:
                say(sentence(str(error)), "yellow")
            else:
                return True

    def _ask(self, prompt: str, commands: Mapping[str, Callable[[], object]]) -> str:
        """The first answer that is no command. Those before it are carried out."""
        commands = {
            "help": lambda: narration.HELP,
            "score": lambda: self._session.match,
            **commands,
        }
        while True:
            answer = self._screen.ask(prompt)
            word = _word(answer)
            if word == "quit":
                raise _LeavingError
            if word not in commands:
                return answer
            self._screen.say(f"\n{commands[word]()}\n")

    def _finish(self) -> None:
        round, match = self._session.round, self._session.match
        self._warn()
        if round.score is None:
            self._screen.say("All four passed: the deal is thrown in.")
            return
        self._screen.say(f"\n{paragraphs(str(round.score), str(match))}\n")
        if match.winner is not None:
            has_won = match.winner is PLAYER.team
            self._screen.say("You win the match!" if has_won else "You lose the match.", "bold")
            return
        before = match.totals.ns - round.score.ns, match.totals.ew - round.score.ew
        commands = {
            "hint": lambda: "There is nothing to choose until the next deal.",
            "show": lambda: round,
            "undo": lambda: "A round that is scored stands.",
            "review": lambda: findings_text(
                review(round, seats=PLAYER, totals=before, seed=self._hint_seed)
            ),
        }
        while answer := self._ask("Enter to deal, or review, show or quit: ", commands):
            self._screen.say(f"{short_repr(answer)} is not one of those.", "yellow")

    def _warn(self) -> None:
        for warning in self._session.take_warnings():
            self._screen.say(printable(warning), "yellow")

    def _farewell(self) -> None:
        match, saved, say = self._session.match, self._session.saved, self._screen.say
        if not self._session.is_saved:
            self._session.save()
        self._warn()
        if not match.rounds:
            say("\nNo round was finished, so there is nothing to save.")
        elif not self._session.is_saved:
            say(f"\nHere is the record, to keep by other means.\n\n{record_of(match).decode()}")
        else:
            path = printable(shlex.quote(str(saved.path)))
            step = (
                f"belot review {path} --seat S" if match.is_over else f"belot play --resume {path}"
            )
            say(f"\nSaved {counted(saved.rounds, 'round')} in {path}. Next: {step}")
