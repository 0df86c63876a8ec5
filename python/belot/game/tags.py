"""The tags of a round: those that the rules read, and free ones such as the players' names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import Any, TypeAlias

from belot.arguments import check_type
from belot.cards.notation import vocabulary
from belot.cards.seats import SEATS, by_seat
from belot.errors import BelotError, short_repr

TagItems: TypeAlias = tuple[tuple[str, str], ...]
Names: TypeAlias = tuple[str, ...]

NO_NAMES: Names = vocabulary.SEAT_NAMES
TAG_NAME = re.compile(r"[^\W\d][\w.-]*+")

_UNWRITABLE = re.compile("[\0\r\ud800-\udfff]")


class Field(Enum):
    """A tag that the rules read: its name in English, which `write` uses, and in Bulgarian."""

    VERSION = ("Version", "Версия")
    DEALER = ("Dealer", "Раздаващ")
    RULES = ("Rules", "Правила")
    HANGING = ("Hanging", "Висящи")
    DEAL = ("Deal", "Раздаване")
    BIDDING_HANDS = ("BiddingHands", "ПървиПет")
    AUCTION = ("Auction", "Наддаване")
    DECLARED = ("Declared", "Обявени")
    QUIET_BELOTS = ("QuietBelots", "ПремълчаниБелоти")
    PLAY = ("Play", "Игра")
    TALLY = ("Tally", "Точки")
    TOTALS = ("Totals", "Общо")
    CLAIM = ("Claim", "Сваляне")

    @property
    def tag(self) -> str:
        """The name that `write` uses."""
        return str(self.value[0])


_LATER_FIELDS = (Field.TOTALS, Field.CLAIM)
_NAMED = {name.casefold(): field for field in Field for name in field.value}
_FIELD_NAMED = {name: field for name, field in _NAMED.items() if field not in _LATER_FIELDS}


def field_named(name: str) -> Field | None:
    """The field of version 1 that a name stands for, in any letter case, joined up or not."""
    return _FIELD_NAMED.get(re.sub(r"[\s_-]", "", name).casefold())


def later_field_named(name: str) -> Field | None:
    """The field that version 2 gives a name to, which is a free tag's in version 1."""
    field = _NAMED.get(name.casefold())
    return field if field in _LATER_FIELDS else None


class Tags(Mapping[str, str]):
    """A read-only mapping of free tags. Unlike a mapping proxy, it can be pickled."""

    __slots__ = ("_values",)

    def __init__(self, tags: TagItems) -> None:
        self._values = dict(tags)

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._values,)


def check_tags(tags: Mapping[str, str] | None) -> TagItems:
    """Free tags, checked to be ones that a record gives back unchanged."""
    if tags is None:
        return ()
    check_type(tags, Mapping, "tags", "a mapping of names to text")
    for name, value in tags.items():
        if not isinstance(name, str) or not TAG_NAME.fullmatch(name):
            raise BelotError(f"a tag's name must be one word, not {short_repr(name)}")
        check_type(value, str, f"the tag {short_repr(name)}", "text")
        if field := field_named(name):
            raise BelotError(
                f"the tag {short_repr(name)} is reserved: records read it as {field.tag}"
            )
        if found := _UNWRITABLE.search(value):
            raise BelotError(f"the tag {short_repr(name)} cannot hold the character {found[0]!a}")
    return tuple(tags.items())


def check_comments(comments: Iterable[str]) -> tuple[str, ...]:
    """Comments as a record gives them back: a line each, with no margins and none empty."""
    if isinstance(comments, str):
        comments = [comments]
    check_type(comments, Iterable, "comments", "a list of texts")
    lines = []
    for comment in comments:
        check_type(comment, str, "a comment", "text")
        if found := _UNWRITABLE.search(comment):
            raise BelotError(f"a comment cannot hold the character {found[0]!a}")
        lines += map(str.strip, comment.split("\n"))
    return tuple(filter(None, lines))


def check_names(names: Mapping[Any, str] | None) -> Names:
    """A user's names by seat, in the order of play."""
    if not names:
        return NO_NAMES
    return names_after(check_tags({seat.name: n for seat, n in by_seat(names, "names").items()}))


def names_after(tags: TagItems, earlier: Names = NO_NAMES) -> Names:
    """The earlier names, with those that the tags North, East, South and West give instead."""
    if not tags:
        return earlier
    named = {vocabulary.SEATS.get(tag.lower()): text.strip() for tag, text in tags if tag[1:]}
    names = enumerate(named.get(seat, name) for seat, name in enumerate(earlier))
    return tuple(NO_NAMES[seat] if name in ("", "?", "-") else name for seat, name in names)


def names_argument(names: Names) -> dict[str, str]:
    """The `names=` that gives these names."""
    return {str(seat): name for seat, name in zip(SEATS, names, strict=True) if name != seat.name}
