"""The values of the tags that only records have, read and written side by side."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from belot.cards.card import Card
from belot.cards.contracts import Strain
from belot.cards.notation.vocabulary import clean, refusal
from belot.cards.seats import Pair, Seat
from belot.errors import Message, NotationError, listed, short_repr
from belot.records.tallies import POINTS
from belot.rules.presets import FIELDS, Rules

_PRESET_NAMES = {"основни": "basic", "официални": "official"}
_FLAGS = dict.fromkeys(("true", "yes", "да"), True) | dict.fromkeys(("false", "no", "не"), False)
_NOTHING = ("", "-", "none", "nothing", "нищо", "няма")


def parse_number(text: str, what: str) -> int:
    """A small whole number."""
    digits = clean(text, what)
    if not re.fullmatch("[0-9]{1,10}", digits):
        raise refusal(text, what, Message("write a whole number", "number_form"))
    return int(digits)


def parse_rules(text: str) -> Rules:
    """Rules as they print: a preset, then any changes, as in "official, target=101"."""
    words = _words(re.sub(r"\s*+[=:]\s*+", "=", clean(text, "a set of rules"))) or [""]
    preset = "basic" if "=" in words[0] else words.pop(0)
    changes: dict[str, Any] = {}
    for field, _, value in (word.partition("=") for word in words):
        if field not in FIELDS:
            raise NotationError(f"{short_repr(field)} is not a rule: use {listed(FIELDS, 'or')}")
        if field in changes:
            raise NotationError(f"the rule {field} is given twice")
        changes[field] = parse_number(value, field) if value.isdigit() else _FLAGS.get(value, value)
    return Rules(_PRESET_NAMES.get(preset, preset), **changes)


def parse_suits(text: str) -> list[Strain]:
    """A list of suits, such as "H S"."""
    cleaned = clean(text, "a list of suits")
    return [] if cleaned in _NOTHING else [Strain(word) for word in _words(cleaned)]


def parse_declared(text: str) -> dict[Seat, list[str]]:
    """What the seats named declare, as in "N: none; E: 7H 8H 9H, JS QS KS"."""
    before, *parts = re.split(r"\b(\w++)\s*+:", clean(text, "a list of declarations"))
    if before.strip():
        cause = Message('name the seat first, as in "N: none"', "declared_form")
        raise refusal(text, "a list of declarations", cause)
    declared: dict[Seat, list[str]] = {}
    for name, cards in zip(parts[::2], parts[1::2], strict=True):
        if (seat := Seat(name)) in declared:
            raise NotationError(Message(f"{seat.name} is named twice", "seat_twice", seat=seat))
        declared[seat] = _card_groups(cards)
    return declared


def _card_groups(text: str, separators: str = "+;,") -> list[str]:
    """A seat's declarations. Each separator stands between them, or between the cards of one."""
    if not separators:
        return [text]
    pieces = [piece.strip() for piece in text.split(separators[0])]
    pieces = [piece for piece in pieces if piece not in _NOTHING]
    if pieces and all(map(_is_card, pieces)):
        return [" ".join(pieces)]
    return [group for piece in pieces for group in _card_groups(piece, separators[1:])]


def _is_card(text: str) -> bool:
    try:
        Card(text)
    except NotationError:
        return False
    return True


def format_declared(declared: Mapping[str, Sequence[str]]) -> str:
    """The text that `parse_declared` reads."""
    return "; ".join(f"{seat}: {', '.join(groups) or 'none'}" for seat, groups in declared.items())


def parse_totals(text: str) -> Pair:
    """Both teams' totals, as in "140:120"."""
    if not (found := POINTS.fullmatch(clean(text, "a pair of totals"))):
        cause = Message('write North-South\'s first, as in "140:120"', "totals_form")
        raise refusal(text, "a pair of totals", cause)
    return Pair(int(found[1]), int(found[2]))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)
