"""`belot arena`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from shutil import which
from typing import Any

import click
from click.exceptions import Abort, Exit

from belot.bots.arena import arena
from belot.bots.built_in import bot
from belot.bots.hosting import Bot, check_bot, name_of
from belot.bots.programs import DEFAULT_TIMEOUT, ProgramBot
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.cli import common
from belot.errors import BelotError, short_repr
from belot.game.view import View
from belot.rules.presets import Rules

# What Python, Click or `main` would take for the command's own ending. The rest show a traceback.
_ENDINGS = SystemExit, EOFError, OSError, BelotError, click.ClickException, Abort, Exit


@click.command("arena")
@click.argument("first")
@click.argument("second")
@click.option(
    "--matches", type=click.IntRange(min=1), default=200, metavar="N", help="[default: 200]"
)
@click.option("--record", metavar="FILE", help="Write every match to this record.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help=f"How long a program may take over a move.  [default: {DEFAULT_TIMEOUT}]",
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
    timeout: float | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play matches between two bots, each set of deals twice with the seats swapped.

    A bot is random, heuristic, network, solver, or MODULE:NAME for one of your own: a class or
    an object with choose(view), in a module of the current folder or an installed one.
    program:COMMAND runs a program that reads a JSON view a line and writes a move a line.
    --samples and --unweighted change FIRST only, so that two settings of the solver bot can meet.

    \b
    Example:
      belot arena heuristic random --matches 20 --seed 1
      belot arena my_bots:Cautious heuristic
      belot arena "program:./my-bot --fast" heuristic --record games.belot
    """
    if timeout is not None and not (_command_in(first) or _command_in(second)):
        raise click.UsageError("--timeout is for a bot that is given as program:COMMAND")
    if options["record"] == "-":
        raise click.UsageError("--record needs a file's name, as the result takes standard output")
    players = _bot(first, timeout, samples, weighted), _bot(second, timeout)
    with ExitStack() as programs:
        for player in players:
            if isinstance(player, ProgramBot):
                programs.enter_context(player)
        result = arena(*players, rules=rules or Rules(), **options)
    if as_json:
        common.print_json(result)
    else:
        print(result)


def _bot(
    name: str, timeout: float | None, samples: int | None = None, weighted: bool = True
) -> Bot:
    if ":" not in name:
        return bot(name, samples=samples, weighted=weighted)
    if samples is not None or not weighted:
        raise click.UsageError("--samples and --unweighted are for the solver bot")
    if (program := _command_in(name)) is not None:
        seconds = DEFAULT_TIMEOUT if timeout is None else timeout
        return ProgramBot(program, timeout=seconds)
    return _Guest(check_bot(_loaded(name), short_repr(name)))


def _command_in(name: str) -> str | None:
    """What follows `program:`, unless it is a name in the user's own module `program`."""
    kind, _, rest = name.partition(":")
    is_in_module = rest.isidentifier() and not which(rest) and Path("program.py").exists()
    return rest if kind == "program" and not is_in_module else None


def _loaded(name: str) -> Bot:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = resolve_name(name.replace(".py:", ":"))
        player: Bot = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:  # A user's module can fail to load in any way.
        raise BelotError(f"cannot load the bot {short_repr(name)}: {_cause(error)}") from None
    return player


class _Guest:
    """A user's bot, whose errors cannot pass for Ctrl-C, a closed pipe or a clean exit."""

    def __init__(self, player: Bot) -> None:
        self._player = player
        self.name = name_of(player)

    def choose(self, view: View) -> Call | Card | str:
        try:
            return self._player.choose(view)
        except _ENDINGS as error:
            raise BelotError(_cause(error)) from None


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
