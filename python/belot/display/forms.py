"""Finds a value's description, and renders it as text, HTML or JSON."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from belot.display import text
from belot.display.blocks import Blocks, Fields

# Types and descriptions are given by name, so that printing a value imports only its own module.
_DESCRIPTIONS = {
    "Advice": "advice.describe_advice",
    "ArenaResult": "rounds.describe_arena",
    "Auction": "positions.describe_auction",
    "CardMargins": "solutions.describe_card_margins",
    "Contract": "positions.describe_contract",
    "Deal": "positions.describe_deal",
    "Explanation": "advice.describe_explanation",
    "Match": "rounds.describe_match",
    "Par": "solutions.describe_par",
    "Position": "positions.describe_position",
    "Review": "reviews.describe_review",
    "Round": "rounds.describe_round",
    "RoundScore": "positions.describe_round_score",
    "Score": "positions.describe_score",
    "Solution": "solutions.describe_solution",
    "Studies": "studies.describe_studies",
    "Study": "studies.describe_study",
    "Table": "solutions.describe_table",
    "Tables": "solutions.describe_tables",
    "Tally": "rounds.describe_tally",
    "View": "rounds.describe_view",
}


def to_text(value: object) -> str:
    """The value as text for a terminal."""
    return text.render(_describe(value)) or str(value)


def to_html(value: object) -> str | None:
    """The value as HTML for a notebook, or `None` if it has no HTML form."""
    from belot.display import html

    return html.render(_describe(value)) or None


def to_json(value: object) -> Any:
    """The value, or a collection of values, as JSON data. Cards, seats and so on become text."""
    if isinstance(first := next(_describe(value), None), Fields):
        value = first.read()
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [to_json(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


def _describe(value: object) -> Blocks:
    kind: type = type(value)
    return describe(value) if (describe := _description(kind)) else iter(())


@cache
def _description(kind: type) -> Any:
    for base in kind.__mro__:
        if base.__name__ in _DESCRIPTIONS:
            module, name = _DESCRIPTIONS[base.__name__].split(".")
            return getattr(import_module(f"belot.display.{module}"), name)
    return None
