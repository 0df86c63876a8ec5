"""Lists of deals and score sheets. Each row becomes the tags of one round."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeAlias

from belot.cards.deal import Deal, Hand
from belot.cards.notation.vocabulary import RANKS, SEAT_NAMES, SEATS, SUITS, plain
from belot.cards.seats import Pair, Seat
from belot.errors import BelotError, Message, NotationError, listed, short_repr
from belot.game.context import TAG_NAME, Field, field_named
from belot.records import fields
from belot.records.fields import LEAST_COUNTED, NO_VALUE, PARSERS, parse_result, parse_side, parsed
from belot.records.sources import Line, Source
from belot.records.tagged import COMMENT, QUOTES, Tag, opens_tag, read_record

Row: TypeAlias = tuple[int, str, list[str]]
Column: TypeAlias = str | int | None  # A heading, or a number from 1.
Item: TypeAlias = list[Tag] | str  # A round's tags, or a comment.

RUNNING_NOTE = "The sheet's rows were read as running totals."
MAX_HEAD_LINES = 100

_REMARK = re.compile(r'[\s"]*+(?:#++(?:\s|$)|% |//)')
_RULED = re.compile(r'(?:[\s;,:|+="_]|-{3,}+)*+|sep=.|```\w*+')
_RANK, _SUIT = "|".join(sorted(RANKS, key=len, reverse=True)), "|".join(SUITS)
_SEAT_LABEL = rf"(?i)\b({'|'.join(SEATS)})\s*+[:=]"
_DOTTED = rf"{_SEAT_LABEL}\s*+(?:{_RANK})*+\.(?:{_RANK}|\.)"
_NUMBER = r"\s*+(?:#|№\s?)?[0-9]++"
_ROW_NUMBER = rf"^{_NUMBER}[\s.):\-–—{QUOTES}]*+(?=[^\W\d]++\s*+[:=]|[^\W\d]++ \S*\.)"
_POINTS = r"=?([0-9]{1,9}(?:\+[0-9]{1,9})*+)(?:[.,]0+)?(?:=([0-9]{1,9}))?|-?"
_TOTAL = re.compile(
    r"(?i)(?:(?:grand|final|running|sum|краен|крайна|общ|обща) )?(?:(?:sub)?totals?|tot|sum|result"
    r"|score|final|overall|общо|obshto|всичко|сума|сбор|резултат|тотал|равносметка|край(?:но)?"
    r"|финал|Σ|=)(?: точки| points| score)?\W*+"
)
_ORDINAL = r"(?:new|next|first|second|third|нов|първ|втор|трет|четвърт|[0-9]++)\S*+ "
_GAME = rf"(?i)\W*+(?:{_ORDINAL})?(?:game|match|игра|мач|партия|реванш)(?:\W*+[0-9]++)?\W*+"
_WORDS = r"(?i)(?!#|nan$|null$|none$|inf$)[\W_]*+[^\W\d]{3}"  # Not a mark for a missing number.
_SEATED = (Field.DEALER, Field.LEADER, Field.DECLARER)
_OUTCOMES = (Field.TALLY, Field.RESULT, Field.CAPOT, Field.INSIDE, Field.HANGS)
_CHECKED = (*_OUTCOMES, Field.CONTRA, Field.RECONTRA, Field.RULES)
_CHOOSE = "give running=True (--running) or running=False (--no-running)"


class How(NamedTuple):
    """The column of a list's deals, whether a sheet has running totals, and the total that wins."""

    column: Column
    running: bool | None
    target: int


