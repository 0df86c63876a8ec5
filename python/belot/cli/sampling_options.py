"""The options of the commands that sample hidden cards."""

from collections.abc import Callable
from typing import Any, TypeAlias

import click

from belot.cli import common

_Command: TypeAlias = Callable[..., Any]


def sampling_options(samples_help: str) -> Callable[[_Command], _Command]:
    """Add `samples`, `weighted`, `seed`, `threads` and `progress`, as the library names them."""
    options = (
        click.option("--samples", type=click.IntRange(min=1), metavar="N", help=samples_help),
        click.option(
            "--weighted/--unweighted",
            default=True,
            help="Favour the deals that explain what the others did.  [default: weighted]",
        ),
        common.seed_option,
        common.threads_option,
        common.progress_option,
    )

    def add_options(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_options
