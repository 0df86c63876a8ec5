"""What the other columns of a list say about its deals: who leads, the strain and the tags."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from belot.cards.contracts import Strain
from belot.cards.deal import Deal
from belot.cards.notation import vocabulary
from belot.cards.seats import Seat
from belot.errors import NotationError, short_repr
from belot.game.round import Round
from belot.game.tags import TAG_NAME, Field, field_named
from belot.records.sources import Source
from belot.rules.presets import Rules

_Value = TypeVar("_Value")

_LEADER_HEADINGS = ("leader", "on lead", "на ход")
_DEALER_HEADINGS = ("dealer", "раздаващ")
_STRAIN_HEADINGS = ("strain", "коз")
_FIELDS_OF_PLAY = (Field.RULES, Field.AUCTION, Field.DECLARED, Field.QUIET_BELOTS, Field.PLAY)
_TAG_OPENING = re.compile(rf"(?:^|; )({TAG_NAME.pattern}):(?: |$)")


class ListedDeal(NamedTuple):
    """A deal of a list, its line, and each cell of its row after its heading in lower case."""

    line: int
    deal: Deal
    cells: Sequence[tuple[str, str]] = ()


class InStrain(NamedTuple):
    """A deal or a round that its row gives a strain, but no declarer."""

    item: Deal | Round
    strain: Strain


def described(source: Source, row: ListedDeal, rules: Rules | None) -> Deal | Round:
    """The row's deal, as a round before its first call if the row tells who leads or has tags."""
    leader = _cell(source, row, _LEADER_HEADINGS, Seat)
    dealer = _cell(source, row, _DEALER_HEADINGS, Seat)
    tags = _cell(source, row, ("tags",), _tags) or {}
    if leader is not None:
        if dealer is not None and dealer.next != leader:
            cause = f"{dealer.name} deals, so {dealer.next.name} leads, not {leader.name}"
            raise source.error(row.line, cause)
        dealer = leader.partner.next
    if dealer is None and not tags:
        return row.deal
    with source.error_context(row.line):
        return Round(dealer or "W", deal=row.deal, rules=rules or Rules(), tags=tags)


def strain_of(source: Source, row: ListedDeal) -> Strain | None:
    """The strain that the row names."""
    return _cell(source, row, _STRAIN_HEADINGS, Strain)


def warn_of_unread_columns(source: Source, row: ListedDeal) -> None:
    """Tell of columns that could change the result: a record's tags, or perhaps the leader."""
    read = (*_LEADER_HEADINGS, *_DEALER_HEADINGS, *_STRAIN_HEADINGS)
    has_leader = any(heading in _LEADER_HEADINGS + _DEALER_HEADINGS for heading, _ in row.cells)
    for heading, cell in row.cells:
        if heading in read or not cell:
            continue
        if field_named(heading) in _FIELDS_OF_PLAY:
            source.warn(
                row.line, f"the column {short_repr(heading)} is passed over; only a record has it"
            )
        elif not has_leader and cell.casefold() in vocabulary.SEATS:
            doubt = 'if that seat leads, head its column "leader"'
            source.warn(row.line, f"{short_repr(cell)} is passed over; {doubt}")


def _cell(
    source: Source, row: ListedDeal, headings: tuple[str, ...], read: Callable[[str], _Value]
) -> _Value | None:
    """The value under these headings. Other text is only warned of, as it may name a player."""
    found: list[tuple[str, _Value]] = []
    for number, (heading, cell) in enumerate(row.cells, start=1):
        if heading in headings:
            try:
                found.append((f"column {number} has {short_repr(cell)}", read(cell)))
            except NotationError as cause:
                source.warn(
                    row.line, f"the column {short_repr(heading)} is passed over, as {cause}"
                )
    if not found:
        return None
    (first, value), *others = found
    for other, rival in others:
        if rival != value:
            raise source.error(
                row.line, f"two columns give the {headings[0]}: {first}, but {other}"
            )
    return value


def _tags(text: str) -> dict[str, str]:
    """The tags of a cell such as "Event: Friday; Table: 3"."""
    parts = _TAG_OPENING.split(text)[1:]
    tags: dict[str, str] = {}
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        if field_named(name) is None:
            tags[name] = f"{tags[name]}\n{value}" if name in tags else value
    return tags