def read_part(source: Source, lines: Iterator[Line], how: How) -> Iterator[list[Tag]]:
    """The tags of each round of a record, a list or a sheet."""
    head, filled, is_list = list[Line](), 0, False
    for number, text in lines:
        head.append((number, text))
        if opens_tag(text) and how.column is None:
            return read_record(source, chain(head, lines))
        filled += not (_RULED.fullmatch(text) or _REMARK.match(text))
        is_list = not COMMENT.match(text) and "{" not in text and _mentions_cards(text, least=24)
        if is_list or filled > MAX_HEAD_LINES:
            break
    if sum(text.count('"') for _, text in head) % 2:  # A quoted cell may have line breaks in it.
        head += islice(lines, MAX_HEAD_LINES)
    if how.column is None and not is_list and (sheet := _find_sheet(source, head)):
        games = _games(_rows(source, chain(head, lines), sheet[1]), sheet[0])
        items = chain.from_iterable(_sheet(source, *game, how) for game in games)
    elif with_cards := [line for line in head if _mentions_cards(line[1])] or _under_deal(head):
        first = min(with_cards, key=lambda line: bool(_REMARK.match(line[1])))
        items = chain(_list(source, head, lines, first, how.column))
    elif source.has_worksheets and not any(re.search(r"[0-9]\t++[0-9]", t) for _, t in head):
        return iter([])  # A worksheet of notes.
    elif how.column is None:
        return read_record(source, chain(head, lines))
    else:
        raise _no_column(source, 1, how.column)
    source.is_table = True
    return _commented(items)


def _commented(items: Iterator[Item]) -> Iterator[list[Tag]]:
    """Give each comment to the round below it, and the last ones to the last round."""
    held, comments = list[list[Tag]](), list[str]()
    try:
        for item in items:
            if isinstance(item, str):
                comments.append(COMMENT.sub("", item, 1) if _REMARK.match(item) else item)
                continue
            yield from held
            item[0].comments[:0], held, comments = comments, [item], []
    except BelotError:
        yield from held
        raise
    for tags in held:
        tags[-1].comments.extend(comments)
        yield tags


def _rows(source: Source, lines: Iterable[Line], delimiter: str) -> Iterator[Row]:
    """The line, text and cells of each row. A blank or ruled line has no cells."""
    for number, text in (lines := iter(lines)):
        while True:
            try:
                split = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
                cells = text.split() if delimiter == " " else next(split, [])
            except csv.Error as error:
                is_open = "end of data" in str(error) and not _REMARK.match(text)
                if is_open and text.count("\n") < MAX_HEAD_LINES and (more := next(lines, None)):
                    text += f"\n{more[1]}"
                    continue
                if is_open or "\n" in text:
                    cause = Message("the quotes of this row do not pair up", "open_quote")
                    raise source.error(number, cause) from None
                cells = text.split(delimiter)
            break
        cells = [cell.strip().strip(QUOTES).strip() for cell in cells]
        yield number, text, [] if _RULED.fullmatch(text) else cells


def _split(source: Source, head: list[Line], delimiter: str) -> list[Row]:
    """The filled rows at the top of a file, as far as this delimiter can read them."""
    rows = list[Row]()
    with suppress(BelotError):
        rows.extend(row for row in _rows(source, head, delimiter) if row[2])
    return rows


def _text(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))


def _mentions_cards(text: str, least: int = 8) -> bool:
    """Whether a line is meant as a deal, so that one with a slip never passes for a title."""
    words = re.findall(rf"\b(?:{_SUIT})?((?:{_RANK})++)(?:{_SUIT})?\b", text[:1000].lower())
    return len(re.findall(_RANK, " ".join(words))) >= least or re.search(_DOTTED, text) is not None


def _under_deal(head: list[Line]) -> list[Line]:
    """The lines that follow a heading of deals."""
    names = (map(field_named, re.split("[,;\t|]", text)) for _, text in head)
    return [line for above, line in zip(names, head[1:], strict=False) if Field.DEAL in above]


def _is_deal(cell: str) -> bool:
    """Whether a cell is a deal, or has a deal's dots and a slip that reading it will name."""
    return (cell.count(".") == 12 and cell[1:2] == ":") or parsed(Deal, cell) is not None


def _no_column(source: Source, line: int, column: str | int) -> NotationError:
    return source.error(line, f"there is no column {short_repr(column)}")


