"""Four hands with their seats. Whether they make a possible deal is for the caller to say."""

import re

from belot.cards.notation.cards import read_hand
from belot.cards.notation.text import clean, refusal
from belot.cards.notation.vocabulary import SEAT_NAMES, SEATS, SUIT_SYMBOLS
from belot.errors import NotationError

_NOT_IN_A_WORD = r"(?<![^\W\d_])"
_FULL_NAMES = "|".join(name for name in SEATS if len(name) > 1)
_INITIALS = "".join(name for name in SEATS if len(name) == 1)
_NAME_LABEL = rf"{_NOT_IN_A_WORD}({_FULL_NAMES})(?![^\W\d_])(?:\s*[:=])?"
# An initial could be a suit, so it needs a colon, or a hand in dots or symbols after it.
_INITIAL_LABEL = rf"{_NOT_IN_A_WORD}([{_INITIALS}])(?:\s*[:=]|\s+(?=[{SUIT_SYMBOLS}]|[^\s.:]*\.))"
_BETWEEN_HANDS = " \t\r\n,;/|"
_QUOTES = "'\"‘’“”„«»"  # A shell leaves curly ones in its arguments, and Windows single ones.
_UNNAMED_HAND_SEPARATORS = (r"[;/|\n][\s;/|]*", ",", r"[\s,;/|]+")


def parse_hands(text: str, what: str = "a deal") -> tuple[int, int, int, int]:
    """Each seat's mask. With only the first seat named, the hands go clockwise, as in PBN."""
    cleaned = clean(text, what).strip(_QUOTES)
    try:
        hands = _hand_texts(cleaned)
        south, east, north, west = (_read(seat, hands[seat]) for seat in range(4))
    except NotationError as cause:
        raise refusal(text, what, cause) from None
    return south, east, north, west


def _read(seat: int, hand: str) -> int:
    try:
        return read_hand(hand)
    except NotationError as cause:
        raise NotationError(f"in {SEAT_NAMES[seat]}'s hand, {cause}") from None


def _hand_texts(cleaned: str) -> dict[int, str]:
    labelled = _labelled(cleaned)
    if len(labelled) == 1:
        return _clockwise(*labelled[0])
    hands: dict[int, str] = {}
    for seat, hand in labelled:
        if seat in hands:
            raise NotationError(f"{SEAT_NAMES[seat]} is named twice")
        hands[seat] = hand
    for seat, name in enumerate(SEAT_NAMES):
        if seat not in hands:
            raise NotationError(f"{name}'s hand is missing; name all four seats, or only the first")
    return hands


def _labelled(cleaned: str) -> list[tuple[int, str]]:
    # Four full names come first, which leaves "S:" free to mean spades within their hands.
    before, *parts = re.split(_NAME_LABEL, cleaned)
    if len(parts) < 8:
        before, *parts = (
            part
            for part in re.split(f"{_NAME_LABEL}|{_INITIAL_LABEL}", cleaned)
            if part is not None
        )
    if not parts or before.strip(_BETWEEN_HANDS):
        raise NotationError("it must start with a seat, as in N:AJ9.K.AT.87")
    return [
        (SEATS[label], hand.strip(_BETWEEN_HANDS))
        for label, hand in zip(parts[::2], parts[1::2], strict=True)
    ]


def _clockwise(first: int, text: str) -> dict[int, str]:
    for separator in _UNNAMED_HAND_SEPARATORS:
        hands = re.split(separator, text)
        if len(hands) == 4:
            return {(first - step) % 4: hand for step, hand in enumerate(hands)}
    raise NotationError(f"one seat is named, so 4 hands must follow, not {len(hands)}")
