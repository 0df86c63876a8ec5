"""Score sheets: a column of points for each team. Each deal's row becomes the tags of a tally."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

from belot.cards.notation.vocabulary import plain
from belot.cards.seats import Pair, seats_of
from belot.errors import BelotError, Message, NotationError, short_repr
from belot.game.context import TAG_NAME, Field, field_named
from belot.records import fields
from belot.records.fields import LEAST_COUNTED, PARSERS, parse_result, parsed
from belot.records.sources import MAX_HEAD_LINES, REMARK, Line, Row, Source, cell_at, joined
from belot.records.tagged import Tag

RUNNING_NOTE = "The sheet's rows were read as running totals."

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
_CHECKED = (*fields.OUTCOMES, Field.CONTRA, Field.RECONTRA, Field.RULES)
_CHOOSE = "give running=True (--running) or running=False (--no-running)"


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
    is_sum: bool = False
    is_doubtful: bool = False


Game: TypeAlias = list[tuple[Row, _Heading | None]]  # A title has no heading.


def read_sheet(
    source: Source, head: list[Line], rest: Iterator[Line], target: int
) -> Iterator[list[Tag] | str] | None:
    """Each tally's tags and each comment; `None` if the `head` of the file has no heading."""
    found = []
    for delimiter in ";,\t|: ":
        rows = [row for row in source.top_rows(head[:1000], delimiter) if len(row[2]) > 1]
        for place, row in enumerate(rows[:MAX_HEAD_LINES]):
            heading = _heading(row, rows[place + 1 : place + 4])
            if heading and (delimiter != " " or len(heading.names) <= 3):  # Not a sentence.
                found.append((heading, delimiter))
                break
    if not found:
        return None
    heading, delimiter = min(found, key=lambda each: (each[1] in ": ", each[0].line))
    games = _games(source.rows(chain(head, rest), delimiter), heading)
    return chain.from_iterable(_read_game(source, *game, target) for game in games)


def _team(name: str) -> int | None:
    side = parsed(seats_of, re.sub(r"\s*+[(:].*|\s?\b(?:точки|points)\b\s?", "", name.lower()))
    return int(side[0].team) if side and len(side) == 2 else None


def _heading(row: Row, below: list[Row]) -> _Heading | None:
    """The row as headings: it names both teams, or has two names over columns of points."""
    line, text, names = row
    teams = [_team(name) for name in names[:50]]
    if teams.count(0) == teams.count(1) == 1:
        return _Heading(line, names, [teams.index(0), teams.index(1)])
    filled = dict[int, list[int]]()  # The rows with points in each column that could be a team's.
    for place, name in enumerate([] if REMARK.match(text) and names[0][1:] else names[:50]):
        cells = [cell_at(cells, place) for _, _, cells in below]
        is_counter = cells == [str(number + 1) for number in range(len(cells))]
        if re.match(r"[^\W\d]", name) and not field_named(name) and not is_counter:
            rows = [n for n, cell in enumerate(cells) if (parsed(_addends, cell) or [0])[0]]
            filled |= {place: rows} if rows or not any(cells) else {}
    found = [place for place in filled if filled[place] or len(filled) == 2]
    has_first_row = any(0 in rows for rows in filled.values())
    if len(found) != 2 or names[found[0]] == names[found[1]] or not has_first_row:
        return None
    labels = [cells[0] for _, _, cells in below if 0 not in found and not field_named(names[0])]
    if len(labels) > 1 and all(re.match(_WORDS, c) and not _is_about_the_deal(c) for c in labels):
        return None  # Its rows have names, as in a table of standings.
    first, second = ({*map(_team, re.findall(r"[^\W_]{2,}", names[place]))} for place in found)
    is_swapped = teams[found[0]] == 1 or teams[found[1]] == 0 or 1 in first or 0 in second
    return _Heading(line, names, found[::-1] if is_swapped else found)


