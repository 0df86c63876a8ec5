"""A match between people and bots, saved after every round. The terminal and the board share it."""

import io
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self

from belot import Call, Card, Deal, Match, Round, Rules, Seat, View, _core, write
from belot.bots.players import BOT_NAMES, Bot, bot, name_of, play_turn
from belot.cards.seats import SEATS
from belot.errors import BelotError, IllegalMoveError, Message, printable
from belot.game.round import replay
from belot.records.reading import Reader

PLAYER = Seat("S")
# The random streams from 0 up shuffle the rounds.
_DEALER_STREAM, _BOT_STREAM = 1 << 62, 1 << 63


class SavedMatch:
    """The file of one match.

    Attributes:
        path: Where the match is saved. It changes if that file is taken or cannot be written.
        is_current: Whether the file holds every finished round.
    """

    def __init__(self, path: Path, contents: bytes | None = None) -> None:
        self.path, self._contents, self.is_current = path, contents, True

    @classmethod
    def new(cls, path: Path | None) -> Self:
        """A file to be made by the first save. Its folder is checked now, before any play."""
        if path and path.exists():
            raise BelotError(f"{path} exists already: choose another --record, or use --resume")
        path = path or Path(f"belot-{date.today()}.belot")
        try:
            TemporaryFile(dir=path.parent).close()
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        return cls(path)

    @classmethod
    def resume(cls, path: Path) -> tuple[Match, Self]:
        """The unfinished match of a record, and its file."""
        contents, reader = path.read_bytes(), Reader(path)
        if len(matches := list(reader.matches())) != 1 or matches[0].is_over:
            raise BelotError(f"{path} must hold one match, which is not over")
        if reader.source.is_table:
            return matches[0], cls(path.with_suffix(".belot"))  # A score sheet is left as it is.
        return matches[0], cls(path, contents)

    def save(self, match: Match) -> Message | None:
        """Write the match here, or else in the home folder, or else print it. Returns a warning."""
        wanted, self.is_current = self.path, False
        try:
            self._write(wanted, match)
        except OSError as error:
            try:
                self._write(Path.home() / wanted.name, match)
            except (OSError, RuntimeError):  # The latter means that there is no home folder.
                # Print it now, as the program may be killed before an orderly exit.
                write(record := io.StringIO(), match)
                print("", *map(printable, record.getvalue().split("\n")), sep="\n", flush=True)
                text = f"The match could not be saved ({error}), so it was printed in the terminal."
                return Message(text, "not_saved", cause=error)
        text = f"{wanted} is in use or cannot be written, so the match goes to {self.path}."
        return None if self.path == wanted else Message(text, "saved_as", path=str(self.path))

    def _write(self, path: Path, match: Match) -> None:
        """Replace the file if it is as this match left it, and otherwise take an unused name."""
        is_ours = path == self.path and path.is_file() and path.read_bytes() == self._contents
        path = path if is_ours else _create_unused(path)
        try:
            write(path, match)
        except OSError:
            if not is_ours:
                path.unlink()
            raise
        self.path, self._contents, self.is_current = path, path.read_bytes(), True


def _create_unused(path: Path) -> Path:
    """Create `path`, or else NAME-2 and so on. Two processes can never get the same file."""
    for number in count(1):
        unused = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        with suppress(FileExistsError):
            unused.touch(exist_ok=False)
            break
    return unused


class Session:
    """A match in progress. People play the seats that have no bot.

    A `deal` is the cards of the session's first round, and the `seed` shuffles the others.

    Attributes:
        match: The finished rounds, which are saved as each one ends.
        round: The round being played, or just finished.
        bots: The bot at each seat that has one.
        saved: The match's file.
    """

    def __init__(
        self,
        match: Match,
        bots: Mapping[Seat, Bot],
        saved: SavedMatch,
        seed: int,
        deal: Deal | None = None,
    ) -> None:
        self.match, self.bots, self.saved, self._seed = match, bots, saved, seed
        self._warnings: list[str] = []
        self.round = self._next_round(deal)

    def view(self) -> View:
        """What South knows."""
        return self.round.view(PLAYER, totals=None if self.round.is_over else self.match.totals)

    def deal(self) -> None:
        """Start the next round."""
        if not self.round.is_over:
            raise IllegalMoveError(Message("the round is not over", "not_over"))
        self.round = self._next_round()

    def move(self, move: Call | Card | str) -> None:
        """Make the move of the person on turn. An illegal one changes nothing."""
        if (seat := self.round.turn) is not None and seat in self.bots:
            raise IllegalMoveError(f"it is {seat.name}'s turn, and a bot sits there")
        self._advance(self.round.move(move))

    def move_bot(self) -> None:
        """Have the bot on turn make its move."""
        if (seat := self.round.turn) is None or seat not in self.bots:
            raise IllegalMoveError("no bot is on turn")
        self._advance(play_turn(self.bots[seat], self.round, seat, self.match.totals))

    def undo(self) -> None:
        """Take back a person's last move and the bots' moves since, unless the round is over."""
        if not self.can_undo:
            raise IllegalMoveError(Message("there is no move to take back", "no_undo"))
        self.round = self._peoples_turns()[-1]

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return not self.round.is_over and bool(self._peoples_turns())

    def take_warnings(self) -> list[str]:
        """The warnings about saving since the last call."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def _peoples_turns(self) -> list[Round]:
        return [moment for moment, _ in replay(self.round) if moment.turn not in self.bots]

    def _advance(self, round: Round) -> None:
        self.round = round
        if round.is_over:
            self.match = self.match.add(round)
            self._warnings += filter(None, [self.saved.save(self.match)])

    def _next_round(self, deal: Deal | None = None) -> Round:
        """Its tags name the bots that the record does not name yet."""
        names = {seat: f"{name_of(bot)} bot" for seat, bot in self.bots.items()}
        tags = {seat.name: name for seat, name in names.items() if name != self.match.names[seat]}
        return self.match.next_round(seed=None if deal else self._seed, deal=deal, tags=tags)


def new_match(
    rules: Rules, seed: int, record: Path | None = None, *, player_calls_first: bool = False
) -> tuple[Match, SavedMatch]:
    """A match with a random dealer, and the file that it will be saved in."""
    drawn = SEATS[_core.random_word(seed, _DEALER_STREAM) % len(SEATS)]
    return Match(rules, dealer="W" if player_calls_first else drawn), SavedMatch.new(record)


def seated(
    match: Match,
    saved: SavedMatch,
    seed: int,
    *,
    partner: str | None = None,
    opponents: str | None = None,
    deal: Deal | None = None,
) -> Session:
    """The session with these bots; by default those of the match's record, or else `solver`."""
    bots = {}
    for seat, name in {"N": partner, "E": opponents, "W": opponents}.items():
        recorded = match.names[seat].removesuffix(" bot")
        name = name or (recorded if recorded in BOT_NAMES else "solver")
        bots[Seat(seat)] = bot(name, seed=bot_seed(seed))
    return Session(match, bots, saved, seed, deal)


def bot_seed(seed: int) -> int:
    """The seed of the bots and of hints, which reveals nothing about the shuffles."""
    return _core.random_word(seed, _BOT_STREAM)
