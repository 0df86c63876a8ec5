"""The options of the commands that sample hidden cards."""

from collections.abc import Callable
from typing import Any

import click

weighted_option = click.option(
    "--weighted/--unweighted",
    default=True,
    help="Favour the deals that explain what the others did.  [default: weighted]",
)


def samples_option(help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`--samples`, with the command's own account of it."""
    return click.option("--samples", type=click.IntRange(min=1), metavar="N", help=help)
