"""`belot bot`."""

from typing import Any

import click

from belot.bots.built_in import bot
from belot.bots.programs import view_in
from belot.cli import common
from belot.errors import BelotError


@click.command("bot")
@click.argument("name")
@click.option(
    "--samples",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many deals the solver bot tries for each decision.",
)
@common.weighted_option
@common.seed_option
@common.threads_option
def command(name: str, **options: Any) -> None:
    """Serve a built-in bot to another program: a JSON view a line in, a move a line out.

    \b
    Example:
      belot arena "program:belot bot heuristic" random --matches 2
    """
    player = bot(name, **options)
    for number, line in enumerate(common.standard_input(), start=1):
        try:
            if line.strip():
                print(player.choose(view_in(line)), flush=True)
        except BelotError as error:
            raise BelotError(f"line {number}: {error}") from None
