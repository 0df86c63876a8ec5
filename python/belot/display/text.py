"""Plain-text layout: hands around a table, and aligned columns."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import fill

from belot.cards.card import cards_of, symbol
from belot.cards.contracts import SUITS
from belot.cards.deal import Masks
from belot.cards.seats import SEATS
from belot.errors import printable

_GAP = "  "
_SIDE_WIDTH = 12
_PAGE_WIDTH = 80


def holdings(mask: int) -> list[str]:
    """A hand suit by suit, spades first: `["♠ A J 9", "♥ —", ...]`."""
    cards = cards_of(mask)[::-1]
    ranks = {suit: [symbol(card)[:-1] for card in cards if card.suit is suit] for suit in SUITS}
    return [f"{symbol(suit)} {' '.join(ranks[suit]) or '—'}" for suit in reversed(SUITS)]


def hand_line(mask: int) -> str:
    """A hand on one line."""
    return _GAP.join(holdings(mask))


def hands_diagram(masks: Masks) -> str:
    """Four hands, with North at the top."""
    south, east, north, west = ([seat.name, *holdings(masks[int(seat)])] for seat in SEATS)
    indent = " " * _SIDE_WIDTH
    return "\n".join(
        [
            *(indent + line for line in north),
            *(left.ljust(2 * _SIDE_WIDTH) + right for left, right in zip(west, east, strict=True)),
            *(indent + line for line in south),
        ]
    )


def columns(rows: Iterable[Sequence[object]], align: str) -> str:
    """Rows as aligned columns. `align` has a `<` or a `>` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        _GAP.join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(part for part in parts if part)


def wrapped(text: str, *, indent: str = "") -> str:
    """Prose in lines that fit a terminal, with a team's name kept whole."""
    return fill(text, _PAGE_WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def signed(number: int) -> str:
    """A margin with its sign; zero has none."""
    return f"{number:+}" if number else "0"


def capitalised(text: str) -> str:
    """The text with a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The text with a capital and a full stop."""
    return f"{capitalised(text)}."


def tag_lines(tags: Mapping[str, str]) -> list[str]:
    """A line for each tag, with nothing in it that a terminal would obey."""
    return [
        printable(f"{name}: {line}") for name, value in tags.items() for line in value.split("\n")
    ]
