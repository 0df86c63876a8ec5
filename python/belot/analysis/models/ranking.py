"""What each card is worth and which cards beat it, read off the core so as to state no rule."""

from functools import cache, lru_cache
from typing import NamedTuple

from belot import _core
from belot.cards.card import PACK_SIZE, cards_of
from belot.rules.presets import Rules

SUIT_MASKS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
NO_TRUMPS, ALL_TRUMPS = 4, 5
KINDS = ("suit", "no trumps", "all trumps")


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


def kind_of(strain: int) -> int:
    """The place in `KINDS` of a strain."""
    return max(0, strain - NO_TRUMPS + 1)


def suit_mask(card: int) -> int:
    """All eight cards of the card's suit."""
    return SUIT_MASKS[card >> 3]


@lru_cache(maxsize=1 << 13)
def numbers_of(mask: int) -> list[int]:
    """The cards of a mask, lowest number first. Callers share the list, and must not change it."""
    return [int(card) for card in cards_of(mask)]


@cache
def ranking(strain: int) -> Ranking:
    """Find the ranking by playing every card against every other."""
    pack = range(PACK_SIZE)
    points = tuple(_trick(strain, card)[1] for card in pack)
    beaten_by = tuple(
        sum(1 << other for other in pack if other != card and _trick(strain, card, other)[0])
        for card in pack
    )
    above = tuple(beaten_by[card] & suit_mask(card) for card in pack)
    return Ranking(points, beaten_by, above, SUIT_MASKS[strain] if strain < NO_TRUMPS else 0)


def _trick(strain: int, *cards: int) -> tuple[int, int]:
    """The turn that is winning, and the points on the table, after these cards."""
    a, b, c, d, *_ = (*cards, *(card for card in range(4) if card not in cards))
    position = _core.Position((1 << a, 1 << b, 1 << c, 1 << d), strain, 0, Rules())
    _, _, winner, points = position.play_all(bytes(cards)).tricks[0]
    return winner, points
