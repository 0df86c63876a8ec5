"""`belot solve` and `belot par`: one deal at a time, with all cards open."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import click

import belot
from belot import BelotError, CardMargins, Contract, Deal, Position, Rules, Seat, Strain
from belot.cards.deal import to_masks
from belot.cards.notation.cards import HAND_SIZE
from belot.cli import inputs, options
from belot.display.text import tag_lines
from belot.solver.solve import GOALS

_NEEDS_STRAIN = "say what is played, as in --strain H"


class _Start(NamedTuple):
    """What the options say about the position to solve."""

    contract: Contract | Strain | None
    leader: Seat | None
    after: int | None
    played: str | None


@click.command()
@inputs.argument("DEAL|FILE|-", inputs.only, inputs.column)
@options.contract
@options.leader
@inputs.after
@options.played
@options.bundle(
    "goal",
    dict,
    click.option(
        "--goal",
        type=click.Choice(GOALS),
        help="What both teams play for.  [default: score with a declarer, else margin]",
    ),
    options.totals,
    options.hanging,
)
@options.output
def solve_command(
    source: inputs.Input, goal: dict[str, Any], out: options.Output, **start: Any
) -> None:
    """Find the best play: a best line, its result, and what each card is worth.

    DEAL may be an ending of four equal hands. FILE is a list of deals or a record; - is standard
    input. A recorded round is solved in its contract from where its play stops, or from the
    opening lead if it was played out. With --strain, only its cards and its leader are used.

    \b
    Example:
      belot solve "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --strain H --declarer E
      belot solve evening.belot --round 3 --after 8
    """
    if (hands := source.typed_hands()) is None:
        for entry, position in _recorded_positions(source, _Start(**start)):
            _show(position, goal, out, entry)
    elif source.only is not None:
        raise click.UsageError("--round needs a file")
    else:
        _show(_new_position(hands, source.rules or Rules(), _Start(**start)), goal, out)


def _show(
    position: Position,
    asked: dict[str, Any],
    out: options.Output,
    entry: inputs.Entry | None = None,
) -> None:
    goal: dict[str, Any] = {"goal": asked["goal"] or ("score" if position.contract else "margin")}
    if goal["goal"] != "margin" and position.contract is None:
        raise click.UsageError(f"--goal {goal['goal']} needs --declarer")
    if entry and goal["goal"] == "score":
        goal |= {"hanging": entry.round.hanging, "totals": entry.round.totals}
    goal |= {name: value for name, value in asked.items() if value is not None}
    solution, cards = belot.solve(position, **goal), belot.solve_cards(position, **goal)
    # Among equally good cards, the one that starts the line comes first.
    cards = CardMargins({solution.best: cards[solution.best], **cards}, goal=cards.goal)
    fields = {"round": entry.number} if entry else {}
    out.show(solution, f"Round {entry.number}" if entry else "", cards, **fields, cards=cards)


def _recorded_positions(
    source: inputs.Input, start: _Start
) -> Iterator[tuple[inputs.Entry, Position]]:
    """Each round with its position. Rounds with no contract are skipped."""
    found = False
    for entry in source.deals():
        try:
            if position := _position_of(entry, start):
                found = True
                yield entry, position
        except BelotError as error:
            raise BelotError(f"round {entry.number}: {error}") from None
    if not found:
        raise BelotError(f"there is no contract to solve: {_NEEDS_STRAIN}")


def _position_of(entry: inputs.Entry, start: _Start) -> Position | None:
    round, leader = entry.round, entry.round.auction.leader
    if (contract := start.contract or entry.strain) or entry.is_bare:
        start = start._replace(contract=contract, leader=start.leader or leader)
        return _new_position(round.deal, round.rules, start)
    if start.leader not in (None, leader):
        raise BelotError(f"{leader.name} leads here; another leader needs --strain")
    if round.position and (start.after is not None or round.position.is_over):
        round = inputs.after_cards(round, start.after or 0)
    return round.position and round.position.play(start.played or "")


def _new_position(hands: Deal | str, rules: Rules, start: _Start) -> Position:
    """A deal or an ending, in the strain or contract that the options give."""
    is_ending = all(mask.bit_count() < HAND_SIZE for mask in to_masks(hands, "a deal"))
    deal, leader = None if is_ending else Deal(hands), start.leader or "S"
    if start.contract is None:
        raise BelotError(_NEEDS_STRAIN)
    if start.after is not None:
        raise BelotError("--after needs a record's own play; give other cards with --played")
    if deal is not None:
        position = Position(deal, start.contract, leader=leader, rules=rules)
    elif isinstance(start.contract, Contract):
        raise click.UsageError("an ending has no written score, so it takes no --declarer")
    else:
        position = Position.ending(hands, start.contract, leader=leader, rules=rules)
    return position.play(start.played or "")


@click.command()
@inputs.argument("DEAL|FILE|-", inputs.only, inputs.column)
@options.dealer
@options.hanging
@options.threads
@options.output
def par_command(
    source: inputs.Input,
    dealer: Seat | None,
    hanging: int | None,
    threads: int | None,
    out: options.Output,
) -> None:
    """Find the contract and score of best bidding and play with open cards.

    FILE is a list of deals, a CSV file or a record; - is standard input.

    \b
    Example:
      belot par "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --dealer W
    """
    is_typed = source.typed_hands() is not None
    for number, round, *_ in source.deals():
        par = belot.par(round, dealer=dealer, hanging=hanging, threads=threads)
        heading = "" if is_typed else "\n".join([f"Round {number}", *tag_lines(round.tags), ""])
        out.show(par, heading, round=number, tags=round.tags)