def _games(rows: Iterable[Row], heading: _Heading) -> Iterator[tuple[Game, bool]]:
    """Each game's rows, and whether it is surely a new one. A heading alone starts a new page."""
    game, is_new, first, numbers = Game(), True, heading.line, ["", ""]
    for row, following in pairwise(chain(rows, [(0, "", [])])):
        line, text, cells = row
        is_words = line > first and not any(re.match(r"\W?[0-9]", cell) for cell in cells)
        again = _heading(row, [following]) if is_words and len(cells) > 1 else None
        is_title = line > first and re.fullmatch(_GAME, text.strip())
        named = zip(heading.names, cells, strict=False)
        number = next((cell for name, cell in named if re.fullmatch(_GAME, name)), "")
        # A game's number is the same in two rows or more. A deal's changes in every row.
        is_next = number.isdigit() and number != numbers[0] == numbers[1] != ""
        numbers = [number, numbers[0]] if number.isdigit() else numbers
        if again or is_title or is_next:
            titles = Game()  # The lines since the last row of points.
            while game and not (game[-1][1] and _has_points(game[-1][0], heading)):
                titles.insert(0, (game.pop()[0], None))
            texts = [text for (_, text, cells), _ in titles if cells and not REMARK.match(text)]
            is_sure = not again or {*again.names} != {*heading.names}
            is_sure |= any(not re.search("(?i)page|contin|стр|продълж", text) for text in texts)
            is_under_blank = titles and not texts and not titles[-1][0][1].strip(" \t;,")
            if game and (is_sure or is_under_blank):
                yield game, is_new
                is_new, game = is_sure or any(map(_TOTAL.fullmatch, game[-1][0][2])), []
            game, heading = game + titles, again or heading
        is_underline = line == heading.line + 1 and not re.search(r"\w", text)
        if line != heading.line and not is_underline:
            game.append((row, None if is_title or line < first else heading))
    yield game, is_new


def _has_points(row: Row, heading: _Heading) -> bool:
    cells = [cell for place, cell in enumerate(row[2]) if place in heading.columns]
    is_title = joined(row[2]) in row[2] and not parsed(_addends, joined(cells))  # Such as "2 игра".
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
        field = field_named(name := cell_at(heading.names, place))
        is_strain = place in contracts or field in (Field.CONTRACT, Field.PLAY)
        if place in heading.columns:
            addends[heading.columns.index(place)], cell = _addends(cell)
        elif _TOTAL.fullmatch(cell) and not (is_strain and parsed(parse_result, cell)):
            cell, is_total = "", True
        elif cell.isdigit() and field is Field.DECLARED and heading.names.count(name) > 1:
            cause = f"if the column {short_repr(name)} adds to a team's points, write them as a "
            cause += "sum such as 10+2; if not, remove it"
            raise NotationError(Message(cause, "extra_points"))
        if cell:
            tags.append(_cell_tag(name, cell, line, is_strain))
            contracts |= {place} if tags[-1].field is Field.CONTRACT else set()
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


def _read_game(source: Source, game: Game, is_new: bool, target: int) -> Iterator[list[Tag] | str]:
    """The rounds and comments of one game."""
    items, rows, contracts = list[_Points | str](), list[_Points](), set[int]()
    for row, heading in game:
        (line, text, cells), points = row, None
        is_remark = REMARK.match(text)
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
        items.append(points or (text if is_remark else joined(cells)))
    if not rows:
        yield from map(str, items)
        return
    least = _deals_above_a_total(rows, target) if source.running is None else 3
    is_running = least == 3 and _is_running(source, rows, target)
    rows = rows if is_running else _with_totals(rows, least)
    tallies, line = dict(_tallies(source, rows, target, is_running)), rows[0].line
    teams = next([each.names[place] for place in each.columns] for _, each in game if each)
    named = zip(("NS", "EW"), teams, strict=True)
    others = [(tag, name) for tag, name in named if not parsed(seats_of, name.lower())]
    tags = [Tag(tag, name, None, line, [], version=1) for tag, name in others]
    start = "0:0, new match" if is_new else "0:0"  # The reader checks that the last one is won.
    tags.append(Tag("Totals", start, Field.TOTALS, line, [RUNNING_NOTE] if is_running else []))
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
    labels = "".join(each.label for each in above[-3:] if not each.is_total)
    if re.fullmatch("[0-9.)]+", labels):
        return None if above[-1].is_total else row._replace(is_total=True)
    return row._replace(is_total=above[-1].is_total and not labels)


def _with_totals(rows: list[_Points], least: int) -> list[_Points]:
    """Mark as a total each row that is the sum of `least` or more deals above it.

    A total that is not one of several needs three deals, and points for both teams unless it is
    the last row. The sum of only two is doubtful, and so is a sum that is slightly wrong.
    """
    marked, count, whole = list[_Points](), 0, Pair(0, 0)
    for row in rows:
        needed = 3 if marked and marked[-1].is_total else least
        is_sum = row.pair == whole and (needed < 3 or all(row.pair) or row is rows[-1])
        if row.is_total or (is_sum and count >= needed):
            marked.append(row._replace(is_total=True, is_sum=is_sum))
            continue
        gaps = abs(row.pair.ns - whole.ns), abs(row.pair.ew - whole.ew)
        is_near = count > 2 and all(row.pair) and min(gaps) == 0 and max(gaps) <= 20
        marked.append(row._replace(is_doubtful=is_near or (is_sum and count == 2)))
        count, whole = count + any(row.pair), _sum([whole, row.pair])
    return marked