def _list(
    source: Source, head: list[Line], rest: Iterator[Line], first: Line, column: Column
) -> Iterator[Item]:
    """The rounds of a list whose `first` line with cards is in its `head`."""
    # The real delimiter leaves a whole deal in a cell; failing that, it makes the most cells.
    splits = {d: [row for row in _split(source, head, d) if row[0] <= first[0]] for d in ",;\t|"}
    last = {d: rows[-1][2] if rows else [] for d, rows in splits.items()}
    delimiter = max(last, key=lambda d: (any(map(_is_deal, last[d])), len(last[d])))
    start, names, columns = _layout(source, splits[delimiter] or [(*first, [])], column)
    if not columns:
        yield from _plain_list(chain(head, rest), first)
        return
    for line, text, cells in _rows(source, chain(head, rest), delimiter):
        hands = [cells[place] if place < len(cells) else "" for place in columns]
        is_remark = _REMARK.match(text) and not (cells[1:] and _mentions_cards(" ".join(hands)))
        if not cells or cells == names:
            continue
        if line < start or is_remark or (cells[0][:1] == "#" and _mentions_cards(cells[0])):
            yield text if is_remark else _text(cells)
            continue
        if not all(hands):
            place = columns[hands.index("")] + 1
            cause = f"the row has no cards in column {place}; a comment starts with # and a space"
            raise source.error(line, Message(cause, "no_cards", column=place))
        deal = " ".join(map(": ".join, zip(SEAT_NAMES, hands, strict=False))) if hands[1:] else ""
        tags = _deal_tags(line, deal or hands[0])
        others = [cell for cell in enumerate(cells) if cell[1] and cell[0] not in columns]
        yield _with_columns(source, tags, [("".join(names[i : i + 1]), c) for i, c in others])


def _layout(source: Source, rows: list[Row], column: Column) -> tuple[int, list[str], list[int]]:
    """The first line of data, the headings, and the column of deals or the four of hands."""
    *above, (line, _, cells) = rows
    found = [place for place, cell in enumerate(cells) if _is_deal(cell)]
    if column is not None:
        found = [column - 1] if isinstance(column, int) and column <= len(cells) else []
    for number, _, names in reversed(above):
        named = [place for place, name in enumerate(names) if _heads(name, column)]
        named = [place for place in named if place in (found or [place])]
        if hands := not (column or found) and _hand_columns(names):
            return number + 1, names, hands
        if len(named) == 1 and (names[1:] or column):
            return number + 1, names, named
        found = named if column and named else found
    if len(found) > 1:
        cause = f"columns {listed(place + 1 for place in found)} all hold deals; choose one"
        raise source.error(line, Message(f"{cause} by its heading or number", "many_columns"))
    if column is not None and not found:
        raise _no_column(source, rows[0][0], column)
    wide = [row for row in above if row[2][1:] and not (_REMARK.match(row[1]) and row[2][0][1:])]
    for number, _, names in wide if found else ():
        if _text(names) not in names and not any(name.isdigit() for name in names):
            return number + 1, names, found
    return wide[0][0] if wide else line, [], found if cells[1:] or column else []


def _heads(name: str, column: Column) -> bool:
    if isinstance(column, str):
        return name.casefold() == column.strip().casefold()
    return field_named(name) is Field.DEAL


def _hand_columns(names: list[str]) -> list[int]:
    """The columns headed by the four seats. Full names go first, as "n" may head row numbers."""
    seats = sorted((SEATS[n], i) for i, name in enumerate(names) if (n := name.lower()) in SEATS)
    choices = [each for each in seats if names[each[1]][1:]], seats
    return next(([i for _, i in c] for c in choices if [s for s, _ in c] == [0, 1, 2, 3]), [])


