"""`belot deal`."""

from collections.abc import Iterable

import click

from belot import NotationError, Seat, deals
from belot.cli import options
from belot.errors import short_repr


def seat_patterns(texts: Iterable[str]) -> dict[Seat, str]:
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


@click.command()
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
def deal_command(
    count: int, seed: int | None, hand: list[str], diagram: bool, out: options.Output
) -> None:
    """Print random deals, one a line.

    \b
    Example:
      belot deal -n 5 --seed 1 --hand S:J9x..A.
    """
    if diagram and out.as_json:
        raise click.UsageError("choose --json or --diagram, not both")
    for deal in deals(count, seed=seed, hands=seat_patterns(hand)):
        if diagram or out.as_json:
            out.show(deal.diagram() if diagram else deal)
        else:
            print(deal)
