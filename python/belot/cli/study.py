"""`belot study`."""

import re
from typing import Any

import click

import belot
from belot import Contract, NotationError, Seat, Strain, View
from belot.cli import inputs, options
from belot.cli.deal import seat_patterns


def _seat_and_suit(text: str) -> tuple[Seat, Strain]:
    seat, _, suit = text.partition(":")
    if not suit or not Strain(suit).is_suit:
        raise NotationError("write a seat and a suit, as in N:S for North's spades")
    return Seat(seat), Strain(suit)


@click.command()
@inputs.argument("SEAT:CARDS...|FILE|-", inputs.only)
@options.contract
@options.leader
@options.played
@inputs.after
@click.option("--seat", type=Seat, help="Whose view of a record.  [default: the seat on turn]")
@click.option("--cards", is_flag=True, help="Study each card of the seat on turn.")
@click.option("--by", type=_seat_and_suit, metavar="SEAT:SUIT", help="Split by a suit's length.")
@options.sampling(
    "How many deals to draw.  [default: all if 40,000 or fewer fit, else 10,000]",
    click.option(
        "--play",
        type=click.Choice(["solver", "network"]),
        default="solver",
        help="The solver sees all cards, and a network only its own.  [default: solver]",
    ),
    options.progress,
)
@options.output
def study_command(
    source: inputs.Input,
    contract: Contract | Strain | None,
    leader: Seat | None,
    played: str | None,
    after: int | None,
    seat: Seat | None,
    cards: bool,
    by: tuple[Seat, Strain] | None,
    sampling: dict[str, Any],
    out: options.Output,
) -> None:
    """Solve the deals that fit what is known: how often a contract makes, and what it writes.

    CARDS is a hand as dealt, or part of one; an x is any card of that suit that no hand names.
    South declares unless --declarer says otherwise, and without --strain all six are studied.
    FILE is a record, studied from one seat's view where its last round stops, or where --round and
    --after say.

    \b
    Example:
      belot study S:J9x.Ax.. --strain S --by N:S --seed 1 --samples 1000
      belot study S:AJ9.K.AT.87 N:T87.QT.J9.K --strain S --cards --samples 1000
    """
    if by and (cards or not (contract or inputs.is_file(source.words[0]))):
        raise click.UsageError("--by splits one study: give --strain, and leave out --cards")
    known: Any
    if inputs.is_file(source.words[0]):
        known = _recorded_view(source, after, seat)
    elif (source.only, after, seat) != (None, None, None):
        raise click.UsageError("--round, --after and --seat need a record")
    else:
        known = seat_patterns(re.split(r"\s+(?=\w+[:=])", " ".join(source.words).strip()))
        sampling["rules"] = source.rules
    study = belot.study_cards if cards else belot.study
    result: Any = study(known, contract, leader=leader, played=played or (), **sampling)
    if by and not isinstance(result, belot.Study):
        raise click.UsageError("--by needs --strain, as the record has no contract yet")
    if by:
        result = result.by(lambda deal: len(deal[by[0]][by[1]]), f"{by[0].name}'s {by[1].name}")
    out.show(result)


def _recorded_view(source: inputs.Input, after: int | None, seat: Seat | None) -> View:
    round = source.last_round().round
    round = round if after is None else inputs.after_cards(round, after)
    if round.turn is None:
        raise click.UsageError("the round is over: choose a position with --after")
    return round.view(seat or round.turn)
