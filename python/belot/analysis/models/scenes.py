"""What the whole table knows just before a card is played, as numbers that a model can read."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from belot import _core
from belot.analysis.models.counting import Floats
from belot.analysis.models.ranking import (
    ALL_TRUMPS,
    KINDS,
    SUIT_MASKS,
    kind_of,
    numbers_of,
    ranking,
    suit_mask,
)
from belot.cards.card import FULL_PACK
from belot.rules.bidding import Auction

_BySeat = tuple[int, ...]
_NOTHING = (0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Scene:
    """A moment of play. `bid`, `led`, `lacks` and `shed` have a mask of suits for each seat."""

    strain: int
    declarer: int
    turn: int
    bid: _BySeat
    led: _BySeat = _NOTHING
    lacks: _BySeat = _NOTHING
    shed: _BySeat = _NOTHING
    gone: int = 0
    trick: bytes = b""
    best: int = 0
    winner: int = 0

    def after(self, card: int) -> "Scene":
        """The scene once the seat on turn has played the card."""
        seat, suit, trick = self.turn, suit_mask(card), self.trick + bytes([card])
        led, lacks, shed = list(self.led), list(self.lacks), list(self.shed)
        if not self.trick:
            led[seat] |= suit
        elif suit != suit_mask(trick[0]):
            lacks[seat] |= suit_mask(trick[0])
            shed[seat] |= suit
        takes_over = not self.trick or self._winning_cards() >> card & 1
        best, winner = (card, seat) if takes_over else (self.best, self.winner)
        is_complete = len(trick) == 4
        return replace(
            self,
            turn=winner if is_complete else (seat + 1) % 4,
            led=tuple(led),
            lacks=tuple(lacks),
            shed=tuple(shed),
            gone=self.gone | 1 << card,
            trick=b"" if is_complete else trick,
            best=best,
            winner=winner,
        )

    def alternatives(self, card: int) -> int:
        """The cards that are legal in any hand where `card` is, that card among them."""
        pairs = (1 << card | 1 << other for other in numbers_of(FULL_PACK & ~self.gone))
        legal = 0
        for pair in pairs:
            if _core.legal_cards(pair, self.strain, self.trick) == pair:
                legal |= pair
        return legal

    def description(self, suit: int) -> Floats:
        """The scene from the seat on turn, for choosing among the cards of one suit."""
        mask, ranks = SUIT_MASKS[suit], ranking(self.strain)
        seats = [(self.turn + offset) % 4 for offset in range(4)]
        cards = strength_order(self.strain, suit)
        led = suit_mask(self.trick[0]) if self.trick else 0
        winning = self._winning_cards() if self.trick else 0
        flags = [
            *(kind_of(self.strain) == kind for kind in range(len(KINDS))),
            *(len(self.trick) == count for count in range(4)),
            *(seat == self.declarer for seat in seats),
            *(self.gone >> card & 1 for card in cards),
            *(winning >> card & 1 for card in cards),
            *(mask & by[seat] for by in (self.bid, self.led, self.lacks) for seat in seats),
            *(mask & self.shed[seat] for seat in seats[::2]),
            *(suits & self.lacks[seat] for suits in (led, ranks.ruffs) for seat in seats[1:]),
            mask == ranks.ruffs,
            mask == ranks.ruffs or self.strain == ALL_TRUMPS,
            mask == led,
            led & ranks.ruffs,
            led and self.winner == seats[2],
            led and not led >> self.best & 1,
            led and not ranks.above[self.best] & ~self.gone,
        ]
        amounts = [
            self.gone.bit_count() / 16,
            (self.gone & ranks.ruffs).bit_count() / 4,
            (self.gone & led).bit_count() / 4,
            (winning & ~self.gone & led).bit_count() / 4,
            sum(ranks.points[card] for card in self.trick) / 20,
        ]
        return np.array([*map(bool, flags), *amounts], np.float32)

    def _winning_cards(self) -> int:
        return ranking(self.strain).beaten_by[self.best]


@lru_cache(maxsize=256)
def scene_after(auction: Auction, played: bytes) -> Scene:
    """The scene after a finished auction and these cards."""
    if played:
        return scene_after(auction, played[:-1]).after(played[-1])
    contract = auction.contract
    assert contract is not None
    return Scene(
        int(contract.strain), int(contract.declarer), int(auction.leader), _bid_suits(auction)
    )


def _bid_suits(auction: Auction) -> _BySeat:
    """For each seat, all the cards of the suits that it bid."""
    bid = list(_NOTHING)
    for seat, call in auction.history:
        if int(call) < len(SUIT_MASKS):
            bid[int(seat)] |= SUIT_MASKS[int(call)]
    return tuple(bid)


@cache
def strength_order(strain: int, suit: int) -> tuple[int, ...]:
    """The eight cards of a suit, strongest first."""
    return tuple(ranking(strain).strongest_first(SUIT_MASKS[suit]))
