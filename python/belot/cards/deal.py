"""Hands and deals."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import ClassVar, TypeAlias

from belot import _core
from belot.arguments import check_count, check_items
from belot.cards.card import CARD_NUMBERS, FULL_PACK, Card, cards_of, to_hand_mask
from belot.cards.contracts import Strain
from belot.cards.declarations import Declaration, held_declarations
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.notation.deals import is_unknown, parse_hands
from belot.cards.notation.vocabulary import RANK_LETTERS
from belot.cards.seats import SEATS, WRITTEN_SEATS, Seat, by_seat
from belot.errors import BelotError, Message, NotationError, counted, listed, together, wrong_type
from belot.exports import public
from belot.values import Ordered, Recipe, Shown, assemble

Masks: TypeAlias = tuple[int, int, int, int]
HandLike: TypeAlias = "Hand | str | Iterable[Card | str]"
HandsLike: TypeAlias = "str | Mapping[Seat, HandLike] | Mapping[str, HandLike]"

_MAX_LISTED = 4


@cache
def holding_text(ranks: int) -> str:
    """The eight bits of one suit as text, ace first."""
    return "".join(RANK_LETTERS[rank] for rank in reversed(range(8)) if ranks >> rank & 1)


def _hand_text(mask: int) -> str:
    return ".".join([holding_text(mask >> shift & 0xFF) for shift in (24, 16, 8, 0)])


@public
class Hand(Ordered):
    """Up to eight cards, from text or from cards. It iterates as it is written, spades first.

    Attributes:
        mask: A number with the bit `int(card)` set for each card.
    """

    __slots__ = ("mask",)
    mask: int
    # NumPy takes whatever has `[]` and `len` for a row of items, but a hand is one item.
    __array_interface__: ClassVar = {"shape": (), "typestr": "|O", "version": 3}

    def __new__(cls, cards: HandLike) -> "Hand":
        """Check that one hand could hold the cards."""
        return cards if isinstance(cards, Hand) else assemble(cls, mask=to_hand_mask(cards))

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """How many spades, hearts, diamonds and clubs it has."""
        spades, hearts, diamonds, clubs = map(int.bit_count, self.mask.to_bytes(4))
        return spades, hearts, diamonds, clubs

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        """The runs and fours that bring it the most points, strongest first."""
        return held_declarations(self.mask)

    def points(self, strain: Strain | str) -> int:
        """What its cards count in the strain. In no trumps they count double, as in a trick."""
        return _core.card_points(self.mask, int(Strain(strain)))

    def __getitem__(self, suit: Strain | str) -> "Hand":
        """Its cards in one suit: `hand["H"]`."""
        if not (suit := Strain(suit)).is_suit:
            raise BelotError(f"a hand has cards in the four suits, and {suit.name} is not one")
        return hand_of(self.mask & 0xFF << 8 * int(suit))

    def __iter__(self) -> Iterator[Card]:
        return reversed(cards_of(self.mask))

    def __reversed__(self) -> Iterator[Card]:
        return iter(cards_of(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and bool(self.mask >> CARD_NUMBERS[Card(card)] & 1)

    def __str__(self) -> str:
        return _hand_text(self.mask)

    def _key(self) -> int:
        return self.mask

    def _recipe(self) -> Recipe:
        return Recipe(Hand, str(self))


@public
class Deal(Shown, Ordered, Mapping[Seat, Hand]):
    """All 32 cards, eight to a seat, from text or from a mapping of seats to hands.

    Three whole hands fix the fourth, which may be left out or given as "?".

    Attributes:
        masks: The `mask` of each hand, in the order South, East, North, West.
    """

    __slots__ = ("masks",)
    masks: Masks

    def __new__(cls, hands: HandsLike) -> "Deal":
        """Check that every card is dealt once, and eight to each seat."""
        if isinstance(hands, Deal):
            return hands
        return assemble(cls, masks=_whole(to_masks(hands, "a deal")))

    @classmethod
    def from_masks(cls, masks: Iterable[int]) -> "Deal":
        """The deal with these `masks`, which may be a row of an array."""
        expected = "four masks, in the order S E N W"
        items = check_items(masks, "masks", expected, limit=len(SEATS), ordered=True)
        if len(items) < len(SEATS):
            raise BelotError(f"masks must be {expected}, but it has {len(items)}")
        south, east, north, west = (check_count(m, "a mask", maximum=FULL_PACK) for m in items)
        return assemble(cls, masks=_whole((south, east, north, west)))

    def diagram(self) -> str:
        """The four hands laid out around a table."""
        return super().__str__()

    def __getitem__(self, seat: Seat | str) -> Hand:
        return hand_of(self.masks[int(Seat(seat))])

    def __contains__(self, seat: object) -> bool:
        return isinstance(seat, Seat | str) and Seat(seat) in SEATS

    def __iter__(self) -> Iterator[Seat]:
        return iter(WRITTEN_SEATS)

    def __len__(self) -> int:
        return len(SEATS)

    def __str__(self) -> str:
        return hands_text(self.masks)

    def _key(self) -> Masks:
        return self.masks

    def _recipe(self) -> Recipe:
        return Recipe(Deal, str(self))


def hand_of(mask: int) -> Hand:
    """The hand of a mask that is known to be one."""
    hand = object.__new__(Hand)
    object.__setattr__(hand, "mask", mask)
    return hand


def deal_of(masks: Masks) -> Deal:
    """The deal of masks that are known to be one."""
    deal = object.__new__(Deal)
    object.__setattr__(deal, "masks", masks)
    return deal


def _whole(masks: Masks) -> Masks:
    if faults := shared_cards(masks) + _missing_cards(masks) + _wrong_sizes(masks):
        raise NotationError(together(faults))
    return masks


def hands_text(masks: Masks) -> str:
    """Four hands in the text form of a deal."""
    return " ".join([f"{seat}:{_hand_text(masks[int(seat)])}" for seat in WRITTEN_SEATS])


def to_masks(hands: HandsLike, what: str) -> Masks:
    """The four hands of a text or a mapping, not yet checked against each other.

    Three whole hands fix the fourth.
    """
    if isinstance(hands, str):
        given = parse_hands(hands, what)
    elif isinstance(hands, Mapping):
        seated = by_seat(hands, what).items()
        given = {int(seat): Hand(hand).mask for seat, hand in seated if not is_unknown(hand)}
    else:
        raise wrong_type(what, "text or a mapping of seats to hands", hands)
    rest = _fourth_hand(given) if len(given) < len(SEATS) else 0
    south, east, north, west = (given.get(seat, rest) for seat in range(4))
    return south, east, north, west


def _fourth_hand(given: dict[int, int]) -> int:
    absent, *others = (seat for seat in WRITTEN_SEATS if int(seat) not in given)
    if others:
        text = f"{absent.name}'s hand is missing, and so is {others[0].name}'s"
        raise NotationError(Message(text, "too_few_hands"))
    south, east, north, west = (given.get(seat, 0) for seat in range(4))
    masks = south, east, north, west
    present = [seat for seat in WRITTEN_SEATS if seat != absent]
    if faults := shared_cards(masks) + _wrong_sizes(masks, present):
        cause = together(faults)
        text = f"{absent.name}'s hand is missing, and the others do not fix it: {cause}"
        raise NotationError(Message(text, "no_fourth_hand", seat=absent, cause=cause))
    return FULL_PACK & ~(south | east | north | west)


def shared_cards(masks: Masks) -> list[str]:
    """A complaint for each two hands that have cards in common."""
    return [
        Message(
            f"{_cards_are(shared)} in both {one.name}'s and {other.name}'s hands",
            "shared_cards",
            cards=cards_of(shared),
            seats=(one, other),
        )
        for one, other in combinations(WRITTEN_SEATS, 2)
        if (shared := masks[int(one)] & masks[int(other)])
    ]


def _missing_cards(masks: Masks) -> list[str]:
    missing = FULL_PACK & ~(masks[0] | masks[1] | masks[2] | masks[3])
    if not missing:
        return []
    return [Message(f"{_cards_are(missing)} missing", "missing_cards", cards=cards_of(missing))]


def _wrong_sizes(masks: Masks, seats: Iterable[Seat] = WRITTEN_SEATS) -> list[str]:
    sizes = {s: size for s in seats if (size := masks[int(s)].bit_count()) != HAND_SIZE}
    if not sizes:
        return []
    text = listed(f"{seat.name} has {counted(size, 'card')}" for seat, size in sizes.items())
    return [Message(f"{text}, not {HAND_SIZE}", "wrong_sizes", sizes=sizes, size=HAND_SIZE)]


def _cards_are(mask: int) -> str:
    cards = cards_of(mask)[::-1]
    if len(cards) > _MAX_LISTED:
        return f"{len(cards)} cards are"
    return f"{listed(cards)} {'is' if len(cards) == 1 else 'are'}"
