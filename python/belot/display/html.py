"""The pieces that notebook drawings are made of.

Text is escaped unless it is `Html` already, so a name from a file can never become markup. Styles
are inline, because notebooks drop style sheets from files that they do not trust. Text takes the
page's colour, lines are translucent and cards bring their own white, which suits any theme.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Literal, TypeAlias

from belot.cards.card import Card, cards_of, symbol
from belot.cards.deal import Masks
from belot.cards.seats import SEATS, Seat

Mark: TypeAlias = Literal["plain", "chosen", "faded", "mistake"]

_RULE = "1px solid rgba(128,128,128,.35)"
_RED_SUITS = "♥♦"
_CARD = (
    "display:inline-block;box-sizing:border-box;width:26px;margin:1px;padding:3px 0 2px;"
    "border:1px solid #9a9a9a;border-radius:4px;background:#fff;text-align:center;"
    "font:600 14px/15px system-ui,sans-serif;vertical-align:middle;letter-spacing:-.5px;"
)
_MARKS: dict[Mark, str] = {
    "plain": "",
    "chosen": "background:#ffeaa0;border-color:#b8860b;box-shadow:0 0 0 1px #b8860b",
    "faded": "background:#d4d4d4;filter:saturate(.6);opacity:.7",
    "mistake": "background:#ffdcd6;border-color:#e5402e;box-shadow:0 0 0 1px #e5402e",
}
_ALIGNMENTS = {"<": "left", ">": "right", "^": "center"}
_COMPASS_AREAS = {"N": "1/1/2/4", "W": "2/1/3/2", "E": "2/3/3/4", "S": "3/1/4/4"}
_COMPASS = "display:inline-grid;grid-template-columns:1fr auto 1fr;gap:8px 12px;place-items:center"
_FELT = (
    "grid-area:2/2/3/3;display:grid;place-items:center;box-sizing:border-box;min-width:96px;"
    "min-height:96px;padding:4px;border-radius:14px;background:#2f7350;color:#fff;text-align:center"
)


class Html(str):
    """Markup that is safe to put in a page as it is."""

    __slots__ = ()


def element(tag: str, *children: object, style: str = "", title: str = "") -> Html:
    """An element around its children."""
    attributes = {"style": style, "title": title}
    opening = "".join(f' {name}="{escape(text)}"' for name, text in attributes.items() if text)
    return Html(f"<{tag}{opening}>{''.join(map(_escaped, children))}</{tag}>")


def _escaped(child: object) -> str:
    return child if isinstance(child, Html) else escape(str(child))


def figure(*parts: object) -> Html:
    """A whole drawing: its parts one under another. The classes keep MathJax out of names."""
    style = "font:14px/1.4 system-ui,sans-serif;padding:6px 0"
    classes = "belot tex2jax_ignore mathjax_ignore"
    return Html(f'<div class="{classes}" style="{style}">{stack(*parts)}</div>')


def stack(*parts: object) -> Html:
    """The parts that are not empty, one under another."""
    return _flex(parts, "flex-direction:column;gap:12px")


def beside(*parts: object) -> Html:
    """The parts that are not empty, side by side as far as the page allows."""
    return _flex(parts, "flex-wrap:wrap;gap:16px 36px")


def _flex(parts: Iterable[object], style: str) -> Html:
    boxes = [element("div", part, style="max-width:100%;overflow-x:auto") for part in parts if part]
    if not boxes:
        return Html()
    return element("div", *boxes, style=f"display:flex;align-items:flex-start;{style}")


def strong(text: object) -> Html:
    """Text in bold."""
    return element("span", text, style="font-weight:600")


def muted(text: object) -> Html:
    """Text that stands back."""
    return element("span", text, style="opacity:.75;font-size:12px")


def lines(texts: Iterable[object]) -> Html:
    """Each text on a line of its own."""
    return Html("".join(element("div", text, style="overflow-wrap:anywhere") for text in texts))


def coloured_suits(text: object) -> Html:
    """Text with its hearts and diamonds in a red that reads on light and dark."""
    runs = (("".join(run), is_red) for is_red, run in groupby(str(text), _RED_SUITS.__contains__))
    parts = (element("span", run, style="color:#e5484d") if red else run for run, red in runs)
    return element("span", *parts)


def card_face(card: Card, mark: Mark = "plain") -> Html:
    """One card, with its rank above its suit."""
    rank, suit = symbol(card)[:-1], symbol(card)[-1]
    colour = "#c62828" if suit in _RED_SUITS else "#1a1a1a"
    style = f"{_CARD}color:{colour};{_MARKS[mark]}"
    return element("span", rank, Html("<br>"), suit, style=style, title=str(card))


def hand_fan(mask: int, marks: Mapping[Card, Mark] | None = None) -> Html:
    """A hand in a row, spades first, with a gap between suits."""
    marks = marks or {}
    suits = (
        element("span", *(card_face(card, marks.get(card, "plain")) for card in cards))
        for _, cards in groupby(reversed(cards_of(mask)), lambda card: card.suit)
    )
    return element("div", *suits, style="display:flex;gap:4px;white-space:nowrap")


def compass(
    hands: Masks,
    *,
    centre: object = "",
    notes: Mapping[Seat, str] | None = None,
    marks: Mapping[Card, Mark] | None = None,
) -> Html:
    """Four hands around a table, with a note after a seat's name and anything on the felt."""
    seats = []
    for seat in SEATS:
        note = (notes or {}).get(seat)
        label = element("div", strong(seat.name), muted(f" {note}") if note else "")
        style = f"grid-area:{_COMPASS_AREAS[str(seat)]};display:grid;justify-items:center;gap:2px"
        seats.append(element("div", label, hand_fan(hands[int(seat)], marks), style=style))
    return element("div", *seats, element("div", centre, style=_FELT), style=_COMPASS)


def trick_cross(cards: Mapping[Seat, Card]) -> Html:
    """The cards of a trick, each in front of its seat."""
    placed = (
        element("div", card_face(card), style=f"grid-area:{_COMPASS_AREAS[str(seat)]}")
        for seat, card in cards.items()
    )
    style = "display:grid;grid-template:30px 24px 30px/repeat(3,28px);place-items:center;margin:5px"
    return element("div", *placed, style=style)


def grid(
    rows: Iterable[Sequence[object]], align: str, *, headings: int = 1, bold: Iterable[int] = ()
) -> Html:
    """A table. `align` has `<`, `>` or `^` for each column; `bold` holds the numbers of rows."""
    bold_rows, drawn = set(bold), []
    for number, row in enumerate(rows):
        is_heading = number < headings
        style = "padding:2px 8px;vertical-align:middle;white-space:nowrap;border:0;"
        style += "" if number < headings - 1 else f"border-bottom:{_RULE};"
        style += f"font-weight:{600 if is_heading or number in bold_rows else 400};"
        cells = (
            element(
                "th" if is_heading else "td", cell, style=f"{style}text-align:{_ALIGNMENTS[to]}"
            )
            for cell, to in zip(row, align, strict=True)
        )
        drawn.append(element("tr", *cells, style="background:none"))
    style = "border-collapse:collapse;margin:0;color:inherit;font:inherit;table-layout:auto;"
    return element("table", *drawn, style=f"{style}font-variant-numeric:tabular-nums")


def coloured_row(row: Sequence[object]) -> list[Html]:
    """A row's cells with their hearts and diamonds in red."""
    return [coloured_suits(cell) for cell in row]
