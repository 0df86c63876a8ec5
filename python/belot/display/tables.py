"""A deal's table; and many at a glance, with the middle of a long batch left out."""

from typing import TYPE_CHECKING

from belot.cards.card import symbol
from belot.display.html import (
    Html,
    coloured_suits,
    compass,
    element,
    figure,
    grid,
    lines,
    muted,
    strong,
)
from belot.display.json import attributes
from belot.display.text import columns, paragraphs, signed
from belot.errors import counted
from belot.rules.scoring import Score
from belot.solver.table import Table

if TYPE_CHECKING:
    from belot.solver.tables import Tables

_AT_EACH_END = 5


TABLE_HEADINGS = (
    ("", "NS", "EW", "Margin", "If NS declare,", "If EW declare,", ""),
    ("Strain", "points", "points", "NS-EW", "written NS:EW", "written NS:EW", ""),
)


def table_text(table: Table) -> str:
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


def table_html(table: Table) -> Html:
    """The deal, and a row for each strain."""
    return figure(compass(table.deal.masks, notes={table.leader: "leads"}), table_grid(table))


def table_grid(table: Table) -> Html:
    """A row for each strain, under a caption."""
    rows = [
        (
            coloured_suits(f"{symbol(strain) * strain.is_suit} {strain.name.capitalize()}".strip()),
            *row.points,
            strong(signed(row.margin)),
            _written_html(row.ns_declares),
            _written_html(row.ew_declares),
            "" if row.capot is None else muted(f"{row.capot} capot"),
        )
        for strain, row in table.items()
    ]
    caption = f"Best play with open cards. {table.leader.name} leads. Rules: {table.rules}."
    return lines([strong(caption), grid([*TABLE_HEADINGS, *rows], "<>>><<<", headings=2)])


def table_json(table: Table) -> dict[str, object]:
    """The deal, its terms, and each strain's row."""
    strains = {
        strain: attributes(row, "margin points capot ns_declares ew_declares")
        for strain, row in table.items()
    }
    return {"deal": str(table.deal), **attributes(table, "leader rules"), "strains": strains}


def tables_text(tables: "Tables") -> str:
    """The margins in aligned columns."""
    return paragraphs(_caption(tables), columns(_rows(tables), _alignment(tables)))


def tables_html(tables: "Tables") -> Html:
    """The same as a drawing."""
    return figure(strong(_caption(tables)), grid(_rows(tables), _alignment(tables)))


def _alignment(tables: "Tables") -> str:
    return "><<" + ">" * len(tables.strains)


def _caption(tables: "Tables") -> str:
    return f"Margins, NS-EW, of {counted(len(tables), 'deal')}. Rules: {tables.rules}."


def _rows(tables: "Tables") -> list[list[str]]:
    def line(index: int) -> list[str]:
        table = tables[index]
        margins = [signed(row.margin) for row in table.values()]
        return [str(index), str(table.deal), str(table.leader), *margins]

    heading = ["", "Deal", "Leader", *(symbol(strain) for strain in tables.strains)]
    indexes = range(len(tables))
    if len(indexes) <= 2 * _AT_EACH_END:
        return [heading, *map(line, indexes)]
    gap = ["...", *[""] * (len(heading) - 1)]
    return [heading, *map(line, indexes[:_AT_EACH_END]), gap, *map(line, indexes[-_AT_EACH_END:])]


def _written(score: Score) -> str:
    return f"{score.ns:>2}:{score.ew:<2}  {_note(score)}"


def _written_html(score: Score) -> Html:
    return element("span", f"{score.ns}:{score.ew} ", muted(_note(score)))


def _note(score: Score) -> str:
    return f"{score.hanging} hang" if score.hanging else str(score.outcome)
