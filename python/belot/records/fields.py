"""The values of the tags that only records have, read and written side by side."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from belot.cards.card import Card
from belot.cards.contracts import CONTRA, PASS, RECONTRA, Contract, Strain, to_calls
from belot.cards.notation.text import clean, refusal
from belot.cards.seats import Seat
from belot.errors import NotationError, echo, listed
from belot.game.tally import Tally
from belot.rules.possible_points import possible_capots
from belot.rules.presets import FIELDS, Rules

_PRESET_NAMES = {"основни": "basic", "официални": "official"}
_FLAGS = dict.fromkeys(("true", "yes", "да"), True) | dict.fromkeys(("false", "no", "не"), False)
_NOTHING = ("", "-", "none", "nothing", "нищо", "няма")
_THROWN_IN = re.compile(r"thrown[\s-]*in|(?:all )?pass(?:ed)?|пас|(?:(?:pass|пас)[\s,;]*+){4}")
_DECLARER = re.compile(r"\b(?:by|от|на)\s++(\w+)")
_POINTS = re.compile(r"\b([0-9]{1,9}+)\s*+[:/-]\s*+([0-9]{1,9}+)\b")
_CAPOT = re.compile(r"\b(?:(no|без)\s++)?(?:capot|капо|валат)\b")
_MULTIPLIERS = {(): 1, (CONTRA,): 2, (RECONTRA,): 4, (CONTRA, RECONTRA): 4}
_TALLY_EXAMPLE = 'write the contract and North-South\'s points first, as in "H by E, 76:86"'


class TallyFields(NamedTuple):
    """What a `Tally` tag says."""

    contract: Contract | None
    points: tuple[int, int] | None = None
    capot: bool | None = None


def parse_number(text: str, what: str) -> int:
    """A small whole number."""
    digits = clean(text, what)
    if not re.fullmatch("[0-9]{1,10}", digits):
        raise refusal(text, what, "write a whole number")
    return int(digits)


def parse_rules(text: str) -> Rules:
    """Rules as they print: a preset, then any changes, as in "official, target=101"."""
    words = _words(re.sub(r"\s*+[=:]\s*+", "=", clean(text, "a set of rules"))) or [""]
    preset = "basic" if "=" in words[0] else words.pop(0)
    changes: dict[str, Any] = {}
    for field, _, value in (word.partition("=") for word in words):
        if field not in FIELDS:
            raise NotationError(f"{echo(field)} is not a rule: use {listed(FIELDS, 'or')}")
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
        raise refusal(text, "a list of declarations", 'name the seat first, as in "N: none"')
    declared: dict[Seat, list[str]] = {}
    for name, cards in zip(parts[::2], parts[1::2], strict=True):
        if (seat := Seat(name)) in declared:
            raise NotationError(f"{seat.name} is named twice")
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


def parse_tally(text: str) -> TallyFields:
    """A result, as in "hearts by East, contra, 0:252, capot" or "thrown in"."""
    rest = clean(text, "a tally")
    if _THROWN_IN.fullmatch(rest):
        return TallyFields(None)
    declarer, rest = _take(_DECLARER, rest)
    points, rest = _take(_POINTS, rest)
    capot, rest = _take(_CAPOT, rest)
    if declarer is None or points is None:
        raise refusal(text, "a tally", _TALLY_EXAMPLE)
    bid, *doubles = to_calls(re.sub(r"[-_,;/|]", " ", rest)) or [PASS]
    if bid.strain is None or tuple(doubles) not in _MULTIPLIERS:
        raise refusal(text, "a tally", "give one strain, then any contra or recontra")
    return TallyFields(
        Contract(bid, declarer[1], _MULTIPLIERS[tuple(doubles)]),
        (int(points[1]), int(points[2])),
        None if capot is None else capot[1] is None,
    )


def format_tally(tally: Tally) -> str:
    """The text that `parse_tally` reads."""
    if tally.contract is None or tally.points is None:
        return "thrown in"
    text = f"{tally.contract}, {tally.points.ns}:{tally.points.ew}"
    if tally.capot:
        return f"{text}, capot"
    readings = possible_capots(tally.contract.strain, tally.points, None, tally.rules)
    return f"{text}, no capot" if tally.capot is False and True in readings else text


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """The first match, and the text without it."""
    return pattern.search(text), pattern.sub(" ", text, count=1)
