"""`belot arena`."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from belot.bots.arena import arena
from belot.bots.built_in import bot
from belot.bots.hosting import Bot
from belot.cli import common
from belot.errors import BelotError, echo
from belot.rules.presets import Rules


@click.command("arena")
@click.argument("first")
@click.argument("second")
@click.option(
    "--matches", type=click.IntRange(min=1), default=200, metavar="N", help="[default: 200]"
)
@common.rules_option
@common.sampling_options("How many deals FIRST tries for each decision, if it is the solver bot.")
@common.json_option
def command(
    first: str,
    second: str,
    rules: Rules | None,
    samples: int | None,
    weighted: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Play matches between two bots, each set of deals twice with the seats swapped.

    A bot is random, heuristic, solver, or MODULE:NAME for one of your own: a class or an object
    with choose(view), in a module of the current folder or an installed one. --samples and
    --unweighted change FIRST only, so that two settings of the solver bot can meet.

    \b
    Example:
      belot arena heuristic random --matches 20 --seed 1
      belot arena my_bots:Cautious heuristic
    """
    players = _bot(first, samples, weighted), _bot(second)
    result = arena(*players, rules=rules or Rules(), **options)
    if as_json:
        common.print_json(result)
    else:
        print(result)


def _bot(name: str, samples: int | None = None, weighted: bool = True) -> Bot:
    if ":" not in name:
        return bot(name, samples=samples, weighted=weighted)
    if samples is not None or not weighted:
        raise click.UsageError("--samples and --unweighted are for the solver bot")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = resolve_name(name.replace(".py:", ":"))
        player: Bot = found() if isinstance(found, type) else found
    except Exception as error:  # A user's module can fail to load in any way.
        cause = f"{type(error).__name__}: {error}"
        raise BelotError(f"cannot load the bot {echo(name)}: {cause}") from None
    return player
