"""What a value holds, as plain data, read through the release's public attributes alone."""

from collections.abc import Mapping, Sequence

import numpy as np

import belot

SHORT_FORMS = ("Card", "Hand", "Deal", "Seat", "Team", "Strain", "Call", "Outcome")
ERRORS = (belot.BelotError, belot.NotationError, belot.IllegalMoveError, ValueError, TypeError)
ANY_BEST_LINE = {("Solution", "line"), ("Solution", "best"), ("Solution", "end")}


def public_type(value, attributes):
    """The name of the nearest of the value's classes that the release made public."""
    names = (kind.__name__ for kind in type(value).__mro__)
    return next((name for name in names if name in attributes), None)


def fields(value, attributes):
    kind = public_type(value, attributes)
    names = [name for name in attributes.get(kind, ()) if (kind, name) not in ANY_BEST_LINE]
    return {name: getattr(value, name) for name in names}


def content(value, attributes, nested=False):
    """`attributes` lists the attributes of each public class, by the class's name."""
    if isinstance(value, Exception):
        caught_as = [error.__name__ for error in ERRORS if isinstance(value, error)]
        return {"caught as": caught_as, "message": str(value)}
    if callable(value):
        return {"is": [name for name in belot.__all__ if getattr(belot, name) is value]}
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, belot.Bot):
        return {"bot": repr(value), "name": value.name}
    kind = public_type(value, attributes)
    if kind is None:
        return items(value, attributes)
    if kind in SHORT_FORMS and nested:
        return f"{kind} {value}"
    found = {"type": kind}
    if kind in SHORT_FORMS:
        found["text"] = str(value)
    elif isinstance(value, Mapping | Sequence):
        found["items"] = items(value, attributes)
    for name, field in fields(value, attributes).items():
        found[name] = content(field, attributes, nested=True)
    return found


def items(value, attributes):
    if isinstance(value, Mapping):
        return [items(pair, attributes) for pair in value.items()]
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [content(item, attributes, nested=True) for item in value]
    return value
