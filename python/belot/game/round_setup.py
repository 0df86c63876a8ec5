"""Everything about a round but the cards played, and the steps that change it."""

from typing import NamedTuple

from belot.arguments import check_seed
from belot.cards.deal import Deal, HandsLike, Masks
from belot.cards.dealing import deals
from belot.cards.seats import Team
from belot.errors import BelotError, IllegalMoveError
from belot.game.bidding_hands import assumed_fives, checked_fives, shuffled_fives
from belot.game.tags import TagItems
from belot.rules.bidding import Auction
from belot.rules.declarations import DeclarationsLike
from belot.rules.play_setup import PlaySetup, SuitsLike, deal_setup
from belot.rules.presets import Rules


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
