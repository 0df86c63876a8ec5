"""Options and output that the commands share.

A command reports bad input by raising `BelotError` or `click.UsageError`; `main` does the rest.
It prints with `print`, which unlike `click.echo` keeps to the terminal's own encoding.
"""

import json
import sys
from collections.abc import Callable
from functools import reduce
from typing import Any, BinaryIO

import click

from belot.display.forms import to_json
from belot.errors import BelotError
from belot.records.fields import parse_rules


class Notation(click.ParamType[Any]):
    """An argument read by one of our constructors, as in `type=Notation(Seat)`."""

    def __init__(self, read: Callable[[str], object]) -> None:
        self._read = read
        self.name = read.__name__.strip("_").lower()

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Build the value, error_context the option for a mistake in its text."""
        try:
            return self._read(value)
        except BelotError as error:
            self.fail(str(error), param, ctx)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules_option = click.option(
    "--rules",
    type=Notation(parse_rules),
    metavar="RULES",
    help='basic or official, with any changes: "basic, last_trick=0". A record that names its '
    "rules keeps them.  [default: basic]",
)
hanging_option = click.option(
    "--hanging", type=int, metavar="N", help="Written points that hang from before."
)
seed_option = click.option("--seed", type=int, help="Makes the result repeatable.")
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="[default: every core]"
)
weighted_option = click.option(
    "--weighted/--unweighted",
    default=True,
    help="Favour the deals that explain what the others did.  [default: weighted]",
)
progress_option = click.option(
    "--progress/--no-progress",
    default=None,
    help="Show a progress bar.  [default: for long work in a terminal]",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding.  [default: detected]"
)


def combined(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator for several options."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def sampling_options(samples_help: str) -> Callable[[Any], Any]:
    """Add `samples`, `weighted`, `seed`, `threads` and `progress`, as the library names them."""
    return combined(
        click.option("--samples", type=click.IntRange(min=1), metavar="N", help=samples_help),
        weighted_option,
        seed_option,
        threads_option,
        progress_option,
    )


def file_source(name: str) -> str | BinaryIO:
    """What the readers of records take for a file's name, `-` being standard input."""
    return standard_input() if name == "-" else name


def standard_input() -> BinaryIO:
    """The bytes that are piped or typed in."""
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    return sys.stdin.buffer


def print_json(value: object, **more: object) -> None:
    """Print the value's JSON form on one line, with any more fields in front."""
    print(json.dumps(to_json(more) | to_json(value)))
