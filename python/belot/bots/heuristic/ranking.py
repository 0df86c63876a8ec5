"""What each card is worth and which cards beat it, as the core has them."""

from functools import cache, lru_cache
from typing import NamedTuple

from belot import _core
from belot.cards.card import cards_of

SUIT_MASKS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
NO_TRUMPS, ALL_TRUMPS = 4, 5


class Ranking(NamedTuple):
    """The cards under one strain. Each tuple is indexed by card."""

    points: tuple[int, ...]
    beaten_by: tuple[int, ...]
    """The cards that take the trick from this one, ruffs included."""
    above: tuple[int, ...]
    """The stronger cards of the same suit."""
    ruffs: int
    """The suit that beats the others; no cards in no trumps and all trumps."""

    def strongest_first(self, holding: int) -> list[int]:
        """The cards of a mask within one suit."""
        return sorted(numbers_of(holding), key=lambda card: self.above[card].bit_count())


def suit_mask(card: int) -> int:
    """All eight cards of the card's suit."""
    return SUIT_MASKS[card >> 3]


@lru_cache(maxsize=1 << 13)
def numbers_of(mask: int) -> list[int]:
    """The cards of a mask, lowest number first. Callers share the list, and must not change it."""
    return [int(card) for card in cards_of(mask)]


@cache
def ranking(strain: int) -> Ranking:
    """The ranking under a strain."""
    points, beaten_by = zip(*_core.card_ranking(strain), strict=True)
    above = tuple(beaters & suit_mask(card) for card, beaters in enumerate(beaten_by))
    return Ranking(points, beaten_by, above, SUIT_MASKS[strain] if strain < NO_TRUMPS else 0)
