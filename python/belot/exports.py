"""What makes a pickle say `belot.<Name>`, so that it outlives the layout of the modules.

Pickle finds a class by its `__module__`, but so does `inspect`, which needs the true one to show
the source. A public class therefore keeps its own, and the pickles of its instances name it
through a stand-in.
"""

import copyreg
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import Any, TypeVar

_Named = TypeVar("_Named", bound=Callable[..., Any])


class _StandIn:
    """A public class or class method, which a pickle asks the package for by name."""

    def __init__(self, build: Callable[..., object]) -> None:
        self._build = build

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._build(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        from pkgutil import resolve_name

        return resolve_name, (f"belot:{self._build.__qualname__}",)


_stand_ins: dict[object, _StandIn] = {}


def public(named: _Named) -> _Named:
    """Mark a class or function as `belot.<name>`."""
    if isinstance(named, type):
        _stand_ins[named] = _StandIn(named)
        copyreg.pickle(named, _reduce)
    else:
        named.__module__ = "belot"  # A function's code knows its own file.
    return named


def _reduce(value: Any) -> tuple[Any, ...]:
    """The call that builds the value again, and any further state."""
    kind = type(value)
    if isinstance(value, Enum):
        return _stand_ins[kind], (value.value,)
    if fields := getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", None):
        return _stand_ins[kind], tuple(getattr(value, field) for field in fields)
    build, *rest = value.__reduce_ex__(2)
    return _by_name(build), *rest


def _by_name(build: Callable[..., object]) -> Callable[..., object]:
    if isinstance(build, partial):
        return partial(_by_name(build.func), *build.args, **build.keywords)
    if getattr(build, "__self__", None) in _stand_ins:
        return _StandIn(build)
    return _stand_ins.get(build, build)
