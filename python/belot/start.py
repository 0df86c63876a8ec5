"""What stays fixed through the play of a deal or an ending, checked once."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards import Deal, HandsLike, Masks, shared_cards, to_masks
from belot.contracts import ALL_TRUMPS, SUITS, Call, Contract, Strain
from belot.declarations import Announced, DeclarationsLike, announced, settled_points
from belot.errors import BelotError, NotationError, listed, wrong_type
from belot.notation.cards import HAND_SIZE
from belot.notation.vocabulary import RANK_LETTERS
from belot.rules import Rules, RulesLike
from belot.seats import WRITTEN_SEATS, Seat

SuitsLike: TypeAlias = "Strain | str | Iterable[Strain | str]"

_KING_AND_QUEEN = 1 << RANK_LETTERS.index("K") | 1 << RANK_LETTERS.index("Q")
_NO_DECLARATIONS: Announced = ((), (), (), ())


class Start(NamedTuple):
    """Everything about a position but the cards played. All positions of one play share it."""

    masks: Masks
    strain: Strain
    contract: Contract | None
    leader: Seat
    rules: Rules
    declarations: Announced = _NO_DECLARATIONS
    quiet_belots: tuple[Strain, ...] = ()

    @property
    def is_ending(self) -> bool:
        """Whether play starts with fewer than eight cards a hand."""
        return self.masks[0].bit_count() < HAND_SIZE

    def core(self) -> _core.Position:
        """The position before the first card."""
        return _core.Position(
            self.masks,
            self.strain._index,
            self.leader._index,
            self.rules._core,
            settled_points(self.declarations, self.rules) if any(self.declarations) else (0, 0),
            sum(map(belot_mask, self.quiet_belots)),
        )


def belot_mask(suit: Strain) -> int:
    """The king and queen of a suit."""
    return _KING_AND_QUEEN << 8 * suit._index


def deal_start(
    deal: Deal | str,
    contract: Contract | Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    declarations: "DeclarationsLike | None",
    quiet_belots: SuitsLike,
) -> Start:
    """The start of a whole deal."""
    masks, rules = Deal(deal)._masks, Rules(rules)
    if not isinstance(contract, Contract | Strain | Call | str):
        raise wrong_type("contract", "a Contract, a Strain or a strain's text", contract)
    strain = contract.strain if isinstance(contract, Contract) else Strain(contract)
    return Start(
        masks,
        strain,
        contract if isinstance(contract, Contract) else None,
        Seat(leader),
        rules,
        announced(masks, strain, rules, declarations),
        check_quiet_belots(quiet_belots, masks, strain),
    )


def ending_start(
    hands: HandsLike,
    strain: Strain | str,
    leader: Seat | str,
    rules: RulesLike,
    quiet_belots: SuitsLike,
) -> Start:
    """The start of an ending."""
    masks = to_masks(hands, "an ending")
    if faults := shared_cards(masks):
        raise NotationError("; ".join(faults))
    sizes = {mask.bit_count() for mask in masks}
    if len(sizes) > 1:
        held = listed(f"{seat.name} {masks[seat._index].bit_count()}" for seat in WRITTEN_SEATS)
        raise NotationError(f"the hands of an ending must be equally long, not {held}")
    if sizes == {0}:
        raise NotationError("an ending needs at least one card in each hand")
    if sizes == {HAND_SIZE}:
        raise NotationError("eight cards a hand is a whole deal, not an ending: use Position(deal)")
    strain = Strain(strain)
    quiet = check_quiet_belots(quiet_belots, masks, strain)
    return Start(masks, strain, None, Seat(leader), Rules(rules), quiet_belots=quiet)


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
        if not any(mask & belot_mask(suit) == belot_mask(suit) for mask in masks):
            raise BelotError(f"{refusal}: no hand holds both the king and the queen")
    return quiet
