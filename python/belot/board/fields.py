"""A request's fields. They are all text, the same as in the page's address."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from belot.arguments import check_count, check_type
from belot.display.forms import to_json
from belot.errors import BelotError, Message, wrong_type
from belot.records.fields import parse_number

_Value = TypeVar("_Value")
_Default = TypeVar("_Default")


class FieldError(BelotError):
    """Bad input, with the name of the field that the page shows its cause beside."""

    def __init__(self, field: str, cause: object) -> None:
        super().__init__(cause)
        self.field = field


@contextmanager
def error_context(field: str) -> Iterator[None]:
    """Lay any of our errors that the block raises on this field."""
    try:
        yield
    except FieldError:
        raise
    except BelotError as error:
        raise FieldError(field, error) from None


def refusal_json(error: Exception) -> dict[str, object]:
    """The error in English, its field if it has one, and its cause for the page to word."""
    field = error.field if isinstance(error, FieldError) else None
    return {"error": str(error), "field": field, "cause": _fact_json(error)}


def _fact_json(fact: object) -> object:
    if isinstance(fact, BelotError):
        return _fact_json(fact.args[0])
    if isinstance(fact, Message):
        facts = {name: _fact_json(each) for name, each in fact.facts.items()}
        return {"kind": fact.kind, "english": str(fact), "facts": facts}
    return [_fact_json(each) for each in fact] if isinstance(fact, list) else to_json(fact)


def parse_object(text: str | bytes) -> dict[str, Any]:
    """A JSON object."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        raise BelotError("this is not JSON") from None
    if not isinstance(found, dict):
        raise wrong_type("the JSON", "an object", found)
    return found


class Fields:
    """Texts by name. One that is left out is the same as an empty one."""

    def __init__(self, texts: Mapping[str, Any]) -> None:
        self._texts = texts

    def __getitem__(self, name: str) -> str:
        with error_context(name):
            text: str = check_type(self._texts.get(name, ""), str, name, "text")
        return text.strip()

    def read(self, name: str, parse: Callable[[str], _Value]) -> _Value:
        """The value of a field that must be there."""
        with error_context(name):
            return parse(self[name])

    def get(
        self, name: str, parse: Callable[[str], _Value], default: _Default
    ) -> _Value | _Default:
        """The value of a field that may be empty."""
        return self.read(name, parse) if self[name] else default

    def count(self, name: str, default: int, *, least: int = 0, most: int | None = None) -> int:
        """A whole number within its limits."""
        number = self.get(name, lambda text: parse_number(text, "a number"), default)
        with error_context(name):
            return check_count(number, name, minimum=least, maximum=most)
