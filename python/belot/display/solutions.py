"""A solved position, and the margin of each card."""

from belot.cards.card import symbol
from belot.display.html import Html, beside, card_face, coloured_suits, figure, grid, lines, strong
from belot.display.json import attributes
from belot.display.positions import heading, position_json, result_text, standing_html, table_top
from belot.display.text import columns, hands_diagram, paragraphs, signed
from belot.display.tricks import announcements_text, tricks_grid, tricks_text
from belot.rules.play import core_of
from belot.solver.solve import CardMargins, Solution


def margin_text(margin: int) -> str:
    """A margin, and what it means."""
    if not margin:
        return "Margin 0: the teams are level"
    ahead = "North-South" if margin > 0 else "East-West"
    return f"Margin {signed(margin)}: {ahead} are ahead by {abs(margin)}"


def _verdict(solution: Solution) -> str:
    return f"{margin_text(solution.margin)} with best play. Best card: {symbol(solution.best)}."


def solution_text(solution: Solution) -> str:
    """The position, its margin, and the whole play along a best line."""
    position, end = solution.position, solution.end
    return paragraphs(
        heading(position),
        hands_diagram(core_of(position).hands),
        _verdict(solution),
        tricks_text(end.tricks),
        announcements_text(end),
        result_text(end),
    )


def card_margins_text(margins: CardMargins) -> str:
    """A row for each card."""
    rows = [(symbol(card), signed(margin)) for card, margin in margins.items()]
    return columns([("Card", "Margin NS-EW"), *rows], ">>")


def card_margins_html(margins: CardMargins) -> Html:
    """The cards in a row with the best ones marked, over their margins and what each costs."""
    best = next(iter(margins.values()), 0)
    faces = [card_face(card, "chosen" if margins[card] == best else "plain") for card in margins]
    rows: list[list[object]] = [
        ["", *faces],
        ["Margin NS-EW", *map(signed, margins.values())],
        ["Cost", *(abs(margin - best) or "" for margin in margins.values())],
    ]
    return figure(grid(rows, "<" + "^" * len(margins), bold=[1]))


def solution_html(solution: Solution) -> Html:
    """The position with a best card marked, and the whole play along a best line."""
    return figure(
        lines([strong(heading(solution.position)), coloured_suits(_verdict(solution))]),
        table_top(solution.position, {solution.best: "chosen"}),
        beside(tricks_grid(solution.end.tricks), standing_html(solution.end)),
    )


def solution_json(solution: Solution) -> dict[str, object]:
    """The position, its margin and a best line."""
    return position_json(solution.position) | attributes(solution, "margin best line points score")
