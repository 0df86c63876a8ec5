"""Keeping text from a file inert in a spreadsheet. For a terminal there is `errors.printable`."""

from belot.errors import printable

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_cell(text: str) -> str:
    """Text on one line that a spreadsheet shows as it is and never runs as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