def _with_columns(source: Source, tags: list[Tag], cells: list[tuple[str, str]]) -> list[Tag]:
    """The tags of a list's row. Results are kept as comments unless the row has their play."""
    line, comments = tags[0].line, tags[0].comments
    is_played = any(field_named(name) is Field.PLAY and _mentions_cards(c) for name, c in cells)
    has_leader = any(field_named(name) in _SEATED[:2] for name, _ in cells)
    for name, cell in cells:
        field = fields.field_meant(name, cell)
        is_figure = parsed(float, cell) is not None and field not in (Field.HANGING, Field.RULES)
        if field is Field.PLAY and parsed(parse_result, cell):
            field = Field.CONTRACT
        if name.casefold() == "tags":
            parts = re.split(rf"(?:^|; )({TAG_NAME.pattern}):(?: |$)", cell)
            comments.append(parts[0])
            pairs = zip(parts[1::2], parts[2::2], strict=True)
            tags += [Tag(tag, text, None, line, [], version=1) for tag, text in pairs]
        elif name[1:] and name.casefold() in SEATS:
            tags.append(Tag(name, cell, None, line, []))
        elif not name and not has_leader and parsed(Seat, cell):
            cause = f'if {short_repr(cell)} leads, head its column "leader"; else give it a heading'
            raise source.error(line, Message(cause, "unnamed_seat", text=short_repr(cell)))
        elif is_figure or field in (None, Field.DEAL, *(() if is_played else _OUTCOMES)):
            comments.append(f"{name}: {cell}" if name else cell)
        else:
            tags.append(Tag(name, cell, field_named(name) and field, line, []))
    return tags


def _plain_list(lines: Iterable[Line], first: Line) -> Iterator[Item]:
    """A deal a line, or a hand a line. A title ends at a heading or a number like the deals'."""
    start, hands = first[0], dict[int | None, Line]()
    entry = rf"{_NUMBER}[.):]?\s" if re.match(_ROW_NUMBER, first[1]) else r"#[0-9]+\s"
    for number, line in chain(lines, [(0, "N:")]):  # The last line only ends the deal before it.
        text = re.sub(_ROW_NUMBER, "", line.strip(f"{QUOTES},; \t\xa0"))
        if _RULED.fullmatch(text):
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


class _Heading(NamedTuple):
    """A sheet's row of headings, and the columns of North-South and East-West."""

    line: int
    names: list[str]
    columns: list[int]


class _Points(NamedTuple):
    """A row of a sheet. An empty cell has no addends, and a cell such as 10+14 has several."""

    line: int
    pair: Pair
    addends: list[list[int]]
    tags: list[Tag]
    is_total: bool
    label: str


Game: TypeAlias = list[tuple[Row, _Heading | None]]  # A title has no heading.


def _team(name: str) -> int | None:
    side = parsed(parse_side, re.sub(r"\s*+[(:].*|\s?\b(?:точки|points)\b\s?", "", name.lower()))
    return int(side[0].team) if side and side[1:] else None


def _heading(row: Row, below: list[Row]) -> _Heading | None:
    """The row as headings: it names both teams, or has two names over columns of points."""
    line, text, names = row
    teams = [_team(name) for name in names[:50]]
    if teams.count(0) == teams.count(1) == 1:
        return _Heading(line, names, [teams.index(0), teams.index(1)])
    filled = dict[int, list[int]]()  # The rows with points in each column that could be a team's.
    for place, name in enumerate([] if _REMARK.match(text) and names[0][1:] else names[:50]):
        cells = ["".join(cells[place : place + 1]) for _, _, cells in below]
        is_counter = cells == [str(number + 1) for number in range(len(cells))]
        if re.match(r"[^\W\d]", name) and not field_named(name) and not is_counter:
            rows = [n for n, cell in enumerate(cells) if (parsed(_addends, cell) or [0])[0]]
            filled |= {place: rows} if rows or not any(cells) else {}
    found = [place for place in filled if filled[place] or len(filled) == 2]
    has_first_row = any(0 in rows for rows in filled.values())
    if len(found) != 2 or names[found[0]] == names[found[1]] or not has_first_row:
        return None
    labels = [cells[0] for _, _, cells in below if 0 not in found and not field_named(names[0])]
    if labels[1:] and all(
        re.match(_WORDS, cell) and not _is_about_the_deal(cell) for cell in labels
    ):
        return None  # Its rows have names, as in a table of standings.
    first, second = ({*map(_team, re.findall(r"[^\W_]{2,}", names[place]))} for place in found)
    is_swapped = teams[found[0]] == 1 or teams[found[1]] == 0 or 1 in first or 0 in second
    return _Heading(line, names, found[::-1] if is_swapped else found)


