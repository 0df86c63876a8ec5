"""Bulgarian Belot: the rules, an exact double-dummy solver, and advice from one seat's cards.

The names in `__all__` are the public interface. The submodules are private and may change.
"""

from importlib import import_module as _import_module

_EXPORTS = {
    "errors": ("BelotError", "IllegalMoveError", "NotationError"),
    "cards": ("Card", "Deal", "Hand"),
    "seats": ("Pair", "Seat", "Team"),
    "rules": ("Rules",),
    "contracts": ("Call", "Contract", "Strain"),
    "declarations": ("Declaration", "declaration_points"),
    "scoring": ("Outcome", "Score", "score"),
    "play": ("Position", "Trick"),
    "dealing": ("deals",),
    "bidding": ("Auction",),
    "game.round": ("Round",),
    "game.round_score": ("RoundScore",),
    "game.tally": ("Tally",),
    "game.match": ("Match",),
    "game.view": ("View",),
    "records": ("read", "read_deals", "read_matches", "write"),
    "analysis.solving": ("CardMargins", "Solution", "makes", "solve", "solve_cards"),
    "analysis.strains": ("Table", "TableRow", "table"),
    "analysis.batch": ("solve_many", "tables"),
    "analysis.stacks": ("Tables",),
    "analysis.sampling": ("sample",),
    "analysis.advice": ("Advice", "Option", "advise"),
    "analysis.reviewing": ("Decision", "Review", "review"),
    "bots": ("Bot", "bot"),
    "bots.arena": ("ArenaResult", "arena"),
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    """Load a name on first use, so that a program pays only for the parts that it needs."""
    if name in _MODULE_OF:
        value = getattr(_import_module(f"belot.{_MODULE_OF[name]}"), name)
    elif name == "__version__":
        value = _import_module("importlib.metadata").version("belot")
    else:
        raise AttributeError(f"module 'belot' has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
