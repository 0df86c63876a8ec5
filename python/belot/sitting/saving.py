"""Saving a match after every round, and never over anything but our own last save."""

import io
from datetime import date
from itertools import count
from pathlib import Path
from typing import Self

from belot.errors import BelotError
from belot.game.match import Match
from belot.records.reading import read_matches
from belot.records.writing import write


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