def _find_sheet(source: Source, head: list[Line]) -> tuple[_Heading, str] | None:
    """The first heading and its delimiter. Between spaces, a sentence is not a heading."""
    found = []
    for delimiter in ";,\t|: ":
        rows = [row for row in _split(source, head[:1000], delimiter) if row[2][1:]]
        for place, row in enumerate(rows[:MAX_HEAD_LINES]):
            heading = _heading(row, rows[place + 1 : place + 4])
            if heading and (delimiter != " " or len(heading.names) <= 3):
                found.append((heading, delimiter))
                break
    return min(found, key=lambda each: (each[1] in ": ", each[0].line), default=None)


def _games(rows: Iterable[Row], heading: _Heading) -> Iterator[tuple[Game, bool]]:
    """Each game's rows, and whether it is surely a new one. A heading alone starts a new page."""
    game, is_new, first, numbers = Game(), True, heading.line, ["", ""]
    for row, following in pairwise(chain(rows, [(0, "", [])])):
        line, text, cells = row
        is_words = line > first and cells and not any(re.match(r"\W?[0-9]", c) for c in cells)
        again = _heading(row, [following]) if is_words and cells[1:] else None
        is_title = line > first and re.fullmatch(_GAME, text.strip())
        named = zip(heading.names, cells, strict=False)
        number = next((cell for name, cell in named if re.fullmatch(_GAME, name)), "")
        is_next = number.isdigit() and number != numbers[0] == numbers[1] != ""
        numbers = [number, numbers[0]] if number.isdigit() else numbers
        if again or is_title or is_next:
            titles = Game()
            while game and not (game[-1][1] and _has_points(game[-1][0], heading)):
                titles.insert(0, (game.pop()[0], None))
            texts = [text for (_, text, cells), _ in titles if cells and not _REMARK.match(text)]
            is_sure = not again or {*again.names} != {*heading.names}
            is_sure |= any(not re.search("(?i)page|contin|стр|продълж", text) for text in texts)
            if game and (is_sure or (titles and not texts and not titles[-1][0][1].strip(" \t;,"))):
                yield game, is_new
                is_new, game = is_sure or any(map(_TOTAL.fullmatch, game[-1][0][2])), []
            game, heading = game + titles, again or heading
        is_underline = line == heading.line + 1 and not re.search(r"\w", text)
        if line != heading.line and not is_underline:
            game.append((row, None if is_title or line < first else heading))
    yield game, is_new


def _has_points(row: Row, heading: _Heading) -> bool:
    cells = [cell for place, cell in enumerate(row[2]) if place in heading.columns]
    is_title = _text(row[2]) in row[2] and not parsed(_addends, _text(cells))  # Such as "2 игра".
    return not is_title and any(re.match(r"\W?[0-9]|[-–—]$", cell) for cell in cells)


def _is_about_the_deal(cell: str) -> bool:
    """Whether a cell, whatever its heading, gives a contract, a capot or the like."""
    said = parsed(parse_result, cell) if re.search(r"[^\W\d]{2}| by | от ", cell) else None
    parts = said._replace(declarer=None, points=None) if said else ()
    return any(part is not None for part in parts) or bool(said and said.points == (0, 0))


