"""`belot play`: a match in the terminal. During a round, only South's view is shown."""

import shlex
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.text import Text

import belot
from belot import BelotError, Call, Card, Deal, Rules, Seat, Team, View
from belot.arguments import check_seed
from belot.bots.players import BOT_NAMES
from belot.bots.session import PLAYER, SavedMatch, Session, bot_seed, new_match, seated
from belot.cards.card import symbol
from belot.cli import options
from belot.cli.inputs import read_move
from belot.display.reviews import findings_text
from belot.display.rounds import declaration_names
from belot.display.text import hand_line, sentence
from belot.errors import counted, printable, short_repr

_HELP = """\
Calls   pass, C, D, H, S, NT (no trumps), AT (all trumps),
        X (contra), XX (recontra)
Cards   JH, 10d, 7♠; a rank or a suit alone if it fits one legal card;
        Enter if you have no choice
?       a hint, from your cards only
undo    take back your last move, and the bots' since
show    the calls and the tricks so far
score   the score sheet
review  between rounds: your mistakes and your bad luck
quit    leave; finished rounds are saved
Bulgarian words work too. Your declarations and belots are announced for you."""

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
_RED_CARDS = r"(10|[789JQKA])[♥♦]|[♥♦]( (10|[789JQKA])\b)*"
_HEADING_WIDTH = 64
_BOT = click.Choice(BOT_NAMES, case_sensitive=False)


@click.option("--partner", type=_BOT, help="North's bot.  [default: solver]")
@click.option("--opponents", type=_BOT, help="East's and West's bot.  [default: solver]")
@options.rules
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to save the match in.  [default: belot-DATE.belot]",
)
@options.resume
@click.option("--deal", type=Deal, help="The first round's cards. In a new match you call first.")
@options.seed
def play_command(
    rules: Rules | None, record: Path | None, resume: Path | None, seed: int | None, **seating: Any
) -> None:
    """Play a match as South, with a bot partner against two bots.

    Type ? for a hint at any turn, or undo to take a move back.
    The record is saved after every round.

    Example:
      belot play --opponents heuristic --record evening.belot
    """
    seed = check_seed(seed)
    if resume is None:
        is_first = seating["deal"] is not None
        match, saved = new_match(rules or Rules(), seed, record, player_calls_first=is_first)
    elif record is not None or rules is not None:
        raise click.UsageError("--resume keeps the match's own file and rules")
    else:
        match, saved = SavedMatch.resume(resume)
    Dialogue(seated(match, saved, seed, **seating), hint_seed=bot_seed(seed)).run()


