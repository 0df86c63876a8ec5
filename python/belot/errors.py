"""The errors that the package raises, and the wording helpers that their messages share."""

from collections.abc import Iterable
from typing import Self

_REPR_LIMIT = 60


class BelotError(ValueError):
    """Input that the package cannot accept. The message names the cause."""


class NotationError(BelotError):
    """Text that is not a possible card, hand, deal, seat, call or record."""


class IllegalMoveError(BelotError):
    """A call or a card that the rules forbid."""


class WrongTypeError(BelotError, TypeError):
    """An argument of the wrong type, caught by handlers of either base class."""


class Message(str):
    """An error message with its kind and its arguments, which the board translates."""

    kind: str
    facts: dict[str, object]

    def __new__(cls, text: str, kind: str, /, **facts: object) -> Self:
        """The English text. A fact may be another message, or an error that has one."""
        self = super().__new__(cls, text)
        self.kind, self.facts = kind, facts
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def printable(text: str) -> str:
    """The text with control characters escaped, so that it is safe to print."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def short_repr(value: object) -> str:
    """A user's value for a message: short, on one line, and quoted if it is text."""
    if isinstance(value, str):
        ellipsis = "..." if len(value) > _REPR_LIMIT else ""
        return f"'{printable(value[:_REPR_LIMIT])}{ellipsis}'"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    # Any other repr could be huge, slow or broken.
    name = printable(type(value).__name__[:_REPR_LIMIT])
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def wrong_type(name: str, expected: str, value: object) -> WrongTypeError:
    """The error that reads "<name> must be <expected>, not <value>"."""
    text = f"{name} must be {expected}, not {short_repr(value)}"
    return WrongTypeError(Message(text, "wrong_value", name=name))


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """The items as prose: "JH, 9H or AH"."""
    words = [str(item) for item in items]
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "7 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