def _points(row: Row, heading: _Heading, contracts: set[int]) -> _Points | None:
    """A row's points and tags; `None` if it has only words. `contracts` collects their columns."""
    line, text, cells = row
    has_points, is_label = _has_points(row, heading), any(map(_TOTAL.fullmatch, cells))
    is_words = all(re.match(_WORDS, c) for i, c in enumerate(cells) if c and i in heading.columns)
    is_deal = any(map(_is_about_the_deal, cells)) and not is_label
    if is_words and not is_deal and not re.search("[0-9]", text):
        return None
    is_short = len(cells) <= max(heading.columns) and not re.search("[;,\t|]", text)
    is_long = any(re.fullmatch(r"\W*+[0-9][0-9\W]*+", cell) for cell in cells[len(heading.names) :])
    if (is_short and has_points) or is_long:
        cause = f"the row {short_repr(text)} has fewer or more numbers than the heading has columns"
        raise NotationError(Message(cause, "row_length"))
    addends, tags, is_total = list[list[int]]([[], []]), list[Tag](), False
    for place, cell in enumerate(cells):
        name = "".join(heading.names[place : place + 1])
        is_strain = place in contracts or field_named(name) in (Field.CONTRACT, Field.PLAY)
        if place in heading.columns:
            addends[heading.columns.index(place)], cell = _addends(cell)
        elif _TOTAL.fullmatch(cell) and not (is_strain and parsed(parse_result, cell)):
            cell, is_total = "", True
        elif (
            cell.isdigit() and field_named(name) is Field.DECLARED and heading.names.count(name) > 1
        ):
            cause = (
                f"if the column {short_repr(name)} adds to a team's points, write them as a sum "
            )
            raise NotationError(Message(f"{cause}such as 10+2; if not, remove it", "extra_points"))
        if cell:
            tags.append(_cell_tag(name, cell, line, is_strain))
            contracts.update([place] * (tags[-1].field is Field.CONTRACT))
    if not (has_points or any(addends) or any(t.field not in (None, *_SEATED) for t in tags)):
        return None
    label = "" if 0 in heading.columns or field_named(heading.names[0]) or is_deal else cells[0]
    return _Points(line, Pair(*map(sum, addends)), addends, tags, is_total, label)


def _addends(cell: str) -> tuple[list[int], str]:
    """The numbers in a team's cell, and any words after them, as in "26 капо"."""
    text = re.sub(r"\s*+([+=])\s*+", r"\1", plain(cell, "a score"))
    if re.fullmatch(r"[0-9][.,]?[0-9]*[eE]\+?0?[0-2]", text):  # A spreadsheet's 1.0E+01.
        text = str(round(float(text.replace(",", ".")), 6))
    if found := re.fullmatch(rf"(?:{_POINTS})\s*+\(?([^\W\d].*?)?\)?", text):
        terms, words = [int(term) for term in (found[1] or "").split("+") if term], found[3] or ""
        if int(found[2] or sum(terms)) == sum(terms) and (not words or _is_about_the_deal(words)):
            return terms, words
    cause = f"a team's points must be a whole number, not {short_repr(cell)}"
    raise NotationError(Message(cause, "not_points", text=short_repr(cell)))


def _cell_tag(name: str, cell: str, line: int, is_strain: bool) -> Tag:
    """A cell beside the points. Written points include any declarations, so those are notes."""
    field = Field.HANGS if field_named(name) is Field.HANGING else field_named(name)
    if field in _CHECKED or (field in _SEATED and parsed(PARSERS[field], cell)):
        return Tag(name, cell, field, line, [])
    is_contract = is_strain and not re.search("[0-9]", cell) and parsed(parse_result, cell)
    if is_contract or _is_about_the_deal(cell):
        return Tag(name or "Contract", cell, Field.CONTRACT, line, [])
    if field is None and TAG_NAME.fullmatch(name):
        return Tag(name, cell, None, line, [])
    return Tag("Note", f"{name} {cell}".strip(), None, line, [])


