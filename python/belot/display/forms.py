"""Finds a value's description, and renders it as text, HTML or JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any

from belot.display import text
from belot.display.blocks import Fields

# The types that each module describes: `RoundScore` in `describe_round_score`, and so on. They
# are given by name, so that printing a value imports only its own module.
_MODULES = {
    "advice": ("Advice", "Explanation"),
    "positions": ("Auction", "Contract", "Deal", "Position", "RoundScore", "Score"),
    "reviews": ("PlayerReport", "Puzzle", "Report", "Review"),
    "rounds": ("ArenaResult", "Match", "Round", "Tally", "View"),
    "solutions": ("CardMargins", "Par", "Solution", "Table", "Tables"),
    "studies": ("Studies", "Study"),
}


def to_text(value: Any) -> str:
    """The value as text for a terminal."""
    return text.render(_description(value.__class__)(value)) or str(value)


def to_html(value: Any) -> str | None:
    """The value as HTML for a notebook, or `None` if it has no HTML form."""
    from belot.display import html

    return html.render(_description(value.__class__)(value)) or None


def to_json(value: Any, other: Callable[[Any], object] = str) -> Any:
    """The value, or a collection of values, as JSON data. Cards, text and so on go to `other`."""
    if isinstance(first := next(_description(value.__class__)(value), None), Fields):
        value = first.read()
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): to_json(item, other) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [to_json(item, other) for item in value]
    return value if value is None or isinstance(value, int | float) else other(value)


@cache
def _description(kind: type) -> Any:
    """The function that describes a type, which yields no blocks if the type is not listed."""
    for base, (module, names) in product(kind.__mro__, _MODULES.items()):
        if base.__name__ in names:
            function = "describe" + re.sub("(?=[A-Z])", "_", base.__name__).lower()
            return getattr(import_module(f"belot.display.{module}"), function)
    return lambda value: iter(())
