"""Writing records."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeAlias

from belot.cards.deal import hands_text
from belot.errors import BelotError, echo, wrong_type
from belot.game.match import Match
from belot.game.round import Round, round_setup
from belot.game.tags import Field
from belot.game.tally import Tally
from belot.records.atomic import replacing
from belot.records.fields import format_declared, format_tally
from belot.records.reading import FORMAT_VERSION
from belot.records.round_breaks import excess, tag_size
from belot.records.sources import MAX_LINE_CHARACTERS, PathOrStream, as_path
from belot.records.syntax import format_tag
from belot.rules.bidding import spaced
from belot.rules.play import setup_of
from belot.rules.presets import Rules
from belot.values import public

Recordable: TypeAlias = Round | Tally | Match

_EXPECTED = "a Round, a Match or an iterable of them"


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
    texts = _texts(_flattened(rounds))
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


def _flattened(items: Iterable[Recordable]) -> Iterator[tuple[Round | Tally, bool]]:
    """Each round, and whether its rules are settled: not a default that a match would replace."""
    is_match_open = False
    for index, item in enumerate(items):
        if not isinstance(item, Recordable):
            raise wrong_type(f"item {index} of the rounds", "a Round or a Match", item)
        if not isinstance(item, Match):
            yield item, item.rules != Rules()
            continue
        if is_match_open:
            raise BelotError(f"item {index} follows an unfinished match, and would be read into it")
        is_match_open = bool(item.rounds) and not item.is_over
        yield from ((round, True) for round in item.rounds)


def _texts(rounds: Iterable[tuple[Round | Tally, bool]]) -> Iterator[str]:
    yield format_tag(Field.VERSION.tag, str(FORMAT_VERSION)) + "\n"
    has_named_rules = False
    for number, (round, has_settled_rules) in enumerate(rounds, start=1):
        # A Rules tag holds for later rounds too, so after the first every round needs its own.
        has_named_rules = has_named_rules or has_settled_rules
        tags = [(name, line) for name, text in round.tags.items() for line in text.split("\n")]
        tags += [(field.tag, text) for field, text in _fields(round, has_named_rules) if text]
        yield _checked_text(tags, number)


def _checked_text(tags: list[tuple[str, str]], number: int) -> str:
    """The lines of a round, unless `read` would refuse them."""
    lines = [format_tag(name, value) for name, value in tags]
    cause = excess(len(tags), sum(tag_size(name, value) for name, value in tags))
    for (name, _), line in zip(tags, lines, strict=True):
        if len(line) > MAX_LINE_CHARACTERS:
            cause = f"the tag {echo(name)} is longer than {MAX_LINE_CHARACTERS:,} characters"
    if cause:
        raise BelotError(f"round {number} cannot be written: {cause}")
    return "\n".join(["", *lines, ""])


def _fields(round: Round | Tally, name_rules: bool) -> Iterator[tuple[Field, str]]:
    """Each field's text, empty where the tag is left out."""
    yield Field.DEALER, str(round.dealer)
    yield Field.RULES, str(round.rules) if name_rules else ""
    yield Field.HANGING, str(round.hanging or "")
    if isinstance(round, Tally):
        yield Field.TALLY, format_tally(round)
        return
    yield Field.DEAL, str(round.deal)
    if fives := round_setup(round).unusual_fives:
        yield Field.BIDDING_HANDS, hands_text(fives)
    yield Field.AUCTION, spaced(round.auction.calls)
    if position := round.position:
        yield Field.DECLARED, format_declared(setup_of(position).chosen_declarations())
        yield Field.QUIET_BELOTS, spaced(position.quiet_belots)
        yield Field.PLAY, spaced(position.played)
