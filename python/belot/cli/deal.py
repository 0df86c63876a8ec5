"""`belot deal`."""

import click

from belot.cards.deal import Hand
from belot.cards.dealing import deals
from belot.cards.seats import Seat
from belot.cli import common
from belot.errors import NotationError, short_repr


def _holding(text: str) -> tuple[Seat, Hand]:
    seat, colon, cards = text.replace("=", ":", 1).partition(":")
    if not colon:
        raise NotationError(f"{short_repr(text)} names no seat: write S:J9..A.")
    return Seat(seat), Hand(cards)


@click.command("deal")
@click.option(
    "-n", "--count", type=click.IntRange(min=0), default=1, metavar="N", help="[default: 1]"
)
@common.seed_option
@click.option(
    "--hand",
    "holdings",
    type=common.Notation(_holding),
    multiple=True,
    metavar="SEAT:CARDS",
    help="Cards that a seat must hold. Repeat it for other seats.",
)
@click.option("--diagram", is_flag=True, help="Lay the hands out around a table.")
@common.json_option
def command(
    count: int,
    seed: int | None,
    holdings: tuple[tuple[Seat, Hand], ...],
    diagram: bool,
    as_json: bool,
) -> None:
    """Print random deals, one a line.

    \b
    Example:
      belot deal -n 5 --seed 1 --hand S:J9..A.
    """
    if diagram and as_json:
        raise click.UsageError("choose --json or --diagram, not both")
    if len(fixed := dict(holdings)) < len(holdings):
        raise click.UsageError("--hand names a seat twice")
    for index, deal in enumerate(deals(count, seed=seed, hands=fixed)):
        if as_json:
            common.print_json(deal)
        elif diagram:
            print(f"\n{deal.diagram()}" if index else deal.diagram())
        else:
            print(deal)
