"""`belot review`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import click

from belot.advice.advise import DEFAULT_SAMPLES
from belot.advice.review import review
from belot.cards.seats import Pair, Seat, seats_of
from belot.cli import common, inputs
from belot.errors import BelotError
from belot.game.round import Round
from belot.records.reading import Item
from belot.records.standings import InMatch
from belot.rules.presets import Rules


@click.command("review")
@click.argument("file", metavar="FILE|-")
@inputs.round_option
@click.option(
    "--seat",
    "seats",
    type=common.Notation(seats_of),
    metavar="SEAT",
    multiple=True,
    help="Only this seat or team; it may be repeated.  [default: all four]",
)
@inputs.totals_option
@common.rules_option
@common.sampling_options(f"How many deals to try for each decision.  [default: {DEFAULT_SAMPLES}]")
@common.json_option
@common.encoding_option
def command(
    file: str,
    only: int | None,
    seats: tuple[tuple[Seat, ...], ...],
    totals: tuple[int, int] | None,
    rules: Rules | None,
    as_json: bool,
    encoding: str | None,
    **options: Any,
) -> None:
    """Go over the rounds of a record, and tell the mistakes from the bad luck.

    Each call and card is costed twice: from what its seat knew, and with all cards open.

    \b
    Example:
      belot review evening.belot --round 3 --seat S
    """
    rounds = _rounds(inputs.read_rounds(file, rules=rules, encoding=encoding), only)
    if totals is not None:
        if len(first := list(islice(rounds, 2))) > 1:
            raise click.UsageError("--totals is the score before one round: choose it with --round")
        rounds = iter(first)
    for shown, (number, round, recorded) in enumerate(rounds):
        found = review(round, seats={*chain(*seats)} or None, totals=totals or recorded, **options)
        if as_json:
            common.print_json(found, round=number)
        else:
            print(f"\nRound {number}\n{found}" if shown else f"Round {number}\n{found}")


def _rounds(
    items: Iterable[Item | InMatch], only: int | None
) -> Iterator[tuple[int, Round, Pair | None]]:
    for number, item in inputs.numbered(items, only):
        round, totals = item if isinstance(item, InMatch) else (item, None)
        if not isinstance(round, Round):
            raise BelotError(f"round {number} is a bare deal, with no calls or cards to review")
        yield number, round, totals