def _sheet(source: Source, game: Game, is_new: bool, how: How) -> Iterator[Item]:
    """The rounds and comments of one game."""
    items, rows, contracts = list[_Points | str](), list[_Points](), set[int]()
    for row, heading in game:
        (line, text, cells), points = row, None
        is_remark = _REMARK.match(text)
        try:
            if heading and cells:
                points = _points(row, heading, contracts)
            elif cells and not is_remark:
                fields.check_title(text)
        except BelotError as error:
            if not is_remark:
                raise source.error(line, error) from None
        points = points and _by_its_label(points, rows)
        rows += [points] if points else []
        items.append(points or (text if is_remark else _text(cells)))
    if not rows:
        yield from map(str, items)
        return
    falls = how.running is None and min(map(min, _rises(rows, how.target))) < 0
    rows = _with_subtotals(rows) if falls else rows
    is_running = _is_running(source, rows, how.target) if how.running is None else how.running
    tallies, line = dict(_tallies(source, rows, how, is_running)), rows[0].line
    teams = next([each.names[place] for place in each.columns] for _, each in game if each)
    named = zip(("NS", "EW"), teams, strict=True)
    others = [(tag, name) for tag, name in named if not parsed(parse_side, name.lower())]
    tags = [Tag(tag, name, None, line, [], version=1) for tag, name in others]
    start = "0:0, new match" if is_new else "0:0"  # The reader checks that the last one is won.
    tags.append(Tag("Totals", start, Field.TOTALS, line, [RUNNING_NOTE] * is_running))
    for item in items:
        if isinstance(item, str):
            yield item
        elif tally := tallies.get(item.line):
            yield [*tags, *item.tags, Tag("Tally", tally, Field.TALLY, item.line, [])]
            tags = []
        else:
            yield from (tag.value for tag in item.tags)


def _by_its_label(row: _Points, above: list[_Points]) -> _Points | None:
    """A word in place of a deal's number marks a total. Under a total it marks a comment."""
    if row.is_total or not above or not re.match(_WORDS, row.label):
        return row
    numbers = "".join(each.label for each in above[-3:] if not each.is_total)
    if not re.fullmatch("[0-9.)]+", numbers) and (numbers or not above[-1].is_total):
        return row
    return None if numbers and above[-1].is_total else row._replace(is_total=True)


def _with_subtotals(rows: list[_Points]) -> list[_Points]:
    """Mark each row that is the sum of the deals above it, if there are two or more such rows."""
    for first in (1, 2):
        marked, deals = list[_Points](), list[Pair]()
        for row in rows:
            is_sum = len(deals) >= first and any(row.pair) and row.pair == _sum(deals[-2:])
            is_sum = is_sum and not marked[-1].is_total
            marked.append(row._replace(is_total=True) if is_sum else row)
            deals = deals if marked[-1].is_total else [_sum(deals), row.pair][not deals :]
        if len({new.pair for old, new in zip(rows, marked, strict=True) if old is not new}) > 1:
            return marked
    return rows


def _can_be_written(before: Pair, pair: Pair) -> bool:
    """Whether a deal can write this. After a row with a zero, a large pot may be hanging."""
    return not fields.is_too_little(pair) and (sum(pair) < LEAST_COUNTED or 0 in (*pair, *before))


def _rises(rows: list[_Points], end: int, *, is_zero: bool = False) -> list[Pair]:
    """What each row adds if they are running totals. They start again after a win.

    An empty cell means no change, unless it `is_zero`.
    """
    rises, last = [], Pair(0, 0)
    for row in rows:
        filled = [team for team in (0, 1) if row.addends[team] or (is_zero and any(row.addends))]
        if max(last) >= end and any(row.pair[team] < last[team] for team in filled):
            last = Pair(0, 0)
        ns, ew = ((row.pair if team in filled else last)[team] for team in (0, 1))
        rises.append(Pair(ns - last.ns, ew - last.ew))
        last = Pair(ns, ew)
    return rises


