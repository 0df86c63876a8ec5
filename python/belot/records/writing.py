"""The one writer: rounds and matches as a record that keeps all that they carry."""

import io
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, TypeAlias

from belot import Match, Rules, Tally
from belot.arguments import check_path_or_stream, check_type
from belot.cards.card import spaced
from belot.cards.deal import hands_text
from belot.errors import BelotError, wrong_type
from belot.game.context import FORMAT_VERSION, NO_NAMES, Field, context_of, names_after, names_of
from belot.game.round import Round, round_setup
from belot.records import sources
from belot.records.fields import field_meant, format_declared, format_tally
from belot.records.sources import MAX_LINE_CHARACTERS, PathOrStream
from belot.records.tagged import excess
from belot.rules.play import setup_of

Recordable: TypeAlias = Round | Tally | Match

_VERSION = f'[Version "{FORMAT_VERSION}"]\n'


def write(target: PathOrStream, rounds: Recordable | Iterable[Recordable]) -> None:
    """Write rounds, finished or not, or whole matches as a UTF-8 record.

    A file is replaced only when all of the new one is on disk, so an error leaves it as it was,
    and `rounds` may be reading from it. An open file is written to and left open.
    """
    if isinstance(rounds, Recordable):
        rounds = [rounds]
    elif isinstance(rounds, str | bytes) or not isinstance(rounds, Iterable):
        raise wrong_type("rounds", "a Round, a Match or an iterable of them", rounds)
    texts = _texts(_flattened(iter(rounds)))
    if isinstance(file := check_path_or_stream(target, "the target", "write"), Path):
        with replacing(file) as stream:
            stream.writelines(texts)
        return
    has_binary_mode = "b" in str(getattr(file, "mode", "")) and not isinstance(file, io.TextIOBase)
    is_binary = has_binary_mode or isinstance(file, io.RawIOBase | io.BufferedIOBase)
    for text in texts:
        file.write(text.encode() if is_binary else text)


def _flattened(items: Iterator[Recordable]) -> Iterator[tuple[Recordable, bool]]:
    """Each round, and whether it opens a match. A match stands for what follows its last round."""
    for index in count():
        try:
            item = next(items)
        except StopIteration as end:  # `read` returns the match of totals that have no round.
            if isinstance(end.value, Match):
                yield end.value, not end.value.rounds
            return
        check_type(item, Recordable, f"item {index} of the rounds", "a Round or a Match")
        if isinstance(item, Match):
            yield from ((round, place == 0) for place, round in enumerate(item.rounds))
            if item.tags or item.comments or (any(item.totals) and not item.rounds):
                yield item, not item.rounds
        else:
            yield item, False


def _texts(rounds: Iterable[tuple[Recordable, bool]]) -> Iterator[str]:
    """The record. A tag is left out where the reader carries its value over from the last round."""
    yield _VERSION
    names, expected, hanging, has_rules = NO_NAMES, None, 0, False
    for number, (round, opens) in enumerate(rounds, start=1):
        context, own = context_of(round), names_of(round)
        carried = names_after(context.tags, names)
        if any(own[seat] == NO_NAMES[seat] != carried[seat] for seat in range(4)):
            yield f"\n{_VERSION}"  # It makes the reader forget the names.
            carried = names_after(context.tags)
        renamed = {NO_NAMES[seat]: own[seat] for seat in range(4) if own[seat] != carried[seat]}
        totals, stated = round.totals, "none" if hanging and not round.hanging else ""
        if totals and isinstance(round, Match) and not opens:
            stated = f"{totals.ns}:{totals.ew}"
        elif totals and (opens or expected != (totals, round.hanging, round.rules)):
            is_new = opens or number > 1 or not any(totals)
            stated = f"{totals.ns}:{totals.ew}{', new match' if is_new else ''}"
        # A Rules tag holds for later rounds too, so after the first every round needs its own.
        has_rules = has_rules or totals is not None or round.rules != Rules()
        free = dict(context.tags) | renamed
        yield _block(number, round.comments, free, _fields(round, has_rules, stated))
        after = context.after(None if isinstance(round, Match) else round.score)
        is_unfinished = isinstance(round, Round) and not round.is_over
        names, hanging = own, after.hanging
        expected = None if is_unfinished else (after.totals, hanging, round.rules)


