"""Which five cards of each hand were dealt before the auction."""

from belot import _core
from belot.cards.card import cards_of
from belot.cards.deal import Deal, HandsLike, Masks, to_masks
from belot.cards.seats import SEATS
from belot.errors import NotationError, counted, listed

BIDDING_HAND_SIZE = 5

# Far from the streams that `deals` counts through, so the five do not follow from the shuffle.
_PACKET_STREAM = (1 << 63) + BIDDING_HAND_SIZE


def shuffled_fives(deal: Deal, seed: int) -> Masks:
    """Five cards of each hand at random, so that they say nothing of the other three."""
    key = _core.random_word(seed, _PACKET_STREAM)
    south, east, north, west = (_draw_five(hand, key) for hand in deal.masks)
    return south, east, north, west


def assumed_fives(deal: Deal) -> Masks:
    """Five cards of each hand, drawn with that hand alone as the seed.

    Records leave these out, so the choice is part of their format and must never change.
    """
    south, east, north, west = (_draw_five(hand, hand) for hand in deal.masks)
    return south, east, north, west


def checked_fives(deal: Deal, hands: HandsLike) -> Masks:
    """A user's bidding hands, once it is sure that each is five of that seat's cards."""
    fives = to_masks(hands, "the bidding hands")
    for seat, five, hand in zip(SEATS, fives, deal.masks, strict=True):
        if strangers := five & ~hand:
            raise NotationError(
                f"{seat.name}'s bidding hand has {listed(cards_of(strangers))}, "
                f"which the deal does not give {seat.name}"
            )
        if five.bit_count() != BIDDING_HAND_SIZE:
            raise NotationError(
                f"{seat.name}'s bidding hand has {counted(five.bit_count(), 'card')}, "
                f"not {BIDDING_HAND_SIZE}"
            )
    return fives


def _draw_five(hand: int, key: int) -> int:
    lots = sorted((_core.random_word(key, int(card)), int(card)) for card in cards_of(hand))
    return sum(1 << card for _, card in lots[:BIDDING_HAND_SIZE])
