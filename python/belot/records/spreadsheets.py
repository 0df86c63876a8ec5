"""Deals in a CSV file: finding the delimiter and the column, then reading down it."""

import csv
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from belot.cards.deal import Deal
from belot.cards.notation import vocabulary
from belot.cards.seats import SEATS
from belot.errors import NotationError, listed, short_repr
from belot.records.list_columns import ListedDeal
from belot.records.sources import Line, Source
from belot.records.syntax import QUOTES

MAX_ROW_LINES = 100

_DELIMITERS = ",;\t|"
_DOTS_IN_A_DEAL = 12
DEAL_HEADINGS = ("deal", "deals", "раздаване", "раздавания")


class Row(NamedTuple):
    """The cells of a row, and the line that it starts on."""

    line: int
    cells: list[str]


class Layout(NamedTuple):
    """Where the deals are: in one column, or in four with the hands in the order of `SEATS`."""

    delimiter: str
    columns: tuple[int, ...]
    first_line: int
    headings: list[str] | None = None


def is_remark(text: str) -> bool:
    """Whether a line is a comment. In a spreadsheet `;` is a delimiter and `#1` a label."""
    return text.lstrip().startswith(("# ", "## ", "% ", "//")) or not text.strip("#").strip()


def find_layout(
    source: Source, head: list[Line], first: int, column: str | int | None
) -> Layout | None:
    """The layout, judged from the lines up to the `first` with cards; `None` for a plain list."""
    candidates = []
    for delimiter in _DELIMITERS:
        rows = _rows_or_none(source, head, delimiter)
        if rows and (data := [row for row in rows if row.line <= first]):
            candidates.append((delimiter, data[:-1], data[-1]))
    # The real delimiter leaves a whole deal in a cell; failing that, it makes the most cells.
    candidates.sort(key=lambda c: (bool(_deal_columns(c[2])), len(c[2].cells)), reverse=True)
    for delimiter, above, row in candidates:
        if layout := _layout(source, delimiter, above, row, column):
            return layout
    if column is not None:
        raise source.error(head[0].number, f"there is no column {short_repr(column)}")
    return None


def read_column(source: Source, lines: Iterable[Line], layout: Layout) -> Iterator[ListedDeal]:
    """The deal of each row. Empty rows, comments and repeats of the headings are passed over."""
    names = [_heading(cell) for cell in layout.headings or ()]
    data = (line for line in lines if line.number >= layout.first_line)
    for line, cells in _rows(source, data, layout.delimiter):
        if not any(cells) or cells == layout.headings:
            continue
        texts = [cells[column] if column < len(cells) else "" for column in layout.columns]
        if not all(texts):
            column = layout.columns[texts.index("")] + 1
            raise source.error(line, f"the row has no cards in column {column}")
        with source.error_context(line):
            deal = Deal(texts[0] if len(texts) == 1 else dict(zip(SEATS, texts, strict=True)))
        yield ListedDeal(line, deal, list(zip_longest(names, cells, fillvalue="")))


def _layout(
    source: Source, delimiter: str, above: list[Row], row: Row, column: str | int | None
) -> Layout | None:
    def under(heading: Row, *columns: int) -> Layout:
        return Layout(delimiter, columns, heading.line + 1, heading.cells)

    if isinstance(column, int):
        fits = column <= len(row.cells)
        return _by_position(source, delimiter, above, row, column - 1) if fits else None
    with_deals = _deal_columns(row) if column is None else []
    wanted = DEAL_HEADINGS if column is None else (_heading(column),)
    for heading in reversed(above):
        names = [_heading(cell) for cell in heading.cells]
        if column is None and not with_deals and (hands := _hand_columns(names)):
            return under(heading, *hands)
        named = [i for i, name in enumerate(names) if name in wanted and i in (with_deals or [i])]
        if len(named) == 1 and (len(names) > 1 or column is not None):
            return under(heading, *named)
        if len(named) > 1 and column is not None:
            numbers = listed(index + 1 for index in named)
            cause = f"columns {numbers} are headed {short_repr(column)}; choose one by its number"
            raise source.error(heading.line, cause)
    if len(with_deals) > 1:
        numbers = listed(index + 1 for index in with_deals)
        raise source.error(row.line, f"columns {numbers} all hold deals; say which column to read")
    if with_deals and len(row.cells) > 1:
        return _by_position(source, delimiter, above, row, with_deals[0])
    return None


def _by_position(source: Source, delimiter: str, above: list[Row], row: Row, column: int) -> Layout:
    """The layout where no heading is known by name, so a row with no deal could pass for one."""
    above = [upper for upper in above if any(upper.cells)]
    while above and _are_numbered_alike(above[-1], row):
        *above, row = above
    wide = [upper for upper in above if len(upper.cells) > 1]
    headings = [upper for upper in wide if any(upper.cells[column : column + 1])]
    is_sure = headings and all(sum(map(bool, upper.cells)) == 1 for upper in headings[:-1])
    for line, cells in [] if is_sure else (headings or wide)[-1:]:
        text = short_repr(delimiter.join(cells))
        source.warn(line, f"{text} is taken for headings, though it could be a row with no deal")
    if not headings:
        return Layout(delimiter, (column,), row.line)
    rows = [upper for upper in wide if upper.line > headings[-1].line]
    return Layout(delimiter, (column,), [*rows, row][0].line, headings[-1].cells)


def _are_numbered_alike(upper: Row, lower: Row) -> bool:
    pairs = zip(upper.cells, lower.cells, strict=False)
    return len(upper.cells) > 1 and any(a.isdigit() and b.isdigit() for a, b in pairs)


def _heading(cell: str) -> str:
    return cell.strip().casefold()


def _hand_columns(names: list[str]) -> list[int]:
    """The columns headed by the four seats, if each seat has exactly one."""
    for shortest in (2, 1):  # Full names first, because "n" may head the row numbers.
        named = [(name, index) for index, name in enumerate(names) if len(name) >= shortest]
        seats = sorted((vocabulary.SEATS[name], i) for name, i in named if name in vocabulary.SEATS)
        if [seat for seat, _ in seats] == [0, 1, 2, 3]:
            return [index for _, index in seats]
    return []


def _deal_columns(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if _is_deal(cell)]


def _is_deal(text: str) -> bool:
    """Whether a cell is a deal, or has a deal's dots and a slip that reading it will name."""
    if text.count(".") == _DOTS_IN_A_DEAL and text[1:2] == ":":
        return True
    try:
        Deal(text)
    except NotationError:
        return False
    return True


def _rows_or_none(source: Source, lines: list[Line], delimiter: str) -> list[Row] | None:
    try:
        return list(_rows(source, lines, delimiter, strict=False))
    except NotationError:
        return None


def _rows(
    source: Source, lines: Iterable[Line], delimiter: str, *, strict: bool = True
) -> Iterator[Row]:
    """Strictly by default, because a stray quote would otherwise swallow the rows after it."""
    start = None

    def texts() -> Iterator[str]:
        nonlocal start
        for number, text in lines:
            if start is not None or not is_remark(text):
                start = start or number
                if number - start >= MAX_ROW_LINES:
                    raise csv.Error(f"a cell is still open after {MAX_ROW_LINES} lines")
                yield text + "\n"

    reader = csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield Row(start or 0, [cell.strip().strip(QUOTES).strip() for cell in cells])
            start = None
    except csv.Error as error:
        raise source.error(start or 0, f"the quotes of this row do not pair up: {error}") from None
