"""Seats, teams, and pairs of numbers that belong to the teams."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from belot.arguments import check_type
from belot.cards.notation.vocabulary import SEAT_LETTERS, SEAT_NAMES, parse_seat, parse_team
from belot.errors import NotationError
from belot.values import FrozenMap, Symbol, public

_Item = TypeVar("_Item")


class Seat(Symbol, texts=tuple(SEAT_LETTERS), parse=parse_seat):
    """`N`, `E`, `S` or `W`. Seats sort in the order of play: South, East, North, West."""

    @property
    def name(self) -> str:
        """The name in full, such as "North"."""
        return SEAT_NAMES[self._index]

    @property
    def next(self) -> "Seat":
        """The seat that calls or plays after this one."""
        return SEATS[(self._index + 1) % 4]

    @property
    def partner(self) -> "Seat":
        """The seat opposite."""
        return SEATS[self._index ^ 2]

    @property
    def team(self) -> "Team":
        """The team that the seat plays for."""
        return TEAMS[self._index % 2]


class Team(Symbol, texts=("NS", "EW"), parse=parse_team):
    """`NS` or `EW`."""

    @property
    def name(self) -> str:
        """The name in full, such as "North-South"."""
        return "-".join(seat.name for seat in self.seats)

    @property
    def seats(self) -> tuple[Seat, Seat]:
        """The two partners."""
        return Seat(self._text[0]), Seat(self._text[1])

    @property
    def opponents(self) -> "Team":
        """The other team."""
        return TEAMS[1 - self._index]


@public
class Pair(NamedTuple):
    """A number for each team."""

    ns: int
    ew: int


SEATS = tuple(map(Seat, SEAT_LETTERS))
TEAMS = Team("NS"), Team("EW")
WRITTEN_SEATS = tuple(Seat(letter) for letter in "NESW")


class SeatMap(FrozenMap[Seat, _Item]):
    """An item for each seat. It is built in the order of play, and iterates as N, E, S, W."""

    _to_key = Seat

    def __init__(self, items: Iterable[_Item]) -> None:
        south, east, north, west = items
        seated = {SEATS[2]: north, SEATS[1]: east, SEATS[0]: south, SEATS[3]: west}
        object.__setattr__(self, "_items", seated)


def by_seat(items: Mapping[Any, _Item] | None, name: str) -> dict[Seat, _Item]:
    """A user's mapping with its keys read as seats. Two spellings of one seat are refused."""
    if items is None:
        return {}
    seated: dict[Seat, _Item] = {}
    for key, item in check_type(items, Mapping, name, "a mapping with seats as keys").items():
        if (seat := Seat(key)) in seated:
            raise NotationError(f"{seat.name} is named twice in {name}")
        seated[seat] = item
    return seated


def seats_of(side: Seat | Team | str) -> tuple[Seat, ...]:
    """The one seat, or both seats of the team."""
    if isinstance(side, str):
        with suppress(NotationError):
            side = Team(side)
    return side.seats if isinstance(side, Team) else (Seat(side),)
