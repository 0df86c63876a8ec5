"""`belot deal`."""

import click

from belot import Hand, NotationError, Seat, deals
from belot.cli import options
from belot.errors import short_repr


def _seat_and_cards(text: str) -> tuple[Seat, Hand]:
    seat, colon, cards = text.replace("=", ":", 1).partition(":")
    if not colon:
        raise NotationError(f"{short_repr(text)} names no seat: write S:J9..A.")
    return Seat(seat), Hand(cards)


@click.command()
@click.option("-n", "--count", type=click.IntRange(0), default=1, metavar="N", help="[default: 1]")
@options.seed
@click.option(
    "--hand",
    type=_seat_and_cards,
    multiple=True,
    metavar="SEAT:CARDS",
    help="Cards that a seat must hold. Repeat it for other seats.",
)
@click.option("--diagram", is_flag=True, help="Lay the hands out around a table.")
@options.output
def deal_command(
    count: int, seed: int | None, hand: list[tuple[Seat, Hand]], diagram: bool, out: options.Output
) -> None:
    """Print random deals, one a line.

    \b
    Example:
      belot deal -n 5 --seed 1 --hand S:J9..A.
    """
    if diagram and out.as_json:
        raise click.UsageError("choose --json or --diagram, not both")
    if len(hands := dict(hand)) < len(hand):
        raise click.UsageError("--hand names a seat twice")
    for deal in deals(count, seed=seed, hands=hands):
        if diagram or out.as_json:
            out.show(deal.diagram() if diagram else deal)
        else:
            print(deal)
