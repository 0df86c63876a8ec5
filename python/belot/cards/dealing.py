"""Seeded random deals."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from belot import _core
from belot.arguments import check_count, check_seed
from belot.cards.deal import Deal, Hand, HandLike, Masks, check_hands, deal_of
from belot.cards.patterns import Patterns, PatternsLike, patterns_of
from belot.cards.seats import SEATS, Seat, by_seat
from belot.errors import BelotError, wrong_type

DEFAULT_TRIES = 200_000
_MAX_DEALS = 10**18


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
            raise BelotError(
                f"no deal fits: where= refused {self._tries:,} deals in a row; {self._remedy}. "
                "If it compares with text, use str(): a card, hand or seat never equals text"
            )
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


def fixed_cards(hands: Mapping[Seat, HandLike] | Mapping[str, HandLike] | None) -> Masks:
    """The cards that a `hands` argument gives each seat."""
    if not (seated := by_seat(hands, "hands")):
        return 0, 0, 0, 0
    return check_hands(tuple(Hand(seated[seat]).mask if seat in seated else 0 for seat in SEATS))
