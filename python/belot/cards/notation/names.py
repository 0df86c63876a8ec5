"""Seats, teams, strains and calls: things that are spelt as one word or a short phrase."""

import re

from belot.cards.notation import vocabulary
from belot.cards.notation.text import clean, refusal

_JOINERS = r"[\s\-_./]+"
_CALL_SEPARATORS = r"[\s\-_,;/|]+"


def parse_seat(text: str) -> int:
    """The seat that the text names."""
    return _look_up(text, vocabulary.SEATS, "a seat", "N, E, S or W")


def parse_team(text: str) -> int:
    """The team that the text names."""
    return _look_up(text, vocabulary.TEAMS, "a team", "NS or EW")


def parse_strain(text: str) -> int:
    """The strain that the text names."""
    return _look_up(text, vocabulary.STRAINS, "a strain", "C, D, H, S, NT or AT")


def parse_call(text: str) -> int:
    """The call that the text names: a strain's number, or 6, 7, 8 for pass, contra, recontra."""
    if clean(text, "a call").split() == ["x", "x"]:
        raise refusal(text, "a call", "it is two calls; a recontra is XX")
    return _look_up(text, vocabulary.CALLS, "a call", "C, D, H, S, NT, AT, pass, X or XX")


def parse_calls(text: str) -> list[int]:
    """The calls of a sequence such as "pass, no trumps, X"."""
    words = [word for word in re.split(_CALL_SEPARATORS, clean(text, "calls")) if word]
    calls = []
    while words:
        word = words.pop(0)
        if words and not _is_call(word) and _is_call(word + words[0]):
            word += words.pop(0)
        calls.append(parse_call(word))
    return calls


def _is_call(phrase: str) -> bool:
    return _joined(phrase) in vocabulary.CALLS


def _joined(phrase: str) -> str:
    return re.sub(_JOINERS, "", phrase)


def _look_up(text: str, spellings: dict[str, int], what: str, choices: str) -> int:
    word = clean(text, what)
    if word not in spellings:
        word = _joined(word)
    if word in spellings:
        return spellings[word]
    raise refusal(text, what, vocabulary.AMBIGUOUS.get(what, {}).get(word, f"use {choices}"))