def _is_running(source: Source, rows: list[_Points], end: int) -> bool:
    """Whether the rows are running totals. A sheet that fits both readings is refused."""
    total, rows = rows[-1].is_total and rows[-1].pair, [row for row in rows if not row.is_total]
    pairs, rises = [row.pair for row in rows], _rises(rows, end)
    steps = zip(rows[1:], pairwise(rises), strict=True)
    misfits = [row.line for row, step in steps if not _can_be_written(*step)]
    high = sum(all(pair) and sum(pair) >= 36 for pair in pairs)
    if 0 < len(misfits) <= 2 <= high and len(rows) > 2 * len(misfits) + 1 and sum(pairs[0]) < 100:
        cause = "the rows look like running totals, but this one does not rise by a possible deal"
        raise source.error(misfits[0], Message(f"{cause}; correct it, or {_CHOOSE}", "bad_rise"))
    if misfits or rises == pairs:
        return False
    if total:
        return total != _sum(pairs)
    if sum(pairs[0]) < LEAST_COUNTED and not all(map(_can_be_written, pairs, pairs[1:])):
        return True
    count, has_sums = sum(map(any, rises)), any(terms[1:] for row in rows for terms in row.addends)
    if rises != _rises(rows, end, is_zero=True):  # It needs an empty cell to mean no change.
        if count < 3:
            return False
    elif has_sums or count >= 4:
        return True
    elif len(rows) >= 4 and all(pairs[-1]) and (count == 3 or (count == 2 and any(pairs[-4]))):
        return True  # The rows that do not rise are deals thrown in.
    cause = "the rows could be each deal's points or running totals"
    raise source.error(rows[-1].line, Message(f"{cause}; {_CHOOSE}", "running_or_not"))


def _tallies(source: Source, rows: list[_Points], how: How, is_running: bool) -> Iterator[Line]:
    """The line and the tally of each deal. A total must be the sum of the game or of its match."""
    deals = [row for row in rows if not row.is_total]
    pairs = iter(_rises(deals, how.target) if is_running else [row.pair for row in deals])
    has_written = any(0 < sum(row.pair) < LEAST_COUNTED for row in deals)
    count, whole, match, before = 0, Pair(0, 0), Pair(0, 0), Pair(1, 1)
    for row in rows:
        pair = row.pair if row.is_total else next(pairs)
        if row.is_total and pair not in (whole, match):
            cause = f"the rows above add up to {whole.ns}:{whole.ew}"
            raise source.error(row.line, Message(cause, "wrong_total", **whole._asdict()))
        is_sum = not is_running and pair == whole
        if row.is_total or (is_sum and count > 2 and (row is rows[-1] or all(pair))):
            continue
        least, most = sorted(abs(one - other) for one, other in zip(pair, whole, strict=True))
        has_slip = not is_running and all(pair) and count > 2 and least == 0 and most <= 20
        is_doubtful = has_slip or (is_sum and count == 2 and (row is rows[-1] or all(pair)))
        if is_doubtful and how.running is None and all(tag.field is None for tag in row.tags):
            cause = f"this row could be a deal or the sum of those above, {whole.ns}:{whole.ew}; "
            cause += 'label it "total", or '
            cause += "give running=False (--no-running)"
            raise source.error(row.line, Message(cause, "sum_or_deal"))
        cells = zip(row.addends, pair, strict=True)
        if is_running and any(rise < 0 or sum(terms[1:]) not in (0, rise) for terms, rise in cells):
            cause = "this running total does not follow from the row above"
            raise source.error(row.line, Message(cause, "bad_rise"))
        is_written = is_running or (has_written and 0 in (*pair, *before))
        unit = "written " if is_written and sum(pair) >= LEAST_COUNTED else ""
        yield row.line, f"{unit}{pair.ns}:{pair.ew}"
        match = _sum([match, pair]) if max(match) < how.target else pair
        count, whole, before = count + any(pair), _sum([whole, pair]), pair


def _sum(pairs: list[Pair]) -> Pair:
    return Pair(sum(pair.ns for pair in pairs), sum(pair.ew for pair in pairs))
