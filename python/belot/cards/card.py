"""Cards, sequences of cards, and sets of cards as bit masks."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, SupportsIndex, TypeAlias

from belot.arguments import check_items, to_list
from belot.cards.contracts import SUITS, Call, Strain
from belot.cards.notation.cards import hand_mask, parse_card, parse_cards, parse_hand
from belot.cards.notation.vocabulary import CARD_TEXTS, SUIT_SYMBOLS
from belot.values import Symbol

CardsLike: TypeAlias = "Card | str | Iterable[Card | str]"

PACK_SIZE = 32
FULL_PACK = (1 << PACK_SIZE) - 1
_SUIT_MASKS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)


class Card(Symbol, texts=CARD_TEXTS, parse=parse_card):
    """One of the 32 cards. Cards sort by suit, clubs first, then from 7 to ace.

    `int(card)` is its place in that order: `8 * suit + rank`.
    """

    @property
    def rank(self) -> str:
        """One of the letters `789TJQKA`."""
        return self._text[0]

    @property
    def suit(self) -> Strain:
        """The suit, as the strain that makes it trumps."""
        return SUITS[self._index // 8]


CARDS = tuple(map(Card, CARD_TEXTS))
CARD_NUMBERS: dict[object, int] = {key: int(card) for card in CARDS for key in (card, str(card))}
"""The number of a card or of its standard text, for inner loops: it is faster than `int`."""


def symbol(item: Card | Strain) -> str:
    """A card or a strain as people read it: "10♦", "♠" or "NT"."""
    if isinstance(item, Card):
        return item.rank.replace("T", "10") + symbol(item.suit)
    return SUIT_SYMBOLS[int(item)] if item.is_suit else str(item)


def spaced(moves: Iterable[object]) -> str:
    """Calls or cards as one string, which `call` and `play` read back."""
    return " ".join(map(str, moves))


class Moves(tuple[Any, ...]):
    """A tuple of cards or of calls that also finds one by its text, or a bid by its strain."""

    def __contains__(self, move: object) -> bool:
        return super().__contains__(self._read(move))

    def index(self, move: object, /, *bounds: SupportsIndex) -> int:
        """The move's place."""
        return super().index(self._read(move), *bounds)

    def count(self, move: object, /) -> int:
        """How often the move is there."""
        return super().count(self._read(move))

    def _read(self, move: object) -> object:
        if self and isinstance(self[0], Call):
            return Call(move) if isinstance(move, str | Strain) else move
        return Card(move) if self and isinstance(move, str) else move

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)


@cache
def _cards_within_suit(mask: int) -> tuple[Card, ...]:
    return tuple(card for card in CARDS if mask >> int(card) & 1)


@lru_cache(maxsize=1 << 13)
def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, lowest number first."""
    return Moves(sum([_cards_within_suit(mask & suit) for suit in _SUIT_MASKS], ()))


def mask_of(cards: Iterable[Card]) -> int:
    """The mask of some different cards."""
    return sum(1 << CARD_NUMBERS[card] for card in cards)


def cards_from(numbers: Iterable[int]) -> tuple[Card, ...]:
    """The cards with these numbers, in the same order."""
    return Moves([CARDS[number] for number in numbers])


def to_cards(cards: CardsLike) -> list[Card]:
    """Cards given singly, as a collection, or several to a string."""
    items = to_list(cards, Card, "cards", "cards or their text", limit=2 * PACK_SIZE, ordered=True)
    found: list[Card] = []
    for item in items:
        if isinstance(item, str) and item not in CARD_NUMBERS:
            found += cards_from(parse_cards(item))
        else:
            found.append(Card(item))
    return found


def to_hand_mask(cards: str | Iterable[Card | str]) -> int:
    """The mask of a hand that is given as text or as a collection of cards."""
    if isinstance(cards, str):
        return parse_hand(cards)
    items = check_items(cards, "a hand", "a Hand, its text or its cards", limit=PACK_SIZE)
    return hand_mask(int(Card(item)) for item in items)
