"""Lists of deals: one a line, a column of a spreadsheet, or the deals of a record."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from unicodedata import normalize

from belot.arguments import check_count
from belot.cards.deal import Deal, Hand
from belot.cards.notation import vocabulary
from belot.cards.notation.deals import is_unknown
from belot.cards.seats import SEATS
from belot.errors import Message, NotationError, short_repr
from belot.exports import public
from belot.game.tally import Tally
from belot.records.list_columns import (
    InStrain,
    ListedDeal,
    described,
    strain_of,
    warn_of_unread_columns,
)
from belot.records.reading import Entry, Item, read_entries, stated_rules
from belot.records.sources import Line, PathOrStream, Source
from belot.records.spreadsheets import (
    DEAL_HEADINGS,
    MAX_ROW_LINES,
    find_layout,
    is_remark,
    read_column,
)
from belot.records.standings import InMatch, with_standings
from belot.records.syntax import MAX_TITLE_LINES, QUOTES, is_comment, opens_tag, warn_of_data
from belot.rules.presets import Rules, RulesLike

_RANK = "|".join(sorted(vocabulary.RANKS, key=len, reverse=True))
_SUIT = "|".join(vocabulary.SUITS)
_CARDS_WORD = re.compile(rf"(?:{_SUIT})?((?:{_RANK})++)(?:{_SUIT})?")
_SEAT_LABEL = re.compile(rf"\b({'|'.join(vocabulary.SEATS)})\s*+[:=]")
_DEAL_OPENING = re.compile(r"[nesw]\s*+:\s*+\S*\.")
_DOTTED_HAND = re.compile(rf"{_SEAT_LABEL.pattern}\s*+(?:{_RANK})*+\.(?:{_RANK}|\.)")
_NUMBER = r"\s*+(?:#|№\s?)?[0-9]++"
_NUMBERED = re.compile(rf"{_NUMBER}(?:[.):]?\s|[.)]?$)")
_ROW_NUMBER = re.compile(rf"^{_NUMBER}[\s.):\-–—{QUOTES}]*+(?=[^\W\d]++\s*+[:=]|[^\W\d]++ \S*\.)")
_MARGINS = f"{QUOTES},; \t\xa0"
_HEADINGS = (*DEAL_HEADINGS, "cards", "hands", "карти", "ръце")
_RANKS_IN_A_HAND = 8


@public
def read_deals(
    source: PathOrStream, *, column: str | int | None = None, encoding: str | None = None
) -> Iterator[Deal]:
    """The deals of a list, a CSV file or a record, read as they are asked for.

    Args:
        source: A path or an open file.
        column: A CSV column's heading, or its number from 1. Needed only if several hold deals.
        encoding: Needed only for a file that is not in UTF-8, UTF-16, UTF-32 or Windows-1251.
    """
    opened = Source(source, encoding)
    found = _found(opened, _checked(column), None)
    items = (each.item if isinstance(each, Entry) else each for each in found)
    with_cards = (item for item in items if not isinstance(item, Tally))
    return (item if isinstance(item, Deal) else item.deal for item in with_cards)


def read_items(
    source: PathOrStream,
    *,
    column: str | int | None = None,
    rules: "RulesLike | None" = None,
    encoding: str | None = None,
) -> Iterator[Item | InStrain]:
    """As `read_deals`, but with whole rounds, tallies, and what a row's other columns say."""
    opened, stated = Source(source, encoding), stated_rules(rules)
    for index, found in enumerate(_found(opened, _checked(column), stated)):
        if isinstance(found, ListedDeal):
            if index == 0:
                warn_of_unread_columns(opened, found)
            item, strain = described(opened, found, stated), strain_of(opened, found)
            yield item if strain is None else InStrain(item, strain)
        else:
            yield found.item


def read_with_standings(
    source: PathOrStream, *, rules: "RulesLike | None" = None, encoding: str | None = None
) -> Iterator[Item | InMatch]:
    """As `read_items`, without strains, but with the totals before each round of a match."""
    opened, stated = Source(source, encoding), stated_rules(rules)
    return with_standings(
        each
        if isinstance(each, Entry)
        else Entry(each.line, described(opened, each, stated), stated, None)
        for each in _found(opened, None, stated)
    )


def _checked(column: str | int | None) -> str | int | None:
    if column is None or isinstance(column, str):
        return column
    return check_count(column, "column", minimum=1)


