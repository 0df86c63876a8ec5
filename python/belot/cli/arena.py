"""`belot arena` and `belot bot`: bots against each other, and a bot for another program."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from shutil import which
from typing import Any

import click
from click.exceptions import Abort, Exit

import belot
from belot import BelotError, Bot, Call, Card, ProgramBot, Rules, View
from belot.bots.players import check_bot, name_of
from belot.bots.programs import DEFAULT_TIMEOUT
from belot.bots.protocol import view_from_json
from belot.cli import inputs, options
from belot.errors import short_repr

# Python, Click or `main` would handle these as the command's own. Others show a traceback.
_HANDLED = SystemExit, EOFError, OSError, BelotError, click.ClickException, Abort, Exit


@click.argument("first")
@click.argument("second")
@click.option("--matches", type=options.POSITIVE, default=200, metavar="N", help="[default: 200]")
@click.option("--record", metavar="FILE", help="Add each match to this record as it ends.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help=f"How long a program may take for a move.  [default: {DEFAULT_TIMEOUT}]",
)
@options.rules
@options.sampling("How many deals FIRST tries for a decision, if it is solver.")
@options.progress
@options.output
def arena_command(
    first: str, second: str, timeout: float | None, out: options.Output, **keywords: Any
) -> None:
    """Play two bots against each other, with each deal played both ways.

    A bot is random, heuristic, network, solver, or MODULE:NAME for one of your own: a class or
    an object with choose(view), in a module of the current folder or an installed one.
    program:COMMAND runs a program that reads a JSON view a line and writes a move a line.
    --samples and --unweighted change FIRST only, so that two settings of solver can be compared.

    Example:
      belot arena heuristic random --matches 20 --seed 1
      belot arena my_bots:Cautious heuristic
      belot arena "program:./my-bot --fast" heuristic --record games.belot
    """
    if timeout is not None and not (_command_in(first) or _command_in(second)):
        raise click.UsageError("--timeout is for a bot that is given as program:COMMAND")
    if keywords["record"] == "-":
        raise click.UsageError("--record needs a file's name, as the result takes standard output")
    samples, weighted = keywords.pop("samples"), keywords.pop("weighted")
    bots = _bot(first, timeout, samples, weighted), _bot(second, timeout)
    with ExitStack() as programs:
        for bot in bots:
            if isinstance(bot, ProgramBot):
                programs.enter_context(bot)
        out.show(belot.arena(*bots, rules=keywords.pop("rules") or Rules(), **keywords))


def _bot(
    name: str, timeout: float | None, samples: int | None = None, weighted: bool = True
) -> Bot:
    if ":" not in name:
        return belot.bot(name, samples=samples, weighted=weighted)
    if samples is not None or not weighted:
        raise click.UsageError("--samples and --unweighted are for the solver bot")
    if (command := _command_in(name)) is not None:
        return ProgramBot(command, timeout=DEFAULT_TIMEOUT if timeout is None else timeout)
    return _ImportedBot(name)


def _command_in(name: str) -> str | None:
    """What follows `program:`, unless it is a name in the user's own module `program`."""
    kind, _, rest = name.partition(":")
    is_in_module = rest.isidentifier() and not which(rest) and Path("program.py").exists()
    return rest if kind == "program" and not is_in_module else None


class _ImportedBot:
    """The bot MODULE:NAME. Its errors are not mistaken for Ctrl-C, a closed pipe or an exit."""

    def __init__(self, name: str) -> None:
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.append(here)
        try:
            found = resolve_name(name.replace(".py:", ":"))
            bot = found() if isinstance(found, type) else found
        except (Exception, SystemExit) as error:  # A user's module can fail to load in any way.
            raise BelotError(f"cannot load the bot {short_repr(name)}: {_cause(error)}") from None
        self._bot = check_bot(bot, short_repr(name))
        self.name = name_of(self._bot)

    def choose(self, view: View) -> Call | Card | str:
        try:
            return self._bot.choose(view)
        except _HANDLED as error:
            raise BelotError(_cause(error)) from None


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@click.argument("name")
@options.sampling("How many deals the solver bot tries for a decision.")
def bot_command(name: str, **keywords: Any) -> None:
    """Serve a built-in bot: read JSON views and print moves, one a line.

    Example:
      belot arena "program:belot bot heuristic" random --matches 2
    """
    bot = belot.bot(name, **keywords)
    for number, line in enumerate(inputs.standard_input(), start=1):
        try:
            if line.strip():
                print(bot.choose(_view_in(line)), flush=True)
        except BelotError as error:
            raise BelotError(f"line {number}: {error}") from None


def _view_in(line: bytes) -> View:
    try:
        return view_from_json(json.loads(line))
    except BelotError:
        raise
    except KeyError as error:
        raise BelotError(f"the view has no {short_repr(error.args[0])}") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        text = line.decode(errors="replace").strip()
        raise BelotError(f"{short_repr(text)} is not a view as a JSON object") from None
