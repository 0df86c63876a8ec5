"""What `table`, `solve` and `score` read: deals from the arguments or from files, and contracts."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from belot.cards.contracts import Contract, Strain
from belot.cards.deal import Deal
from belot.cards.seats import SEATS, Seat
from belot.cli.common import Notation, combined, file_source
from belot.errors import BelotError, counted, short_repr
from belot.game.round import Round, before_play
from belot.game.tally import Tally
from belot.records.deal_lists import read_items, read_with_standings
from belot.records.list_columns import InStrain
from belot.records.reading import Item
from belot.records.standings import InMatch
from belot.rules.presets import Rules

_Item = TypeVar("_Item", bound=Deal | Round | InStrain | InMatch)
# What no cards have: a backslash, a root or a drive before a slash, or a file's extension.
_PATH = re.compile(r"\\|^([a-z]:|~|\.\.?)?/|\.(belot|[ct]sv|txt)$", re.IGNORECASE)

deals_argument = click.argument("words", nargs=-1, required=True, metavar="DEAL|FILE|-")
column_option = click.option(
    "--column", metavar="NAME|N", help="The column of a CSV file, if several hold deals."
)
round_option = click.option(
    "--round", "only", type=click.IntRange(min=1), metavar="N", help="Only a file's Nth round."
)
after_option = click.option(
    "--after", type=click.IntRange(0, 31), metavar="N", help="After N of a record's cards."
)
totals_option = click.option(
    "--totals",
    type=int,
    nargs=2,
    metavar="NS EW",
    help="The match score before the round.  [default: a recorded match's own]",
)
leader_option = click.option(
    "--leader",
    type=Notation(Seat),
    help="Who leads to the first trick.  [default: as the file has it, else S]",
)


# The four options that `to_contract` puts together.
contract_options = combined(
    click.option("--strain", type=Notation(Strain), help="C, D, H, S, NT or AT."),
    click.option("--declarer", type=Notation(Seat), help="The seat that bid it."),
    click.option("--contra", is_flag=True, help="The contract is doubled."),
    click.option("--recontra", is_flag=True, help="The contract is redoubled."),
)


def to_contract(
    strain: Strain | None, declarer: Seat | None, contra: bool, recontra: bool
) -> Contract | Strain | None:
    """As much of a contract as the options give."""
    multiplier = 4 if recontra else 2 if contra else 1
    if declarer is None:
        if multiplier > 1:
            raise click.UsageError("--contra and --recontra need --declarer")
        return strain
    if strain is None:
        raise click.UsageError("--declarer needs --strain")
    return Contract(strain, declarer, multiplier)


def typed_hands(words: Sequence[str]) -> str | None:
    """The hands that the arguments spell, in quotes or not; `None` if they name files."""
    # Path.exists fails on text that is too long for a file's name.
    missing = [word for word in words if word != "-" and not os.path.exists(word)]  # noqa: PTH110
    if not missing:
        return None
    text = " ".join(words)
    for word in missing:
        refuse_path(word)
    looks_like_hands = ":" in text or len(text.split()) >= len(SEATS)
    if len(missing) < len(words) or not looks_like_hands:
        raise BelotError(
            f"there is no file {short_repr(missing[0])}, and that is not a deal either"
        )
    return text


def refuse_path(word: str) -> None:
    """Of an argument that names no file: say so, if it could only be meant as one."""
    if _PATH.search(word):
        raise BelotError(f"there is no file {short_repr(word)}")


def read_files(
    names: Sequence[str], *, column: str | None, rules: Rules | None, encoding: str | None
) -> Iterator[Item]:
    """The deals of lists and the rounds and tallies of records, read as they are asked for."""
    items = read_with_strains(names, column=column, rules=rules, encoding=encoding)
    return (item.item if isinstance(item, InStrain) else item for item in items)


def read_with_strains(
    names: Sequence[str], *, column: str | None, rules: Rules | None, encoding: str | None
) -> Iterator[Item | InStrain]:
    """As `read_files`, with the strain of each row that has one."""
    is_number = column is not None and column.isdecimal() and len(column) < 10
    chosen = int(column) if column and is_number else column
    for name in names:
        items = read_items(file_source(name), column=chosen, rules=rules, encoding=encoding)
        yield from _with_some_cards(items, name)


def read_rounds(
    name: str, *, rules: Rules | None, encoding: str | None
) -> Iterator[Item | InMatch]:
    """As `read_files`, with the totals before each round of a match."""
    items = read_with_standings(file_source(name), rules=rules, encoding=encoding)
    return _with_some_cards(items, name)


def _with_some_cards(items: Iterable[_Item | Tally], name: str) -> Iterator[_Item | Tally]:
    has_cards = False
    for item in items:
        has_cards = has_cards or not isinstance(item, Tally)
        yield item
    if not has_cards:
        raise BelotError(f"{describe_file(name)} holds no deals")


def numbered(
    items: Iterable[_Item | Tally], only: int | None = None
) -> Iterator[tuple[int, _Item]]:
    """Each round that has cards with its number from 1, or only the one that `--round` asks for.

    Tallies are counted, so that the numbers are those of the score sheet.
    """
    number = 0
    for number, item in enumerate(items, start=1):
        if isinstance(item, Tally):
            if number == only:
                raise BelotError(f"round {only} is a tally, a result without cards")
        elif only in (None, number):
            yield number, item
        if number == only:
            return
    if only is not None:
        raise BelotError(f"there is no round {only}: the input has {counted(number, 'round')}")


def after_cards(round: Round, count: int) -> Round:
    """The round as it stood after the number of cards that `--after` gives."""
    if len(cards := round.played) < count:
        raise BelotError(f"--after is {count}, but the play has {counted(len(cards), 'card')}")
    return before_play(round).play(cards[:count])


def describe_file(name: str) -> str:
    """A file argument as a message names it."""
    return "standard input" if name == "-" else name
