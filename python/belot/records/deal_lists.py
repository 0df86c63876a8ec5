"""Lists of deals: one a line, a column of a spreadsheet, or the deals of a record."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from belot.arguments import check_count
from belot.cards.deal import Deal, Hand
from belot.cards.notation import vocabulary
from belot.cards.seats import SEATS
from belot.errors import NotationError, echo
from belot.game.round import Round
from belot.game.tally import Tally
from belot.records.reading import Item, read_entries, stated_rules
from belot.records.sources import Line, PathOrStream, Source
from belot.records.spreadsheets import MAX_ROW_LINES, find_layout, is_remark, read_column
from belot.records.syntax import MAX_TITLE_LINES, QUOTES, is_comment, opens_tag
from belot.rules.presets import Rules, RulesLike
from belot.values import public

_RANK = "|".join(sorted(vocabulary.RANKS, key=len, reverse=True))
_SUIT = "|".join(vocabulary.SUITS)
_CARDS_WORD = re.compile(rf"(?:{_SUIT})?((?:{_RANK})++)(?:{_SUIT})?")
_SEAT_LABEL = re.compile(rf"\b(?:{'|'.join(vocabulary.SEATS)})\s*+[:=]")
_DEAL_OPENING = re.compile(r"[nesw]\s*+:\s*+\S*\.")
_ROW_NUMBER = re.compile(r"^\s*+(?:#|№\s?)?[0-9]++[.):]?\s++(?=\w++\s*+:)")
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
    items = read_items(source, column=column, encoding=encoding)
    with_cards = (item for item in items if not isinstance(item, Tally))
    return (item.deal if isinstance(item, Round) else item for item in with_cards)


def read_items(
    source: PathOrStream,
    *,
    column: str | int | None = None,
    rules: "RulesLike | None" = None,
    encoding: str | None = None,
) -> Iterator[Item]:
    """As `read_deals`, but a record gives its rounds whole, and its tallies too."""
    if column is not None and not isinstance(column, str):
        column = check_count(column, "column", minimum=1)
    return _items(Source(source, encoding), column, stated_rules(rules))


def _items(source: Source, column: str | int | None, rules: Rules | None) -> Iterator[Item]:
    lines = source.lines()
    head = _head(source, lines)
    if not head:
        return
    if opens_tag(head[-1].text):
        if column is not None:
            raise source.error(head[-1].number, "this is a record, which has no columns")
        yield from (entry.item for entry in read_entries(source, chain(head, lines), rules))
        return
    first = head[-1].number
    for _ in range(MAX_ROW_LINES):  # A quoted cell may have line breaks in it.
        if sum(line.text.count('"') for line in head if line.number >= first) % 2:
            head += islice(lines, 1)
    if layout := find_layout(source, head, first, column):
        yield from read_column(source, chain(head, lines), layout)
    else:
        yield from _one_a_line(source, (ln for ln in chain(head, lines) if ln.number >= first))


def _head(source: Source, lines: Iterator[Line]) -> list[Line]:
    """The title and headings, then the first line with cards or a tag. Empty if the file is."""
    head: list[Line] = []
    for line in lines:
        text = line.text.strip()
        if not text or (is_remark(text) and len(head) >= MAX_TITLE_LINES // 2):
            continue
        head.append(line)
        is_left_out = is_remark(text) or (is_comment(text) and text.endswith("]"))
        if opens_tag(text) or (not is_left_out and _mentions_cards(text)):
            return head
        if len(head) > MAX_TITLE_LINES:
            break
    if strays := [line for line in head if not is_comment(line.text)]:
        raise source.error(strays[0].number, f"found no deal: {echo(strays[0].text)} is not one")
    return []


def _mentions_cards(text: str) -> bool:
    """Whether a line is meant as a deal, so that one with a slip never passes for a title."""
    text = text.lower()
    words = filter(None, map(_CARDS_WORD.fullmatch, re.findall(r"[^\W_]+", text)))
    ranks = sum(len(re.findall(_RANK, word[1])) for word in words)
    return ranks >= _RANKS_IN_A_HAND or _DEAL_OPENING.match(text) is not None


def _one_a_line(source: Source, lines: Iterable[Line]) -> Iterator[Deal]:
    bare = (Line(number, _without_trimmings(text)) for number, text in lines)
    filled = (line for line in bare if line.text.strip() and not is_comment(line.text))
    for number, text in filled:
        parts = [text]
        if _is_one_hand(text):
            parts += [line.text for line in islice(filled, len(SEATS) - 1)]
        with source.blaming(number):
            deal = Deal("\n".join(parts))
        yield deal


def _without_trimmings(text: str) -> str:
    """A line without its quotes, its empty cells and any number such as "1." or "#1"."""
    return _ROW_NUMBER.sub("", text.strip(f"{QUOTES},; \t\xa0"))


def _is_one_hand(text: str) -> bool:
    """Whether a line holds one seat's hand, as when a deal is typed over four lines."""
    if text.count(".") > len(SEATS) or len(_SEAT_LABEL.findall(text.lower())) != 1:
        return False
    try:
        Hand(_SEAT_LABEL.sub("", text.lower()))
    except NotationError:
        return False
    return True
