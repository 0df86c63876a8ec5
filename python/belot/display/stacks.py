"""Many tables at a glance: a line for each deal, the middle of a long batch left out."""

from html import escape
from typing import TYPE_CHECKING

from belot.contracts import STRAINS
from belot.display.diagrams import columns, paragraphs, signed
from belot.errors import counted

if TYPE_CHECKING:
    from belot.analysis.stacks import Tables

_AT_EACH_END = 5


def tables_text(tables: "Tables") -> str:
    """The margins in aligned columns."""
    return paragraphs(_caption(tables), columns(_rows(tables), "><<" + ">" * len(STRAINS)))


def tables_html(tables: "Tables") -> str:
    """The margins as a plain HTML table, which takes its colours from the notebook."""
    heading, *rows = _rows(tables)
    lines = "".join([_html_row("th", heading), *(_html_row("td", row) for row in rows)])
    return f"<table><caption>{escape(_caption(tables))}</caption>{lines}</table>"


def _html_row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _caption(tables: "Tables") -> str:
    return f"Margins, NS-EW, of {counted(len(tables), 'deal')}. Rules: {tables.rules}."


def _rows(tables: "Tables") -> list[list[str]]:
    def line(index: int) -> list[str]:
        table = tables[index]
        margins = [signed(row.margin) for row in table.values()]
        return [str(index), str(table.deal), str(table.leader), *margins]

    heading = ["", "Deal", "Leader", *(strain._symbol for strain in STRAINS)]
    indexes = range(len(tables))
    if len(indexes) <= 2 * _AT_EACH_END:
        return [heading, *map(line, indexes)]
    gap = ["...", *[""] * (len(heading) - 1)]
    return [heading, *map(line, indexes[:_AT_EACH_END]), gap, *map(line, indexes[-_AT_EACH_END:])]
