"""Reading records: each round is replayed through the rules as its tags arrive."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from belot.cards.deal import Deal
from belot.cards.seats import Seat
from belot.errors import BelotError
from belot.exports import public
from belot.game.match import Match, check_agrees
from belot.game.round import Round
from belot.game.tags import Field
from belot.game.tally import Tally
from belot.records import fields
from belot.records.blocks import (
    Block,
    Item as Item,
    lacks,
)
from belot.records.round_breaks import split_rounds
from belot.records.score_sheets import heading_of, read_sheet
from belot.records.sources import Line, PathOrStream, Source
from belot.records.syntax import MAX_TITLE_LINES, Tag, opens_tag, read_tags
from belot.rules.presets import Rules, RulesLike

FORMAT_VERSION = 2


class Entry(NamedTuple):
    """What one block of tags holds, and its first line. A lone `Deal` tag gives a bare deal.

    `rules` and `hanging` are what the file says, which a match checks even if they are defaults.
    `opening` is the match as a `Totals` tag has it before this round.
    """

    line: int
    item: Item
    rules: Rules | None
    hanging: int | None
    opening: Match | None = None


class _Standing(NamedTuple):
    """A `Totals` tag: the match as it stands before the next round."""

    line: int
    match: Match


@public
def read(
    source: PathOrStream, *, rules: "RulesLike | None" = None, encoding: str | None = None
) -> Iterator[Round | Tally]:
    """The rounds of a record or score sheet, read as they are asked for and checked by the rules.

    A result without cards comes as a `Tally`, as it does in `Match.rounds`.

    Args:
        source: A path or an open file.
        rules: The rules for rounds that the record gives none for.
        encoding: Needed only for a file that is not in UTF-8, UTF-16, UTF-32 or Windows-1251.
    """
    opened = Source(source, encoding)
    return _rounds(opened, _entries(opened, opened.lines(), stated_rules(rules)))


@public
def read_matches(
    source: PathOrStream, *, rules: "RulesLike | None" = None, encoding: str | None = None
) -> Iterator[Match]:
    """The matches of a record or a score sheet. A new one starts when one is won.

    The last may be unfinished. The arguments are those of `read`.
    """
    opened = Source(source, encoding)
    return _matches(opened, _entries(opened, opened.lines(), stated_rules(rules)))


def stated_rules(rules: "RulesLike | None") -> Rules | None:
    """A reader's `rules` argument, checked before the first line is read."""
    return None if rules is None else Rules(rules)


def read_entries(source: Source, lines: Iterable[Line], rules: Rules | None) -> Iterator[Entry]:
    """Every round, tally and bare deal of a record."""
    opening = None
    for entry in _entries(source, lines, rules):
        if isinstance(entry, Entry):
            yield entry._replace(opening=opening)
        opening = entry.match if isinstance(entry, _Standing) else None


def _entries(
    source: Source, lines: Iterable[Line], rules: Rules | None
) -> Iterator[Entry | _Standing]:
    in_force, dealer, carried = rules, Seat("W"), 0
    for index, tags in enumerate(_tags_by_round(source, iter(lines))):
        block = Block(source, tags)
        if tags[0].follows_version:  # Files joined end to end do not share their rules.
            in_force = rules
        in_force = block.read(Field.RULES, fields.parse_rules) or in_force
        terms = in_force or Rules()
        if totals := block.totals(terms, is_first=index == 0):
            dealer = block.read(Field.DEALER, Seat) or dealer
            with source.error_context(block.line):
                match = Match(terms, dealer=dealer, hanging=block.hanging or 0, totals=totals)
            yield _Standing(block.line, match)
            if block.is_only_terms:
                continue
        item = block.item(terms, dealer, carried)
        if not isinstance(item, Deal):
            dealer = item.dealer.next
            if score := item.score:
                carried = score.hanging and score.hanging + (0 if item.hanging else carried)
        yield Entry(block.line, item, in_force, block.hanging)


def _tags_by_round(source: Source, lines: Iterator[Line]) -> Iterator[list[Tag]]:
    """A file is a score sheet if it has a heading for each team, and no tag near the top."""
    head = []
    for line in islice(lines, MAX_TITLE_LINES):
        head.append(line)
        if opens_tag(line.text):
            break
    else:
        if heading := next(filter(None, map(heading_of, head)), None):
            return read_sheet(source, chain(head, lines), heading)
    return split_rounds(source, _versioned(source, read_tags(source, chain(head, lines))))


def _rounds(source: Source, entries: Iterable[Entry | _Standing]) -> Iterator[Round | Tally]:
    for entry in entries:
        if isinstance(entry, Entry):
            yield _with_dealer(source, entry)
        else:
            source.warn(
                entry.line, "a round cannot hold the match's Totals; read_matches keeps them"
            )


def _matches(source: Source, entries: Iterable[Entry | _Standing]) -> Iterator[Match]:
    match: Match | None = None
    for entry in entries:
        if isinstance(entry, _Standing):
            match = match or entry.match
            if match.totals != entry.match.totals:
                cause = f"Totals disagrees with the match, at {match.totals.ns}:{match.totals.ew}"
                raise source.error(entry.line, f"{cause} before this round")
            continue
        round = _with_dealer(source, entry)
        with source.error_context(entry.line):
            match = match or Match(round.rules, hanging=round.hanging)
            check_agrees(match, entry.rules, entry.hanging)
            match = match.add(round)
        if match.is_over:
            yield match
            match = None
    if match is not None:
        yield match


def _with_dealer(source: Source, entry: Entry) -> Round | Tally:
    if isinstance(entry.item, Deal):
        raise source.error(entry.line, lacks(Field.DEALER))
    return entry.item


def _versioned(source: Source, tags: Iterable[Tag]) -> Iterator[Tag]:
    """Each tag with its version, checked as soon as it is met: a newer one may not even parse."""
    version, opening = None, None
    for tag in tags:
        if tag.field is Field.VERSION:
            with source.error_context(tag.line):
                version, opening = _checked_version(tag.value), tag
        elif opening is None:
            yield tag._replace(version=version)
        else:
            blank_lines = max(tag.blank_lines_before, opening.blank_lines_before)
            yield tag._replace(
                blank_lines_before=blank_lines, follows_version=True, version=version
            )
            opening = None


def _checked_version(text: str) -> int:
    version = fields.parse_number(text, "a format version")
    if not 1 <= version <= FORMAT_VERSION:
        advice = "; upgrade belot" if version else ""
        raise BelotError(
            f"the record is in format version {version}, "
            f"and this release reads versions 1 to {FORMAT_VERSION}{advice}"
        )
    return version
