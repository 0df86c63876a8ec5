"""A run or a four, and the ways to write one: its cards, its name, or only its kind."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from belot import _core
from belot.cards.card import Card, cards_of, symbol, to_hand_mask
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
from belot.exports import public
from belot.values import Recipe, Value, assemble

DeclarationLike: TypeAlias = "Declaration | str | Iterable[Card | str]"

TIERCE, FIFTY, HUNDRED, FOUR = range(4)

# Left for `re` to compile on first use, as every program that solves loads this module.
_NAMED = r"(?s)(?:a\s++)?(\w++)(?:\s++of\s++a\s++kind)?[\s:-]*+(.*)"
_UP_TO = r"(?:(?:up\s++)?to|до|do)\s++"
_OF = r"(?:of|от|ot)\s++"
_MAJOR = r"\b(?:major|m[ae][jy]orn[ao]|майорн[ао]|мажорн[ао])\b"
_TO_ACE = rf"(?:{_UP_TO})?(?:ace|асо?|aso?)\s++"
_IN_SUIT = r"(?:of|in|от|на|в|ot|na|v)\s++"
_SEVENS = 0x01010101
_RANK_NAMES = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")


@public
class Declaration(Value):
    """A run or a four, by its cards or its name: `"9H TH JH"`, `"tierce to JH"`, `"каре дами"`."""

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: DeclarationLike) -> "Declaration":
        """Check that the cards are one run or one four."""
        if isinstance(cards, Declaration):
            return cards
        mask = parse_declaration(cards).cards if isinstance(cards, str) else to_hand_mask(cards)
        if mask is None:
            raise NotationError(
                f"{short_repr(cards)} is only a kind: add the top card or the rank, "
                'as in "tierce to QH" or "four kings"'
            )
        if not _core.declaration_value(mask):
            raise NotationError(
                f"{' '.join(map(str, cards_of(mask))) or 'no cards'} is not a declaration: "
                "it takes a run of three or more in a suit, or all four of a rank from 9 to ace"
            )
        return assemble(cls, _mask=mask)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, lowest first."""
        return cards_of(self._mask)

    @property
    def points(self) -> int:
        """What it is worth if it scores."""
        return _core.declaration_value(self._mask)

    @property
    def kind(self) -> Literal["tierce", "fifty", "hundred", "four"]:
        """A run of three, of four, of five or more, or four of a kind."""
        cards = self.cards
        if cards[0].rank == cards[-1].rank:
            return "four"
        return "tierce" if len(cards) == 3 else "fifty" if len(cards) == 4 else "hundred"

    @property
    def name(self) -> str:
        """As a player says it: "tierce to J♥" or "four kings"."""
        top = self.cards[-1]
        if self.kind == "four":
            return f"four {_RANK_NAMES[int(top) % 8]}"
        return f"{self.kind} to {symbol(top)}"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def _key(self) -> int:
        return self._mask

    def _recipe(self) -> Recipe:
        return Recipe(Declaration, str(self))


def declaration_of(mask: int) -> Declaration:
    """The declaration of a mask that is known to be one."""
    return assemble(Declaration, _mask=mask)


def held_declarations(hand: int) -> tuple[Declaration, ...]:
    """What a hand declares by default, which is the same under all rules."""
    return tuple(map(declaration_of, _core.best_declarations(hand, None)))


class Spoken(NamedTuple):
    """What a text says of a declaration: its kind, the mask of its cards, or both."""

    kind: int | None
    cards: int | None


def parse_declaration(text: str) -> Spoken:
    """One declaration, as in "терца", "fifty to QC", "каре валета" or "9H TH JH"."""
    words, majors = re.subn(_MAJOR, " ", clean(text, "a declaration"))
    words = words.strip()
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
    if majors:  # A major run ends in the ace, so only its suit is named.
        rest = f"ace {_after(_IN_SUIT, _after(_TO_ACE, rest))}"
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
