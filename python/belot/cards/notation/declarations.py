"""Declarations as players say them: a kind alone, a kind with its top card or rank, or cards."""

import re
from typing import NamedTuple

from belot.cards.notation.cards import hand_mask, parse_cards, parse_hand
from belot.cards.notation.vocabulary import (
    FOURS_BY_POINTS,
    KINDS,
    RANK_PLURALS,
    RANKS,
    clean,
    refusal,
)
from belot.errors import Message, NotationError, short_repr

TIERCE, FIFTY, HUNDRED, FOUR = range(4)

# Left for `re` to compile on first use, as every program that solves loads this module.
_NAMED = r"(?s)(?:a\s++)?(\w++)(?:\s++of\s++a\s++kind)?[\s:-]*+(.*)"
_UP_TO = r"(?:(?:up\s++)?to|до|do)\s++"
_OF = r"(?:of|от|ot)\s++"
_SEVENS = 0x01010101


class Spoken(NamedTuple):
    """What a text says of a declaration: its kind, the mask of its cards, or both."""

    kind: int | None
    cards: int | None


def parse_declaration(text: str) -> Spoken:
    """One declaration, as in "терца", "fifty to QC", "каре валета" or "9H TH JH"."""
    words = clean(text, "a declaration")
    named = re.fullmatch(_NAMED, FOURS_BY_POINTS.get(words, words))
    if named is None or named[1] not in KINDS:
        try:
            return Spoken(None, parse_hand(text))
        except NotationError as error:
            message = f"{error}; a kind is tierce, fifty, hundred or four"
            raise NotationError(Message(message, "not_a_kind", text=short_repr(text))) from None
    kind, rest = KINDS[named[1]], named[2]
    if not rest:
        return Spoken(kind, None)
    try:
        return Spoken(kind, _four(rest) if kind == FOUR else _run(rest, length=kind + 3))
    except NotationError as cause:
        raise refusal(text, "a declaration", cause) from None


def _four(words: str) -> int:
    rank = (RANKS | RANK_PLURALS).get(_after(_OF, words))
    if rank is None:
        raise NotationError('write the kind alone, or with its rank, as in "four kings"')
    return _SEVENS << rank


def _run(words: str, length: int) -> int:
    # "From a queen" is said of either end.
    tops = [] if re.match(_OF, words) else _cards_or_none(_after(_UP_TO, words))
    if len(tops) != 1:
        raise NotationError('write the kind alone, or with its top card, as in "tierce to QH"')
    (top,) = tops
    if top % 8 + 1 < length:
        raise NotationError(f"a run of {length} cannot end so low")
    return hand_mask(range(top + 1 - length, top + 1))


def _cards_or_none(words: str) -> list[int]:
    try:
        return parse_cards(words)
    except NotationError:
        return []


def _after(opening: str, words: str) -> str:
    return words[found.end() :] if (found := re.match(opening, words)) else words
