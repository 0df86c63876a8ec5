"""The `belot` command.

A subcommand reports bad input by raising `BelotError` or `click.UsageError`. It prints with
`print`, which unlike `click.echo` keeps to the terminal's encoding.
"""

import codecs
import errno
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from inspect import getdoc
from typing import NoReturn

import click

from belot.errors import BelotError, printable

_SOLVING = "table", "solve", "par", "study", "score", "deal"
COMMANDS = *_SOLVING, "advise", "review", "report", "puzzle", "arena", "bot", "play", "board"
# A subcommand is the function `<name>_command` in the module of its name, or else in the one here.
_MODULES = {"table": "solve", "par": "solve", "deal": "study", "bot": "arena"}
_MODULES |= {"review": "advise", "report": "advise", "puzzle": "advise"}
CLOSED_PIPE = 1  # the status that Click uses for it
BAD_INPUT = 2
INTERRUPTED = 130
LONGEST_ERROR = 500
_ASCII = str.maketrans("♣♦♥♠−–—×·→…─━│", "CDHS---x.>.--|") | {ord("±"): "+/-"}


class _LazyGroup(click.Group):
    """Imports only the subcommand that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            module = import_module(f"belot.cli.{_MODULES.get(cmd_name, cmd_name)}")
            function = getattr(module, f"{cmd_name}_command")
            # Click does not wrap a paragraph that starts with \b.
            text = (getdoc(function) or "").replace("Example:", "\b\nExample:")
            self.command(cmd_name, help=text)(function)
        return self.commands.get(cmd_name)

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
    _prepare_streams()
    if not (sys.argv[1:] if arguments is None else arguments):
        arguments = ["--help"]
    try:
        # Given None, Click reads the arguments itself, and expands wildcards on Windows.
        status = group.main(arguments, "belot", standalone_mode=False)
    except click.Abort:
        status = INTERRUPTED
    except (click.ClickException, BelotError, OSError) as error:
        status = CLOSED_PIPE if _is_closed_pipe_on_windows(error) else BAD_INPUT
        if status == BAD_INPUT:
            click.echo(f"belot: {_describe_error(error)}", err=True)
        _drop_unwritable_output()
    sys.exit(status or 0)


def _prepare_streams() -> None:
    """Print a character that the encoding lacks, such as ♠, in ASCII instead of failing."""
    codecs.register_error("belot-ascii", _in_ascii)
    sys.stdout = sys.stdout or io.StringIO()  # It is None if the caller has closed it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="belot-ascii")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_ASCII)
    return missing.encode("ascii", "backslashreplace").decode(), error.end


def _drop_unwritable_output() -> None:
    """Keep Python from reporting a full disk a second time as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _is_closed_pipe_on_windows(error: Exception) -> bool:
    """Windows raises EINVAL for a closed pipe, and also for a bad file name."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid and sys.platform == "win32"


def _describe_error(error: Exception) -> str:
    """The error as one short line, whatever input it quotes."""
    if isinstance(error, click.ClickException):
        text = error.format_message()
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = str(error)
    # If a user's bot raised the error, the first note names the bot.
    notes = [note for note in getattr(error, "__notes__", [])[:1] if "\n" not in note]
    return ". ".join(map(_short_line, [text, *notes]))


def _short_line(text: str) -> str:
    if len(text) > LONGEST_ERROR:
        text = f"{text[: LONGEST_ERROR // 2]} ... {text[-LONGEST_ERROR // 2 :]}"
    return printable(" ".join(text.split()))
