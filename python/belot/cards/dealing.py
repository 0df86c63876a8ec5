"""Seeded random deals, and the hand patterns that they fit, such as `J9x.Ax..`."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from belot import _core
from belot.arguments import check_count, check_seed
from belot.cards.contracts import SUITS
from belot.cards.deal import Deal, Hand, HandLike, Masks, check_hands, deal_of, hand_of
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, WRITTEN_SEATS, Seat, by_seat
from belot.errors import BelotError, Message, NotationError, short_repr, wrong_type

PatternsLike: TypeAlias = Mapping[Seat, HandLike] | Mapping[str, HandLike]

DEFAULT_TRIES = 200_000
_MAX_DEALS = 10**18
_WILDCARDS = "xXхХ×"
_WITHOUT_WILDCARDS = dict.fromkeys(map(ord, _WILDCARDS))
_SUIT_SIZE = 8


class Patterns(NamedTuple):
    """For each seat, the mask of the cards named, and the number of `x`s in each suit."""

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
            text = f"the patterns have {count} x in {suit.name}, but at most {left} can be dealt"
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


class DealFilter:
    """Applies a user's `where`, and raises an error if it refuses too many deals in a row."""

    def __init__(self, where: Callable[[Deal], object] | None, tries: int, remedy: str) -> None:
        if where is not None and not callable(where):
            raise wrong_type("where", "a function of a deal", where)
        self._where, self._tries, self._remedy, self._refused = where, tries, remedy, 0

    def allows(self, deal: Deal) -> bool:
        """Whether the deal passes."""
        try:
            passes = self._where is None or bool(self._where(deal))
        except StopIteration as stop:  # It would be mistaken for the end of the deals.
            raise RuntimeError("where= raised StopIteration") from stop
        self._refused = 0 if passes else self._refused + 1
        if self._refused == self._tries:
            self._refused = 0
            text = f"no deal fits: where= refused {self._tries:,} deals in a row; {self._remedy}"
            hint = "If it compares with text, use str(): a card, hand or seat never equals text"
            raise BelotError(f"{text}. {hint}")
        return passes

    def rows(self, masks: Any, most: int) -> list[int]:
        """The places of the first `most` deals that pass, in an array of masks."""
        deals = enumerate(map(deal_of, map(tuple, masks.tolist())))
        return list(islice((row for row, deal in deals if self.allows(deal)), most))


class _Deals(Iterator[Deal]):
    """Not a generator, so that it knows its length and an error in `where` does not end it."""

    def __init__(self, count: int, seed: int, patterns: Patterns, where: DealFilter) -> None:
        self._left, self._allows = count, where.allows
        self._seed, self._named, self._drawn = seed, patterns.named, 0
        self._wildcards = patterns.wildcards if any(map(any, patterns.wildcards)) else None

    def __next__(self) -> Deal:
        while self._left:
            deal = deal_of(_core.random_deal(self._seed, self._drawn, self._named, self._wildcards))
            self._drawn += 1
            if self._allows(deal):
                self._left -= 1
                return deal
        raise StopIteration

    def __length_hint__(self) -> int:
        return self._left

    def __repr__(self) -> str:
        return f"<iterator with {self._left:,} deals to come>"


def deals(
    count: int,
    *,
    seed: int | None = None,
    hands: PatternsLike | None = None,
    where: Callable[[Deal], object] | None = None,
    tries: int = DEFAULT_TRIES,
) -> Iterator[Deal]:
    """An iterator of random deals, made as they are asked for.

    Args:
        count: How many deals. A larger count with the same seed starts with the same deals.
        seed: Makes the deals repeatable, in later releases too.
        hands: Cards that seats must hold, as in `{"S": "J9x..A."}`. An `x` is any card of that suit
            that no hand names. The `x`s are drawn first, and then the rest of each hand.
        where: Keeps only the deals for which it returns true.
        tries: How many deals in a row `where` may refuse before the search ends in an error.
    """
    count = check_count(count, "the number of deals", maximum=_MAX_DEALS)
    tries = check_count(tries, "tries", minimum=1)
    remedy = "loosen it, fix the rare cards with hands=, or raise tries="
    return _Deals(count, check_seed(seed), patterns_of(hands), DealFilter(where, tries, remedy))


def fixed_cards(hands: PatternsLike | None) -> Masks:
    """The cards that a `hands` argument gives each seat, where it may have no `x`."""
    seated = by_seat(hands, "hands")
    return check_hands(tuple(Hand(seated[seat]).mask if seat in seated else 0 for seat in SEATS))
