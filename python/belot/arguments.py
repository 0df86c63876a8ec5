"""Checks for the plain arguments that many functions share."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from belot.errors import BelotError, Message, listed, short_repr, wrong_type

_Value = TypeVar("_Value")
_MAX_THREADS = 1024
_THREADS_PER_CORE = 4  # More gain nothing, and delay the thread that handles Ctrl-C.


def check_integer(value: Any, name: str) -> int:
    """A Python or NumPy integer as an `int`. `True`, `2.0` and `"2"` are refused."""
    if not _is_flag(value):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise wrong_type(name, "a whole number", value)


def check_count(value: object, name: str, *, minimum: int = 0, maximum: int | None = None) -> int:
    """A whole number within bounds."""
    number = check_integer(value, name)
    if number < minimum:
        text = f"{name} must be at least {minimum}, not {short_repr(number)}"
        raise BelotError(Message(text, "too_small", least=minimum))
    if maximum is not None and number > maximum:
        text = f"{name} must be at most {maximum:,}, not {short_repr(number)}"
        raise BelotError(Message(text, "too_large", most=maximum))
    return number


def check_seconds(value: object, name: str) -> float:
    """A length of time."""
    if not isinstance(value, Real) or isinstance(value, bool):
        raise wrong_type(name, "a number", value)
    if value <= 0 or not value < 10**9:
        raise BelotError(f"{name} must be above 0 and finite, not {short_repr(value)}")
    return float(value)


def check_flag(value: object, name: str) -> bool:
    """`True` or `False`, NumPy's included. Other values are refused, as `"no"` would be true."""
    if not _is_flag(value):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def _is_flag(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # By name, to avoid importing NumPy.


def check_choice(value: object, name: str, choices: Sequence[_Value]) -> _Value:
    """The one of a few choices that equals the argument."""
    for choice in choices:
        if isinstance(value, type(choice)) and value == choice:
            return choice
    text = f"{name} must be {listed(map(repr, choices), 'or')}, not {short_repr(value)}"
    raise BelotError(Message(text, "wrong_value", name=name))


def check_seed(seed: object) -> int:
    """A seed as 64 bits, or fresh entropy for `None`. Seeds of 0 to 2**64 - 1 are unchanged."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    number = check_integer(seed, "seed")
    if 0 <= number < 2**64:
        return number
    from hashlib import blake2b  # Hashed, because truncating would make 2**64 repeat seed 0.

    return int.from_bytes(blake2b(hex(number).encode(), digest_size=8).digest())


def check_threads(threads: object) -> int:
    """The number of threads to start here; for `None`, the cores that this process may use."""
    cores = _usable_cores()
    return cores if threads is None else min(check_thread_count(threads), _THREADS_PER_CORE * cores)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_thread_count(threads: object) -> int:
    """A number of threads as it was asked for, which may be meant for another machine."""
    return check_count(threads, "threads", minimum=1, maximum=_MAX_THREADS)


def check_iterable(
    value: object, name: str, expected: str, *, ordered: bool = False
) -> Iterator[Any]:
    """An iterator of the items. A set is refused if their order matters."""
    if isinstance(value, str | bytes | bytearray | Mapping) or not isinstance(value, Iterable):
        raise wrong_type(name, expected, value)
    if ordered and isinstance(value, set | frozenset):
        raise wrong_type(name, f"{expected}, in order", value)
    try:
        return iter(value)
    except TypeError:  # A NumPy array of no dimensions has `__iter__`, but cannot be iterated.
        raise wrong_type(name, expected, value) from None


def check_items(
    value: object, name: str, expected: str, *, limit: int, ordered: bool = False
) -> list[Any]:
    """The items of a short collection. A longer one is refused without reading it all."""
    items = list(islice(check_iterable(value, name, expected, ordered=ordered), limit + 1))
    if len(items) > limit:
        raise BelotError(f"{name} must be {expected}, but it has more than {limit} items")
    return items


def to_list(value: object, single: Any, name: str, expected: str, **options: Any) -> list[Any]:
    """As `check_items`, but one text or one `single` may stand for a list of it."""
    is_single = isinstance(value, (str, single))
    return [value] if is_single else check_items(value, name, expected, **options)


def check_path_or_stream(value: object, name: str, method: str) -> Any:
    """A `Path`, or an open file with this method. A file's contents in its place are refused."""
    from pathlib import Path  # It is slow to load, and solving does not need it.

    if isinstance(value, str | os.PathLike):
        if not (text := os.fsdecode(value)) or "\n" in text or "\0" in text:
            raise BelotError(f"{short_repr(text)} is not a file's name; wrap text in io.StringIO")
        return Path(text)
    if not hasattr(value, method):
        raise wrong_type(name, "a path or an open file", value)
    return value


def check_type(value: _Value, kind: Any, name: str, expected: str) -> _Value:
    """An argument that must be an instance of `kind`."""
    if not isinstance(value, kind):
        raise wrong_type(name, expected, value)
    return value
