"""Advice as a table, and the explanation of one move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING

from belot.cards.card import Card, symbol
from belot.cards.contracts import SUITS, Call
from belot.cards.seats import SEATS, Seat
from belot.display.html import (
    card_face,
    coloured_row,
    coloured_suits,
    element,
    figure,
    grid,
    hand_fan,
    lines,
    muted,
    strong,
)
from belot.display.json import attributes
from belot.display.text import columns, hand_line, paragraphs, wrapped
from belot.display.views import state_text
from belot.errors import counted, listed

if TYPE_CHECKING:
    from belot.advice.advise import Advice
    from belot.advice.options import Option

_UNNATURAL = "*"
_LIKELY = 0.5


def advice_text(advice: Advice) -> str:
    """The hand, a row for each option or set of equals, who holds what, and how to read it."""
    view, table = advice.view, _table(advice)
    names = ["", *(" ".join(map(_label, equals)) for equals in _equals(advice))]
    rows = [(name, *row) for name, row in zip(names, table, strict=True)]
    return paragraphs(
        f"{state_text(view)}\n{hand_line(view.cards_left.mask)}",
        wrapped(_verdict(advice)),
        columns(rows, "<" + ">" * len(table[0])),
        "\n".join(wrapped(line, indent="  ") for line in _likely_cards(advice)),
        "\n".join(map(wrapped, _legend(advice))),
    )


def advice_html(advice: Advice) -> str:
    """The same, with the best card picked out of the hand and a chance for every unseen card."""
    view, best, table = advice.view, advice.best, _table(advice)
    names = [
        element(
            "span", *(card_face(o.move) if isinstance(o.move, Card) else _label(o) for o in equals)
        )
        for equals in _equals(advice)
    ]
    rows = [(name, *row) for name, row in zip(["", *names], table, strict=True)]
    return figure(
        strong(state_text(view)),
        hand_fan(view.cards_left.mask, {best: "chosen"} if isinstance(best, Card) else None),
        coloured_suits(_verdict(advice)),
        grid(rows, "<" + ">" * len(table[0]), bold=[1]),
        _holders_html(advice),
        lines(map(muted, _legend(advice))),
    )


def advice_json(advice: Advice) -> dict[str, object]:
    """The seat's situation, every option with all its figures, and who holds the unseen cards."""
    about = attributes(advice.view, "seat hand contract totals") | attributes(
        advice, "best samples"
    )
    rivals = {name: [option.move for option in found] for name, found in _rivals(advice).items()}
    options = [asdict(option) for option in advice]
    return about | rivals | {"options": options, "holders": advice.holders}


def move_name(move: Call | Card) -> str:
    """A card with its suit's symbol, or a call in words."""
    return symbol(move) if isinstance(move, Card) else move.name


def _label(option: Option) -> str:
    return move_name(option.move) + ("" if option.is_natural else _UNNATURAL)


def _equals(advice: Advice) -> list[list[Option]]:
    """The options in order, with neighbouring cards that fared exactly alike put together."""

    def results(option: Option) -> object:
        figures = option.value, option.low, option.cost_high, option.wins, option.capot
        return figures if isinstance(option.move, Card) else option.move

    return [list(equals) for _, equals in groupby(advice.options, results)]


def _names(options: Iterable[Option], conjunction: str = "and") -> str:
    return listed((move_name(option.move) for option in options), conjunction)


def _rivals(advice: Advice) -> dict[str, list[Option]]:
    """The options that fared exactly as the best did, and those within the noise of it."""
    (_, *equals), *others = _equals(advice)
    close = [option for options in others for option in options if _is_close(option)]
    return {"just_as_good": equals, "too_close_to_call": close}


def _verdict(advice: Advice) -> str:
    if len(advice) == 1:
        return f"{move_name(advice.best)} is the only choice."
    equals, close = _rivals(advice).values()
    return (
        f"Best: {move_name(advice.best)}."
        + (f" Just as good: {_names(equals)}." if equals else "")
        + (f" Too close to call: {_names(close)}." if close else "")
    )


