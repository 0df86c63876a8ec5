"""The `belot` command.

A subcommand reports bad input by raising `BelotError` or `click.UsageError`. It prints with
`print`, which unlike `click.echo` keeps to the terminal's encoding.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from belot.cli import terminal
from belot.errors import BelotError

# Each subcommand, and the module of this package that defines it as `<name>_command`.
COMMANDS = {
    "table": "table",
    "solve": "solve",
    "par": "solve",
    "study": "study",
    "score": "score",
    "deal": "deal",
    "advise": "advise",
    "review": "advise",
    "arena": "arena",
    "bot": "arena",
    "play": "play",
    "board": "board",
}
CLOSED_PIPE = 1  # the status that Click uses for it
BAD_INPUT = 2
INTERRUPTED = 130


class _LazyGroup(click.Group):
    """Imports only the subcommand that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"belot.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        finally:
            # Click handles a closed pipe, but only if the write fails before Python's last flush.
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
    terminal.prepare_streams()
    if not (sys.argv[1:] if arguments is None else arguments):
        arguments = ["--help"]
    try:
        # Given None, Click reads the arguments itself, and expands wildcards on Windows.
        status = group.main(arguments, "belot", standalone_mode=False)
    except click.Abort:
        status = INTERRUPTED
    except (click.ClickException, BelotError, OSError) as error:
        status = CLOSED_PIPE if terminal.is_closed_pipe_on_windows(error) else BAD_INPUT
        if status == BAD_INPUT:
            click.echo(f"belot: {terminal.describe_error(error)}", err=True)
        terminal.drop_unwritable_output()
    sys.exit(status or 0)
