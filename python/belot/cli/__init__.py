"""The `belot` command. Each subcommand is the `command` of the module with its name."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from belot.cli.terminal import (
    describe_error,
    drop_unwritable_output,
    is_closed_pipe_on_windows,
    prepare_streams,
    show_warning,
)
from belot.errors import BelotError

COMMANDS = (
    "table",
    "solve",
    "par",
    "score",
    "deal",
    "advise",
    "review",
    "arena",
    "bot",
    "play",
    "board",
)
CLOSED_PIPE = 1  # as Click ends on one
BAD_INPUT = 2
INTERRUPTED = 130


class _LazyGroup(click.Group):
    """Imports only the subcommand that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"belot.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        finally:
            # Click ends quietly on a closed pipe, but only if it shows before Python's last flush.
            sys.stdout.flush()


@click.group(
    "belot",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="belot", message="belot %(version)s")
def group() -> None:
    """Solve, score and play Bulgarian Belot.

    \b
    Example:
      belot table "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9" --leader S
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit. Bad input of any kind is one line on standard error and status 2."""
    prepare_streams()
    if not (sys.argv[1:] if arguments is None else arguments):
        arguments = ["--help"]
    try:
        with warnings.catch_warnings(action="always", category=UserWarning):
            warnings.showwarning = show_warning
            # Given None, Click reads the arguments itself, and expands wildcards on Windows.
            status = group.main(arguments, "belot", standalone_mode=False)
    except click.Abort:
        status = INTERRUPTED
    except (click.ClickException, BelotError, OSError) as error:
        status = CLOSED_PIPE if is_closed_pipe_on_windows(error) else BAD_INPUT
        if status == BAD_INPUT:
            click.echo(f"belot: {describe_error(error)}", err=True)
        drop_unwritable_output()
    sys.exit(status or 0)
