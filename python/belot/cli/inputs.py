"""A command's input: hands typed as arguments, files, and moves typed at a prompt."""

import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import click

from belot import Call, Card, Deal, Match, Round, Rules, Strain, Tally, View
from belot.cards.card import symbol
from belot.cli import options
from belot.errors import BelotError, NotationError, counted, listed, short_repr
from belot.game.context import seats_named
from belot.game.round import before_play, round_setup

if TYPE_CHECKING:
    from belot.records.reading import Reader

# Text that cannot be cards: a backslash, a root or a drive before a slash, or a file's extension.
_PATH = re.compile(r"\\|^([a-z]:|~|\.\.?)?/|\.(belot|[ct]sv|txt)$", re.IGNORECASE)
_ASSUMED_HAND = (
    "belot: the record has no BiddingHands tag, so five of the eight cards are drawn at random"
)


class Entry(NamedTuple):
    """A round of the input.

    Attributes:
        number: Its number from 1. Tallies count, so the numbers are those of the score sheet.
        round: The round. A bare deal is one that West dealt and in which nobody has called.
        is_bare: Whether the input gave nothing but the cards.
        strain: The strain that its row of a list gives, if any.
    """

    number: int
    round: Round
    is_bare: bool = False
    strain: Strain | None = None


class Input(NamedTuple):
    """The arguments of a command, and the options that say how to read them."""

    words: tuple[str, ...]
    rules: Rules | None
    encoding: str | None
    column: str | None = None
    only: int | None = None
    after: int | None = None
    running: bool | None = None

    def typed_hands(self) -> str | None:
        """The arguments as one text, or `None` if they name files."""
        if not (missing := [word for word in self.words if not is_file(word)]):
            return None
        text = " ".join(self.words)
        if len(missing) < len(self.words) or not (":" in text or len(text.split()) >= 4):
            word = short_repr(missing[0])
            raise BelotError(f"there is no file {word}, and that is not a deal either")
        return text

    def deals(self) -> Iterator[Entry]:
        """The deal that was typed, or else the rounds of the files."""
        if (hands := self.typed_hands()) is None:
            return self.rounds()
        if self.only not in (None, 1):
            raise BelotError(f"there is no round {self.only}: the input has 1 round")
        return iter([Entry(1, Round(deal=Deal(hands), rules=self.rules or Rules()), is_bare=True)])

    def rounds(self) -> Iterator[Entry]:
        """The rounds of the files that have cards, or only the one that `--round` asks for."""
        for number, item in self._numbered():
            if self.only is not None or isinstance(item[0], Round):
                yield _entry(number, *item)

    def view(self, seat: str | None = None, totals: tuple[int, int] | None = None) -> View:
        """The view of a seat or a player, by default the one on turn, in one round of a record.

        That is the last round as it stops, unless `--round` and `--after` say otherwise.
        """
        name = describe_file(self.only_file())
        ((number, item),) = deque(self._numbered(), maxlen=1)
        entry = _entry(number, *item)
        if entry.is_bare:
            raise BelotError(f"round {number} of {name} is a bare deal")
        round = entry.round if self.after is None else after_cards(entry.round, self.after)
        if round.turn is None:
            remedy = "try belot review, or choose a position with --after"
            raise BelotError(f"round {number} of {name} is over: {remedy}")
        if len(seats := (round.turn,) if seat is None else seats_named(seat, round)) != 1:
            raise BelotError(f"{short_repr(seat)} is not one seat or player of round {number}")
        if round.is_bidding and not round_setup(round).stated_fives:
            click.echo(_ASSUMED_HAND, err=True)
        return round.view(seats[0], totals=totals)

    def matches(self) -> Iterator[Match]:
        """The matches of the files."""
        for name in self.words:
            match = None
            for match in self.reader(name).matches():
                yield match
            if match is None:
                raise BelotError(f"{describe_file(name)} holds no rounds")

    def only_file(self) -> str:
        """The argument of a command that takes one file."""
        if len(self.words) > 1:
            raise click.UsageError("give one file at a time")
        return self.words[0]

    def reader(self, name: str) -> "Reader":
        """A reader of one of the files."""
        from belot.records.reading import Reader

        is_number = self.column and self.column.isdecimal() and len(self.column) < 10
        column = int(self.column) if self.column and is_number else self.column
        file = standard_input() if name == "-" else name
        return Reader(file, self.rules, self.encoding, column, self.running)

    def _numbered(self) -> Iterator[tuple[int, tuple[Round | Tally, bool, Strain | None]]]:
        """The files' rounds and tallies with their numbers, or only the one of `--round`."""
        number = 0
        for name in self.words:
            has_cards = False
            for item in self.reader(name).entries():
                number, has_cards = number + 1, has_cards or isinstance(item.round, Round)
                if self.only in (None, number):
                    yield number, item
                if self.only == number:
                    return
            if not has_cards:
                raise BelotError(f"{describe_file(name)} holds no deals")
        if self.only is not None:
            count = counted(number, "round")
            raise BelotError(f"there is no round {self.only}: the input has {count}")