class Dialogue:
    """South plays at the keyboard. Output scrolls, so the terminal keeps the whole match."""

    def __init__(self, session: Session, hint_seed: int) -> None:
        self._session, self._hint_seed = session, hint_seed
        self._console = Console(soft_wrap=True)
        self._is_interactive = sys.stdin is not None and sys.stdin.isatty()
        if self._is_interactive:
            with suppress(ImportError):
                import_module("readline")  # Loading it gives `input` line editing.

    def run(self) -> None:
        """Play until the match ends or the player leaves, and say where the match is saved."""
        session = self._session
        self._say(f"Belot to {session.match.rules.target}. Rules: {session.match.rules}.")
        self._say(f"You are South, with North ({session.bots[PLAYER.partner]} bot).")
        self._say(f"You play against East and West ({session.bots[PLAYER.next]} bots).")
        self._say("Type ? for a hint, help for the rest, and quit to leave.")
        try:
            with suppress(EOFError):
                while self._play_round() is None:
                    session.deal()
        finally:
            self._close()

    def _play_round(self) -> Team | None:
        """Play a round and show its result. Returns the winner of the match, if there is one."""
        session = self._session
        number, (ours, theirs) = len(session.match.rounds) + 1, session.match.totals
        hanging = f" · {session.round.hanging} hanging" if session.round.hanging else ""
        title = f"── Round {number} · we {ours}, they {theirs}{hanging}"
        title += f" · dealer {session.round.dealer.name} "
        self._say("\n" + title.ljust(_HEADING_WIDTH, "─"), "bold")
        while (seat := session.round.turn) is not None:
            self._play_turn(seat)
        for warning in session.take_warnings():
            self._say(printable(warning), "yellow")
        if session.round.score is None:
            self._say("All four passed: the deal is thrown in.")
            return None
        self._say(f"\n{session.round.score}\n\n{session.match}\n")
        if (winner := session.match.winner) is None:
            self._ask_between_rounds((ours, theirs))
        else:
            self._say(f"You {'win' if winner is PLAYER.team else 'lose'} the match.", "bold")
        return winner

    def _play_turn(self, seat: Seat) -> None:
        if not (view := self._session.view()).is_bidding and not len(view.played) % 4:
            self._say(f"\n{_trick_title(view)}", "bold")
        if seat is not PLAYER:
            self._session.move_bot()
        elif not self._ask_for_move(view):
            self._say(f"\nYour last move is taken back.\n\n{self._session.view()}")
            return
        view = self._session.view()
        self._say(_move_line(view, seat, (view.played or view.calls)[-1]))
        if view.played and not len(view.played) % 4:
            trick = view.tricks[-1]
            who = "You take" if trick.winner is PLAYER else f"{trick.winner.name} takes"
            self._say(f"  {who} {trick.points}.", "dim")

    def _ask_for_move(self, view: View) -> bool:
        """True if the player made a move, and False if they took one back."""
        self._say(f"Your hand  {hand_line(view.cards_left.mask)}")
        cards = [symbol(card) for card in reversed(view.legal_cards)]
        prompt = f"Your card [{cards[0]}]: " if len(cards) == 1 else "Your card: "
        if view.is_bidding:
            prompt = "Your call: "
            self._say(f"You may call  {'  '.join(map(str, view.legal_calls))}")
        elif len(cards) < len(view.cards_left):
            self._say(f"You may play  {'  '.join(cards)}")
        commands = {
            "hint": lambda: belot.advise(view, seed=self._hint_seed),
            "show": lambda: view,
            "review": lambda: "A review shows all the hands, so it waits for the end of the round.",
        }
        while True:
            answer = self._ask(prompt, commands)
            try:
                if _command_name(answer) == "undo":
                    self._session.undo()
                    return False
                self._session.move(read_move(answer, view))
                return True
            except BelotError as error:
                self._say(sentence(str(error)), "yellow")

    def _ask_between_rounds(self, totals_before: tuple[int, int]) -> None:
        round = self._session.round
        commands = {
            "hint": lambda: "There is nothing to choose until the next deal.",
            "show": lambda: round,
            "undo": lambda: "A round that is scored cannot be taken back.",
            "review": lambda: findings_text(
                belot.review(round, seats=PLAYER, totals=totals_before, seed=self._hint_seed)
            ),
        }
        while answer := self._ask("Enter to deal, or review, show or quit: ", commands):
            self._say(f"{short_repr(answer)} is not one of those.", "yellow")

    def _ask(self, prompt: str, commands: Mapping[str, Callable[[], object]]) -> str:
        """Run the commands typed, and return the first other answer. `quit` raises `EOFError`."""
        commands = {"help": lambda: _HELP, "score": lambda: self._session.match, **commands}
        while sys.stdin is not None:
            try:
                answer = input(prompt).strip()
            except UnicodeDecodeError:
                self._say("That was not text in this terminal's encoding.", "yellow")
                continue
            if not self._is_interactive:
                self._say("")  # No terminal has echoed the end of the line.
            if (name := _command_name(answer)) == "quit":
                break
            if name not in commands:
                return answer
            self._say(f"\n{commands[name]()}\n")
        raise EOFError

    def _say(self, message: str, style: str = "") -> None:
        """Print text without reading markup in it, with hearts and diamonds in red."""
        text = Text(message, style)
        text.highlight_regex(_RED_CARDS, "red")
        self._console.print(text)

    def _close(self) -> None:
        match, saved = self._session.match, self._session.saved
        if not saved.is_current and (warning := saved.save(match)):
            self._say(printable(warning), "yellow")
        if not match.rounds:
            self._say("\nNo round was finished, so there is nothing to save.")
        elif saved.is_current:
            path, rounds = printable(shlex.quote(str(saved.path))), len(match.rounds)
            step = f"review {path} --seat S" if match.is_over else f"play --resume {path}"
            self._say(f"\nSaved {counted(rounds, 'round')} in {path}. Next: belot {step}")


def _command_name(answer: str) -> str:
    return _SYNONYMS.get(answer.casefold(), answer.casefold())


def _move_line(view: View, seat: Seat, move: Call | Card) -> str:
    """A move that has just been made, with anything that was announced with it."""
    name = "You" if seat is PLAYER else seat.name
    if isinstance(move, Call):
        suit = symbol(move.strain) if move.strain and move.strain.is_suit else ""
        return f"  {name:6} {move.name} {suit}".rstrip()
    announced = declaration_names(view, seat) if len(view.played) <= 4 else []
    announced += ["belot"] if (seat, move) in view.belots else []
    return f"  {name:6} {symbol(move):>3}  {', '.join(announced)}".rstrip()


def _trick_title(view: View) -> str:
    """The trick that is about to start, and the card points so far."""
    ours = sum(trick.points for trick in view.tricks if trick.winner.team is PLAYER.team)
    theirs = sum(trick.points for trick in view.tricks) - ours
    points = f" · cards: we {ours}, they {theirs}" if view.tricks else ""
    return f"Trick {len(view.tricks) + 1} · {view.contract}{points}"
