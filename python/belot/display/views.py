"""A view, in text and for a notebook: the seat's cards, the calls and the play."""

from belot.display.diagrams import columns, hand_line, paragraphs
from belot.display.drawing import Html, beside, coloured_suits, figure, hand_fan, lines, strong
from belot.display.notebook import auction_grid, tricks_grid
from belot.display.positions import tricks_text
from belot.display.rounds import auction_rows
from belot.game.view import View


def view_text(view: View) -> str:
    """All that the seat knows."""
    hand = view.cards_left
    return paragraphs(
        f"{view.seat.name}'s view. {state_text(view)}",
        hand_line(hand._mask) if hand else "",
        columns(auction_rows(view.auction), "<<<<") if view.calls else "",
        tricks_text(view.tricks),
        "\n".join(announcement_lines(view)),
    )


def view_html(view: View) -> Html:
    """The same as a drawing, with the cards that may not be played faded."""
    legal = view.legal_cards or view.cards_left
    hand = hand_fan(view.cards_left._mask, {c: "faded" for c in view.cards_left if c not in legal})
    return figure(
        strong(f"{view.seat.name}'s view. {state_text(view)}"),
        hand,
        beside(auction_grid(view.auction), tricks_grid(view.tricks)),
        lines(map(coloured_suits, announcement_lines(view))),
    )


def state_text(view: View) -> str:
    """The contract or dealer, any unusual terms, and whose turn it is."""
    title = str(view.contract or f"{view.dealer.name} deals")
    terms = [f"rules: {view.rules}"] if view.rules._as_option() else []
    terms += [f"{view.hanging} hanging"] if view.hanging else []
    title = title[0].upper() + title[1:] + (f" ({'; '.join(terms)})" if terms else "")
    if view.turn is None:
        return f"{title}. {'Play is over' if view.contract else 'All four passed'}."
    move = "call" if view.is_bidding else "play" if len(view.played) % 4 else "lead"
    return f"{title}. {view.turn.name} to {move}."


def announcement_lines(view: View) -> list[str]:
    """A line for each declaration and belot so far."""
    lines = [
        f"{seat.name}: {declaration.name}"
        for seat, declarations in view.declarations.items()
        for declaration in declarations
    ]
    return lines + [f"{seat.name}: belot with {card._symbol}" for seat, card in view.belots]
