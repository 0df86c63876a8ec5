"""Seats, teams, strains and calls: things that are spelt as one word or a short phrase."""

import re

from belot.cards.notation import vocabulary
from belot.cards.notation.vocabulary import clean, refusal
from belot.errors import Message, short_repr

_JOINERS = r"[\s\-_./&+]+"
_CALL_SEPARATORS = r"([\s\-_,;/|]+)"
_MARKS_A_PLACE = r"[-_]\s*\S|\S\s*[-_]|([,;])\s*\1|([/|])\s+\2"
_PASS = vocabulary.CALLS["pass"]


def parse_seat(text: str) -> int:
    """The seat that the text names."""
    return _look_up(text, vocabulary.SEATS, "a seat", "N, E, S or W")


def parse_team(text: str) -> int:
    """The team that the text names."""
    if text.strip() == "We":
        raise refusal(text, "a team", "it could be our side or West-East; write NS or EW")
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
    *parts, last = re.split(_CALL_SEPARATORS, f" {clean(text, 'calls')} ")[1:-1]
    pending = list(zip(parts[::2], parts[1::2], strict=True))
    calls, gaps = [], []
    while pending:
        gap, word = pending.pop(0)
        if pending and not _is_call(word) and _is_call(word + pending[0][1]):
            word += pending.pop(0)[1]
        calls.append(parse_call(word))
        gaps.append(gap)
    if re.search("[-_]", last) or (calls and _may_hide_a_pass(gaps, _PASS in calls)):
        raise refusal(text, "calls", "a dash or an empty place could be a pass; write pass or P")
    return calls


def _may_hide_a_pass(gaps: list[str], spells_passes: bool) -> bool:
    """Whether the marks before some call could be a call themselves, as in "H - X"."""
    first, *between = gaps
    if first.strip() or any(re.search(_MARKS_A_PLACE, gap) for gap in between):
        return True
    has_lone_dash = any(re.search(r"\s[-_]\s", gap) for gap in between)
    return has_lone_dash and (not spells_passes or any(gap.isspace() for gap in between))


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
    if doubt := vocabulary.AMBIGUOUS.get(what, {}).get(word):
        raise refusal(text, what, Message(doubt, "ambiguous", text=short_repr(word)))
    raise refusal(text, what, Message(f"use {choices}", "choices", what=what))
