"""What a round takes from its match and its record: tags, names, comments and totals."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

from belot.arguments import check_type
from belot.cards.notation import vocabulary
from belot.cards.seats import SEATS, Pair, Seat, SeatMap, by_seat, seats_of
from belot.errors import BelotError, NotationError, short_repr
from belot.rules.presets import Rules, RulesLike
from belot.rules.scoring import Score, check_hanging, check_totals
from belot.values import FrozenMap, Value, assemble, forward

TagItems: TypeAlias = tuple[tuple[str, str], ...]
Names: TypeAlias = tuple[str, ...]

NO_NAMES: Names = vocabulary.SEAT_NAMES
FORMAT_VERSION = 3
TAG_NAME: re.Pattern[str] = re.compile(r"[^\W\d][\w.-]*+")

_UNWRITABLE = re.compile("[\0\r\ud800-\udfff]")


class Field(Enum):
    """A tag or column that the rules read: the name that `write` uses, then its other names."""

    VERSION = "Version Версия"
    DEALER = "Dealer Раздаващ Раздава Раздал Дилър DealtBy"
    RULES = "Rules Правила Target Цел"
    HANGING = "Hanging Висящи"
    DEAL = "Deal Раздаване Deals Раздавания Hands Cards Карти Ръце PBN"
    BIDDING_HANDS = "BiddingHands ПървиПет FirstFive"
    AUCTION = "Auction Наддаване Bidding Bids Calls Обявяване"
    DECLARED = (
        "Declared Обявени Declarations Declaration Announcements Announced Melds Belot Belots "
        "Tierce Анонси Декларации Премии Комбинации Белот Белоти Терца Кварта Квинта Каре"
    )
    QUIET_BELOTS = "QuietBelots ПремълчаниБелоти"
    PLAY = "Play Игра Played Moves Tricks Ходове Взятки Разиграване Изиграни"
    TALLY = "Tally Точки"
    TOTALS = "Totals Общо Total StartingTotals НачаленРезултат"
    CLAIM = "Claim Сваляне Claimed ClaimedBy Сваля"
    LEADER = "Leader НаХод OnLead Lead Leads Първи ПодРъка"
    CONTRACT = "Contract Договор Strain Trump Trumps Suit Bid Коз Боя Обява Анонс Контракт"
    DECLARER = "Declarer Обявил Declarers Bidder Обявили Обявява Обявяващ Разиграващ Кой"
    CONTRA = "Contra Контра Double Doubled Dbl Kontra"
    RECONTRA = "Recontra Реконтра Redouble Redoubled Rdbl Rekontra"
    CAPOT = "Capot Капо Valat Валат Kapo"
    INSIDE = "Inside Вътре Vatre"
    RESULT = "Result Резултат Score Points Outcome Изход"
    HANGS = "Hangs Висят Hang HangingPoints Виси Висяща Висящо ВисящиТочки"

    __hash__ = object.__hash__  # Enum's own is slow, and the reader looks up every tag.

    @property
    def tag(self) -> str:
        """The name that `write` uses."""
        return self.value.split()[0]


_FIELDS = list(Field)
# Versions 1 and 2 know fewer fields, and only the first two names of each.
_NAMES_BY_VERSION = {
    version: {name.casefold(): field for field in fields for name in field.value.split()[:count]}
    for version, fields, count in (
        (1, _FIELDS[: _FIELDS.index(Field.TOTALS)], 2),
        (2, _FIELDS[: _FIELDS.index(Field.LEADER)], 2),
        (FORMAT_VERSION, _FIELDS, None),
    )
}
_LATIN_LOOKALIKES = str.maketrans("аевкмнорстухіѕј01", "aebkmhopctyxisjol", " _-.")


@lru_cache(maxsize=1024)
def field_named(name: str, version: int = FORMAT_VERSION) -> Field | None:
    """The field that a name stands for in a format version, in any case, joined up or not."""
    return _NAMES_BY_VERSION[version].get(re.sub(r"[\s_-]", "", name).casefold())


@lru_cache(maxsize=1024)
def fields_resembling(name: str) -> tuple[Field, ...]:
    """The fields with a name that differs from this one by a typing mistake or its alphabet."""
    from difflib import get_close_matches

    names = _NAMES_BY_VERSION[FORMAT_VERSION].items()
    fields = {each.translate(_LATIN_LOOKALIKES): field for each, field in names}
    near = get_close_matches(name[:40].casefold().translate(_LATIN_LOOKALIKES), fields, 3, 0.75)
    return tuple(fields[each] for each in near)


class Tags(FrozenMap[str, str]):
    """A read-only mapping of free tags. Unlike a mapping proxy, it can be pickled."""

    _to_key = str

    def __repr__(self) -> str:
        return repr(self._items)


def check_tags(tags: Mapping[str, str] | None) -> TagItems:
    """Free tags, checked to be ones that a record gives back unchanged."""
    if tags is None:
        return ()
    check_type(tags, Mapping, "tags", "a mapping of names to text")
    for name, value in tags.items():
        if not isinstance(name, str) or not TAG_NAME.fullmatch(name):
            raise BelotError(f"a tag's name must be one word, not {short_repr(name)}")
        if field := field_named(name, 1):
            reason = f"records read it as {field.tag}"
            raise BelotError(f"the tag {short_repr(name)} is reserved: {reason}")
        _check_text(value, f"the tag {short_repr(name)}")
    return tuple(tags.items())


def check_comments(comments: Iterable[str]) -> tuple[str, ...]:
    """Comments as a record gives them back: a line each, with no margins and none empty."""
    if not comments:
        return ()
    check_type(comments, Iterable, "comments", "a list of texts")
    texts = [comments] if isinstance(comments, str) else comments
    lines = "\n".join(_check_text(text, "a comment") for text in texts).split("\n")
    return tuple(filter(None, map(str.strip, lines)))


def _check_text(text: str, name: str) -> str:
    if found := _UNWRITABLE.search(check_type(text, str, name, "text")):
        raise BelotError(f"{name} cannot hold the character {found[0]!a}")
    return text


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


class Context(NamedTuple):
    """What a deal takes from its match and its record."""

    rules: Rules
    hanging: int
    tags: TagItems
    totals: Pair | None
    earlier_names: Names
    comments: tuple[str, ...]

    @property
    def key(self) -> tuple[Any, ...]:
        """The part that counts for equality."""
        return self.rules, self.hanging, frozenset(self.tags)

    def after(self, score: Score | None) -> "Context":
        """The context of the next deal, when this one has written `score`."""
        totals, hanging = self.totals, score.hanging if score else self.hanging
        if totals and score:
            totals = Pair(totals.ns + score.ns, totals.ew + score.ew)
        return Context(self.rules, hanging, (), totals, self.earlier_names, ())

    def arguments(self) -> dict[str, Any]:
        """The constructor's arguments for all but `rules` and `hanging`."""
        names = names_argument(self.earlier_names)
        totals, comments = self.totals and tuple(self.totals), list(self.comments)
        return {"tags": dict(self.tags), "totals": totals, "names": names, "comments": comments}


