"""Strains, the calls of an auction, and the contract that it ends in."""

from collections.abc import Iterable
from typing import Self, TypeAlias

from belot.arguments import check_integer, to_list
from belot.cards.notation.vocabulary import SUIT_LETTERS, parse_call, parse_calls, parse_strain
from belot.cards.seats import Seat
from belot.errors import BelotError, Message, NotationError, short_repr
from belot.values import Ordered, Recipe, Symbol, assemble, forward

StrainsLike: TypeAlias = "Strain | str | Iterable[Strain | str]"

_STRAIN_TEXTS = (*SUIT_LETTERS, "NT", "AT")
_CALL_TEXTS = (*_STRAIN_TEXTS, "pass", "X", "XX")
_STRAIN_NAMES = ("clubs", "diamonds", "hearts", "spades", "no trumps", "all trumps")
_CALL_NAMES = (*_STRAIN_NAMES, "pass", "contra", "recontra")
_DOUBLINGS = {1: "", 2: ", contra", 4: ", recontra"}
_MAX_CALLS = 256  # The longest legal auction has 58.


class Strain(Symbol, texts=_STRAIN_TEXTS, parse=parse_strain):
    """`C`, `D`, `H`, `S`, `NT` or `AT`. Strains sort as they rank in the auction."""

    def __new__(cls, value: "Strain | Call | str") -> "Strain":
        """The strain that the text names, or that the call bids."""
        if isinstance(value, Call):
            if value.strain is None:
                text = f"{value.name} is a call, but not a strain"
                raise NotationError(Message(text, "choices", what="a strain"))
            return value.strain
        return super().__new__(cls, value)

    @property
    def name(self) -> str:
        """The name in full, such as "hearts" or "no trumps"."""
        return _STRAIN_NAMES[self._index]

    @property
    def is_suit(self) -> bool:
        """Whether this is one of the four suits."""
        return self._index < len(SUIT_LETTERS)


class Call(Symbol, texts=_CALL_TEXTS, parse=parse_call):
    """A bid of a strain, `pass`, `X` (contra) or `XX` (recontra)."""

    def __new__(cls, value: "Call | Strain | str") -> "Call":
        """The call that the text names, or the bid of the strain."""
        if isinstance(value, Strain):
            return CALLS[int(value)]
        return super().__new__(cls, value)

    @property
    def name(self) -> str:
        """The name in full, such as "hearts" or "contra"."""
        return _CALL_NAMES[self._index]

    @property
    def strain(self) -> Strain | None:
        """The strain bid; `None` for a pass, a contra or a recontra."""
        return STRAINS[self._index] if self._index < len(STRAINS) else None


STRAINS = tuple(map(Strain, _STRAIN_TEXTS))
SUITS = STRAINS[:4]
NO_TRUMPS, ALL_TRUMPS = STRAINS[4:]
CALLS = tuple(map(Call, _CALL_TEXTS))
PASS, CONTRA, RECONTRA = CALLS[6:]


def to_strains(strains: "StrainsLike | None") -> tuple[Strain, ...]:
    """The strains that a `strains` argument names, in bidding order; all six for `None`."""
    if strains is None:
        return STRAINS
    items = to_list(strains, Strain, "strains", "a list of strains", limit=_MAX_CALLS)
    if not items:
        raise BelotError("strains is empty: leave it out for all six")
    return tuple(sorted({Strain(item) for item in items}))


def to_calls(calls: Call | Strain | str | Iterable[Call | Strain | str]) -> list[Call]:
    """Calls given singly, as a collection, or several to a string."""
    items = to_list(calls, Symbol, "calls", "calls or their text", limit=_MAX_CALLS, ordered=True)
    found: list[Call] = []
    for item in items:
        if isinstance(item, str) and item not in _CALL_TEXTS:
            found += [CALLS[index] for index in parse_calls(item)]
        else:
            found.append(Call(item))
    return found


class Contract(Ordered):
    """A strain, the seat that bid it, and a multiplier: 2 for a contra, 4 for a recontra."""

    strain: Strain
    declarer: Seat
    multiplier: int
    _key = forward("strain", "multiplier", "declarer")

    def __new__(
        cls, strain: Strain | Call | str, declarer: Seat | str, multiplier: int = 1
    ) -> Self:
        """Check the three parts."""
        multiplier = check_integer(multiplier, "multiplier")
        if multiplier not in _DOUBLINGS:
            expected = "1, 2 (contra) or 4 (recontra)"
            raise BelotError(f"multiplier must be {expected}, not {short_repr(multiplier)}")
        return assemble(cls, strain=Strain(strain), declarer=Seat(declarer), multiplier=multiplier)

    def _recipe(self) -> Recipe:
        doubling = {} if self.multiplier == 1 else {"multiplier": self.multiplier}
        return Recipe(Contract, str(self.strain), declarer=str(self.declarer), **doubling)

    def __str__(self) -> str:
        return f"{self.strain.name} by {self.declarer.name}{_DOUBLINGS[self.multiplier]}"
