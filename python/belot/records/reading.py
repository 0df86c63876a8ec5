"""Reading records: each round is replayed through the rules as its tags arrive."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from belot.cards.card import to_cards
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.errors import IllegalMoveError
from belot.game.match import Match, check_agrees
from belot.game.round import Round
from belot.game.tags import Field
from belot.game.tally import Tally
from belot.records import fields
from belot.records.round_breaks import split_rounds
from belot.records.sources import Line, PathOrStream, Source
from belot.records.syntax import Tag, read_tags
from belot.rules.presets import Rules, RulesLike
from belot.rules.scoring import check_hanging
from belot.values import public

Item: TypeAlias = Round | Tally | Deal

_Value = TypeVar("_Value")
FORMAT_VERSION = 1


class Entry(NamedTuple):
    """What one block of tags holds, and its first line. A lone `Deal` tag gives a bare deal.

    `rules` and `hanging` are what the file says, which a match checks even if they are defaults.
    """

    line: int
    item: Item
    rules: Rules | None
    hanging: int | None


@public
def read(
    source: PathOrStream, *, rules: "RulesLike | None" = None, encoding: str | None = None
) -> Iterator[Round | Tally]:
    """The rounds of a record, read as they are asked for and checked against the rules.

    A result without cards comes as a `Tally`, as it does in `Match.rounds`.

    Args:
        source: A path or an open file.
        rules: The rules for rounds that the record gives none for.
        encoding: Needed only for a file that is not in UTF-8, UTF-16, UTF-32 or Windows-1251.
    """
    opened = Source(source, encoding)
    entries = read_entries(opened, opened.lines(), stated_rules(rules))
    return (_with_dealer(opened, entry) for entry in entries)


@public
def read_matches(
    source: PathOrStream, *, rules: "RulesLike | None" = None, encoding: str | None = None
) -> Iterator[Match]:
    """The matches of a record. A new one starts when one is won.

    The last may be unfinished. The arguments are those of `read`.
    """
    opened = Source(source, encoding)
    return _matches(opened, read_entries(opened, opened.lines(), stated_rules(rules)))


def stated_rules(rules: "RulesLike | None") -> Rules | None:
    """A reader's `rules` argument, checked before the first line is read."""
    return None if rules is None else Rules(rules)


def read_entries(source: Source, lines: Iterable[Line], rules: Rules | None) -> Iterator[Entry]:
    """Every round, tally and bare deal of a record."""
    in_force, dealer = rules, Seat("W")
    for tags in split_rounds(source, _without_versions(source, read_tags(source, lines))):
        block = _Block(source, tags)
        if tags[0].follows_version:  # Files joined end to end do not share their rules.
            in_force = rules
        if tag := block.fields.get(Field.RULES):
            with source.blaming(tag.line):
                in_force = fields.parse_rules(tag.value)
        item = block.item(in_force or Rules(), dealer)
        if not isinstance(item, Deal):
            dealer = item.dealer.next
        yield Entry(block.line, item, in_force, block.hanging)


def _matches(source: Source, entries: Iterable[Entry]) -> Iterator[Match]:
    match = None
    for entry in entries:
        round = _with_dealer(source, entry)
        with source.blaming(entry.line):
            match = match or Match(round.rules, hanging=round.hanging)
            check_agrees(match, entry.rules, entry.hanging)
            match = match.add(round)
        if match.is_over:
            yield match
            match = None
    if match is not None:
        yield match


def _with_dealer(source: Source, entry: Entry) -> Round | Tally:
    if isinstance(entry.item, Deal):
        raise source.error(entry.line, _lacks(Field.DEALER))
    return entry.item


def _lacks(field: Field) -> str:
    return f"the round that starts here has no {field.tag} tag"


def _without_versions(source: Source, tags: Iterable[Tag]) -> Iterator[Tag]:
    """Check a version as soon as it is met, since a newer format may not even parse."""
    version = None
    for tag in tags:
        if tag.field is Field.VERSION:
            _check_version(source, version := tag)
        elif version is None:
            yield tag
        else:
            blank_lines = max(tag.blank_lines_before, version.blank_lines_before)
            yield tag._replace(blank_lines_before=blank_lines, follows_version=True)
            version = None


def _check_version(source: Source, tag: Tag) -> None:
    with source.blaming(tag.line):
        version = fields.parse_number(tag.value, "a format version")
    if version != FORMAT_VERSION:
        advice = "; upgrade belot" if version > FORMAT_VERSION else ""
        raise source.error(
            tag.line,
            f"the record is in format version {version}, "
            f"and this release reads version {FORMAT_VERSION}{advice}",
        )


class _Block:
    """The tags of one round. Each is applied alone, so that an error names that tag's line."""

    def __init__(self, source: Source, tags: list[Tag]) -> None:
        self.source = source
        self.line = tags[0].line
        self.fields = {tag.field: tag for tag in tags if tag.field is not None}
        values: dict[str, list[str]] = {}
        for tag in tags:
            if tag.field is None:
                values.setdefault(tag.name, []).append(tag.value)
        self.labels = {name: "\n".join(lines) for name, lines in values.items()}
        self.hanging = self._read(Field.HANGING, _hanging)

    def item(self, rules: Rules, next_dealer: Seat) -> Item:
        dealer, hanging = self._read(Field.DEALER, Seat), self.hanging or 0
        if tag := self.fields.get(Field.TALLY):
            with self.source.blaming(tag.line):
                contract, points, capot = fields.parse_tally(tag.value)
                return Tally(
                    contract,
                    points,
                    capot=capot,
                    dealer=dealer or next_dealer,
                    rules=rules,
                    hanging=hanging,
                    tags=self.labels,
                )
        if (deal := self._read(Field.DEAL, Deal)) is None:
            raise self.source.error(self.line, _lacks(Field.DEAL))
        if dealer is None:
            if self.fields.keys() - {Field.DEAL, Field.RULES}:
                raise self.source.error(self.line, _lacks(Field.DEALER))
            return deal
        fives = self.fields.get(Field.BIDDING_HANDS)
        with self.source.blaming(fives.line if fives else self.line):
            round = Round(
                dealer,
                deal=deal,
                bidding_hands=fives.value if fives else None,
                rules=rules,
                hanging=hanging,
                tags=self.labels,
            )
        for field, step in _STEPS.items():
            if tag := self.fields.get(field):
                with self.source.blaming(tag.line):
                    round = step(round, tag.value)
        return round

    def _read(self, field: Field, parse: Callable[[str], _Value]) -> _Value | None:
        if (tag := self.fields.get(field)) is None:
            return None
        with self.source.blaming(tag.line):
            return parse(tag.value)


def _hanging(text: str) -> int:
    return check_hanging(fields.parse_number(text, "a number of hanging points"))


def _declare(round: Round, text: str) -> Round:
    for seat, declarations in fields.parse_declared(text).items():
        round = round.declare(seat, *declarations)
    return round


def _withhold_belots(round: Round, text: str) -> Round:
    for suit in fields.parse_suits(text):
        round = round.withhold_belot(suit)
    return round


def _play(round: Round, text: str) -> Round:
    for index, card in enumerate(to_cards(text)):
        try:
            round = round.play(card)
        except IllegalMoveError as error:
            if round.legal_cards:
                raise IllegalMoveError(f"in trick {index // len(SEATS) + 1}, {error}") from None
            raise
    return round


_STEPS: dict[Field, Callable[[Round, str], Round]] = {
    Field.AUCTION: Round.call,
    Field.DECLARED: _declare,
    Field.QUIET_BELOTS: _withhold_belots,
    Field.PLAY: _play,
}
