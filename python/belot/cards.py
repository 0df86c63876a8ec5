"""Cards, hands and deals."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations
from struct import Struct
from typing import Any, Self, SupportsIndex, TypeAlias

from belot.arguments import check_items
from belot.contracts import SUITS, Strain
from belot.errors import NotationError, counted, listed, wrong_type
from belot.notation import parse_card, parse_cards, parse_hand, parse_hands
from belot.notation.cards import HAND_SIZE, hand_mask
from belot.notation.vocabulary import RANK_LETTERS, card_text
from belot.seats import SEATS, WRITTEN_SEATS, Seat, by_seat
from belot.values import Ordered, Recipe, Symbol, public

Masks: TypeAlias = tuple[int, int, int, int]
CardsLike: TypeAlias = "Card | str | Iterable[Card | str]"
HandLike: TypeAlias = "Hand | str | Iterable[Card | str]"
HandsLike: TypeAlias = "str | Mapping[Seat, HandLike] | Mapping[str, HandLike]"

PACK_SIZE = 32
FULL_PACK = (1 << PACK_SIZE) - 1
PACKED_DEAL = Struct("=4I")
_MAX_LISTED = 4


@public
class Card(Symbol):
    """One of the 32 cards. Cards sort by suit, clubs first, then from 7 to ace."""

    __slots__ = ()
    _parse = staticmethod(parse_card)

    @property
    def rank(self) -> str:
        """One of the letters `789TJQKA`."""
        return self._text[0]

    @property
    def suit(self) -> Strain:
        """The suit, as the strain that makes it trumps."""
        return SUITS[self._index // 8]

    @property
    def _symbol(self) -> str:
        return self.rank.replace("T", "10") + self.suit._symbol


CARDS = Card._intern(tuple(map(card_text, range(PACK_SIZE))))


class CardTuple(tuple[Card, ...]):
    """A tuple of cards that also finds a card by its text."""

    __slots__ = ()

    def __contains__(self, card: object) -> bool:
        return super().__contains__(_read_if_text(card))

    def index(self, card: object, /, *bounds: SupportsIndex) -> int:
        """The card's place."""
        return super().index(_read_if_text(card), *bounds)

    def count(self, card: object, /) -> int:
        """How often the card is there."""
        return super().count(_read_if_text(card))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)


def _read_if_text(card: object) -> object:
    return Card(card) if isinstance(card, str) else card


@cache
def _cards_within_suit(mask: int) -> tuple[Card, ...]:
    return tuple(card for card in CARDS if mask >> card._index & 1)


