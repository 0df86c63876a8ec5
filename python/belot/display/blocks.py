"""The blocks that values are described with.

A description is a generator of blocks, listed in `forms`. A `str` is one line of text. A list or
a generator is its blocks one under another. Empty blocks are left out. The renderers escape all
text, so a description may pass them a user's text as it is.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from math import isfinite
from typing import Any, Literal, NamedTuple, TypeAlias

from belot import Card, Seat, Strain
from belot.cards.deal import Masks

Mark: TypeAlias = Literal["plain", "chosen", "faded", "mistake"]
Block: TypeAlias = (
    "str | int | Text | Face | Fan | Compass | Grid | Bar | Lines | Beside | Folded | ByFormat"
    " | Fields | list[Block] | Iterator[Block]"
)
Blocks: TypeAlias = Iterator[Block]


class Fields(NamedTuple):
    """The value's JSON object. It must come first, so that JSON computes no other block."""

    read: Callable[[], Mapping[str, object]]


class Text(NamedTuple):
    """Text with a style for HTML. With `wrap`, a terminal gets lines of at most 80 columns."""

    text: str
    style: Literal["plain", "strong", "muted"] = "plain"
    wrap: bool = False
    indent: str = ""


class Face(NamedTuple):
    """One card, followed by an annotation such as `?`."""

    card: Card
    mark: Mark = "plain"
    sign: str = ""


class Fan(NamedTuple):
    """One hand in a row, spades first."""

    mask: int
    marks: Mapping[Card, Mark] = {}


class Compass(NamedTuple):
    """Four hands around a table. Only HTML shows notes, marks, and a trick or strain between."""

    masks: Masks
    notes: Mapping[Seat, str] = {}
    marks: Mapping[Card, Mark] = {}
    centre: Mapping[Seat, Card] | Strain | None = None


class Grid(NamedTuple):
    """A table, whose first `headings` rows are headings. A list in a cell stays on one line.

    `align` has `<` or `>` for each column, or `^` to centre it in HTML and right-align it in text.
    `bold` holds the indexes of rows.
    """

    rows: Sequence[Sequence[Block]]
    align: str
    headings: int = 1
    bold: Collection[int] = ()


class Bar(NamedTuple):
    """A bar from `zero` to `value` with an interval, all as shares of its width. HTML only."""

    zero: float
    value: float
    low: float
    high: float


class Lines(NamedTuple):
    """Blocks one under another, with no gap between them."""

    blocks: Iterable[Block]


class Beside(NamedTuple):
    """Blocks side by side in HTML as far as the page allows, and one under another in text."""

    blocks: Iterable[Block]


class Folded(NamedTuple):
    """A block that opens when its title is clicked. HTML only."""

    title: str
    block: Block


class ByFormat(NamedTuple):
    """One block for text and another for HTML. A generator runs only if its format is rendered."""

    text: Block = ""
    html: Block = ""


def attributes(value: object, names: str) -> dict[str, object]:
    """The value's attributes by name. `names` are separated by spaces."""
    return {name: getattr(value, name) for name in names.split()}


def bar_chart(headings: Sequence[str], rows: Sequence[Sequence[Any]], spec: str) -> Grid:
    """Estimates with their 95% intervals: a table, which in HTML has a bar in each row.

    Each row is `(*labels, value, low, high)`. `headings` name the labels and the value, and `spec`
    formats the numbers, as in `".1%"`. All bars start at zero and share one scale.
    """
    numbers = [0, *(number for row in rows for number in row[-3:] if isfinite(number))]
    least, span = min(numbers), max(numbers) - min(numbers) or 1
    cells: list[Sequence[Block]] = [[*headings, "95% interval", ""]]
    for *labels, value, low, high in rows:
        interval = "exact" if low == high else f"{low:{spec}} to {high:{spec}}"
        bar = Bar(*(min(1, max(0, (end - least) / span)) for end in (0, value, low, high)))
        drawn: Block = bar if isfinite(value) else ""
        cells.append([*map(str, labels), f"{value:{spec}}", interval, drawn])
    return Grid(cells, "<" + ">" * len(headings) + "<")
