"""Renders blocks as HTML for notebooks.

Styles are inline, because notebooks remove style sheets from files that they do not trust. Text
takes the page's colour, rules are translucent and cards are white, so any theme works.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from typing import Any

from belot.cards.card import cards_of, symbol
from belot.cards.contracts import Strain
from belot.cards.seats import SEATS
from belot.display import blocks
from belot.display.blocks import Bar, Block, Compass, Face, Fan, Grid, Text
from belot.display.text import escape_controls

_STYLES = {"plain": "", "strong": "font-weight:600", "muted": "opacity:.75;font-size:12px"}
_CARD = (
    "display:inline-block;box-sizing:border-box;width:26px;margin:1px;padding:3px 0 2px;"
    "border:1px solid #9a9a9a;border-radius:4px;background:#fff;text-align:center;"
    "font:600 14px/15px system-ui,sans-serif;vertical-align:middle;letter-spacing:-.5px;"
)
_MARKS = {
    "plain": "",
    "chosen": "background:#ffeaa0;border-color:#b8860b;box-shadow:0 0 0 1px #b8860b",
    "faded": "background:#d4d4d4;filter:saturate(.6);opacity:.7",
    "mistake": "background:#ffdcd6;border-color:#e5402e;box-shadow:0 0 0 1px #e5402e",
}
_ALIGNMENTS = {"<": "left", ">": "right", "^": "center"}
_AREAS = dict(zip(SEATS, ("3/1/4/4", "2/3/3/4", "1/1/2/4", "2/1/3/2"), strict=True))
_COMPASS = "display:inline-grid;grid-template-columns:1fr auto 1fr;gap:8px 12px;place-items:center"
_FELT = (
    "grid-area:2/2/3/3;display:grid;place-items:center;box-sizing:border-box;min-width:96px;"
    "min-height:96px;padding:4px;border-radius:14px;background:#2f7350;color:#fff;text-align:center"
)
_TRICK = "display:grid;grid-template:30px 24px 30px/repeat(3,28px);place-items:center;margin:5px"
_TABLE = "border-collapse:collapse;margin:0;color:inherit;font:inherit;table-layout:auto;"


def render(block: Block) -> str:
    """The block as one element, or nothing if it is empty. The classes turn MathJax off."""
    body, style = _html(block), "font:14px/1.4 system-ui,sans-serif;padding:6px 0"
    return body and f'<div class="belot tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


def _html(block: Block) -> str:
    match block:
        case str() | int():
            text = escape(escape_controls(str(block)))
            return re.sub("[♥♦]", r'<span style="color:#e5484d">\g<0></span>', text)
        case Text(text, style):
            return text and _tag("span", _STYLES[style], _html(text))
        case blocks.Fields():
            return ""
        case blocks.ByFormat(html=shown):
            return _html(shown)
        case blocks.Folded(title, inside):
            return _tag("details", "", _tag("summary", "", _html(title)), _html(inside))
        case blocks.Lines(parts):
            return _flex(parts, "flex-direction:column")
        case blocks.Beside(parts):
            return _flex(parts, "flex-wrap:wrap;gap:16px 36px")
        case list() | Iterator():
            return _flex(block, "flex-direction:column;gap:12px")
    return str(_DRAW[type(block)](block))


def _tag(name: str, style: str, *children: str) -> str:
    """An element. `style` and `children` must be safe markup already."""
    attribute = style and f' style="{style}"'
    return f"<{name}{attribute}>{''.join(children)}</{name}>"


def _flex(parts: Iterable[Block], style: str) -> str:
    box = "max-width:100%;overflow-x:auto;overflow-wrap:anywhere"
    boxes = "".join(_tag("div", box, part) for part in map(_html, parts) if part)
    return boxes and _tag("div", f"display:flex;align-items:flex-start;{style}", boxes)


def _face(face: Face) -> str:
    rank, suit = symbol(face.card)[:-1], symbol(face.card)[-1]
    style = f"{_CARD}color:{'#c62828' if suit in '♥♦' else '#1a1a1a'};{_MARKS[face.mark]}"
    # The sign takes no width, so that annotated cards stay in line with the others.
    aside = "display:inline-block;width:14px;margin-right:-14px;text-align:left;font-weight:600"
    sign = face.sign and _tag("span", aside, _html(face.sign))
    return f'<span style="{style}" title="{face.card}">{rank}<br>{suit}</span>{sign}'


def _fan(fan: Fan) -> str:
    suits = (
        _tag("span", "", *(_face(Face(card, fan.marks.get(card, "plain"))) for card in cards))
        for _, cards in groupby(reversed(cards_of(fan.mask)), lambda card: card.suit)
    )
    return _tag("div", "display:flex;gap:4px;white-space:nowrap", *suits) if fan.mask else ""


def _compass(compass: Compass) -> str:
    hands = []
    for seat in SEATS:
        label = _cell([Text(seat.name, "strong"), Text(compass.notes.get(seat, ""), "muted")])
        hand = _fan(Fan(compass.masks[int(seat)], compass.marks))
        style = f"grid-area:{_AREAS[seat]};display:grid;justify-items:center;gap:2px"
        hands.append(_tag("div", style, _tag("div", "", label), hand))
    centre = ""
    if isinstance(compass.centre, Strain):
        centre = _tag("span", "font-size:30px", symbol(compass.centre))
    elif compass.centre:
        trick = compass.centre.items()
        cards = (_tag("div", f"grid-area:{_AREAS[s]}", _face(Face(card))) for s, card in trick)
        centre = _tag("div", _TRICK, *cards)
    return _tag("div", _COMPASS, *hands, _tag("div", _FELT, centre))


def _grid(grid: Grid) -> str:
    rows = []
    for index, row in enumerate(grid.rows):
        name = "th" if index < grid.headings else "td"
        style = "padding:2px 8px;vertical-align:middle;white-space:nowrap;border:0;"
        style += "" if index < grid.headings - 1 else "border-bottom:1px solid #80808059;"
        style += f"font-weight:{600 if name == 'th' or index in grid.bold else 400};text-align:"
        aligned = zip(row, grid.align, strict=True)
        cells = (_tag(name, style + _ALIGNMENTS[side], _cell(cell)) for cell, side in aligned)
        rows.append(_tag("tr", "background:none", *cells))
    return _tag("table", f"{_TABLE}font-variant-numeric:tabular-nums", *rows)


def _cell(cell: Block) -> str:
    return " ".join(map(_html, cell)) if isinstance(cell, list) else _html(cell)


def _bar(bar: Bar) -> str:
    def box(start: float, end: float, style: str) -> str:
        place = f"left:{start:.1%};width:{end - start:.1%}"
        return _tag("div", f"position:absolute;box-sizing:border-box;{place};{style}")

    boxes = [box(0, bar.value, "top:0;height:16px;min-width:1px;background:#4a90d9b0")]
    if bar.low != bar.high:
        boxes.append(box(bar.low, bar.high, "top:4px;height:8px;border:solid;border-width:0 1px"))
        boxes.append(box(bar.low, bar.high, "top:7.5px;border-top:1px solid"))
    return _tag("div", "position:relative;width:240px;height:16px", *boxes)


_DRAW: dict[type, Any] = {Face: _face, Fan: _fan, Compass: _compass, Grid: _grid, Bar: _bar}
