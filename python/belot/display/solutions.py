"""Solver results as text."""

from typing import TYPE_CHECKING

from belot.display.diagrams import columns, hands_diagram, paragraphs, signed
from belot.display.positions import announcements_text, heading, result_text, tricks_text
from belot.scoring import Score

if TYPE_CHECKING:
    from belot.analysis.solving import CardMargins, Solution
    from belot.analysis.strains import Table

TABLE_HEADINGS = (
    ("", "NS", "EW", "Margin", "If NS declare,", "If EW declare,", ""),
    ("Strain", "points", "points", "NS-EW", "written NS:EW", "written NS:EW", ""),
)


def margin_text(margin: int) -> str:
    """A margin, and what it means."""
    if not margin:
        return "Margin 0: the teams are level"
    ahead = "North-South" if margin > 0 else "East-West"
    return f"Margin {signed(margin)}: {ahead} are ahead by {abs(margin)}"


def solution_text(solution: "Solution") -> str:
    """The position, its margin, and the whole play along a best line."""
    position, end = solution.position, solution.end
    return paragraphs(
        heading(position),
        hands_diagram(position._core.hands),
        f"{margin_text(solution.margin)} with best play. Best card: {solution.best._symbol}.",
        tricks_text(end.tricks),
        announcements_text(end),
        result_text(end),
    )


def card_margins_text(margins: "CardMargins") -> str:
    """A row for each card."""
    rows = [(card._symbol, signed(margin)) for card, margin in margins.items()]
    return columns([("Card", "Margin NS-EW"), *rows], ">>")


def table_text(table: "Table") -> str:
    """The deal, and a row for each strain."""
    rows = [
        (
            strain.name.capitalize(),
            *row.points,
            signed(row.margin),
            _written(row.ns_declares),
            _written(row.ew_declares),
            "" if row.capot is None else f"{row.capot} capot",
        )
        for strain, row in table.items()
    ]
    return paragraphs(
        table.deal.diagram(),
        f"Best play with open cards. {table.leader.name} leads. Rules: {table.rules}.",
        columns([*TABLE_HEADINGS, *rows], "<>>><<<"),
    )


def _written(score: Score) -> str:
    note = f"{score.hanging} hang" if score.hanging else score.outcome
    return f"{score.ns:>2}:{score.ew:<2}  {note}"
