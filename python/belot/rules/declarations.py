"""Runs and fours. Their values, and which of them score, are worked out in Rust."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards.card import Card, cards_of, mask_of, symbol
from belot.cards.contracts import NO_TRUMPS, Strain
from belot.cards.deal import Deal, Hand, HandLike, Masks
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, by_seat
from belot.errors import IllegalMoveError, NotationError, listed
from belot.rules.presets import Rules, RulesLike
from belot.values import Recipe, Value, assemble, public

DeclarationLike: TypeAlias = "Declaration | HandLike"
SeatDeclarations: TypeAlias = "Declaration | str | Iterable[DeclarationLike]"
DeclarationsLike: TypeAlias = "Mapping[Seat, SeatDeclarations] | Mapping[str, SeatDeclarations]"
Announced: TypeAlias = tuple[tuple[int, ...], ...]
"""The masks of each seat's declarations, in the order of `SEATS`."""

NO_DECLARATIONS: Announced = ((), (), (), ())
_RANK_PLURALS = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")
_MOST_PER_HAND = 8


@public
class Declaration(Value):
    """A run or a four, given as its exact cards: `Declaration("9H TH JH")`."""

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: DeclarationLike) -> "Declaration":
        """Check that the cards are one run or one four."""
        if isinstance(cards, Declaration):
            return cards
        mask = Hand(cards).mask
        if not _core.declaration_value(mask):
            raise NotationError(
                f"{' '.join(map(str, cards_of(mask))) or 'no cards'} is not a declaration: "
                "it takes a run of three or more in a suit, or all four of a rank from 9 to ace"
            )
        return assemble(cls, _mask=mask)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, lowest first."""
        return cards_of(self._mask)

    @property
    def points(self) -> int:
        """What it is worth if it scores."""
        return _core.declaration_value(self._mask)

    @property
    def kind(self) -> Literal["tierce", "fifty", "hundred", "four"]:
        """A run of three, of four, of five or more, or four of a kind."""
        cards = self.cards
        if cards[0].rank == cards[-1].rank:
            return "four"
        return "tierce" if len(cards) == 3 else "fifty" if len(cards) == 4 else "hundred"

    @property
    def name(self) -> str:
        """As a player says it: "tierce to J♥" or "four kings"."""
        top = self.cards[-1]
        if self.kind == "four":
            return f"four {_RANK_PLURALS[int(top) % 8]}"
        return f"{self.kind} to {symbol(top)}"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def _key(self) -> int:
        return self._mask

    def _recipe(self) -> Recipe:
        return Recipe(Declaration, str(self))


def declaration_of(mask: int) -> Declaration:
    """The declaration of a mask that is known to be one."""
    return assemble(Declaration, _mask=mask)


def held_declarations(hand: int) -> tuple[Declaration, ...]:
    """What a hand declares by default, which is the same under all rules."""
    return tuple(map(declaration_of, _core.best_declarations(hand, Rules())))


def declarations_by_seat(declarations: Announced) -> SeatMap[tuple[Declaration, ...]]:
    """Each seat's masks as values."""
    return SeatMap(tuple(map(declaration_of, masks)) for masks in declarations)


@public
def declaration_points(
    deal: Deal | str, strain: Strain | str, *, rules: RulesLike = "basic"
) -> Pair:
    """Each team's points for runs and fours when every seat declares all that it can."""
    masks = Deal(deal).masks
    return Pair(*_core.declared_points(masks, int(Strain(strain)), Rules(rules)))


def default_declarations(hand: int, strain: Strain, rules: Rules) -> tuple[int, ...]:
    """The masks that a hand declares unless its seat says otherwise, strongest first."""
    return () if strain is NO_TRUMPS else tuple(_core.best_declarations(hand, rules))


def check_declarations(
    seat: Seat, hand: int, chosen: SeatDeclarations, strain: Strain, rules: Rules
) -> tuple[int, ...]:
    """The masks of what a seat chose to declare, in one order whatever order they came in."""
    items = (
        [chosen]
        if isinstance(chosen, Declaration | str)
        else check_items(chosen, "declarations", "a list of runs and fours", limit=_MOST_PER_HAND)
    )
    masks = [mask_of(Declaration(item).cards) for item in items]
    if masks and strain is NO_TRUMPS:
        raise IllegalMoveError(f"{seat.name} cannot declare in no trumps")
    used = 0
    for mask in masks:
        refusal = f"{seat.name} cannot declare {declaration_of(mask)}"
        if lacking := mask & ~hand:
            raise IllegalMoveError(f"{refusal} without {listed(cards_of(lacking))}")
        if shared := mask & used:
            raise IllegalMoveError(
                f"{refusal}: {listed(cards_of(shared))} can serve in one declaration only"
            )
        used |= mask
    for lower, upper in pairwise(sorted(m for m in masks if declaration_of(m).kind != "four")):
        if _core.declaration_value(lower | upper):
            both = f"{declaration_of(lower)} and {declaration_of(upper)}"
            raise IllegalMoveError(f"{seat.name} cannot declare both {both}: one run counts once")
    default = default_declarations(hand, strain, rules)
    return default if set(masks) == set(default) else by_value(masks)


def by_value(masks: Iterable[int]) -> tuple[int, ...]:
    """A seat's declarations in an order that cannot hint at its other cards."""
    return tuple(sorted(masks, key=lambda m: (_core.declaration_value(m), m), reverse=True))


def announced(
    hands: Masks, strain: Strain, rules: Rules, chosen: "DeclarationsLike | None" = None
) -> Announced:
    """What each seat declares: its choice if it has made one, and otherwise all that it can."""
    choices = {} if chosen is None else by_seat(chosen, "declarations")
    return tuple(
        check_declarations(seat, hand, choices[seat], strain, rules)
        if seat in choices
        else default_declarations(hand, strain, rules)
        for seat, hand in zip(SEATS, hands, strict=True)
    )


def settled(declarations: Announced, rules: Rules) -> tuple[list[int], list[int]]:
    """Of each team's declarations, the masks of those that score."""
    south, east, north, west = declarations
    return _core.settle_declarations(south + north, east + west, rules)


def settled_points(declarations: Announced, rules: Rules) -> tuple[int, int]:
    """Each team's points for these declarations."""
    ns, ew = (sum(map(_core.declaration_value, masks)) for masks in settled(declarations, rules))
    return ns, ew