def _is_close(option: Option) -> bool:
    """Points decide where there is no match, or where its chance is exactly that of the best."""
    if option.wins_cost_low is None or option.wins_cost_low == option.wins_cost_high == 0:
        return option.is_natural and option.cost_low <= 0
    return option.is_natural and option.wins_cost_low <= 0


def _table(advice: Advice) -> list[tuple[str, ...]]:
    rows = [_cells(equals[0], advice) for equals in _equals(advice)]
    return [tuple(rows[0]), *(tuple(row.values()) for row in rows)]


def _cells(option: Option, advice: Advice) -> dict[str, str]:
    """One row, under its headings."""
    value = _give_or_take(f"{option.value:+z.1f}", option.high - option.value)
    cost = "" if option is advice.options[0] else _cost(option)
    if option.wins is None:
        cells = {"Value": value, "Cost": cost}
    else:
        cells = {"Match": f"{option.wins:.1%}", "Cost": cost, "Value": value}
    return cells | {name: f"{chance:.0%}" for name, chance in _chances(option, advice).items()}


def _cost(option: Option) -> str:
    """In whatever ranks the options: the chance of the match, or else points."""
    if option.wins_cost is None or option.wins_cost_high is None:
        return _give_or_take(f"{option.cost:z.1f}", option.cost_high - option.cost)
    reach = option.wins_cost_high - option.wins_cost
    return _give_or_take(f"{option.wins_cost:z.1%}", 100 * reach)


def _give_or_take(figure: str, reach: float) -> str:
    return f"{figure} ± {reach:.1f}" if reach else figure


def _chances(option: Option, advice: Advice) -> dict[str, float]:
    """The chances from the seat's own side."""
    declares, makes, defeats, ours = option.declares, option.makes, option.defeats, option.own_capot
    if declares is None or makes is None or defeats is None or ours is None:
        return {"Made": option.made, "Inside": option.inside, "Capot": option.capot}
    if advice.view.is_bidding:
        return {"We declare": declares, "We make": makes, "They fail": defeats}
    outcome = {"We make": makes} if declares else {"They fail": defeats}
    return outcome | {"Our capot": ours, "Their capot": max(0, option.capot - ours)}


def _other_seats(advice: Advice) -> list[Seat]:
    return [seat for seat in SEATS if seat is not advice.view.seat]


def _likely_cards(advice: Advice) -> list[str]:
    """For each other seat, the cards with points that it more likely holds than not."""
    found = []
    for seat in _other_seats(advice):
        chances = {c: seats[seat] for c, seats in advice.holders.items() if c.rank not in "78"}
        likely = sorted(
            (c for c in chances if chances[c] > _LIKELY), key=chances.__getitem__, reverse=True
        )
        if likely:
            cards = ", ".join(
                f"{symbol(card)}\N{NO-BREAK SPACE}{chances[card]:.0%}" for card in likely
            )
            found.append(f"{seat.name} probably has {cards}.")
    return found


def _holders_html(advice: Advice) -> str:
    if not advice.holders:
        return ""
    seats = _other_seats(advice)
    grids = []
    for suit in reversed(SUITS):
        if cards := [card for card in advice.holders if card.suit is suit]:
            chances = ([s.name, *(f"{advice.holders[c][s]:.0%}" for c in cards)] for s in seats)
            rows: list[Sequence[object]] = [coloured_row(["", *map(symbol, cards)]), *chances]
            grids.append(grid(rows, "<" + ">" * len(cards)))
    return element("details", element("summary", "Who holds the unseen cards"), *grids)


def _legend(advice: Advice) -> list[str]:
    team = advice.view.seat.team
    value = f"Value: what {team.name} write less what {team.opponents.name} write."
    cost = f"Cost: against the best, over the same {counted(advice.samples, 'sampled deal')}."
    match = f"Match: the chance that {team.name} win it, which ranks the options."
    notes = [value, cost] if advice.options[0].wins is None else [match, cost, value]
    if advice.view.is_bidding:
        notes.append("We make: we declare and make it. They fail: they declare and go inside.")
    if not all(option.is_natural for option in advice):
        notes.append(f"{_UNNATURAL} A bluff, never advised: partner would expect other cards.")
    return notes
