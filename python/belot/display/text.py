"""Renders blocks as plain text, and formats text for terminals and spreadsheets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from textwrap import fill

from belot.cards.card import cards_of, symbol
from belot.cards.contracts import SUITS, Strain
from belot.cards.seats import SEATS
from belot.display.blocks import Beside, Block, ByFormat, Compass, Face, Fan, Grid, Lines, Text
from belot.errors import printable

NO_BREAK = "\xa0"
_GAP = "  "
_SIDE_WIDTH = 12
_PAGE_WIDTH = 80
# Where the decimal mark is a comma, as in Bulgaria, a spreadsheet splits cells at semicolons.
_BEFORE_A_FORMULA = r'(?:^|(?<=;))(?=[\s"]*+[=+\-@＝＋－＠])'


def render(block: Block) -> str:
    """The block as text, with a blank line between its parts."""
    match block:
        case str() | int():
            return escape_controls(str(block))
        case Face(card, _, sign):
            return symbol(card) + sign
        case Text():
            return _wrapped(block) if block.wrap else escape_controls(block.text)
        case Fan(mask):
            return hand_line(mask)
        case Compass():
            return _compass(block)
        case Grid():
            return _grid(block)
        case ByFormat(text=shown):
            return render(shown)
        case Lines(blocks):
            return _joined("\n", blocks)
        case Beside(blocks) | (list() | Iterator() as blocks):
            return _joined("\n\n", blocks)
    return ""


def _wrapped(block: Text) -> str:
    text = escape_controls(block.text)  # Not breaking at hyphens keeps "North-South" on one line.
    return fill(text, _PAGE_WIDTH, subsequent_indent=block.indent, break_on_hyphens=False)


def _joined(gap: str, blocks: Iterable[Block]) -> str:
    return gap.join(filter(None, map(render, blocks)))


def _compass(compass: Compass) -> str:
    south, east, north, west = ([s.name, *_suits(compass.masks[int(s)])] for s in SEATS)
    top, bottom = ([" " * _SIDE_WIDTH + line for line in hand] for hand in (north, south))
    middle = (left.ljust(2 * _SIDE_WIDTH) + right for left, right in zip(west, east, strict=True))
    return "\n".join([*top, *middle, *bottom])


def _grid(grid: Grid) -> str:
    columns = []
    for column, side in zip(zip(*grid.rows, strict=True), grid.align, strict=True):
        cells = [_joined(" ", cell) if isinstance(cell, list) else render(cell) for cell in column]
        width, pad = max(map(len, cells)), str.ljust if side == "<" else str.rjust
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join(_GAP.join(row).rstrip() for row in zip(*columns, strict=True))


def _suits(mask: int) -> list[str]:
    """A hand suit by suit, spades first: `["♠ A J 9", "♥ —", ...]`."""
    return [_holding(suit, mask & 0xFF << 8 * int(suit)) for suit in reversed(SUITS)]


@cache
def _holding(suit: Strain, mask: int) -> str:
    ranks = " ".join(symbol(card)[:-1] for card in reversed(cards_of(mask)))
    return f"{symbol(suit)} {ranks or '—'}"


def hand_line(mask: int) -> str:
    """A hand on one line."""
    return _GAP.join(_suits(mask))


def signed(number: int) -> str:
    """A number with its sign. Zero has none."""
    return f"{number:+}" if number else "0"


def capitalised(text: str) -> str:
    """The text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    return f"{capitalised(text)}."


def escape_controls(text: str) -> str:
    """The text with control characters escaped. No-break spaces are kept."""
    return text if text.isprintable() else NO_BREAK.join(map(printable, text.split(NO_BREAK)))


def tag_lines(tags: Mapping[str, str]) -> list[str]:
    """`Name: value` for each line of each tag, with control characters escaped."""
    return [printable(f"{name}: {line}") for name in tags for line in tags[name].split("\n")]


def csv_cell(text: str) -> str:
    """Text on one line that a spreadsheet shows as text and never runs as a formula."""
    return re.sub(_BEFORE_A_FORMULA, "'", printable(text))
