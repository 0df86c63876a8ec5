"""Excel and OpenDocument files, built here from their XML."""

import io
import zipfile
from pathlib import Path

import pytest

import belot
from belot import NotationError
from games import DEAL

EXCEL = Path(__file__).parents[1] / "cases" / "untidy" / "sheet.xlsx"
OASIS = "urn:oasis:names:tc:opendocument:xmlns"
SPACES = " ".join(f'xmlns:{name}="{OASIS}:{name}:1.0"' for name in ("office", "table", "text"))


def archive(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in parts.items():
            zipped.writestr(name, text)
    return io.BytesIO(data.getvalue())


def cell(value, times=1):
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    opening = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{opening}/>"
    return f"{opening} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def row(*values, times=1, wide=1):
    cells = "".join(cell(value, wide) for value in values)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def open_document(*sheets):
    body = "".join(
        f'<table:table table:name="S{n}">{rows}</table:table>' for n, rows in enumerate(sheets, 1)
    )
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {SPACES}>{body}</office:document-content>",
        }
    )


def excel(rows, strings=""):
    with zipfile.ZipFile(EXCEL) as zipped:
        parts = {name: zipped.read(name) for name in zipped.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return archive(parts | {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"})


def test_each_worksheet_is_a_game_and_the_empty_rest_of_it_costs_nothing():
    first = row("Ние", "Вие") + row(10, 6) + row(None, 16) + row(None, times=10**6, wide=1000)
    book = open_document(row("Read me"), first, "", row("Ива", "Иво") + row(14, 12))
    assert [match.totals for match in belot.read_matches(book)] == [(10, 22), (14, 12)]


def test_a_list_of_deals():
    (round,) = belot.read(open_document(row("deal", "leader") + row(DEAL, "E")))
    assert round == belot.Round("S", deal=DEAL)


def test_a_fault_names_its_worksheet_and_row():
    book = open_document(row("Ние", "Вие") + row(10, 6), row(None) + row("Ние", "Вие") + row(1, 6))
    with pytest.raises(NotationError, match="sheet 'S2', line 3: no deal writes 1:6"):
        list(belot.read(book))


def test_an_error_in_a_cell_is_not_taken_for_an_empty_one():
    rows = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
    rows += '<row><c t="e"><v>#REF!</v></c><c><v>16</v></c></row>'
    with pytest.raises(NotationError, match=r"line 2: .*not '#REF!'"):
        list(belot.read(excel(rows, "<si><t>Ние</t></si><si><t>Вие</t></si>")))


LARGE = {
    "unpacked": lambda: excel(" " * 21_000_000),
    "far cell": lambda: excel('<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'),
    "shared text": lambda: excel(
        '<row><c t="s"><v>0</v></c></row>' * 10_000, f"<si><t>{'x' * 10**6}</t></si>"
    ),
    "long row": lambda: excel(f"<row>{'<c/>' * 300_000}</row>"),
    "repeated cells": lambda: open_document(row(1, times=10**6, wide=1000)),
    "repeated text": lambda: open_document(row("x" * 10**5, times=10**4)),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_workbook_past_the_limits_is_refused_before_it_is_opened(name):
    with pytest.raises(NotationError, match="unpacks to more than 20,000,000 bytes"):
        list(belot.read(LARGE[name]()))
