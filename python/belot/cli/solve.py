"""`belot solve`."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import click

from belot.cards.contracts import Contract, Strain
from belot.cards.deal import Deal, to_masks
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import Seat
from belot.cli import common, inputs
from belot.display.text import paragraphs
from belot.errors import BelotError
from belot.game.round import Round
from belot.records.list_columns import InStrain
from belot.records.reading import Item
from belot.rules.play import Position
from belot.rules.presets import Rules
from belot.solver.solve import CardMargins, solve, solve_cards

_NEEDS_STRAIN = "say what is played, as in --strain H"


class _Options(NamedTuple):
    """What the command line says about the position."""

    contract: Contract | Strain | None
    leader: Seat | None
    rules: Rules
    after: int | None
    played: str


@click.command("solve")
@inputs.deals_argument
@inputs.contract_options
@inputs.leader_option
@click.option("--played", default="", metavar="CARDS", help='Cards to play first: "JD 7D".')
@inputs.round_option
@inputs.after_option
@common.rules_option
@common.json_option
@inputs.column_option
@common.encoding_option
def command(
    words: tuple[str, ...],
    leader: Seat | None,
    played: str,
    only: int | None,
    after: int | None,
    rules: Rules | None,
    as_json: bool,
    column: str | None,
    encoding: str | None,
    **contract: Any,
) -> None:
    """Find the best play: the margin, a best line, and what each card is worth.

    DEAL may be an ending of four equal hands. FILE is a list of deals or a record; - is standard
    input. A recorded round is solved in its contract from where its play stops, or from the
    opening lead if it was played out. With --strain, only its cards and its leader are used.

    \b
    Example:
      belot solve "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --strain H --declarer E
      belot solve evening.belot --round 3 --after 8
    """
    options = _Options(inputs.to_contract(**contract), leader, rules or Rules(), after, played)
    if (hands := inputs.typed_hands(words)) is not None:
        if only is not None:
            raise click.UsageError("--round needs a file")
        _show(_typed_position(hands, options).play(played), as_json)
        return

    items = inputs.read_with_strains(words, column=column, rules=rules, encoding=encoding)
    for shown, (number, position) in enumerate(_positions(items, only, options)):
        if not as_json:
            print(f"\nRound {number}" if shown else f"Round {number}")
        _show(position, as_json, round=number)


def _typed_position(hands: str, options: _Options) -> Position:
    masks = to_masks(hands, "a deal")
    if any(mask.bit_count() >= HAND_SIZE for mask in masks):
        return _first_position(Deal(hands), options)
    if isinstance(options.contract, Contract):
        raise click.UsageError("an ending has no written score, so it takes no --declarer")
    leader = options.leader or "S"
    return Position.ending(hands, _strain(options), leader=leader, rules=options.rules)


def _first_position(deal: Deal, options: _Options) -> Position:
    strain = _strain(options)
    leader = options.leader or "S"
    return Position(deal, options.contract or strain, leader=leader, rules=options.rules)


def _strain(options: _Options) -> Strain:
    """The strain of a position that no record gives."""
    if options.contract is None:
        raise BelotError(_NEEDS_STRAIN)
    if options.after is not None:
        raise BelotError("--after needs a record's own play; give other cards with --played")
    return options.contract.strain if isinstance(options.contract, Contract) else options.contract


def _positions(
    items: Iterable[Item | InStrain], only: int | None, options: _Options
) -> Iterator[tuple[int, Position]]:
    """Each position to solve, with its number in the input. Rounds with no contract have none."""
    found = False
    for number, item in inputs.numbered(items, only):
        try:
            if position := _position_of(item, options):
                found = True
                yield number, position.play(options.played)
        except BelotError as error:
            raise BelotError(f"round {number}: {error}") from None
    if not found:
        raise BelotError(f"there is no contract to solve: {_NEEDS_STRAIN}")


def _position_of(item: Deal | Round | InStrain, options: _Options) -> Position | None:
    if isinstance(item, InStrain):
        return _position_of(item.item, options._replace(contract=options.contract or item.strain))
    if isinstance(item, Deal):
        return _first_position(item, options)
    if options.contract is not None:
        leader = options.leader or item.auction.leader
        return _first_position(item.deal, options._replace(leader=leader, rules=item.rules))
    if options.leader not in (None, item.auction.leader):
        raise BelotError(f"{item.auction.leader.name} leads here; another leader needs --strain")
    if (position := item.position) is None:
        return None
    if options.after is None and not position.is_over:
        return position
    return inputs.after_cards(item, options.after or 0).position


def _show(position: Position, as_json: bool, **about: int) -> None:
    solution = solve(position)
    # Of the cards that are equally good, the one that starts the line heads the list.
    margins = CardMargins({solution.best: solution.margin, **solve_cards(position)})
    if as_json:
        common.print_json(solution, **about, cards=margins)
    else:
        print(paragraphs(str(solution), str(margins)))
