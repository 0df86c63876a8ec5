"""`belot score`."""

from typing import Any

import click

from belot import Contract, RoundScore, Rules, score
from belot.cli import inputs, options
from belot.display.text import capitalised
from belot.records.score_sheets import RUNNING_NOTE


@inputs.argument("[FILE|-]")
@click.option("--itemise", is_flag=True, help="Show how each round of a file adds up.")
@options.contract
@click.option(
    "--points",
    type=(int, int),
    metavar="NS EW",
    help="Each team's points, including belots, declarations and any capot bonus.",
)
@options.hanging
@click.option("--capot/--no-capot", default=None, help="Needed only if the points are ambiguous.")
@options.output
def score_command(source: inputs.Input, itemise: bool, out: options.Output, **result: Any) -> None:
    """Print the score sheet of a record, or score one deal.

    Example:
      belot score evening.belot
      belot score --strain H --declarer E --points 76 86
    """
    given = {name: value for name, value in result.items() if value is not None}
    if source.words:
        if given:
            raise click.UsageError("give a file, or one deal's contract and points, not both")
        for match in source.matches():
            out.show(match)
            if match.rounds and RUNNING_NOTE in match.rounds[0].comments:
                click.echo(RUNNING_NOTE, err=out.as_json)
            for number, round in enumerate(match.rounds, start=1):
                if itemise and not out.as_json and isinstance(round.score, RoundScore):
                    out.show(round.score, f"Round {number}")
        return
    contract, points = result["contract"], result["points"]
    if not isinstance(contract, Contract) or points is None:
        raise click.UsageError("give a record's file, or --strain, --declarer and --points")
    if itemise:
        raise click.UsageError("--itemise needs a record's file")
    written = score(**given, rules=source.rules or Rules())
    text = capitalised(f"{contract}, {points[0]}:{points[1]}, {written}")
    out.show(written if out.as_json else text)
