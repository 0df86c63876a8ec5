"""Runs and fours. Their values, and which of them score, are worked out in Rust."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias, get_args

from belot import _core
from belot.arguments import check_items
from belot.cards.card import FULL_PACK, cards_of, mask_of
from belot.cards.contracts import NO_TRUMPS, Strain
from belot.cards.deal import Deal, Masks
from belot.cards.declarations import (
    HUNDRED,
    Declaration,
    DeclarationLike,
    declaration_of,
    parse_declaration,
)
from belot.cards.notation.cards import parse_hand
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, by_seat
from belot.errors import IllegalMoveError, Message, listed
from belot.exports import public
from belot.rules.presets import Rules, RulesLike

SeatDeclarations: TypeAlias = "Declaration | str | Iterable[DeclarationLike]"
DeclarationsLike: TypeAlias = "Mapping[Seat, SeatDeclarations] | Mapping[str, SeatDeclarations]"
DeclarationMasks: TypeAlias = tuple[tuple[int, ...], ...]
"""The masks of each seat's declarations, in the order of `SEATS`."""

NO_DECLARATIONS: DeclarationMasks = ((), (), (), ())


def declarations_by_seat(declarations: DeclarationMasks) -> SeatMap[tuple[Declaration, ...]]:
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


def settled(declarations: DeclarationMasks, rules: Rules) -> tuple[list[int], list[int]]:
    """Of each team's declarations, the masks of those that score."""
    south, east, north, west = declarations
    return _core.settle_declarations(south + north, east + west, rules)


def settled_points(declarations: DeclarationMasks, rules: Rules) -> tuple[int, int]:
    """Each team's points for these declarations."""
    ns, ew = (sum(map(_core.declaration_value, masks)) for masks in settled(declarations, rules))
    return ns, ew


Kind: TypeAlias = Literal["tierce", "fifty", "hundred", "four", "four nines", "four jacks"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""By their numbers in the core, weakest first."""

_SELF_NAMING = {
    _core.declaration_kind(mask): mask for mask in (parse_hand("9.9.9.9"), parse_hand("J.J.J.J"))
}
_MOST_ITEMS = 8
_MOST_PER_HAND = 2


class Announcement(NamedTuple):
    """A seat's declarations: the masks of those shown, and the kinds' numbers of the others."""

    shown: tuple[int, ...] = ()
    unshown: tuple[int, ...] = ()

    @classmethod
    def of(cls, shown: Iterable[int] = (), unshown: Iterable[int] = ()) -> "Announcement":
        """In an order that cannot hint at the seat's other cards."""
        masks = sorted(shown, key=lambda mask: (_core.declaration_value(mask), mask), reverse=True)
        return cls(tuple(masks), tuple(sorted(unshown, reverse=True)))

    def by_kinds(self) -> "Announcement":
        """The same, as it sounds when the cards stay hidden."""
        return Announcement.of(unshown=(*map(_core.declaration_kind, self.shown), *self.unshown))

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kind of each declaration, shown or not, strongest first."""
        return tuple(KINDS[kind] for kind in self.by_kinds().unshown)

    @property
    def known(self) -> tuple[int, ...]:
        """The masks that the table knows: those shown, and the fours that name themselves."""
        return *self.shown, *(_SELF_NAMING[kind] for kind in self.unshown if kind in _SELF_NAMING)

    def texts(self) -> list[str]:
        """Each declaration as it is typed."""
        return [*(str(declaration_of(m)) for m in self.shown), *(KINDS[k] for k in self.unshown)]

    def __str__(self) -> str:
        return listed(f"a {text}" if text in KINDS[:4] else text for text in self.texts())


Announcements: TypeAlias = tuple[Announcement, ...]
"""Each seat's, in the order of `SEATS`."""

NO_ANNOUNCEMENTS: Announcements = (Announcement(),) * len(SEATS)


def check_announcement(
    seat: Seat,
    chosen: SeatDeclarations,
    strain: Strain,
    hand: int | None = None,
    by_kinds: bool = False,
) -> Announcement:
    """What a seat is said to declare, by cards, names or kinds, from its hand if that is known.

    With `by_kinds`, "four nines" and "four jacks" are kinds like the others, and not cards shown.
    """
    items = (
        [chosen]
        if isinstance(chosen, Declaration | str)
        else check_items(chosen, "declarations", "a list of runs and fours", limit=_MOST_ITEMS)
    )
    parts = [_said(item, hand, by_kinds) for item in items]
    if parts and strain is NO_TRUMPS:
        raise IllegalMoveError(Message(f"{seat.name} cannot declare in no trumps", "no_trumps"))
    _check_cards(seat, [m for part in parts for m in part.known], hand or FULL_PACK)
    said = Announcement.of(
        (mask for part in parts for mask in part.shown),
        (kind for part in parts for kind in part.unshown),
    )
    if len(parts) > _MOST_PER_HAND:
        text = f"{seat.name} cannot declare {said}: eight cards hold two declarations at most"
        raise IllegalMoveError(Message(text, "cannot_declare", seat=seat))
    return said


def check_declarations(
    seat: Seat, hand: int, chosen: SeatDeclarations, strain: Strain, rules: Rules
) -> tuple[int, ...]:
    """The masks of what a seat chose to declare, in one order whatever order they came in.

    A kind stands for the strongest cards that fit.
    """
    said = check_announcement(seat, chosen, strain, hand)
    masks = _core.resolve_announcement(said, hand, rules) if said.unshown else said.shown
    default = default_declarations(hand, strain, rules)
    if masks is None:
        held = listed(declaration_of(mask).name for mask in default) if default else "nothing"
        text = f"{seat.name} cannot declare {said}: its hand has {held}"
        raise IllegalMoveError(Message(text, "cannot_declare", seat=seat))
    return default if set(masks) == set(default) else Announcement.of(masks).shown


def declaration_masks(
    hands: Masks, strain: Strain, rules: Rules, chosen: "DeclarationsLike | None" = None
) -> DeclarationMasks:
    """What each seat declares: its choice if it has made one, and otherwise all that it can."""
    choices = {} if chosen is None else by_seat(chosen, "declarations")
    return tuple(
        check_declarations(seat, hand, choices[seat], strain, rules)
        if seat in choices
        else default_declarations(hand, strain, rules)
        for seat, hand in zip(SEATS, hands, strict=True)
    )


def _said(item: DeclarationLike, hand: int | None, by_kinds: bool) -> Announcement:
    kind, cards = parse_declaration(item) if isinstance(item, str) else (None, None)
    if kind is not None and cards is None:
        return Announcement(unshown=(kind,))
    mask = mask_of(Declaration(item).cards)
    if by_kinds and kind is not None and mask in _SELF_NAMING.values():
        return Announcement(shown=(mask,)).by_kinds()
    if kind == HUNDRED and hand is not None:
        # Its name gives only the top card, so it runs as far down as the hand does.
        while (longer := mask | mask >> 1 & hand) != mask and _core.declaration_value(longer):
            mask = longer
    return Announcement(shown=(mask,))


def _check_cards(seat: Seat, masks: list[int], hand: int) -> None:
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