def _found(
    source: Source, column: str | int | None, rules: Rules | None
) -> Iterator[Entry | ListedDeal]:
    lines = source.lines()
    head = _head(source, lines)
    if not head:
        return
    if opens_tag(head[-1].text):
        if column is not None:
            raise source.error(head[-1].number, "this is a record, which has no columns")
        yield from read_entries(source, chain(head, lines), rules)
        return
    *title, first = head
    for _ in range(MAX_ROW_LINES):  # A quoted cell may have line breaks in it.
        if sum(line.text.count('"') for line in head[len(title) :]) % 2:
            head += islice(lines, 1)
    if layout := find_layout(source, head, first.number, column):
        yield from read_column(source, _watched(source, chain(head, lines), first), layout)
    else:
        _check_title(source, title, first)
        yield from _one_a_line(source, chain(head[len(title) :], lines))


def _head(source: Source, lines: Iterator[Line]) -> list[Line]:
    """The title and headings, then the first line with cards or a tag. Empty if the file is."""
    head: list[Line] = []
    for line in lines:
        text = line.text.strip()
        if not text or (is_remark(text) and len(head) >= MAX_TITLE_LINES // 2):
            _pass_over(source, line)
            continue
        head.append(line)
        is_left_out = is_remark(text) or (is_comment(text) and text.endswith("]"))
        if opens_tag(text) or (not is_left_out and _mentions_cards(text)):
            return head
        if len(head) > MAX_TITLE_LINES:
            break
    if strays := [line for line in head if not is_comment(line.text)]:
        cause = Message(f"found no deal: {short_repr(strays[0].text)} is not one", "no_deals")
        raise source.error(strays[0].number, cause)
    for line in head:
        _pass_over(source, line)
    return []


def _pass_over(source: Source, line: Line, *, is_doubtful: bool = False) -> None:
    if is_doubtful or _mentions_cards(line.text):
        warn_of_data(source, line)


def _watched(source: Source, lines: Iterable[Line], first: Line) -> Iterator[Line]:
    """The lines of a spreadsheet, with a warning for cards in a title or a comment."""
    for line in lines:
        if line.number < first.number or is_remark(line.text):
            _pass_over(source, line)
        yield line


def _check_title(source: Source, title: list[Line], first: Line) -> None:
    """Warn of lines that stand where a deal would: under its heading, or numbered as it is."""
    is_under_heading = False
    for line in title:
        text = line.text.strip(_MARGINS)
        is_numbered = bool(_NUMBERED.match(text) and _ROW_NUMBER.match(first.text))
        is_entry = is_under_heading and not is_comment(text) and bool(text.strip("-=_"))
        _pass_over(source, line, is_doubtful=is_numbered or is_entry)
        is_under_heading = is_under_heading or text.casefold() in _HEADINGS


def _mentions_cards(text: str) -> bool:
    """Whether a line is meant as a deal, so that one with a slip never passes for a title."""
    text = normalize("NFKC", text).lower()
    words = filter(None, map(_CARDS_WORD.fullmatch, re.findall(r"[^\W_]+", text)))
    ranks = sum(len(re.findall(_RANK, word[1])) for word in words)
    return ranks >= _RANKS_IN_A_HAND or bool(_DEAL_OPENING.match(text) or _DOTTED_HAND.search(text))


def _one_a_line(source: Source, lines: Iterable[Line]) -> Iterator[ListedDeal]:
    for group in _grouped(_without_trimmings(source, lines)):
        with source.error_context(group[0].number):
            deal = Deal("\n".join(line.text for line in group))
        yield ListedDeal(group[0].number, deal)


def _without_trimmings(source: Source, lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that count, without quotes, empty cells and any number such as "1." or "#1"."""
    for line in lines:
        text = _ROW_NUMBER.sub("", line.text.strip(_MARGINS))
        if is_comment(text):
            _pass_over(source, line, is_doubtful=re.match(r"#[0-9]", text) is not None)
        elif text.strip():
            yield Line(line.number, text)


def _grouped(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each deal: one, or one for each of its three or four hands."""
    group: list[Line] = []
    for line in lines:
        if group and _seats([line]) & _seats(group):
            yield group
            group = []
        group.append(line)
        if len(group) == len(SEATS) or not _is_one_hand(group[0].text):
            yield group
            group = []
    if group:
        yield group


def _seats(lines: list[Line]) -> set[int]:
    """The seats that the lines begin with."""
    labels = (_SEAT_LABEL.match(line.text.lower()) for line in lines)
    return {vocabulary.SEATS[label[1]] for label in labels if label}


def _is_one_hand(text: str) -> bool:
    """Whether a line holds one seat's hand, as when a deal is typed over four lines."""
    if text.count(".") > len(SEATS) or len(_SEAT_LABEL.findall(text.lower())) != 1:
        return False
    hand = re.split("[:=]", text, maxsplit=1)[1]
    try:
        return is_unknown(hand) or Hand(hand) is not None
    except NotationError:
        return False
