"""A run or a four, and the ways to write one: its cards, its name, or only its kind."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Literal, TypeAlias, get_args

from belot import _core
from belot.cards.card import Card, cards_of, mask_of, spaced, symbol, to_hand_mask
from belot.cards.notation.cards import hand_mask, parse_cards, parse_hand
from belot.cards.notation.vocabulary import KINDS, RANK_PLURALS, RANKS, clean, reading
from belot.errors import Message, NotationError, short_repr
from belot.values import Value, assemble, forward

BasicKind: TypeAlias = Literal["tierce", "fifty", "hundred", "four"]

TIERCE, FIFTY, HUNDRED, FOUR = range(4)

# Left for `re` to compile on first use, as every program that solves loads this module.
_NAMED = r"(?s)(?:a\s++)?(\w++)(?:\s++of\s++a\s++kind)?[\s:-]*+(.*)"
_UP_TO = r"(?:(?:up\s++)?to|до|do)\s++"
_OF = r"(?:of|от|ot)\s++"
_MAJOR = r"\b(?:major|m[ae][jy]orn[ao]|майорн[ао]|мажорн[ао])\b"
_BEFORE_SUIT = rf"^(?:(?:{_UP_TO})?(?:ace|асо?|aso?)\s++)?(?:(?:of|in|от|на|в|ot|na|v)\s++)?"
_FOURS_BY_POINTS = {"150": "four nines", "200": "four jacks"}
_SEVENS = 0x01010101
_RANK_NAMES = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")
_BASIC_KINDS: tuple[BasicKind, ...] = get_args(BasicKind)


class Declaration(Value):
    """A run or a four, by its cards or its name: `"9H TH JH"`, `"tierce to JH"`, `"каре дами"`.

    Attributes:
        cards: The cards, lowest first.
        points: What it is worth if it scores.
    """

    cards: tuple[Card, ...]
    points: int
    _key = forward("cards")

    def __new__(cls, cards: "Declaration | str | Iterable[Card | str]") -> "Declaration":
        """Check that the cards are one run or one four."""
        if isinstance(cards, Declaration):
            return cards
        mask = parse_declaration(cards)[1] if isinstance(cards, str) else to_hand_mask(cards)
        if mask is None:
            text = f"{short_repr(cards)} is only a kind: add the top card or the rank, "
            raise NotationError(Message(f'{text}as in "tierce to QH" or "four kings"', "only_kind"))
        if not (points := _core.declaration_value(mask)):
            text = f"{spaced(cards_of(mask)) or 'no cards'} is not a declaration: "
            text += "it takes a run of three or more in a suit, or all four of a rank from 9 to ace"
            raise NotationError(Message(text, "not_a_declaration"))
        return assemble(cls, cards=cards_of(mask), points=points)

    @property
    def kind(self) -> BasicKind:
        """A run of three, of four, of five or more, or four of a kind."""
        return _BASIC_KINDS[min(_core.declaration_kind(mask_of(self.cards)), FOUR)]

    @property
    def name(self) -> str:
        """As a player says it: "tierce to J♥" or "four kings"."""
        kind, top = self.kind, self.cards[-1]
        return f"four {_RANK_NAMES[int(top) % 8]}" if kind == "four" else f"{kind} to {symbol(top)}"

    def __str__(self) -> str:
        return spaced(self.cards)


@cache
def declaration_of(mask: int) -> Declaration:
    """The declaration of a mask that is known to be one."""
    return Declaration(cards_of(mask))


def parse_declaration(text: str) -> tuple[int | None, int | None]:
    """The kind and the mask of cards, as far as "терца", "fifty to QC" or "9H TH JH" gives them."""
    words, is_major = re.subn(_MAJOR, " ", clean(text, "a declaration"))
    named = re.fullmatch(_NAMED, _FOURS_BY_POINTS.get(words.strip(), words.strip()))
    if named is None or named[1] not in KINDS:
        try:
            return None, parse_hand(text)
        except NotationError as error:
            message = f"{error}; a kind is tierce, fifty, hundred or four"
            raise NotationError(Message(message, "not_a_kind", text=short_repr(text))) from None
    kind, rest = KINDS[named[1]], named[2]
    if not rest:
        return kind, None
    if is_major:  # A major run ends in the ace, so only its suit is named.
        rest = re.sub(_BEFORE_SUIT, "ace ", rest)
    with reading(text, "a declaration"):
        return kind, _four(rest) if kind == FOUR else _run(rest, length=kind + 3)


def _four(words: str) -> int:
    rank = (RANKS | RANK_PLURALS).get(re.sub(f"^{_OF}", "", words))
    if rank is None:
        text = 'write the kind alone, or with its rank, as in "four kings"'
        raise NotationError(Message(text, "kind_form"))
    return _SEVENS << rank


def _run(words: str, length: int) -> int:
    tops = []
    if not re.match(_OF, words):  # Players say "from a queen" of either end.
        with suppress(NotationError):
            tops = parse_cards(re.sub(f"^{_UP_TO}", "", words))
    if len(tops) != 1:
        text = 'write the kind alone, or with its top card, as in "tierce to QH"'
        raise NotationError(Message(text, "kind_form"))
    if tops[0] % 8 + 1 < length:
        raise NotationError(Message(f"a run of {length} cannot end so low", "low_run"))
    return hand_mask(tops[0] - step for step in range(length))
