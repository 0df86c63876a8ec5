"""Lists of deals: a deal a line, a hand a line, or a table. Each deal becomes a round's tags."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from belot import Deal, Hand, Seat
from belot.cards.notation.vocabulary import RANKS, SEAT_NAMES, SEATS, SUITS
from belot.errors import Message, listed, short_repr
from belot.game.context import TAG_NAME, Field, field_named
from belot.records.fields import NO_VALUE, OUTCOMES, field_meant, parse_result, parsed
from belot.records.sources import QUOTES, REMARK, RULED, Line, Row, Source, cell_at, joined
from belot.records.tagged import COMMENT, Tag

_RANK, _SUIT = "|".join(sorted(RANKS, key=len, reverse=True)), "|".join(SUITS)
_SEAT_LABEL = rf"(?i)\b({'|'.join(SEATS)})\s*+[:=]"
_DOTTED = rf"{_SEAT_LABEL}\s*+(?:{_RANK})*+\.(?:{_RANK}|\.)"
_NUMBER = r"\s*+(?:#|№\s?)?[0-9]++"
_ROW_NUMBER = rf"^{_NUMBER}[\s.):\-–—{QUOTES}]*+(?=[^\W\d]++\s*+[:=]|[^\W\d]++ \S*\.)"


def mentions_cards(text: str, least: int = 8) -> bool:
    """Whether a line is meant as a deal, so that a mistyped one is never taken for a title."""
    words = re.findall(rf"\b(?:{_SUIT})?((?:{_RANK})++)(?:{_SUIT})?\b", text[:1000].lower())
    return len(re.findall(_RANK, " ".join(words))) >= least or re.search(_DOTTED, text) is not None


def first_deal(head: list[Line]) -> Line | None:
    """The first line that has cards, or else that is under a heading of deals. Comments go last."""
    lines = [line for line in head if mentions_cards(line[1])] or [
        line
        for (_, above), line in pairwise(head)
        if Field.DEAL in map(field_named, re.split("[,;\t|]", above))
    ]
    return min(lines, key=lambda line: bool(REMARK.match(line[1])), default=None)


def read_list(
    source: Source, head: list[Line], rest: Iterator[Line], first: Line
) -> Iterator[list[Tag] | str]:
    """Each round's tags and each comment, in a list whose `first` deal is in its `head`."""
    # The real delimiter leaves a whole deal in a cell; failing that, it makes the most cells.
    splits = {d: [row for row in source.top_rows(head, d) if row[0] <= first[0]] for d in ",;\t|"}
    last = {d: rows[-1][2] if rows else [] for d, rows in splits.items()}
    delimiter = max(last, key=lambda d: (any(map(_is_deal, last[d])), len(last[d])))
    start, names, columns = _layout(source, splits[delimiter] or [(*first, [])])
    if not columns:
        yield from _plain_list(chain(head, rest), first)
        return
    for line, text, cells in source.rows(chain(head, rest), delimiter):
        hands = [cell_at(cells, place) for place in columns]
        is_remark = REMARK.match(text) and not (cells[1:] and mentions_cards(" ".join(hands)))
        if not cells or cells == names:
            continue
        if line < start or is_remark or (cells[0].startswith("#") and mentions_cards(cells[0])):
            yield text if is_remark else joined(cells)
            continue
        if not all(hands):
            place = columns[hands.index("")] + 1
            cause = f"the row has no cards in column {place}; a comment starts with # and a space"
            raise source.error(line, Message(cause, "no_cards", column=place))
        labelled = (f"{seat}: {hand}" for seat, hand in zip(SEAT_NAMES, hands, strict=True))
        tags = _deal_tags(line, " ".join(labelled) if len(hands) > 1 else hands[0])
        others = [(cell_at(names, i), c) for i, c in enumerate(cells) if c and i not in columns]
        yield _with_columns(source, tags, others)


def _is_deal(cell: str) -> bool:
    """Whether a cell is a deal, or has a deal's dots and a mistake that reading it will name."""
    return (cell.count(".") == 12 and cell[1:2] == ":") or parsed(Deal, cell) is not None


