"""Runs and fours. Their values, and which of them score, are worked out in Rust."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from belot import _core
from belot.cards.card import Card, cards_of, symbol
from belot.cards.contracts import NO_TRUMPS, Strain
from belot.cards.deal import Deal, Hand, HandLike
from belot.cards.notation.declarations import parse_declaration
from belot.cards.seats import Pair, Seat, SeatMap
from belot.errors import NotationError, echo
from belot.exports import public
from belot.rules.presets import Rules, RulesLike
from belot.values import Recipe, Value, assemble

DeclarationLike: TypeAlias = "Declaration | HandLike"
SeatDeclarations: TypeAlias = "Declaration | str | Iterable[DeclarationLike]"
DeclarationsLike: TypeAlias = "Mapping[Seat, SeatDeclarations] | Mapping[str, SeatDeclarations]"
Announced: TypeAlias = tuple[tuple[int, ...], ...]
"""The masks of each seat's declarations, in the order of `SEATS`."""

NO_DECLARATIONS: Announced = ((), (), (), ())
_RANK_PLURALS = ("sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces")


@public
class Declaration(Value):
    """A run or a four, by its cards or its name: `"9H TH JH"`, `"tierce to JH"`, `"каре дами"`."""

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: DeclarationLike) -> "Declaration":
        """Check that the cards are one run or one four."""
        if isinstance(cards, Declaration):
            return cards
        mask = parse_declaration(cards).cards if isinstance(cards, str) else Hand(cards).mask
        if mask is None:
            raise NotationError(
                f"{echo(cards)} is only a kind: add the top card or the rank, "
                'as in "tierce to QH" or "four kings"'
            )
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


def settled(declarations: Announced, rules: Rules) -> tuple[list[int], list[int]]:
    """Of each team's declarations, the masks of those that score."""
    south, east, north, west = declarations
    return _core.settle_declarations(south + north, east + west, rules)


def settled_points(declarations: Announced, rules: Rules) -> tuple[int, int]:
    """Each team's points for these declarations."""
    ns, ew = (sum(map(_core.declaration_value, masks)) for masks in settled(declarations, rules))
    return ns, ew
