"""Hands and deals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import ClassVar, TypeAlias

from belot import _core
from belot.arguments import check_count, check_items, check_type
from belot.cards.card import CARD_NUMBERS, FULL_PACK, Card, cards_of, to_hand_mask
from belot.cards.contracts import Strain
from belot.cards.declarations import Declaration, declaration_of
from belot.cards.notation.cards import HAND_SIZE, is_unknown, parse_hands
from belot.cards.notation.vocabulary import RANK_LETTERS
from belot.cards.seats import SEATS, WRITTEN_SEATS, Seat, by_seat
from belot.errors import BelotError, Message, NotationError, counted, listed
from belot.values import Ordered, Shown, assemble, forward

Masks: TypeAlias = tuple[int, ...]
"""The mask of each seat's cards, in the order of `SEATS`."""
HandLike: TypeAlias = "Hand | str | Iterable[Card | str]"
HandsLike: TypeAlias = "str | Mapping[Seat, HandLike] | Mapping[str, HandLike]"

_MAX_LISTED = 4


@cache
def holding_text(ranks: int) -> str:
    """The eight bits of one suit as text, ace first."""
    return "".join(RANK_LETTERS[rank] for rank in reversed(range(8)) if ranks >> rank & 1)


def _hand_text(mask: int) -> str:
    return ".".join(map(holding_text, mask.to_bytes(4)))


class Hand(Ordered):
    """Up to eight cards, from text or from cards. It iterates as it is written, spades first.

    Attributes:
        mask: A number with the bit `int(card)` set for each card.
    """

    __slots__ = ("mask",)
    mask: int
    # Without this, NumPy would treat a hand as a sequence of cards, not as one item.
    __array_interface__: ClassVar = {"shape": (), "typestr": "|O", "version": 3}
    _key = forward("mask")

    def __new__(cls, cards: HandLike) -> "Hand":
        """Check that one hand could hold the cards."""
        return cards if isinstance(cards, Hand) else assemble(cls, mask=to_hand_mask(cards))

    @property
    def shape(self) -> tuple[int, ...]:
        """How many spades, hearts, diamonds and clubs it has."""
        return tuple(map(int.bit_count, self.mask.to_bytes(4)))

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        """The runs and fours that give it the most points, strongest first."""
        return tuple(map(declaration_of, _core.best_declarations(self.mask, None)))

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


class Deal(Shown, Ordered, Mapping[Seat, Hand]):
    """All 32 cards, eight to a seat, from text or from a mapping of seats to hands.

    Three whole hands fix the fourth, which may be left out or given as "?".

    Attributes:
        masks: The `mask` of each hand, in the order South, East, North, West.
    """

    __slots__ = ("masks",)
    masks: Masks
    _key = forward("masks")

    def __new__(cls, hands: HandsLike) -> "Deal":
        """Check that every card is dealt once, and eight to each seat."""
        if isinstance(hands, Deal):
            return hands
        return assemble(cls, masks=check_hands(to_masks(hands, "a deal"), WRITTEN_SEATS))

    @classmethod
    def from_masks(cls, masks: Iterable[int]) -> "Deal":
        """The deal with these `masks`, which may be a row of an array."""
        expected = "four masks, in the order S E N W"
        items = check_items(masks, "masks", expected, limit=len(SEATS), ordered=True)
        if len(items) < len(SEATS):
            raise BelotError(f"masks must be {expected}, but it has {len(items)}")
        masks = tuple(check_count(item, "a mask", maximum=FULL_PACK) for item in items)
        return assemble(cls, masks=check_hands(masks, WRITTEN_SEATS))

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


def hands_text(masks: Masks) -> str:
    """Four hands in the text form of a deal."""
    return "N:{2} E:{1} S:{0} W:{3}".format(*map(_hand_text, masks))


def to_masks(hands: HandsLike, what: str) -> Masks:
    """The hands of a text or a mapping, for `check_hands`. Three whole hands fix the fourth."""
    if isinstance(hands, str):
        given = parse_hands(hands, what)
    else:
        check_type(hands, Mapping, what, "text or a mapping of seats to hands")
        seated = by_seat(hands, what).items()
        given = {int(seat): Hand(hand).mask for seat, hand in seated if not is_unknown(hand)}
    masks = tuple([given.get(seat, 0) for seat in range(len(SEATS))])
    if len(given) == len(SEATS):
        return masks
    absent, *others = (seat for seat in WRITTEN_SEATS if int(seat) not in given)
    if others:
        text = f"{absent.name}'s hand is missing, and so is {others[0].name}'s"
        raise NotationError(Message(text, "too_few_hands"))
    try:
        check_hands(masks, [seat for seat in WRITTEN_SEATS if seat is not absent])
    except NotationError as cause:
        text = f"{absent.name}'s hand is missing, and the others do not fix it: {cause}"
        raise NotationError(Message(text, "no_fourth_hand", seat=absent, cause=cause)) from None
    return tuple(mask or FULL_PACK - sum(masks) for mask in masks)


def check_hands(masks: Masks, whole: Sequence[Seat] = ()) -> Masks:
    """The masks, if no two share a card and the seats of `whole`, if any, have eight each."""
    counts = list(map(int.bit_count, masks))
    if sum(masks).bit_count() == sum(counts) and counts.count(HAND_SIZE) >= len(whole):
        return masks  # The sum would have fewer bits if two hands shared a card.
    faults = []
    for one, other in combinations(WRITTEN_SEATS, 2):
        if shared := cards_of(masks[int(one)] & masks[int(other)]):
            text = f"{_cards_are(shared)} in both {one.name}'s and {other.name}'s hands"
            faults.append(Message(text, "shared_cards", cards=shared, seats=(one, other)))
    missing = FULL_PACK & ~(masks[0] | masks[1] | masks[2] | masks[3])
    if len(whole) == len(SEATS) and (cards := cards_of(missing)):
        faults.append(Message(f"{_cards_are(cards)} missing", "missing_cards", cards=cards))
    if sizes := {s: size for s in whole if (size := counts[int(s)]) != HAND_SIZE}:
        held = listed(f"{seat.name} has {counted(size, 'card')}" for seat, size in sizes.items())
        text = f"{held}, not {HAND_SIZE}"
        faults.append(Message(text, "wrong_sizes", sizes=sizes, size=HAND_SIZE))
    raise NotationError(Message("; ".join(faults), "several", causes=faults))


def _cards_are(cards: Sequence[Card]) -> str:
    if len(cards) > _MAX_LISTED:
        return f"{len(cards)} cards are"
    return f"{listed(cards[::-1])} {'is' if len(cards) == 1 else 'are'}"
