"""A match between people and bots, and its saved record, for any screen to show."""

import io
from collections.abc import Mapping
from datetime import date
from itertools import count
from pathlib import Path
from typing import Self

from belot import _core
from belot.bots.built_in import BOT_NAMES, bot
from belot.bots.hosting import Bot, name_of, play_turn
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.errors import BelotError, IllegalMoveError
from belot.game.match import Match
from belot.game.round import Round, replay
from belot.records.reading import read_matches
from belot.records.writing import write
from belot.rules.presets import Rules


class SavedMatch:
    """The file of one match.

    Attributes:
        path: Where the match is saved. It changes if somebody else writes to the file.
        rounds: How many rounds the file holds.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.rounds = path, 0
        self._contents: bytes | None = None

    @classmethod
    def new(cls, path: Path | None) -> Self:
        """A file that does not exist yet, checked now so that no round is played in vain."""
        path = path or _free_name(Path(f"belot-{date.today()}.belot"))
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise BelotError(
                f"{path} exists already: choose another --record, or go on with --resume"
            ) from None
        path.unlink()
        return cls(path)

    @classmethod
    def resume(cls, path: Path) -> tuple[Match, Self]:
        """The unfinished match of a file, if saving it again would lose nothing."""
        matches = list(read_matches(path))
        if len(matches) != 1 or record_of(matches[0]) != path.read_bytes():
            raise BelotError(f"{path} is not as belot play left it, and saving would rewrite it")
        if matches[0].is_over:
            raise BelotError(f"the match in {path} is over")
        saved = cls(path)
        saved._remember(matches[0])
        return matches[0], saved

    def save(self, match: Match) -> None:
        """Write the whole match; to a new name beside the old, if that file is no longer ours."""
        if self.path.exists() and self.path.read_bytes() != self._contents:
            self.path, self.rounds = _free_name(self.path), 0
        write(self.path, match)
        self._remember(match)

    def _remember(self, match: Match) -> None:
        self._contents, self.rounds = record_of(match), len(match.rounds)


def record_of(match: Match) -> bytes:
    """The match as its file holds it."""
    record = io.BytesIO()
    write(record, match)
    return record.getvalue()


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


_BOT_SUFFIX = " bot"


class Session:
    """A match under way. People play the seats that have no bot.

    A `deal` is the cards of the session's first round; the `seed` shuffles the others.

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

    def deal(self) -> None:
        """Start the next round."""
        if not self.round.is_over:
            raise IllegalMoveError("the round is not over")
        self.round = self._next_round()

    def move(self, move: Call | Card | str) -> None:
        """Make the move of the person on turn. An illegal one changes nothing."""
        if (seat := self.round.turn) is not None and seat in self.bots:
            raise IllegalMoveError(f"it is {seat.name}'s turn, and a bot sits there")
        self._go_on(self.round.move(move))

    def move_bot(self) -> None:
        """Have the bot on turn make its move."""
        if (seat := self.round.turn) is None or seat not in self.bots:
            raise IllegalMoveError("no bot is on turn")
        self._go_on(play_turn(self.bots[seat], self.round, seat, self.match.totals))

    def undo(self) -> None:
        """Take back a person's last move, with the bots' moves since. A scored round stands."""
        if not self.can_undo:
            raise IllegalMoveError("there is no move to take back")
        self.round = self._peoples_turns()[-1]

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return not self.round.is_over and bool(self._peoples_turns())

    @property
    def is_saved(self) -> bool:
        """Whether the file holds every finished round."""
        return self.saved.rounds == len(self.match.rounds)

    def save(self) -> None:
        """Write the finished rounds. A failure is only a warning, as it is no reason to stop."""
        before = self.saved.path
        try:
            self.saved.save(self.match)
        except OSError as error:
            self._warnings.append(f"The match could not be saved: {error}")
        if (path := self.saved.path) != before:
            self._warnings.append(
                f"{before} was changed by somebody else, so the match goes to {path}."
            )

    def take_warnings(self) -> list[str]:
        """What the players have yet to be told about saving."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def _peoples_turns(self) -> list[Round]:
        return [moment for moment, _ in replay(self.round) if moment.turn not in self.bots]

    def _go_on(self, round: Round) -> None:
        self.round = round
        if round.is_over:
            self.match = self.match.add(round)
            self.save()

    def _next_round(self, deal: Deal | None = None) -> Round:
        """Its tags name the bots, where the record does not yet."""
        tags = {
            seat.name: name_of(bot) + _BOT_SUFFIX
            for seat, bot in self.bots.items()
            if name_of(bot) != recorded_bot(self.match, seat)
        }
        return self.match.next_round(seed=None if deal else self._seed, deal=deal, tags=tags)


def recorded_bot(match: Match, seat: Seat) -> str:
    """The name of the bot that last sat at a seat; empty if the record names none."""
    names = (round.tags[seat.name] for round in match.rounds[::-1] if seat.name in round.tags)
    return next(names, "").removesuffix(_BOT_SUFFIX)


PLAYER = Seat("S")

# The streams from 0 up shuffle the rounds.
_DEALER_STREAM, _THINKING_STREAM = 1 << 62, 1 << 63


def new_match(
    rules: Rules, seed: int, record: Path | None = None, *, player_calls_first: bool = False
) -> tuple[Match, SavedMatch]:
    """A match with a dealer drawn by lot, and the file that it will be saved in."""
    drawn = SEATS[_core.random_word(seed, _DEALER_STREAM) % len(SEATS)]
    dealer = PLAYER.partner.next if player_calls_first else drawn
    return Match(rules, dealer=dealer), SavedMatch.new(record)


def seated(
    match: Match,
    saved: SavedMatch,
    seed: int,
    *,
    partner: str | None = None,
    opponents: str | None = None,
    deal: Deal | None = None,
) -> Session:
    """The session with these bots; by default those of the match's record, or the strongest."""
    partner, opponents = partner or _recorded(match, "N"), opponents or _recorded(match, "E")
    names = {"N": partner, "E": opponents, "W": opponents}
    bots = {Seat(seat): bot(name, seed=thinking_seed(seed)) for seat, name in names.items()}
    return Session(match, bots, saved, seed, deal)


def thinking_seed(seed: int) -> int:
    """The seed of the bots and of hints, which tells nothing of the shuffles."""
    return _core.random_word(seed, _THINKING_STREAM)


def _recorded(match: Match, seat: str) -> str:
    name = recorded_bot(match, Seat(seat))
    return name if name in BOT_NAMES else "solver"
