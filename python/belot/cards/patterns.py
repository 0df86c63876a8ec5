"""Hand patterns, such as `J9x.Ax..`, in which an `x` is a card that no hand names."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from belot.cards.contracts import SUITS
from belot.cards.deal import Hand, HandLike, Masks, check_hands, hand_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, WRITTEN_SEATS, Seat, by_seat
from belot.errors import Message, NotationError, short_repr

PatternsLike: TypeAlias = Mapping[Seat, HandLike] | Mapping[str, HandLike]

_WILDCARDS = "xXхХ×"
_WITHOUT_WILDCARDS = dict.fromkeys(map(ord, _WILDCARDS))
_SUIT_SIZE = 8


class Patterns(NamedTuple):
    """For each seat, the mask of the cards named, and how many `x`s it has in each suit."""

    named: Masks
    wildcards: tuple[tuple[int, ...], ...]

    def sizes(self) -> list[int]:
        """How many cards each seat's pattern has."""
        return [mask.bit_count() + sum(counts) for mask, counts in zip(*self, strict=True)]

    def __str__(self) -> str:
        def text(mask: int, counts: tuple[int, ...]) -> str:
            holdings = zip(str(hand_of(mask)).split("."), reversed(counts), strict=True)
            return ".".join(ranks + "x" * count for ranks, count in holdings)

        seats = (seat for seat in WRITTEN_SEATS if self.sizes()[int(seat)])
        return " ".join(f"{s}:{text(self.named[int(s)], self.wildcards[int(s)])}" for s in seats)


def patterns_of(hands: PatternsLike | None) -> Patterns:
    """A `hands` argument, checked so that some deal fits it."""
    if not (seated := by_seat(hands, "hands")):
        return Patterns((0, 0, 0, 0), ((0, 0, 0, 0),) * len(SEATS))
    named, wildcards = zip(*(_pattern(seated.get(seat, ())) for seat in SEATS), strict=True)
    patterns = Patterns(check_hands(named), wildcards)
    for seat, count in zip(SEATS, patterns.sizes(), strict=True):
        if count > HAND_SIZE:
            text = f"{seat.name}'s pattern has {count} cards, but a hand holds {HAND_SIZE}"
            raise NotationError(Message(text, "too_many_cards", count=count))
    for suit, counts in zip(SUITS, zip(*wildcards, strict=True), strict=True):
        left = _SUIT_SIZE - (sum(named) >> _SUIT_SIZE * int(suit) & 0xFF).bit_count()
        if (count := sum(counts)) > left:
            text = (
                f"the patterns have {count} x in {suit.name}, but no more than {left} can be dealt"
            )
            raise NotationError(Message(text, "too_many_x", suit=suit, count=count, left=left))
    return patterns


def _pattern(hand: HandLike) -> tuple[int, tuple[int, ...]]:
    if not isinstance(hand, str) or hand == hand.translate(_WITHOUT_WILDCARDS):
        return Hand(hand).mask, (0,) * len(SUITS)
    holdings = hand.split(".")
    if len(holdings) == 1 and hand.lstrip()[0] in "♠♥♦♣":
        holdings = ["".join(re.findall(f"{symbol}([^♠♥♦♣]*)", hand)) for symbol in "♠♥♦♣"]
    if len(holdings) != len(SUITS):
        text = f"{short_repr(hand)} is not a hand pattern: write it as J9x.Ax.. or ♠J9x ♥Ax"
        raise NotationError(Message(text, "pattern_form", text=short_repr(hand)))
    counts = (sum(map(holding.count, _WILDCARDS)) for holding in reversed(holdings))
    return Hand(".".join(holdings).translate(_WITHOUT_WILDCARDS)).mask, tuple(counts)
