"""Runs and fours. Their values, and which of them score, are worked out in Rust."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, Self, TypeAlias

from belot import _core
from belot.arguments import check_items
from belot.cards import Card, Deal, Hand, HandLike, Masks, cards_of
from belot.contracts import NO_TRUMPS, Strain
from belot.errors import IllegalMoveError, NotationError, listed
from belot.rules import Rules, RulesLike
from belot.seats import SEATS, Pair, Seat, by_seat
from belot.values import Recipe, Value, public

DeclarationLike: TypeAlias = "Declaration | HandLike"
SeatDeclarations: TypeAlias = "Declaration | str | Iterable[DeclarationLike]"
DeclarationsLike: TypeAlias = "Mapping[Seat, SeatDeclarations] | Mapping[str, SeatDeclarations]"
Announced: TypeAlias = tuple[tuple[int, ...], ...]
"""The masks of each seat's declarations, in the order of `SEATS`."""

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
        mask = Hand(cards)._mask
        if not _core.declaration_value(mask):
            raise NotationError(
                f"{' '.join(map(str, cards_of(mask))) or 'no cards'} is not a declaration: "
                "it takes a run of three or more in a suit, or all four of a rank from 9 to ace"
            )
        return cls._from_mask(mask)

    @classmethod
    def _from_mask(cls, mask: int) -> Self:
        self = object.__new__(cls)
        object.__setattr__(self, "_mask", mask)
        return self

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
            return f"four {_RANK_PLURALS[top._index % 8]}"
        return f"{self.kind} to {top._symbol}"

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def _key(self) -> int:
        return self._mask

    def _recipe(self) -> Recipe:
        return Recipe(Declaration, str(self))


@public
def declaration_points(
    deal: Deal | str, strain: Strain | str, *, rules: RulesLike = "basic"
) -> Pair:
    """Each team's points for runs and fours when every seat declares all that it can."""
    masks = Deal(deal)._masks
    return Pair(*_core.declared_points(masks, Strain(strain)._index, Rules(rules)._core))


def default_declarations(hand: int, strain: Strain, rules: Rules) -> tuple[int, ...]:
    """The masks that a hand declares unless its seat says otherwise, strongest first."""
    return () if strain is NO_TRUMPS else tuple(_core.best_declarations(hand, rules._core))


def check_declarations(
    seat: Seat, hand: int, chosen: SeatDeclarations, strain: Strain, rules: Rules
) -> tuple[int, ...]:
    """The masks of what a seat chose to declare, in one order whatever order they came in."""
    items = (
        [chosen]
        if isinstance(chosen, Declaration | str)
        else check_items(chosen, "declarations", "a list of runs and fours", limit=_MOST_PER_HAND)
    )
    declarations = [Declaration(item) for item in items]
    if declarations and strain is NO_TRUMPS:
        raise IllegalMoveError(f"{seat.name} cannot declare in no trumps")
    used = 0
    for declaration in declarations:
        refusal = f"{seat.name} cannot declare {declaration}"
        if lacking := declaration._mask & ~hand:
            raise IllegalMoveError(f"{refusal} without {listed(cards_of(lacking))}")
        if shared := declaration._mask & used:
            raise IllegalMoveError(
                f"{refusal}: {listed(cards_of(shared))} can serve in one declaration only"
            )
        used |= declaration._mask
    _check_runs_count_once(seat, declarations)
    declarations.sort(key=lambda declaration: (declaration.points, declaration._mask), reverse=True)
    masks = tuple(declaration._mask for declaration in declarations)
    default = default_declarations(hand, strain, rules)
    return default if set(masks) == set(default) else masks


def _check_runs_count_once(seat: Seat, declarations: list[Declaration]) -> None:
    runs = sorted((item for item in declarations if item.kind != "four"), key=Declaration._key)
    for lower, upper in pairwise(runs):
        if _core.declaration_value(lower._mask | upper._mask):
            raise IllegalMoveError(
                f"{seat.name} cannot declare both {lower} and {upper}: one run counts once"
            )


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
    return _core.settle_declarations(south + north, east + west, rules._core)


def settled_points(declarations: Announced, rules: Rules) -> tuple[int, int]:
    """Each team's points for these declarations."""
    ns, ew = (sum(map(_core.declaration_value, masks)) for masks in settled(declarations, rules))
    return ns, ew
