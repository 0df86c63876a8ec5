"""The blocks that values are described with.

A description is a generator of blocks, listed in `forms`. A `str` is one line of text. A list or
a generator is its blocks one under another. Empty blocks are left out. The renderers escape all
text, so a description may pass them a user's text as it is.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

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
    """A chance and its interval, as a bar on a scale from 0 to 1. HTML only."""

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
