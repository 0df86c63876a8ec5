"""Tricks, and what was announced with them."""

from collections.abc import Callable, Sequence

from belot.cards.card import Card, mask_of, symbol
from belot.cards.seats import SEATS, Seat
from belot.display.html import Html, Mark, card_face, coloured_suits, grid, lines, muted
from belot.display.text import columns
from belot.rules.declarations import settled
from belot.rules.play import Position, Trick, setup_of


def tricks_text(
    tricks: Sequence[Trick], draw: Callable[[Card], str] = lambda card: symbol(card)
) -> str:
    """A row for each trick, with each card under the seat that played it."""
    if not tricks:
        return ""
    rows: list[list[object]] = [["Trick", "Led by", *(s.name for s in SEATS), "Won by", "Points"]]
    for number, trick in enumerate(tricks, start=1):
        cards = [""] * len(SEATS)
        for place, card in enumerate(trick.cards):
            cards[(int(trick.leader) + place) % 4] = draw(card)
        taken = [trick.winner.name, trick.points] if len(trick.cards) == 4 else ["", ""]
        rows.append([number, trick.leader.name, *cards, *taken])
    return columns(rows, "><>>>><>")


def tricks_grid(tricks: Sequence[Trick], draw: Callable[[Card, Mark], object] = card_face) -> Html:
    """A row for each trick, with its winning card marked. `draw` may annotate each card."""
    if not tricks:
        return Html()
    rows: list[Sequence[object]] = [["", "Lead", *(seat.name for seat in SEATS), "NS", "EW"]]
    for number, trick in enumerate(tricks, start=1):
        cards = cards_by_seat(trick)
        winner = trick.winner if len(cards) == len(SEATS) else None
        faces = [
            draw(cards[seat], "chosen" if seat is winner else "plain") if seat in cards else ""
            for seat in SEATS
        ]
        taken = [trick.points if winner and int(winner.team) == team else "" for team in (0, 1)]
        rows.append([muted(number), trick.leader.name, *faces, *taken])
    return grid(rows, "><^^^^>>")


def cards_by_seat(trick: Trick) -> dict[Seat, Card]:
    """A trick's cards, each under the seat that played it."""
    return {SEATS[place % 4]: card for place, card in enumerate(trick.cards, int(trick.leader))}


def announcements_text(position: Position) -> str:
    """A line for each declaration, and for each belot announced so far."""
    ns, ew = settled(setup_of(position).declarations, position.rules)
    lines = [
        f"{seat.name}: {declaration.name}, "
        + (str(declaration.points) if mask_of(declaration.cards) in ns + ew else "cancelled")
        for seat, declarations in position.declarations.items()
        for declaration in declarations
    ]
    lines += [f"{seat.name}: belot with {symbol(card)}" for seat, card in position.belots]
    return "\n".join(lines)


def announcements_html(position: Position) -> Html:
    """A line for each declaration and belot."""
    return lines(map(coloured_suits, announcements_text(position).splitlines()))
