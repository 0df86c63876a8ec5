"""Writing records."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, NamedTuple, TypeAlias

from belot.cards.deal import hands_text
from belot.errors import BelotError, short_repr, wrong_type
from belot.exports import public
from belot.game.match import Match, opening
from belot.game.round import Round, round_setup
from belot.game.tags import Field, later_field_named
from belot.game.tally import Tally
from belot.records.atomic import replacing
from belot.records.fields import format_declared
from belot.records.round_breaks import excess, tag_size
from belot.records.sources import MAX_LINE_CHARACTERS, PathOrStream, as_path
from belot.records.syntax import format_tag
from belot.records.tallies import format_tally
from belot.rules.bidding import spaced
from belot.rules.play import setup_of
from belot.rules.presets import Rules

Recordable: TypeAlias = Round | Tally | Match

_EXPECTED = "a Round, a Match or an iterable of them"
_ROUNDS_BEFORE_THE_VERSION = 1000


class _Block(NamedTuple):
    """A round's lines, and the one format version that can hold them, if only one can."""

    text: str
    version: int | None


@public
def write(target: PathOrStream, rounds: Recordable | Iterable[Recordable]) -> None:
    """Write rounds, finished or not, or whole matches as a UTF-8 record.

    A file is replaced only when all of the new one is on disk, so an error leaves it as it was,
    and `rounds` may be reading from it. An open file is written to and left open.
    """
    if isinstance(rounds, Recordable):
        rounds = [rounds]
    elif isinstance(rounds, str | bytes) or not isinstance(rounds, Iterable):
        raise wrong_type("rounds", _EXPECTED, rounds)
    texts = _texts(_blocks(_flattened(rounds)))
    if isinstance(target, str | os.PathLike):
        with replacing(as_path(target)) as stream:
            stream.writelines(texts)
    elif hasattr(target, "write"):
        _write_to(target, texts)
    else:
        raise wrong_type("the target", "a path or an open file", target)


def _write_to(stream: IO[Any], texts: Iterable[str]) -> None:
    is_binary = isinstance(stream, io.RawIOBase | io.BufferedIOBase)
    is_binary = is_binary or "b" in str(getattr(stream, "mode", ""))
    for text in texts:
        stream.write(text.encode() if is_binary and not isinstance(stream, io.TextIOBase) else text)


def _flattened(items: Iterable[Recordable]) -> Iterator[tuple[Recordable, bool, str]]:
    """Each round, whether its rules are settled rather than a default, and any opening totals.

    A match that has totals and no round yet stands for itself.
    """
    is_match_open = False
    for index, item in enumerate(items):
        if not isinstance(item, Recordable):
            raise wrong_type(f"item {index} of the rounds", "a Round or a Match", item)
        if not isinstance(item, Match):
            yield item, item.rules != Rules(), ""
            continue
        if is_match_open:
            raise BelotError(f"item {index} follows an unfinished match, and would be read into it")
        _, _, (ns, ew) = opening(item)
        rounds: Sequence[Recordable] = item.rounds or ([item] if ns or ew else [])
        is_match_open = bool(rounds) and not item.is_over
        for place, round in enumerate(rounds):
            yield round, True, f"{ns}:{ew}" if (ns or ew) and not place else ""


def _texts(blocks: Iterator[_Block]) -> Iterator[str]:
    """The top has the version that the first rounds need. A later round can name another."""
    first = list(islice(blocks, _ROUNDS_BEFORE_THE_VERSION))
    version = next((block.version for block in first if block.version), 1)
    yield format_tag(Field.VERSION.tag, str(version)) + "\n"
    for block in chain(first, blocks):
        if block.version and block.version != version:
            version = block.version
            yield f"\n{format_tag(Field.VERSION.tag, str(version))}\n"
        yield block.text


def _blocks(rounds: Iterable[tuple[Recordable, bool, str]]) -> Iterator[_Block]:
    has_named_rules = False
    for number, (round, has_settled_rules, totals) in enumerate(rounds, start=1):
        # A Rules tag holds for later rounds too, so after the first every round needs its own.
        has_named_rules = has_named_rules or has_settled_rules
        free = {} if isinstance(round, Match) else round.tags
        tags = [(name, line) for name, text in free.items() for line in text.split("\n")]
        tags += [
            (field.tag, text) for field, text in _fields(round, has_named_rules, totals) if text
        ]
        needs_two = bool(totals) or _needs_version_two(round)
        clash = next(filter(later_field_named, free), None)
        if needs_two and clash:
            raise BelotError(
                f"round {number} cannot be written: it needs format version 2, "
                f"where {short_repr(clash)} is no free tag's name"
            )
        yield _Block(_checked_text(tags, number), 2 if needs_two else 1 if clash else None)


def _needs_version_two(round: Recordable) -> bool:
    if isinstance(round, Tally):
        return round.written is not None or round.by_team
    return isinstance(round, Round) and round.claimed_by is not None


def _checked_text(tags: list[tuple[str, str]], number: int) -> str:
    """The lines of a round, unless `read` would refuse them."""
    lines = [format_tag(name, value) for name, value in tags]
    cause = excess(len(tags), sum(tag_size(name, value) for name, value in tags))
    for (name, _), line in zip(tags, lines, strict=True):
        if len(line) > MAX_LINE_CHARACTERS:
            cause = f"the tag {short_repr(name)} is longer than {MAX_LINE_CHARACTERS:,} characters"
    if cause:
        raise BelotError(f"round {number} cannot be written: {cause}")
    return "\n".join(["", *lines, ""])


def _fields(round: Recordable, name_rules: bool, totals: str) -> Iterator[tuple[Field, str]]:
    """Each field's text, empty where the tag is left out."""
    yield Field.DEALER, str(round.dealer)
    yield Field.RULES, str(round.rules) if name_rules else ""
    yield Field.HANGING, str(round.hanging or "")
    yield Field.TOTALS, totals
    if isinstance(round, Tally):
        yield Field.TALLY, format_tally(round)
    if not isinstance(round, Round):
        return
    yield Field.DEAL, str(round.deal)
    if fives := round_setup(round).unusual_fives:
        yield Field.BIDDING_HANDS, hands_text(fives)
    yield Field.AUCTION, spaced(round.auction.calls)
    if position := round.position:
        yield Field.DECLARED, format_declared(setup_of(position).chosen_declarations())
        yield Field.QUIET_BELOTS, spaced(position.quiet_belots)
        yield Field.PLAY, spaced(round.played)
        yield Field.CLAIM, str(round.claimed_by or "")
