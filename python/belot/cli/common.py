"""Options and output that the commands share.

A command reports bad input by raising `BelotError` or `click.UsageError`; `main` does the rest.
"""

import json
import sys
from collections.abc import Callable
from typing import Any, BinaryIO

import click

from belot.errors import BelotError
from belot.rules import Rules


class Notation(click.ParamType[Any]):
    """An argument read by one of our constructors, as in `type=Notation(Seat)`."""

    def __init__(self, read: Callable[[str], object]) -> None:
        self._read = read
        self.name = read.__name__.strip("_").lower()

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Build the value, blaming the option for a mistake in its text."""
        try:
            return self._read(value)
        except BelotError as error:
            self.fail(str(error), param, ctx)


def _rules(text: str) -> Rules:
    from belot.records.fields import parse_rules

    return parse_rules(text)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules_option = click.option(
    "--rules",
    type=Notation(_rules),
    help='basic or official, with any changes: "basic, last_trick=0". A record that names its '
    "rules keeps them.  [default: basic]",
)
seed_option = click.option("--seed", type=int, help="Makes the result repeatable.")
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="[default: every core]"
)
progress_option = click.option(
    "--progress/--no-progress",
    default=None,
    help="Show a progress bar.  [default: for long work in a terminal]",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding.  [default: detected]"
)


def file_source(name: str) -> str | BinaryIO:
    """What the readers of records take for a file's name, `-` being standard input."""
    if name != "-":
        return name
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    return sys.stdin.buffer


def echo(value: object = "") -> None:
    """Print a line. Unlike `click.echo`, it keeps to the terminal's own encoding."""
    print(value)


def echo_json(value: object) -> None:
    """Print one line of JSON, with cards, seats and our other values in their text forms."""
    print(json.dumps(value, default=str))
