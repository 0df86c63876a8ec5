"""What a club player keeps in mind at a turn: the cards that are out, and who may hold them."""

from functools import lru_cache

from belot.bots.heuristic.ranking import SUIT_MASKS, numbers_of, ranking, suit_mask
from belot.game.view import View, seen_play

_TRICK = 12
"""What winning a later trick is worth beyond the card that wins it."""

# The chance that a card takes a trick, by how many stronger cards must fall first.
_PROSPECTS = (0.9, 0.55, 0.25, 0.1)
_TRUMP_PROSPECTS = (1.0, 0.85, 0.7, 0.6)
_SMALL_TRUMP_PROSPECT = 0.4
_LONG_CARD_PROSPECT = 0.3
# The chance that a side suit is not ruffed, by how many of its cards the others have left.
_ESCAPES_RUFF = (0.2, 0.25, 0.35, 0.5, 0.65, 0.75, 0.85, 0.9, 0.9)


class Outlook:
    """The view of the seat on turn, as bit masks."""

    def __init__(self, view: View) -> None:
        knowledge, contract = seen_play(view).knowledge, view.contract
        assert contract is not None
        self.strain = int(contract.strain)
        self.ranking = ranking(self.strain)
        self.declarer = int(contract.declarer)
        self.seat = int(view.seat)
        self.partner = self.seat ^ 2
        self.opponents = (self.seat + 1) % 4, (self.seat + 3) % 4
        self.legal = numbers_of(knowledge.legal)
        self.possible = knowledge.possible
        self.hand = self.possible[self.seat]
        self.theirs = self.possible[self.opponents[0]] | self.possible[self.opponents[1]]
        self.out = self.theirs | self.possible[self.partner]

        # For each seat, all the cards of the suits that it has bid, has led and has discarded.
        self.bid, self.led, self.shed = [0] * 4, [0] * 4, [0] * 4
        for seat, call in view.auction.history:
            self.bid[int(seat)] |= SUIT_MASKS[int(call)] if int(call) < len(SUIT_MASKS) else 0
        self.trick, self.winner, self.best = b"", 0, 0
        for leader, cards, winner, _ in knowledge.tricks:
            self.led[leader] |= suit_mask(cards[0])
            for turn, card in enumerate(cards, leader):
                self.shed[turn % 4] |= suit_mask(card) & ~suit_mask(cards[0])
            if len(cards) < 4:
                self.trick, self.winner, self.best = cards, winner, cards[(winner - leader) % 4]

    def is_master(self, card: int) -> bool:
        """Whether no other seat holds a stronger card of the suit."""
        return not self.ranking.above[card] & self.out

    def holds_any(self, seat: int, cards: int) -> float:
        """The chance that a seat holds one of the cards; a bidder is likelier to hold its suit."""
        holds_none = 1.0
        for card in numbers_of(cards & self.possible[seat]):
            claims = [
                (may_hold >> card & 1) * (1 + 2 * (bid >> card & 1))
                for may_hold, bid in zip(self.possible, self.bid, strict=True)
            ]
            holds_none *= 1 - claims[seat] / sum(claims)
        return 1 - holds_none

    def overtakes(self, seat: int, card: int, led: int) -> float:
        """The chance that a seat can take the trick from `card`, when the suit `led` was led."""
        winners = self.ranking.beaten_by[card]
        by_following = self.holds_any(seat, winners & led)
        if not winners & ~led:
            return by_following
        return by_following + (1 - self.holds_any(seat, led)) * self.holds_any(seat, winners & ~led)

    def cost_of_spending(self, card: int) -> float:
        """How much less the hand will take later without this card."""
        suit = suit_mask(card)
        holding, out = self.hand & suit, self.out & suit
        may_be_ruffed = bool(self.theirs & self.ranking.ruffs & ~suit)
        before = _worth(self.strain, holding, out, may_be_ruffed)
        return before - _worth(self.strain, holding ^ 1 << card, out, may_be_ruffed)


@lru_cache(maxsize=1 << 16)
def _worth(strain: int, holding: int, out: int, may_be_ruffed: bool) -> float:
    """The points that one suit of a hand can expect to bring in."""
    ranks = ranking(strain)
    is_trump = bool(holding & ranks.ruffs)
    cards = ranks.strongest_first(holding)
    total = 0.0
    for place, card in enumerate(cards):
        stronger = (ranks.above[card] & out).bit_count()
        is_guarded = stronger < min(len(cards) - place, len(_PROSPECTS))
        left_by_then = max(0, out.bit_count() - 3 * (place + stronger))
        if is_trump:
            chance = _TRUMP_PROSPECTS[stronger] if is_guarded else _SMALL_TRUMP_PROSPECT
        else:
            chance = _PROSPECTS[stronger] if is_guarded else 0.0
            if 2 * place >= out.bit_count():
                chance = max(chance, _LONG_CARD_PROSPECT)
            if may_be_ruffed:
                chance *= _ESCAPES_RUFF[left_by_then]
            elif not out:
                chance *= _PROSPECTS[1]  # Nobody else can lead the suit.
        total += chance * (ranks.points[card] + _TRICK)
    return total
