"""The form of any value as text, HTML or JSON.

Types are known by name, so that printing a position does not load the NumPy behind `Advice`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from belot.display import (
    advice,
    arena,
    auctions,
    deals,
    explanations,
    matches,
    pars,
    positions,
    reviews,
    rounds,
    scores,
    solutions,
    tables,
    views,
)


class _Forms(NamedTuple):
    text: Callable[[Any], str] = str
    html: Callable[[Any], str] | None = None
    json: Callable[[Any], dict[str, object]] | None = None


_FORMS = {
    "Advice": _Forms(advice.advice_text, advice.advice_html, advice.advice_json),
    "ArenaResult": _Forms(arena.arena_text, json=arena.arena_json),
    "Auction": _Forms(auctions.auction_text, auctions.auction_html, auctions.auction_json),
    "CardMargins": _Forms(solutions.card_margins_text, solutions.card_margins_html),
    "Contract": _Forms(json=auctions.contract_json),
    "Deal": _Forms(deals.deal_text, deals.deal_html, deals.deal_json),
    "Explanation": _Forms(
        explanations.explanation_text, explanations.explanation_html, explanations.explanation_json
    ),
    "Match": _Forms(matches.match_text, matches.match_html, matches.match_json),
    "Par": _Forms(pars.par_text, pars.par_html, pars.par_json),
    "Position": _Forms(positions.position_text, positions.position_html, positions.position_json),
    "Review": _Forms(reviews.review_text, reviews.review_html, reviews.review_json),
    "Round": _Forms(rounds.round_text, rounds.round_html, rounds.round_json),
    "RoundScore": _Forms(scores.score_text, scores.score_html, scores.score_json),
    "Score": _Forms(json=scores.score_json),
    "Solution": _Forms(solutions.solution_text, solutions.solution_html, solutions.solution_json),
    "Table": _Forms(tables.table_text, tables.table_html, tables.table_json),
    "Tables": _Forms(tables.tables_text, tables.tables_html),
    "Tally": _Forms(json=rounds.round_json),
    "View": _Forms(views.view_text, views.view_html, views.view_json),
}


def to_text(value: object) -> str:
    """The value as a terminal shows it."""
    return _forms_of(value).text(value)


def to_html(value: object) -> str | None:
    """The value drawn for a notebook or a web page; `None` if it has no drawing."""
    draw = _forms_of(value).html
    return None if draw is None else draw(value)


def to_json(value: object) -> Any:
    """The value, or a collection of values, as plain data. Cards and the like become text."""
    if (form := _forms_of(value).json) is not None:
        value = form(value)
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [to_json(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


def _forms_of(value: object) -> _Forms:
    names = (kind.__name__ for kind in type(value).__mro__)
    return next((_FORMS[name] for name in names if name in _FORMS), _Forms())
