"""Reading four hands with their seats. The caller checks that they make a possible deal."""

import re
from contextlib import suppress

from belot.cards.notation.cards import dotted_hand, read_hand
from belot.cards.notation.vocabulary import SEAT_NAMES, SEATS, parse_seat, plain, reading
from belot.errors import Message, NotationError

_NOT_IN_A_WORD = r"(?<![^\W\d_])"
_FULL_NAMES = "|".join(name for name in SEATS if len(name) > 1)
_INITIALS = "".join(name for name in SEATS if len(name) == 1)
_NAME_LABEL = rf"(?i:{_NOT_IN_A_WORD}({_FULL_NAMES})(?![^\W\d_])(?:\s*[:=])?)"
# An initial could be a suit, so it needs a colon, or a hand in dots or symbols after it.
_INITIAL_LABEL = rf"(?i:{_NOT_IN_A_WORD}([{_INITIALS}])(?:\s*[:=]|\s+(?=[♣♦♥♠?]|[^\s.:]*\.)))"
_STANDARD = " ".join(f"{seat}:([AKQJT987.]{{4,11}})" for seat in "NESW")
_BETWEEN_HANDS = " \t\r\n,;/|"
_QUOTES = "'\"‘’“”„«»"  # A shell leaves curly ones in its arguments, and Windows single ones.
_UNNAMED_HAND_SEPARATORS = (r"[;/|\n][\s;/|]*", ",", r"[\s,;/|]+")


def parse_hands(text: str, what: str = "a deal") -> dict[int, int]:
    """The mask of each seat that is given. After one named seat, hands go clockwise, as in PBN."""
    if found := re.fullmatch(_STANDARD, text):  # Records and lists are nearly all in this form.
        with suppress(NotationError):
            return dict(zip((2, 1, 0, 3), map(dotted_hand, found.groups()), strict=True))
    with reading(text, what) as written:
        labelled = _labelled(written.strip(_QUOTES))
        hands: dict[int, str] = {}
        for seat, hand in _clockwise(*labelled[0]) if len(labelled) == 1 else labelled:
            if seat in hands:
                message = f"{SEAT_NAMES[seat]} is named twice"
                raise NotationError(Message(message, "seat_twice", seat=SEAT_NAMES[seat][0]))
            hands[seat] = hand
        return {seat: _read(seat, hand) for seat, hand in hands.items() if not is_unknown(hand)}


def is_unknown(hand: object) -> bool:
    """Whether this is a placeholder for a hand that is not given."""
    return isinstance(hand, str) and plain(hand, "a hand") in ("", "?", "-")


def _read(seat: int, hand: str) -> int:
    try:
        return read_hand(hand)
    except NotationError as cause:
        text, letter = f"in {SEAT_NAMES[seat]}'s hand, {cause}", SEAT_NAMES[seat][0]
        raise NotationError(Message(text, "in_hand", seat=letter, cause=cause)) from None


def _labelled(written: str) -> list[tuple[int, str]]:
    # Full names come first, which leaves "S:" free to mean spades within their hands.
    before, *parts = re.split(_NAME_LABEL, written)
    if len(parts) < 8:
        mixed = re.split(f"{_NAME_LABEL}|{_INITIAL_LABEL}", written)
        start, *others = (part for part in mixed if part is not None)
        if len(parts) < 6 or len(others) <= 8:
            before, parts = start, others
    if not parts or before.strip(_BETWEEN_HANDS):
        raise NotationError(Message("it must start with a seat, as in N:AJ9.K.AT.87", "deal_form"))
    labelled = zip(parts[::2], parts[1::2], strict=True)
    return [(parse_seat(label), hand.strip(_BETWEEN_HANDS)) for label, hand in labelled]


def _clockwise(first: int, text: str) -> list[tuple[int, str]]:
    splits = [re.split(separator, text) for separator in _UNNAMED_HAND_SEPARATORS]
    for count in (4, 3):
        for hands in splits:
            if len(hands) == count:
                return [((first - step) % 4, hand) for step, hand in enumerate(hands)]
    message = f"one seat is named, so 4 hands must follow, not {len(splits[-1])}"
    raise NotationError(Message(message, "too_few_hands"))
