"""The runs and fours that a seat may declare. The core works out which of them score."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias, get_args

from belot import Deal, Pair, Seat, _core
from belot.arguments import to_list
from belot.cards.card import FULL_PACK, Card, cards_of, mask_of
from belot.cards.contracts import NO_TRUMPS, Strain
from belot.cards.declarations import HUNDRED, Declaration, declaration_of, parse_declaration
from belot.errors import IllegalMoveError, Message, listed
from belot.rules.presets import Rules, RulesLike

DeclarationLike: TypeAlias = "Declaration | str | Iterable[Card | str]"
SeatDeclarations: TypeAlias = "Declaration | str | Iterable[DeclarationLike]"
DeclarationsLike: TypeAlias = "Mapping[Seat, SeatDeclarations] | Mapping[str, SeatDeclarations]"
DeclarationMasks: TypeAlias = tuple[tuple[int, ...], ...]
"""The masks of each seat's declarations, in the order of `SEATS`."""

Kind: TypeAlias = Literal["tierce", "fifty", "hundred", "four", "four nines", "four jacks"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""By their numbers in the core, weakest first."""

# The kinds that only one set of cards fits: four nines and four jacks.
_UNIQUE_KINDS = {_core.declaration_kind(mask): mask for mask in (0x04040404, 0x10101010)}


def declaration_points(
    deal: Deal | str, strain: Strain | str, *, rules: RulesLike = "basic"
) -> Pair:
    """Each team's points for runs and fours when every seat declares all that it can."""
    return Pair(*_core.declared_points(Deal(deal).masks, int(Strain(strain)), Rules(rules)))


def default_declarations(hand: int, strain: Strain, rules: Rules) -> tuple[int, ...]:
    """The masks that a hand declares unless its seat says otherwise, strongest first."""
    return () if strain is NO_TRUMPS else tuple(_core.best_declarations(hand, rules))


def settled(declarations: DeclarationMasks, rules: Rules) -> tuple[list[int], list[int]]:
    """Of each team's declarations, the masks of those that score."""
    south, east, north, west = declarations
    return _core.settle_declarations(south + north, east + west, rules)


class Announcement(NamedTuple):
    """A seat's declarations: the masks of those shown, and the kinds' numbers of the others."""

    shown: tuple[int, ...] = ()
    unshown: tuple[int, ...] = ()

    @classmethod
    def of(cls, shown: Iterable[int] = (), unshown: Iterable[int] = ()) -> "Announcement":
        """In a fixed order, which reveals nothing about the seat's other cards."""
        masks = sorted(shown, key=lambda mask: (_core.declaration_value(mask), mask), reverse=True)
        return cls(tuple(masks), tuple(sorted(unshown, reverse=True)))

    @classmethod
    def read(
        cls, seat: Seat, given: SeatDeclarations, strain: Strain, hand: int = 0, hide: bool = False
    ) -> "Announcement":
        """Check a user's cards, names or kinds, against the seat's hand if that is known.

        With `hide`, "four nines" and "four jacks" count as kinds, and not as cards shown.
        """
        items = to_list(given, Declaration, "declarations", "a list of runs and fours", limit=8)
        if items and strain is NO_TRUMPS:
            raise IllegalMoveError(Message(f"{seat.name} cannot declare in no trumps", "no_trumps"))
        parts = [_read_one(item, hand, hide) for item in items]
        said = cls.of(sum((p.shown for p in parts), ()), sum((p.unshown for p in parts), ()))
        _check_cards(seat, [mask for part in parts for mask in part.known], hand or FULL_PACK)
        if len(parts) > 2:
            text = f"{seat.name} cannot declare {said}: eight cards hold two declarations at most"
            raise IllegalMoveError(Message(text, "cannot_declare", seat=seat))
        return said

    def resolve(self, seat: Seat, hand: int, strain: Strain, rules: Rules) -> tuple[int, ...]:
        """The masks in the seat's hand, in a fixed order. A kind is its strongest cards."""
        masks = _core.resolve_announcement(self, hand, rules) if self.unshown else self.shown
        default = default_declarations(hand, strain, rules)
        if masks is None:
            held = listed(declaration_of(mask).name for mask in default) or "nothing"
            text = f"{seat.name} cannot declare {self}: its hand has {held}"
            raise IllegalMoveError(Message(text, "cannot_declare", seat=seat))
        return default if set(masks) == set(default) else Announcement.of(masks).shown

    def by_kinds(self) -> "Announcement":
        """The same declarations with their cards hidden."""
        return Announcement.of(unshown=(*map(_core.declaration_kind, self.shown), *self.unshown))

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kind of each declaration, shown or not, strongest first."""
        return tuple(KINDS[kind] for kind in self.by_kinds().unshown)

    @property
    def known(self) -> tuple[int, ...]:
        """The masks that every seat knows: those shown, and any four nines or jacks."""
        return *self.shown, *filter(None, map(_UNIQUE_KINDS.get, self.unshown))

    def texts(self) -> list[str]:
        """Each declaration as it is typed."""
        return [*(str(declaration_of(m)) for m in self.shown), *(KINDS[k] for k in self.unshown)]

    def __bool__(self) -> bool:
        return bool(self.shown or self.unshown)

    def __str__(self) -> str:
        return listed(f"a {text}" if text in KINDS[:4] else text for text in self.texts())


def _read_one(item: DeclarationLike, hand: int, hide: bool) -> Announcement:
    kind, cards = parse_declaration(item) if isinstance(item, str) else (None, None)
    if kind is not None and cards is None:
        return Announcement(unshown=(kind,))
    mask = mask_of(Declaration(item).cards)
    if hide and kind is not None and mask in _UNIQUE_KINDS.values():
        return Announcement(shown=(mask,)).by_kinds()
    if kind == HUNDRED:  # Its name gives only the top card, so it runs as far down as the hand.
        while (longer := mask | mask >> 1 & hand) != mask and _core.declaration_value(longer):
            mask = longer
    return Announcement(shown=(mask,))


def _check_cards(seat: Seat, masks: list[int], hand: int) -> None:
    used = 0
    for mask in masks:
        refusal = f"{seat.name} cannot declare {declaration_of(mask)}"
        if lacking := cards_of(mask & ~hand):
            text = f"{refusal} without {listed(lacking)}"
            raise IllegalMoveError(Message(text, "cannot_declare", seat=seat))
        if shared := cards_of(mask & used):
            text = f"{refusal}: {listed(shared)} can serve in one declaration only"
            raise IllegalMoveError(Message(text, "declared_twice", seat=seat))
        used |= mask
    for lower, upper in pairwise(sorted(m for m in masks if declaration_of(m).kind != "four")):
        if _core.declaration_value(lower | upper):
            both = f"{declaration_of(lower)} and {declaration_of(upper)}"
            text = f"{seat.name} cannot declare both {both}: one run counts once"
            raise IllegalMoveError(Message(text, "declared_twice", seat=seat))