def check_context(
    rules: RulesLike, hanging: int, tags: Any, totals: Any, names: Any, comments: Iterable[str]
) -> Context:
    """The context that a user's arguments give."""
    terms = Rules(rules), check_hanging(hanging), check_tags(tags), check_totals(totals)
    named = {seat.name: name for seat, name in by_seat(names, "names").items()} if names else None
    return Context(*terms, names_after(check_tags(named)), check_comments(comments))


class HasContext(Value):
    """The base of `Round`, `Tally` and `Match`. A match has the context of its next deal.

    Attributes:
        rules: The rules in force.
        hanging: The written points that hang from earlier deals.
        totals: The match score before this deal; `None` outside a match. Equality ignores it.
        comments: The title and comments of its record, a line each. Equality ignores them.
    """

    __slots__: tuple[str, ...] = ()
    _context: Context
    rules: Rules = forward("_context.rules")
    hanging: int = forward("_context.hanging")
    totals: Pair | None = forward("_context.totals")
    comments: tuple[str, ...] = forward("_context.comments")

    @property
    def tags(self) -> Mapping[str, str]:
        """The free tags of its record."""
        return assemble(Tags, _items=dict(self._context.tags))

    @property
    def names(self) -> SeatMap[str]:
        """Each player's name, from the latest tag that gives one, or else the seat's own."""
        return SeatMap(names_of(self))


context_of: Callable[[HasContext], Context] = attrgetter("_context")


def names_of(entry: HasContext) -> Names:
    """The players' names in the order of play."""
    context = context_of(entry)
    return names_after(context.tags, context.earlier_names)


def name_key(name: str) -> str:
    """What two spellings of a name have in common if only their case or spacing differs."""
    return " ".join(normalize("NFKC", name).casefold().split())


def seats_named(word: str, entry: HasContext) -> tuple[Seat, ...]:
    """The seats that a word means in a round: a seat, a team, or else a player."""
    with suppress(NotationError):
        return seats_of(word)
    return tuple(seat for seat, name in entry.names.items() if name_key(name) == name_key(word))