def _layout(source: Source, rows: list[Row]) -> tuple[int, list[str], list[int]]:
    """The first line of data, the headings, and the column of deals or the four of hands."""
    (*above, (line, _, cells)), column = rows, source.column
    found = [place for place, cell in enumerate(cells) if _is_deal(cell)]
    if column is not None:
        found = [column - 1] if isinstance(column, int) and column <= len(cells) else []
    for number, _, names in reversed(above):
        named = [place for place, name in enumerate(names) if _heads_deals(name, column)]
        named = [place for place in named if place in found or not found]
        if not (column or found) and (hands := _hand_columns(names)):
            return number + 1, names, hands
        if len(named) == 1 and (names[1:] or column):
            return number + 1, names, named
        found = named if column and named else found
    if len(found) > 1:
        cause = f"columns {listed(place + 1 for place in found)} all hold deals; choose one"
        raise source.error(line, Message(f"{cause} by its heading or number", "many_columns"))
    if column is not None and not found:
        raise source.error(rows[0][0], f"there is no column {short_repr(column)}")
    wide = [row for row in above if row[2][1:] and not (REMARK.match(row[1]) and row[2][0][1:])]
    for number, _, names in wide:
        if found and joined(names) not in names and not any(name.isdigit() for name in names):
            return number + 1, names, found
    return wide[0][0] if wide else line, [], found if cells[1:] or column else []


def _heads_deals(name: str, column: str | int | None) -> bool:
    if isinstance(column, str):
        return name.casefold() == column.strip().casefold()
    return field_named(name) is Field.DEAL


def _hand_columns(names: list[str]) -> list[int]:
    """The columns headed by the four seats. Full names go first, as "n" may head row numbers."""
    seats = sorted((SEATS[n], i) for i, name in enumerate(names) if (n := name.lower()) in SEATS)
    for found in ([(seat, place) for seat, place in seats if len(names[place]) > 1], seats):
        if [seat for seat, _ in found] == [0, 1, 2, 3]:
            return [place for _, place in found]
    return []


def _with_columns(source: Source, tags: list[Tag], cells: list[tuple[str, str]]) -> list[Tag]:
    """The tags of a list's row. Results are kept as comments unless the row has their play."""
    line, comments = tags[0].line, tags[0].comments
    is_played = any(field_named(name) is Field.PLAY and mentions_cards(c) for name, c in cells)
    has_leader = any(field_named(name) in (Field.DEALER, Field.LEADER) for name, _ in cells)
    for name, cell in cells:
        field = field_meant(name, cell)
        is_figure = parsed(float, cell) is not None and field not in (Field.HANGING, Field.RULES)
        if field is Field.PLAY and parsed(parse_result, cell):
            field = Field.CONTRACT
        if name.casefold() == "tags":
            parts = re.split(rf"(?:^|; )({TAG_NAME.pattern}):(?: |$)", cell)
            comments.append(parts[0])
            pairs = zip(parts[1::2], parts[2::2], strict=True)
            tags += [Tag(tag, text, None, line, [], version=1) for tag, text in pairs]
        elif len(name) > 1 and name.casefold() in SEATS:
            tags.append(Tag(name, cell, None, line, []))
        elif not name and not has_leader and parsed(Seat, cell):
            cause = f'if {short_repr(cell)} leads, head its column "leader"; else give it a heading'
            raise source.error(line, Message(cause, "unnamed_seat", text=short_repr(cell)))
        elif is_figure or field in (None, Field.DEAL) or (field in OUTCOMES and not is_played):
            comments.append(f"{name}: {cell}" if name else cell)
        else:
            tags.append(Tag(name, cell, field_named(name) and field, line, []))
    return tags


def _plain_list(lines: Iterable[Line], first: Line) -> Iterator[list[Tag] | str]:
    """A deal a line, or a hand a line. A title ends at a heading or a number like the deals'."""
    start, hands = first[0], dict[int | None, Line]()
    entry = rf"{_NUMBER}[.):]?\s" if re.match(_ROW_NUMBER, first[1]) else r"#[0-9]+\s"
    for number, line in chain(lines, [(0, "N:")]):  # The last line only ends the deal before it.
        text = re.sub(_ROW_NUMBER, "", line.strip(f"{QUOTES},; \t\xa0"))
        if RULED.fullmatch(text):
            continue
        if field_named(text) is Field.DEAL:
            start = min(start, number)
        elif number and not re.match(entry, text) and (COMMENT.match(text) or number < start):
            yield f"# {COMMENT.sub('', text, 1) if COMMENT.match(text) else text}"
        else:
            label = re.match(_SEAT_LABEL, text) if number and text.count(".") <= 4 else None
            hand = text[label.end() :].strip() if label else ""
            is_hand = hand in NO_VALUE or parsed(Hand, hand) is not None
            seat = SEATS.get(label[1].lower()) if label and is_hand else None
            if hands and (seat is None or seat in hands):
                yield _deal_tags(min(hands.values())[0], "\n".join(t for _, t in hands.values()))
                hands = {}
            if seat is not None:
                hands[seat] = number, text
            elif number:
                yield _deal_tags(number, text)


def _deal_tags(line: int, deal: str) -> list[Tag]:
    return [Tag("Deal", deal, Field.DEAL, line, [], opens_file=True)]  # Rows share no rules.
