"""The tags of one round, applied through the rules one at a time so that errors name a line."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias, TypeVar

from belot.cards.card import to_cards
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Pair, Seat, seats_of
from belot.errors import IllegalMoveError, Message, NotationError, short_repr
from belot.game.match import is_decisive
from belot.game.round import Round
from belot.game.tags import Field, later_field_named
from belot.game.tally import Tally
from belot.records import fields
from belot.records.lookalikes import resembled_tag
from belot.records.sources import Source
from belot.records.syntax import Tag
from belot.records.tallies import is_result, parse_tally, tally_of
from belot.rules.presets import Rules
from belot.rules.scoring import check_hanging

Item: TypeAlias = Round | Tally | Deal

_Value = TypeVar("_Value")
_TERMS = {Field.DEALER, Field.RULES, Field.HANGING, Field.TOTALS}


class Block:
    """The tags of one round.

    `Claim` and `Totals` are free text in version 1. In a file with no version they are read only
    where they make sense: a claim in unfinished play, and totals that open a match at the top.
    """

    def __init__(self, source: Source, tags: list[Tag]) -> None:
        self._source, self.line, self._version = source, tags[0].line, tags[-1].version
        self._fields = {tag.field: tag for tag in tags if tag.field is not None}
        self._free = [tag for tag in tags if tag.field is None]
        if self._version is not None and self._version > 1:
            for tag in tags:
                if field := later_field_named(tag.name):
                    self._promote(tag, field)
        self.hanging = self.read(Field.HANGING, _hanging)

    def read(self, field: Field, parse: Callable[[str], _Value]) -> _Value | None:
        """The value of a tag, if the round has it."""
        if (tag := self._fields.get(field)) is None:
            return None
        with self._source.error_context(tag.line):
            return parse(tag.value)

    def totals(self, rules: Rules, *, is_first: bool) -> Pair | None:
        """The totals that the match has before this round, if they are given."""
        if is_first:
            self._adopt(
                Field.TOTALS, lambda text: not is_decisive(fields.parse_totals(text), rules)
            )
        return self.read(Field.TOTALS, fields.parse_totals)

    @property
    def is_only_terms(self) -> bool:
        """Whether it sets up a match, and has no round."""
        return not self._free and self._fields.keys() <= _TERMS

    def item(self, rules: Rules, next_dealer: Seat, carried: int) -> Item:
        """The round, tally or bare deal. `carried` is what the rounds above left hanging."""
        dealer = self.read(Field.DEALER, Seat)
        if Field.TALLY in self._fields:
            return self._tally(rules, dealer or next_dealer, carried)
        if (deal := self.read(Field.DEAL, Deal)) is None:
            self._labels()
            raise self._source.error(self.line, lacks(Field.DEAL))
        if dealer is None:
            self._labels()
            if self._fields.keys() - {Field.DEAL, Field.RULES}:
                raise self._source.error(self.line, lacks(Field.DEALER))
            return deal
        start = partial(Round, dealer, deal=deal, rules=rules, hanging=self.hanging or 0)
        round = self.read(Field.BIDDING_HANDS, lambda text: start(bidding_hands=text)) or start()
        for field, step in _STEPS.items():
            if field is Field.CLAIM and round.legal_cards:
                self._adopt(field, seats_of)
            round = self.read(field, partial(step, round)) or round
        with self._source.error_context(self.line):
            return round.with_tags(self._labels())

    def _tally(self, rules: Rules, dealer: Seat, carried: int) -> Tally:
        tag, labels = self._fields[Field.TALLY], self._labels()
        if claim := self._fields.get(Field.CLAIM):
            raise self._source.error(claim.line, "a claim needs the round's cards, not a tally")
        hangings = (0, carried) if self.hanging is None and carried else (self.hanging or 0,)

        def warn(doubt: str) -> None:
            if self._version is None:  # `write` gives a version, and marks all written points.
                self._source.warn(tag.line, doubt)

        with self._source.error_context(tag.line):
            result = parse_tally(tag.value)
            return tally_of(result, rules, hangings, warn, dealer=dealer, tags=labels)

    def _adopt(self, field: Field, makes_sense: Callable[[str], object]) -> None:
        """Read a free tag as a field, if the file has no version to say which it is."""
        named = [tag for tag in self._free if later_field_named(tag.name) is field]
        with suppress(NotationError):
            if self._version is None and len(named) == 1 and makes_sense(named[0].value):
                self._promote(named[0], field)

    def _promote(self, tag: Tag, field: Field) -> None:
        if first := self._fields.get(field):
            cause = f"this round already has a {first.name} tag, on line {first.line}"
            raise self._source.error(tag.line, cause)
        self._free.remove(tag)
        self._fields[field] = tag

    def _labels(self) -> dict[str, str]:
        """The free tags, with a warning for each that was probably meant for the rules."""
        values: dict[str, list[str]] = {}
        for tag in self._free:
            values.setdefault(tag.name, []).append(tag.value)
            if doubt := self._doubt(tag):
                self._source.warn(
                    tag.line, f"the tag {short_repr(tag.name)} is kept as text, {doubt}"
                )
        return {name: "\n".join(lines) for name, lines in values.items()}

    def _doubt(self, tag: Tag) -> str | None:
        if field := later_field_named(tag.name):
            try:
                (seats_of if field is Field.CLAIM else fields.parse_totals)(tag.value)
            except NotationError:
                if self._version is not None:
                    return None
            return 'as in version 1; to have it read, put [Version "2"] at the top'
        if name := resembled_tag(tag.name):
            alphabets = "" if tag.name.isascii() == name.isascii() else ", in other letters"
            return f"but it resembles {name}{alphabets}"
        return "but it holds a result, as a Tally does" if is_result(tag.value) else None


def lacks(field: Field) -> str:
    """The cause of refusing a round that needs a tag."""
    return Message(f"the round that starts here has no {field.tag} tag", "no_tag", tag=field.tag)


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
                trick = index // len(SEATS) + 1
                cause = Message(f"in trick {trick}, {error}", "in_trick", trick=trick, cause=error)
                raise IllegalMoveError(cause) from None
            raise
    return round


_STEPS: dict[Field, Callable[[Round, str], Round]] = {
    Field.AUCTION: Round.call,
    Field.DECLARED: _declare,
    Field.QUIET_BELOTS: _withhold_belots,
    Field.PLAY: _play,
    Field.CLAIM: Round.claim,
}
