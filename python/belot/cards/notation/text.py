"""The first step of every parser: one spelling for each character."""

from belot.errors import Cause, NotationError, echo

MAX_LENGTH = 4096

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_VARIANTS = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    "♠": "♤",
    "♥": "♡❤",
    "♦": "♢◆◇",
    "♣": "♧",
    "x": "×",
}
_PLAIN = {ord(variant): plain for plain, variants in _VARIANTS.items() for variant in variants}
_PLAIN |= dict.fromkeys(map(ord, _INVISIBLE), "")


def clean(text: str, what: str) -> str:
    """As `plain`, in lower case."""
    return plain(text, what).lower()


def plain(text: str, what: str) -> str:
    """The text with plain spaces, dashes and suit symbols. `what` is "a card"."""
    if len(text) > MAX_LENGTH:
        message = f"{len(text):,} characters are too many for {what}: the limit is {MAX_LENGTH:,}"
        raise NotationError(Cause(message, "too_long", most=MAX_LENGTH))
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text).translate(_PLAIN)
    return text.strip()


def refusal(text: str, what: str, cause: object) -> NotationError:
    """The error that reads "<text> is not <what>: <cause>"."""
    message = f"{echo(text)} is not {what}: {cause}"
    return NotationError(Cause(message, "unreadable", text=echo(text), cause=cause))
