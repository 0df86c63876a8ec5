"""Pickles refer to a class as `belot.<Name>`, so that they still open after its module moves.

Setting `__module__` would do the same, but `inspect` needs the real module to show the source.
"""

import copyreg
from collections.abc import Callable
from enum import Enum
from functools import cache, partial
from typing import Any, TypeVar

import belot

_Class = TypeVar("_Class", bound=Callable[..., Any])


class _PublicName:
    def __init__(self, build: Callable[..., object]) -> None:
        self._build = build

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._build(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        from pkgutil import resolve_name

        return resolve_name, (f"belot:{self._build.__qualname__}",)


@cache
def by_public_name(build: Any) -> Any:
    """A constructor, wrapped to be pickled by its public name if it has one."""
    is_ours, name = build.__module__.startswith("belot."), build.__qualname__.partition(".")[0]
    return _PublicName(build) if is_ours and hasattr(belot, name) else build


def public(kind: _Class) -> _Class:
    """Pickle a class's instances under its public name. A `Value` does this by itself."""
    copyreg.pickle(kind, _reduce)  # type: ignore[arg-type]
    return kind


def _reduce(value: Any) -> tuple[Any, ...]:
    kind: Any = type(value)
    if isinstance(value, Enum):
        return by_public_name(kind), (value.value,)
    if fields := getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", None):
        return by_public_name(kind), tuple(getattr(value, field) for field in fields)
    build, *rest = value.__reduce_ex__(2)
    if isinstance(build, partial) and build.func is kind:
        return partial(by_public_name(kind), *build.args, **build.keywords), *rest
    return by_public_name(kind) if build is kind else build, *rest