def _block(
    number: int, comments: Iterable[str], free: dict[str, str], fields: Iterable[tuple[Field, str]]
) -> str:
    """The lines of a round, unless `read` would refuse them. A name in quotes is a free tag's."""
    pairs = [(name, line) for name, text in free.items() for line in text.split("\n")]
    pairs = [(f'"{name}"' if field_meant(name, text) else name, text) for name, text in pairs]
    pairs += [(field.tag, text) for field, text in fields if text]
    lines = [f"# {comment}" for comment in comments]
    lines += ['[{} "{}"]'.format(name, re.sub(r'["\\]', r"\\\g<0>", text)) for name, text in pairs]
    cause: str | None = excess([name + text for name, text in pairs])
    size, length = sum(map(len, lines)) + 200_000, len(lines) + 1000  # With the round before.
    if size > sources.MAX_HELD_CHARACTERS or length > sources.MAX_HELD_LINES:
        cause = sources.TOO_MUCH
    if max(map(len, lines)) > MAX_LINE_CHARACTERS:
        cause = f"a tag or a comment is longer than {MAX_LINE_CHARACTERS:,} characters"
    if cause:
        raise BelotError(f"round {number} cannot be written: {cause}")
    return "\n".join(["", *lines, ""])


def _fields(round: Recordable, has_rules: bool, totals: str) -> Iterator[tuple[Field, str]]:
    """Each field's text, empty where the tag is left out."""
    yield Field.DEALER, str(round.dealer)
    yield Field.RULES, str(round.rules) if has_rules else ""
    yield Field.HANGING, str(round.hanging or "")
    yield Field.TOTALS, totals
    if isinstance(round, Tally):
        yield Field.TALLY, format_tally(round)
    if not isinstance(round, Round):
        return
    yield Field.DEAL, str(round.deal)
    if fives := round_setup(round).stated_fives:
        yield Field.BIDDING_HANDS, hands_text(fives)
    yield Field.AUCTION, spaced(round.auction.calls)
    if position := round.position:
        yield Field.DECLARED, format_declared(setup_of(position).chosen_declarations())
        yield Field.QUIET_BELOTS, spaced(position.quiet_belots)
        yield Field.PLAY, spaced(round.played)
        yield Field.CLAIM, str(round.claimed_by or "")


@contextmanager
def replacing(path: Path) -> Iterator[IO[str]]:
    """A UTF-8 stream whose text takes the place of `path` if the block ends without an error."""
    if path.exists() and not path.is_file():  # A pipe or a device must not become a file.
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        return
    with suppress(FileNotFoundError):
        # Renaming would get past a file's write protection, or replace a loop of links.
        os.close(os.open(path, os.O_WRONLY))
    target = Path(os.path.realpath(path))  # A symbolic link keeps pointing at the record.
    draft = target.with_name(f".belot-{secrets.token_hex(8)}.tmp")
    with ExitStack() as stack:
        with suppress(OSError):  # Some network drives have no locks.
            _delete_abandoned_drafts(target.parent, stack)
        stack.callback(draft.unlink, missing_ok=True)
        try:
            stream = stack.enter_context(draft.open("x", encoding="utf-8", newline="\n"))
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        with suppress(OSError, AttributeError):  # Only root may give a file away; not on Windows.
            os.fchown(stream.fileno(), path.stat().st_uid, path.stat().st_gid)
        with suppress(OSError):  # Memory sticks and network drives may have no permissions.
            shutil.copymode(path, draft)
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()
        draft.replace(target)


def _delete_abandoned_drafts(folder: Path, stack: ExitStack) -> None:
    """Delete what killed writers left. A live writer holds a shared lock on the folder."""
    drafts = folder.glob(f".belot-{'[0-9a-f]' * 16}.tmp")
    if sys.platform == "win32":  # There are no such locks, but an open file cannot be deleted.
        for draft in (each for each in drafts if time.time() - each.stat().st_mtime > 60):
            draft.unlink()
    else:
        import fcntl

        stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for draft in drafts:
                draft.unlink()
        for _ in range(100):  # Another program's lock must not stop a save.
            with suppress(BlockingIOError):
                fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
                break
            time.sleep(0.01)
