"""`belot score`."""

from typing import Any

import click

from belot.cards.contracts import Strain
from belot.cli import common, inputs
from belot.display.text import capitalised
from belot.errors import BelotError
from belot.game.round_score import RoundScore
from belot.records.reading import read_matches
from belot.rules.presets import Rules
from belot.rules.scoring import score


@click.command("score")
@click.argument("file", required=False, metavar="[FILE|-]")
@click.option("--itemise", is_flag=True, help="Show the working of each round of a file.")
@inputs.contract_options
@click.option(
    "--points",
    nargs=2,
    type=int,
    metavar="NS EW",
    help="Each team's points, with belots, declarations and any capot bonus in them.",
)
@common.hanging_option
@click.option("--capot/--no-capot", default=None, help="Only if the points do not tell.")
@common.rules_option
@common.json_option
@common.encoding_option
def command(
    file: str | None,
    itemise: bool,
    points: tuple[int, int] | None,
    hanging: int | None,
    capot: bool | None,
    rules: Rules | None,
    as_json: bool,
    encoding: str | None,
    **contract_parts: Any,
) -> None:
    """Print the score sheet of a record, or write the score of one deal.

    \b
    Example:
      belot score evening.belot
      belot score --strain H --declarer E --points 76 86
    """
    contract = inputs.to_contract(**contract_parts)
    if file is not None:
        if any(option is not None for option in (contract, points, hanging, capot)):
            raise click.UsageError("give a file, or one deal's contract and points, not both")
        _score_record(file, rules, encoding, itemise=itemise, as_json=as_json)
        return
    if contract is None or isinstance(contract, Strain) or points is None:
        raise click.UsageError("give a record's file, or --strain, --declarer and --points")
    if itemise:
        raise click.UsageError("--itemise needs a record's file")
    written = score(contract, points, hanging=hanging or 0, capot=capot, rules=rules or Rules())
    if as_json:
        common.print_json(written)
    else:
        print(capitalised(f"{contract}, {points[0]}:{points[1]}, {written}"))


def _score_record(
    file: str, rules: Rules | None, encoding: str | None, *, itemise: bool, as_json: bool
) -> None:
    match = None
    matches = read_matches(common.file_source(file), rules=rules, encoding=encoding)
    for index, match in enumerate(matches):
        if as_json:
            common.print_json(match)
            continue
        print(f"\n{match}" if index else match)
        for number, round in enumerate(match.rounds if itemise else (), start=1):
            if isinstance(round.score, RoundScore):
                print(f"\nRound {number}\n{round.score}")
    if match is None:
        raise BelotError(f"{inputs.describe_file(file)} holds no rounds")
