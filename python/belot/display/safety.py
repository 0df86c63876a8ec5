"""Keeping text from a file inert in a spreadsheet. For a terminal there is `errors.printable`."""

import re

from belot.errors import printable

# Where the decimal mark is a comma, as in Bulgaria, a spreadsheet splits cells at semicolons.
_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*+[=+\-@＝＋－＠])')


def csv_cell(text: str) -> str:
    """Text on one line that a spreadsheet shows as it is and never runs as a formula."""
    return _BEFORE_A_FORMULA.sub("'", printable(text))