def _deals_above_a_total(rows: list[_Points], target: int) -> int:
    """Three, or fewer if that shows several subtotals among rows that are not running totals."""
    if any(min(rise) < 0 for rise in _rises(rows, target)):
        for least in (1, 2):
            if len({row.pair for row in _with_totals(rows, least) if row.is_sum}) > 1:
                return least
    return 3


def _can_be_written(before: Pair, pair: Pair) -> bool:
    """Whether a deal can write this. After a row with a zero, a large pot may be hanging."""
    return not fields.is_too_little(pair) and (sum(pair) < LEAST_COUNTED or 0 in (*pair, *before))


def _rises(rows: list[_Points], target: int, *, is_zero: bool = False) -> list[Pair]:
    """What each row adds if they are running totals. They start again after a win.

    An empty cell means no change, unless it `is_zero`.
    """
    rises, last = [], Pair(0, 0)
    for row in rows:
        filled = [team for team in (0, 1) if row.addends[team] or (is_zero and any(row.addends))]
        if max(last) >= target and any(row.pair[team] < last[team] for team in filled):
            last = Pair(0, 0)
        ns, ew = ((row.pair if team in filled else last)[team] for team in (0, 1))
        rises.append(Pair(ns - last.ns, ew - last.ew))
        last = Pair(ns, ew)
    return rises


def _is_running(source: Source, rows: list[_Points], target: int) -> bool:
    """Whether the rows are running totals. A sheet that fits both readings is refused."""
    if source.running is not None:
        return source.running
    total, rows = rows[-1].is_total and rows[-1].pair, [row for row in rows if not row.is_total]
    pairs, rises = [row.pair for row in rows], _rises(rows, target)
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
    if rises != _rises(rows, target, is_zero=True):  # It needs an empty cell to mean no change.
        if count < 3:
            return False
    elif has_sums or count >= 4:
        return True
    elif len(rows) >= 4 and all(pairs[-1]) and (count == 3 or (count == 2 and any(pairs[-4]))):
        return True  # The rows that do not rise are deals thrown in.
    cause = "the rows could be each deal's points or running totals"
    raise source.error(rows[-1].line, Message(f"{cause}; {_CHOOSE}", "running_or_not"))


def _tallies(source: Source, rows: list[_Points], target: int, is_running: bool) -> Iterator[Line]:
    """The line and the tally of each deal. A total must be the sum of the game or of its match."""
    deals = [row for row in rows if not row.is_total]
    pairs = iter(_rises(deals, target) if is_running else [row.pair for row in deals])
    has_written = any(0 < sum(row.pair) < LEAST_COUNTED for row in deals)
    whole, match, before = Pair(0, 0), Pair(0, 0), Pair(1, 1)
    for row in rows:
        if row.is_total:
            if row.pair in (whole, match):
                continue
            cause = f"the rows above add up to {whole.ns}:{whole.ew}"
            raise source.error(row.line, Message(cause, "wrong_total", **whole._asdict()))
        if row.is_doubtful and source.running is None and not any(tag.field for tag in row.tags):
            cause = f"this row could be a deal or the sum of those above, {whole.ns}:{whole.ew}; "
            cause += 'label it "total", or give running=False (--no-running)'
            raise source.error(row.line, Message(cause, "sum_or_deal"))
        pair = next(pairs)
        cells = zip(row.addends, pair, strict=True)
        if is_running and any(rise < 0 or sum(terms[1:]) not in (0, rise) for terms, rise in cells):
            cause = "this running total does not follow from the row above"
            raise source.error(row.line, Message(cause, "bad_rise"))
        is_written = is_running or (has_written and 0 in (*pair, *before))
        unit = "written " if is_written and sum(pair) >= LEAST_COUNTED else ""
        yield row.line, f"{unit}{pair.ns}:{pair.ew}"
        match = _sum([match, pair]) if max(match) < target else pair
        whole, before = _sum([whole, pair]), pair


def _sum(pairs: list[Pair]) -> Pair:
    return Pair(sum(pair.ns for pair in pairs), sum(pair.ew for pair in pairs))
