"""`belot study` and `belot deal`: the deals that fit some known cards."""

import re
from collections.abc import Iterable
from typing import Any

import click

import belot
from belot import NotationError, Seat, Strain
from belot.cli import inputs, options
from belot.cli.inputs import Input
from belot.cli.options import Output
from belot.errors import short_repr


def _seat_and_suit(text: str) -> tuple[Seat, Strain]:
    seat, _, suit = text.partition(":")
    if not suit or not Strain(suit).is_suit:
        raise NotationError("write a seat and a suit, as in N:S for North's spades")
    return Seat(seat), Strain(suit)


@inputs.argument("SEAT:CARDS...|FILE|-", inputs.only, inputs.after)
@options.contract
@options.leader
@options.played
@click.option("--seat", metavar="SEAT|NAME", help="Whose view of a record.  [default: on turn]")
@click.option("--cards", is_flag=True, help="Study each card of the seat on turn.")
@click.option("--by", type=_seat_and_suit, metavar="SEAT:SUIT", help="Split by a suit's length.")
@options.sampling("How many deals to draw.  [default: all if 40,000 or fewer fit, else 10,000]")
@click.option(
    "--play",
    type=click.Choice(["solver", "network"]),
    default="solver",
    help="The solver sees all cards, and a network only its own.  [default: solver]",
)
@options.progress
@options.output
def study_command(
    source: Input, seat: str | None, cards: bool, by: Any, out: Output, **keywords: Any
) -> None:
    """Solve the deals that fit the cards that are known.

    CARDS is a hand as dealt, or part of one; an x is any card of that suit that no hand names.
    South declares unless --declarer says otherwise, and without --strain all six are studied.
    FILE is a record, studied from one seat's view where its last round stops, or where --round and
    --after say.

    Example:
      belot study S:J9x.Ax.. --strain S --by N:S --seed 1 --samples 1000
      belot study S:AJ9.K.AT.87 N:T87.QT.J9.K --strain S --cards --samples 1000
    """
    known: Any
    if inputs.is_file(source.words[0]):
        known = source.view(seat)
    elif (source.only, source.after, seat) != (None, None, None):
        raise click.UsageError("--round, --after and --seat need a record")
    else:
        known = _seat_patterns(re.split(r"\s+(?=\w+[:=])", " ".join(source.words).strip()))
        keywords["rules"] = source.rules
    if by and (cards or not (keywords["contract"] or getattr(known, "contract", None))):
        raise click.UsageError("--by splits one study: give --strain, and leave out --cards")
    keywords["played"] = keywords["played"] or ()
    result: Any = (belot.study_cards if cards else belot.study)(known, **keywords)
    if by:
        result = result.by(lambda deal: len(deal[by[0]][by[1]]), f"{by[0].name}'s {by[1].name}")
    out.show(result)


def _seat_patterns(texts: Iterable[str]) -> dict[Seat, str]:
    """Hands or patterns from texts such as `S:J9x..A.`."""
    hands: dict[Seat, str] = {}
    for text in texts:
        name, colon, cards = text.replace("=", ":", 1).partition(":")
        if not colon:
            raise NotationError(f"{short_repr(text)} names no seat: write S:J9x..A.")
        if (seat := Seat(name)) in hands:
            raise NotationError(f"{seat.name} is named twice")
        hands[seat] = cards
    return hands


@click.option("-n", "--count", type=click.IntRange(0), default=1, metavar="N", help="[default: 1]")
@options.seed
@click.option(
    "--hand",
    multiple=True,
    metavar="SEAT:CARDS",
    help="Cards that a seat must hold, with x for any of a suit. Repeat it for other seats.",
)
@click.option("--diagram", is_flag=True, help="Lay the hands out around a table.")
@options.output
def deal_command(count: int, seed: int | None, hand: list[str], diagram: bool, out: Output) -> None:
    """Print random deals, one a line.

    Example:
      belot deal -n 5 --seed 1 --hand S:J9x..A.
    """
    if diagram and out.as_json:
        raise click.UsageError("choose --json or --diagram, not both")
    for deal in belot.deals(count, seed=seed, hands=_seat_patterns(hand)):
        if diagram or out.as_json:
            out.show(deal.diagram() if diagram else deal)
        else:
            print(deal)
