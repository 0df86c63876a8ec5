"""What stays fixed through the play of a deal or an ending, checked once."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards.contracts import ALL_TRUMPS, SUITS, Call, Contract, Strain
from belot.cards.deal import Deal, HandsLike, Masks, shared_cards, to_masks
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import SEATS, WRITTEN_SEATS, Seat
from belot.errors import BelotError, NotationError, listed, wrong_type
from belot.rules.declarations import (
    NO_DECLARATIONS,
    Announced,
    DeclarationsLike,
    declaration_of,
    default_declarations,
    settled_points,
)
from belot.rules.presets import Rules, RulesLike
from belot.rules.speech import announced

SuitsLike: TypeAlias = "Strain | str | Iterable[Strain | str]"

_BELOT_CARDS = _core.belot_cards()


class PlaySetup(NamedTuple):
    """Everything about a position but the cards played. All positions of one play share it."""

    masks: Masks
    strain: Strain
    contract: Contract | None
    leader: Seat
    rules: Rules
    declarations: Announced = NO_DECLARATIONS
    quiet_belots: tuple[Strain, ...] = ()

    @property
    def is_ending(self) -> bool:
        """Whether play starts with fewer than eight cards a hand."""
        return self.masks[0].bit_count() < HAND_SIZE

    def chosen_declarations(self) -> dict[str, list[str]]:
        """The declarations of the seats that do not declare all that they can."""
        return {
            str(seat): [str(declaration_of(mask)) for mask in masks]
            for seat, hand, masks in zip(SEATS, self.masks, self.declarations, strict=True)
            if not self.is_ending and masks != default_declarations(hand, self.strain, self.rules)
        }

    def core(self) -> _core.Position:
        """The position before the first card."""
        return _core.Position(
            self.masks,
            int(self.strain),
            int(self.leader),
            self.rules,
            settled_points(self.declarations, self.rules) if any(self.declarations) else (0, 0),
            sum(map(belot_mask, self.quiet_belots)),
        )


def belot_mask(suit: Strain) -> int:
    """The king and queen of a suit."""
    return _BELOT_CARDS[int(suit)]


def has_belot(hand: int, suit: Strain) -> bool:
    """Whether a hand holds the king and queen of a suit."""
    return hand & belot_mask(suit) == belot_mask(suit)


def deal_setup(
    deal: Deal | str,
    contract: Contract | Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    declarations: "DeclarationsLike | None",
    quiet_belots: SuitsLike,
) -> PlaySetup:
    """The set-up of a whole deal."""
    masks, rules = Deal(deal).masks, Rules(rules)
    if not isinstance(contract, Contract | Strain | Call | str):
        raise wrong_type("contract", "a Contract, a Strain or a strain's text", contract)
    strain = contract.strain if isinstance(contract, Contract) else Strain(contract)
    return PlaySetup(
        masks,
        strain,
        contract if isinstance(contract, Contract) else None,
        Seat(leader),
        rules,
        announced(masks, strain, rules, declarations),
        check_quiet_belots(quiet_belots, masks, strain),
    )


def ending_setup(
    hands: HandsLike,
    strain: Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    quiet_belots: SuitsLike,
) -> PlaySetup:
    """The set-up of an ending."""
    masks = to_masks(hands, "an ending")
    if faults := shared_cards(masks):
        raise NotationError("; ".join(faults))
    sizes = {mask.bit_count() for mask in masks}
    if len(sizes) > 1:
        held = listed(f"{seat.name} {masks[int(seat)].bit_count()}" for seat in WRITTEN_SEATS)
        raise NotationError(f"the hands of an ending must be equally long, not {held}")
    if sizes == {0}:
        raise NotationError("an ending needs at least one card in each hand")
    if sizes == {HAND_SIZE}:
        raise NotationError("eight cards a hand is a whole deal, not an ending: use Position(deal)")
    strain = Strain(strain)
    quiet = check_quiet_belots(quiet_belots, masks, strain)
    return PlaySetup(masks, strain, None, Seat(leader), Rules(rules), quiet_belots=quiet)


def quiet_suits(suits: SuitsLike) -> tuple[Strain, ...]:
    """The suits that a `quiet_belots` argument names, sorted."""
    if isinstance(suits, Strain | str):
        suits = [suits] if suits != "" else []
    items = check_items(suits, "quiet_belots", "a list of suits", limit=len(SUITS))
    quiet = tuple(sorted({Strain(item) for item in items}))
    for suit in quiet:
        if not suit.is_suit:
            raise BelotError(f"quiet_belots takes suits, not {suit.name}")
    return quiet


def check_quiet_belots(suits: SuitsLike, masks: Masks, strain: Strain) -> tuple[Strain, ...]:
    """The suits, sorted, once it is sure that each has a belot to keep quiet about."""
    if isinstance(suits, tuple) and not suits:
        return ()
    quiet = quiet_suits(suits)
    for suit in quiet:
        refusal = f"there is no belot in {suit.name} to keep quiet about"
        if strain not in (suit, ALL_TRUMPS):
            raise BelotError(f"{refusal}: {suit.name} are not trumps")
        if not any(has_belot(mask, suit) for mask in masks):
            raise BelotError(f"{refusal}: no hand holds both the king and the queen")
    return quiet
