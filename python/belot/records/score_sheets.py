"""A paper score sheet: a column for each team, headed Ние and Вие. Each row becomes a tally."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from belot.cards.notation.vocabulary import clean
from belot.cards.seats import TEAMS, Pair, Team
from belot.errors import NotationError, short_repr
from belot.game.tags import TAG_NAME, Field, field_named
from belot.records.sources import Line, Source
from belot.records.spreadsheets import is_remark
from belot.records.syntax import QUOTES, Tag, pass_over
from belot.records.tallies import CAPOT, UNIT, is_result

_DELIMITERS = ";,\t|: "
_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?|-")
_ONLY_NUMBERS = re.compile(r"\W*+[0-9][0-9\W]*+")
_TOTAL = re.compile(r"(?:totals?|sum|общо|всичко|сума|сбор)\W*")
_EMPTY_OR_RULED = re.compile(r'(?:[\s;,:|+="_]|-{3,}+)*+')
_ROWS_TO_SPOT_RUNNING_TOTALS = 3


class Heading(NamedTuple):
    """The row that names the teams, and the columns of North-South and East-West in it."""

    line: int
    delimiter: str
    names: list[str]
    columns: tuple[int, int]


class _Row(NamedTuple):
    heading: Heading
    line: int
    pair: Pair
    others: list[tuple[str, str]]


def heading_of(line: Line) -> Heading | None:
    """The line as a heading, if it has one cell for each team."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            names = _cells(line.text, delimiter)
            teams = [_team(name) for name in names]
            # Between spaces, any sentence that mentions both teams would do.
            is_prose = delimiter == " " and len(names) > len(TEAMS) + 1
            if all(teams.count(team) == 1 for team in TEAMS) and not is_prose:
                columns = teams.index(TEAMS[0]), teams.index(TEAMS[1])
                return Heading(line.number, delimiter, names, columns)
    return None


def read_sheet(source: Source, lines: Iterable[Line], heading: Heading) -> Iterator[list[Tag]]:
    """The tags of each row. A row that gives the totals is checked, and adds nothing."""
    for _, rows in groupby(_rows(source, lines, heading), key=attrgetter("heading")):
        totals, first = Pair(0, 0), list[Pair]()
        for _, line, pair, others in rows:
            if any(_TOTAL.fullmatch(cell.casefold()) for _, cell in others):
                if pair != totals:
                    raise source.error(line, f"the rows above add up to {totals.ns}:{totals.ew}")
                continue
            if len(first) < _ROWS_TO_SPOT_RUNNING_TOTALS:
                first.append(pair)
                if len(first) == _ROWS_TO_SPOT_RUNNING_TOTALS and _keep_growing(first):
                    source.warn(
                        line, "each row counts as a deal, but they look like running totals"
                    )
            if pair == totals and totals not in first[:1] and any(pair):
                source.warn(line, 'this row counts as a deal; if it is the sum, label it "total"')
            totals = Pair(totals.ns + pair.ns, totals.ew + pair.ew)
            yield _tags(pair, others, line)


def _rows(source: Source, lines: Iterable[Line], heading: Heading) -> Iterator[_Row]:
    """Whatever it starts with, a line with points under both teams is a row."""
    for line in lines:
        number, text = line
        if number < heading.line:
            pass_over(source, line)
        elif again := heading_of(line):
            heading = again
        elif number == heading.line + 1 and not re.search(r"[^\s;,:|-]", text):
            continue  # Dashes here underline the heading; further down they are a deal thrown in.
        elif not _EMPTY_OR_RULED.fullmatch(text):
            try:
                pair, others = _row(text, heading)
            except NotationError as error:
                if not is_remark(text.lstrip(QUOTES)):
                    raise source.error(number, error) from None
                pass_over(source, line)
            else:
                yield _Row(heading, number, pair, others)


def _row(text: str, heading: Heading) -> tuple[Pair, list[tuple[str, str]]]:
    """The teams' points, and every other cell that is filled, with its column's name."""
    try:
        cells = _cells(text, heading.delimiter)
    except csv.Error as error:
        raise NotationError(f"the quotes of this row do not pair up: {error}") from None
    points = []
    for column in heading.columns:
        cell = cells[column] if column < len(cells) else ""
        if not (number := _NUMBER.fullmatch(clean(cell, "a score"))):
            raise NotationError(
                f"under {short_repr(heading.names[column])} there must be a whole number "
                f"or a dash, not {short_repr(cell)}, in the row {short_repr(text)}"
            )
        points.append(int(number[1] or 0))
    names = heading.names + [""] * len(cells)
    others = [(names[i], cell) for i, cell in enumerate(cells) if cell and i not in heading.columns]
    if any(_ONLY_NUMBERS.fullmatch(cell) for cell in cells[len(heading.names) :]):
        raise NotationError(
            f"the row {short_repr(text)} has more numbers than the heading has columns"
        )
    return Pair(*points), others


def _tags(pair: Pair, others: list[tuple[str, str]], line: int) -> list[Tag]:
    """A contract, a capot and the dealer are read; any other cell is kept as a free tag."""
    tags, result = [], [f"{pair.ns}:{pair.ew}"]
    for name, cell in others:
        field, word = field_named(name), cell.casefold()
        if is_result(f"{cell} 0:0") or CAPOT.fullmatch(word) or UNIT.fullmatch(word):
            result.append(cell)
        elif field in (Field.DEALER, Field.RULES):
            tags.append(Tag(name, cell, field, line, 0))
        elif field is None and TAG_NAME.fullmatch(name):
            tags.append(Tag(name, cell, None, line, 0))
        else:
            tags.append(Tag("Note", f"{name} {cell}".strip(), None, line, 0))
    return [*tags, Tag(Field.TALLY.tag, ", ".join(result), Field.TALLY, line, 0)]


def _keep_growing(rows: Sequence[Pair]) -> bool:
    """Whether each row exceeds the last by at least what a deal gives, as running totals do."""
    return all(b.ns >= a.ns and b.ew >= a.ew and sum(b) - sum(a) >= 8 for a, b in pairwise(rows))


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    (cells,) = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip().strip(QUOTES).strip() for cell in cells]


def _team(name: str) -> Team | None:
    try:
        return Team(name)
    except NotationError:
        return None