@lru_cache(maxsize=1 << 13)
def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, lowest number first."""
    return CardTuple(
        _cards_within_suit(mask & 0xFF)
        + _cards_within_suit(mask & 0xFF00)
        + _cards_within_suit(mask & 0xFF0000)
        + _cards_within_suit(mask & 0xFF000000)
    )


def cards_from(numbers: Iterable[int]) -> tuple[Card, ...]:
    """The cards with these numbers, in the same order."""
    return CardTuple([CARDS[number] for number in numbers])


def to_cards(cards: CardsLike) -> list[Card]:
    """Cards given singly, as a collection, or several to a string."""
    items = (
        [cards]
        if isinstance(cards, Card | str)
        else check_items(cards, "cards", "cards or their text", limit=2 * PACK_SIZE, ordered=True)
    )
    found: list[Card] = []
    for item in items:
        if isinstance(item, str) and item not in Card._by_text:
            found += cards_from(parse_cards(item))
        else:
            found.append(Card(item))
    return found


@cache
def _holding_text(ranks: int) -> str:
    return "".join(RANK_LETTERS[rank] for rank in reversed(range(8)) if ranks >> rank & 1)


def _hand_text(mask: int) -> str:
    return ".".join([_holding_text(mask >> shift & 0xFF) for shift in (24, 16, 8, 0)])


@public
class Hand(Ordered):
    """Up to eight cards, from text or from cards. It iterates as it is written, spades first."""

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: HandLike) -> "Hand":
        """Check that one hand could hold the cards."""
        if isinstance(cards, Hand):
            return cards
        if isinstance(cards, str):
            return cls._from_mask(parse_hand(cards))
        items = check_items(cards, "a hand", "a Hand, its text or its cards", limit=PACK_SIZE)
        return cls._from_mask(hand_mask(Card(item)._index for item in items))

    @classmethod
    def _from_mask(cls, mask: int) -> Self:
        self = object.__new__(cls)
        object.__setattr__(self, "_mask", mask)
        return self

    def __iter__(self) -> Iterator[Card]:
        return reversed(cards_of(self._mask))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and bool(self._mask >> Card(card)._index & 1)

    def __str__(self) -> str:
        return _hand_text(self._mask)

    def _key(self) -> int:
        return self._mask

    def _recipe(self) -> Recipe:
        return Recipe(Hand, str(self))


@public
class Deal(Ordered, Mapping[Seat, Hand]):
    """All 32 cards, eight to a seat, from text or from a mapping of seats to hands."""

    __slots__ = ("_masks",)
    _masks: Masks

    def __new__(cls, hands: HandsLike) -> "Deal":
        """Check that every card is dealt once, and eight to each seat."""
        if isinstance(hands, Deal):
            return hands
        masks = to_masks(hands, "a deal")
        faults = shared_cards(masks) + _missing_cards(masks) + _wrong_sizes(masks)
        if faults:
            raise NotationError("; ".join(faults))
        return cls._from_masks(masks)

    @classmethod
    def _from_masks(cls, masks: Masks) -> Self:
        self = object.__new__(cls)
        object.__setattr__(self, "_masks", masks)
        return self

    def diagram(self) -> str:
        """The four hands laid out around a table."""
        from belot.display.diagrams import hands_diagram

        return hands_diagram(self._masks)

    def __getitem__(self, seat: Seat | str) -> Hand:
        return Hand._from_mask(self._masks[Seat(seat)._index])

    def __contains__(self, seat: object) -> bool:
        return isinstance(seat, Seat | str) and Seat(seat) in SEATS

    def __iter__(self) -> Iterator[Seat]:
        return iter(WRITTEN_SEATS)

    def __len__(self) -> int:
        return len(SEATS)

    def __str__(self) -> str:
        return hands_text(self._masks)

    def _key(self) -> Masks:
        return self._masks

    def _recipe(self) -> Recipe:
        return Recipe(Deal, str(self))

    def _repr_html_(self) -> str:
        from belot.display.notebook import deal_html

        return deal_html(self)


def hands_text(masks: Masks) -> str:
    """Four hands in the text form of a deal."""
    return " ".join([f"{seat._text}:{_hand_text(masks[seat._index])}" for seat in WRITTEN_SEATS])


def to_masks(hands: HandsLike, what: str) -> Masks:
    """The four hands of a text or a mapping, not yet checked against each other."""
    if isinstance(hands, str):
        return parse_hands(hands, what)
    if not isinstance(hands, Mapping):
        raise wrong_type(what, "text or a mapping of seats to hands", hands)
    seated = by_seat(hands, what)
    for seat in WRITTEN_SEATS:
        if seat not in seated:
            raise NotationError(f"{seat.name}'s hand is missing")
    south, east, north, west = (Hand(seated[seat])._mask for seat in SEATS)
    return south, east, north, west


def shared_cards(masks: Masks) -> list[str]:
    """A complaint for each two hands that have cards in common."""
    return [
        f"{_cards_are(shared)} in both {one.name}'s and {other.name}'s hands"
        for one, other in combinations(WRITTEN_SEATS, 2)
        if (shared := masks[one._index] & masks[other._index])
    ]


def _missing_cards(masks: Masks) -> list[str]:
    missing = FULL_PACK & ~(masks[0] | masks[1] | masks[2] | masks[3])
    return [f"{_cards_are(missing)} missing"] if missing else []


def _wrong_sizes(masks: Masks) -> list[str]:
    sizes = [
        f"{seat.name} has {counted(size, 'card')}"
        for seat in WRITTEN_SEATS
        if (size := masks[seat._index].bit_count()) != HAND_SIZE
    ]
    return [f"{listed(sizes)}, not {HAND_SIZE}"] if sizes else []


def _cards_are(mask: int) -> str:
    cards = cards_of(mask)[::-1]
    if len(cards) > _MAX_LISTED:
        return f"{len(cards)} cards are"
    return f"{listed(cards)} {'is' if len(cards) == 1 else 'are'}"
