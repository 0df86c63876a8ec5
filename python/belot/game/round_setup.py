"""Everything about a round but the cards played, and the steps that change it."""

from typing import NamedTuple

from belot import _core
from belot.arguments import check_seed
from belot.cards.card import cards_of
from belot.cards.deal import Deal, HandsLike, Masks, to_masks
from belot.cards.dealing import deals
from belot.cards.seats import SEATS, Pair, Team
from belot.errors import BelotError, IllegalMoveError, NotationError, counted, listed
from belot.game.tags import NO_NAMES, Names, TagItems
from belot.rules.bidding import Auction
from belot.rules.declarations import DeclarationsLike
from belot.rules.play import PlaySetup, SuitsLike, deal_setup
from belot.rules.presets import Rules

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


class Claim(NamedTuple):
    """The team that took the rest of the tricks, and how many cards had been played."""

    team: Team
    after: int


class RoundSetup(NamedTuple):
    """A round's cards, auction and rules. Playing a card shares it, which keeps play fast."""

    deal: Deal
    known_fives: Masks | None
    rules: Rules
    hanging: int
    tags: TagItems
    auction: Auction
    play: PlaySetup | None = None
    claim: Claim | None = None
    totals: Pair | None = None
    comments: tuple[str, ...] = ()
    earlier_names: Names = NO_NAMES

    @property
    def fives(self) -> Masks:
        """The cards that each seat bids on."""
        return self.known_fives or assumed_fives(self.deal)

    @property
    def unusual_fives(self) -> Masks | None:
        """The bidding hands, unless they are those that the deal alone would be given."""
        return None if self.known_fives == assumed_fives(self.deal) else self.known_fives

    @property
    def fives_are_assumed(self) -> bool:
        """Whether nothing but the deal says which five cards each seat bids on."""
        return self.unusual_fives is None

    def announcing(
        self, declarations: "DeclarationsLike | None" = None, quiet_belots: SuitsLike = ()
    ) -> "RoundSetup":
        """Ready for the first trick, with these choices of what to announce."""
        contract, leader = self.auction.contract, self.auction.leader
        if contract is None:
            raise self.not_in_play("declare or keep quiet")
        play = deal_setup(self.deal, contract, leader, self.rules, declarations, quiet_belots)
        return self._replace(play=play)

    def not_in_play(self, action: str) -> IllegalMoveError:
        """The error for an action that needs a contract."""
        turn = self.auction.turn
        cause = "the deal was thrown in" if turn is None else f"{turn.name} is still to call"
        return IllegalMoveError(f"cannot {action}: {cause}")


def dealt(
    deal: Deal | str | None, seed: int | None, bidding_hands: "HandsLike | None"
) -> tuple[Deal, Masks | None]:
    """The deal and, where they are known, the bidding hands, from a user's arguments."""
    if deal is None:
        if bidding_hands is not None:
            raise BelotError("bidding_hands needs the deal that they are part of")
        seed = check_seed(seed)
        deal = next(deals(1, seed=seed))
        return deal, shuffled_fives(deal, seed)
    if seed is not None:
        raise BelotError("give a deal or a seed to shuffle with, not both")
    deal = Deal(deal)
    return deal, None if bidding_hands is None else checked_fives(deal, bidding_hands)