def _entry(number: int, round: Round | Tally, is_bare: bool, strain: Strain | None) -> Entry:
    if isinstance(round, Tally):
        raise BelotError(f"round {number} is a tally, a result without cards")
    return Entry(number, round, is_bare, strain)


def argument(metavar: str, *more: options.Decorator) -> options.Decorator:
    """A command receives `source`, an `Input`. A `metavar` in brackets makes it optional."""
    return options.bundle(
        "source",
        Input,
        click.argument("words", nargs=-1, required=not metavar.startswith("["), metavar=metavar),
        *more,
        options.rules,
        click.option("--encoding", metavar="NAME", help="A file's encoding.  [default: detected]"),
        click.option(
            "--running/--no-running",
            default=None,
            help="Whether a score sheet has running totals.  [default: detected]",
        ),
    )


# `column`, `only` and `after` go into `argument`.
column = click.option("--column", metavar="NAME|N", help="The CSV column, if several hold deals.")
only = click.option(
    "--round", "only", type=options.POSITIVE, metavar="N", help="Only a file's Nth round."
)
after = click.option(
    "--after", type=click.IntRange(0, 31), metavar="N", help="After N of a record's cards."
)


def after_cards(round: Round, count: int) -> Round:
    """The round after the number of cards that `--after` gives."""
    if len(cards := round.played) < count:
        raise BelotError(f"--after is {count}, but the play has {counted(len(cards), 'card')}")
    return before_play(round).play(cards[:count])


def is_file(word: str) -> bool:
    """Whether an argument names a file. A path that does not exist is an error."""
    # Path.exists fails on text that is too long for a file's name.
    exists = word == "-" or os.path.exists(word)  # noqa: PTH110
    if not exists and _PATH.search(word):
        raise BelotError(f"there is no file {short_repr(word)}")
    return exists


def describe_file(name: str) -> str:
    """A file argument as a message names it."""
    return "standard input" if name == "-" else name


def standard_input() -> BinaryIO:
    """The bytes that are piped or typed in."""
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    return sys.stdin.buffer


def read_move(answer: str, view: View) -> Call | Card:
    """The call or card that the answer names. The round checks that it is legal."""
    if view.is_bidding:
        if not answer:
            raise NotationError("type a call, such as pass")
        return Call(answer)
    with suppress(NotationError):
        return Card(answer)
    fitting = [card for card in reversed(view.legal_cards) if _abbreviates(answer, card)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise NotationError(f"say which card: {listed(fitting, 'or')}")
    raise NotationError(f"{short_repr(answer)} is not a card that you can play")


def _abbreviates(answer: str, card: Card) -> bool:
    """Whether the answer is the card's rank or its suit, in any spelling, or is empty."""
    for completed in (f"{answer} {symbol(card.suit)}", f"{card.rank} {answer}"):
        with suppress(NotationError):
            if Card(completed) is card:
                return True
    return not answer
