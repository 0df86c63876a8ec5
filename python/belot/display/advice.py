"""Advice as a table."""

from __future__ import annotations

from dataclasses import asdict
from textwrap import fill
from typing import TYPE_CHECKING

from belot.cards.card import Card, symbol
from belot.display.html import card_face, figure, grid, hand_fan, lines, muted, strong
from belot.display.json import attributes
from belot.display.text import columns, hand_line, paragraphs
from belot.display.views import state_text
from belot.errors import counted

if TYPE_CHECKING:
    from belot.analysis.advice import Advice, Option

_HEADINGS = ("", "Value", "95% interval", "Cost", "Made", "Inside", "Capot")
_WIDTH = 80
_ALIGNMENT = "<>>>>>>"


def advice_text(advice: Advice) -> str:
    """The hand, a row for each option, and how to read them."""
    view = advice.view
    rows = [(_name(option), *_figures(option, advice)) for option in advice]
    return paragraphs(
        f"{state_text(view)}\n{hand_line(view.cards_left.mask)}",
        fill(_verdict(advice), _WIDTH),
        columns([_HEADINGS, *rows], _ALIGNMENT),
        "\n".join(_legend(advice)),
    )


def advice_html(advice: Advice) -> str:
    """The same, with the best card picked out of the hand."""
    view, best = advice.view, advice.best
    rows = [
        (card_face(o.move) if isinstance(o.move, Card) else _name(o), *_figures(o, advice))
        for o in advice
    ]
    return figure(
        strong(state_text(view)),
        hand_fan(view.cards_left.mask, {best: "chosen"} if isinstance(best, Card) else None),
        _verdict(advice),
        grid([_HEADINGS, *rows], _ALIGNMENT, bold=[1]),
        lines(map(muted, _legend(advice))),
    )


def _verdict(advice: Advice) -> str:
    best, *others = advice.options
    if not others:
        return f"{_name(best)} is the only choice."
    close = ", ".join(_name(option) for option in others if option.cost_low <= 0)
    return f"Best: {_name(best)}." + (f" Too close to call: {close}." if close else "")


def _name(option: Option) -> str:
    return symbol(option.move) if isinstance(option.move, Card) else option.move.name


def _figures(option: Option, advice: Advice) -> tuple[str, ...]:
    reach = option.cost_high - option.cost
    return (
        f"{option.value:+z.1f}",
        f"{option.low:+z.1f} to {option.high:+z5.1f}",
        "" if option is advice.options[0] else f"{option.cost:.1f} ± {reach:.1f}",
        *(f"{chance:.0%}" for chance in (option.made, option.inside, option.capot)),
    )


def _legend(advice: Advice) -> list[str]:
    team, contract = advice.view.seat.team, advice.view.contract
    declarers = contract.declarer.team.name if contract else "whoever ends up declaring"
    return [
        f"Value: what {team.name} write less what {team.opponents.name} write.",
        f"Cost: against the best, over the same {counted(advice.samples, 'sampled deal')}.",
        f"Made and inside: for {declarers}. Capot: by either team.",
    ]


def advice_json(advice: Advice) -> dict[str, object]:
    """The seat's situation, and every option with all its figures."""
    about = attributes(advice.view, "seat hand contract") | attributes(advice, "best samples")
    return about | {"options": [asdict(option) for option in advice]}
