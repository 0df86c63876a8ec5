"""A view: the seat's cards, the calls and the play."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from belot.cards.card import mask_of, symbol
from belot.cards.declarations import Declaration
from belot.cards.seats import WRITTEN_SEATS, Seat
from belot.display.auctions import auction_grid, auction_rows
from belot.display.html import Html, beside, coloured_suits, figure, hand_fan, lines, strong
from belot.display.json import attributes
from belot.display.text import capitalised, columns, hand_line, paragraphs
from belot.display.tricks import tricks_grid, tricks_text
from belot.game.view import View, announcements_of, seen_play
from belot.records.fields import parse_rules
from belot.rules.declarations import KINDS, Announcement
from belot.rules.presets import Rules


def view_text(view: View) -> str:
    """All that the seat knows."""
    hand = view.cards_left
    return paragraphs(
        f"{view.seat.name}'s view. {state_text(view)}",
        hand_line(hand.mask) if hand else "",
        columns(auction_rows(view.auction), "<<<<") if view.calls else "",
        tricks_text(view.tricks),
        "\n".join(announcement_lines(view)),
    )


def view_html(view: View) -> Html:
    """The same as a drawing, with the cards that may not be played faded."""
    legal = view.legal_cards or view.cards_left
    hand = hand_fan(view.cards_left.mask, {c: "faded" for c in view.cards_left if c not in legal})
    return figure(
        strong(f"{view.seat.name}'s view. {state_text(view)}"),
        hand,
        beside(auction_grid(view.auction), tricks_grid(view.tricks)),
        lines(map(coloured_suits, announcement_lines(view))),
    )


def state_text(view: View) -> str:
    """The contract or dealer, any unusual terms, and whose turn it is."""
    title = str(view.contract or f"{view.dealer.name} deals")
    terms = [f"rules: {view.rules}"] if view.rules != Rules() else []
    terms += [f"{view.hanging} hanging"] if view.hanging else []
    terms += [f"match: NS {view.totals.ns}, EW {view.totals.ew}"] if view.totals else []
    title = capitalised(title) + (f" ({'; '.join(terms)})" if terms else "")
    if view.turn is None:
        return f"{title}. {'Play is over' if view.contract else 'All four passed'}."
    move = "call" if view.is_bidding else "play" if len(view.played) % 4 else "lead"
    return f"{title}. {view.turn.name} to {move}."


def announcement_lines(view: View) -> list[str]:
    """A line for each declaration and belot so far."""
    lines = [f"{s.name}: {name}" for s in WRITTEN_SEATS for name in declaration_names(view, s)]
    return lines + [f"{seat.name}: belot with {symbol(card)}" for seat, card in view.belots]


def declaration_names(view: View, seat: Seat) -> list[str]:
    """What a seat has declared: each by its name, or by its kind if the cards were not shown."""
    kinds = [KINDS[kind] for kind in announcements_of(view)[int(seat)].unshown]
    return [*(declaration.name for declaration in view.declarations[seat]), *kinds]


def view_json(view: View) -> dict[str, object]:
    """All that the seat knows, and the moves that it has."""
    quiet = seen_play(view).quiet_belots() if view.contract else []
    return (
        attributes(view, "seat hand dealer calls played declarations heard belots")
        | {"quiet_belots": quiet}
        | attributes(view, "rules hanging totals contract turn legal_calls legal_cards")
    )


def view_from_json(data: Mapping[str, Any]) -> View:
    """The view whose JSON form this is, checked as a typed one."""
    declarations = {}
    for seat, shown in data["declarations"].items():
        speech = Announcement.of(mask_of(Declaration(cards).cards) for cards in shown)
        unshown = Counter(data["heard"][seat]) - Counter(speech.kinds)
        declarations[seat] = [*shown, *unshown.elements()]
    plain = "seat hand dealer calls played belots quiet_belots hanging"
    return View(
        **{name: data[name] for name in plain.split()},
        declarations=declarations,
        rules=parse_rules(data["rules"]),
        totals=data["totals"] and (data["totals"]["ns"], data["totals"]["ew"]),
    )
