"""The options that several commands share, each as a decorator.

An option's `type` can be any of our classes or parsers, as Click reports the `ValueError` of one.
"""

import json
from collections.abc import Callable
from functools import reduce, wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from belot import Contract, Seat, Strain
from belot.display.forms import to_json
from belot.records.fields import parse_rules

Decorator: TypeAlias = Callable[[Any], Any]
POSITIVE = click.IntRange(min=1)


def stacked(*options: Decorator) -> Decorator:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def bundle(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """Add several options to a command, which receives `build(**their_values)` as `name`."""
    add_options = stacked(*options)
    keys = [str(parameter.name) for parameter in click.command(add_options(lambda: None)).params]

    def decorate(command: Callable[..., None]) -> Any:
        @wraps(command)
        def with_bundle(**values: Any) -> None:
            built = build(**{key: values.pop(key) for key in keys})
            command(**values, **{name: built})

        return add_options(with_bundle)

    return decorate


class Output:
    """Prints a command's results: a line of JSON each, or text with a blank line between them."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self._gap = as_json, ""

    def show(self, value: object, heading: str = "", footer: object = "", **fields: object) -> None:
        """Print a result. Text gets the heading above it and the footer below; JSON the fields."""
        if self.as_json:
            print(json.dumps(to_json(fields) | to_json(value)))
            return
        above, below = heading and f"{heading}\n", footer and f"\n\n{footer}"
        print(f"{self._gap}{above}{value}{below}")
        self._gap = "\n"


def _to_contract(
    strain: Strain | None, declarer: Seat | None, contra: bool, recontra: bool
) -> Contract | Strain | None:
    multiplier = 4 if recontra else 2 if contra else 1
    if declarer is None:
        if multiplier > 1:
            raise click.UsageError("--contra and --recontra need --declarer")
        return strain
    if strain is None:
        raise click.UsageError("--declarer needs --strain")
    return Contract(strain, declarer, multiplier)


# A command receives `out`, an `Output`.
output = bundle("out", Output, click.option("--json", "as_json", is_flag=True, help="Print JSON."))
# A command receives `contract`: a `Contract`, a `Strain` if there is no declarer, or `None`.
contract = bundle(
    "contract",
    _to_contract,
    click.option("--strain", type=Strain, help="C, D, H, S, NT or AT."),
    click.option("--declarer", type=Seat, help="The seat that bid it."),
    click.option("--contra", is_flag=True, help="The contract is doubled."),
    click.option("--recontra", is_flag=True, help="The contract is redoubled."),
)
rules = click.option(
    "--rules",
    type=parse_rules,
    metavar="RULES",
    help='basic or official, with any changes: "basic, last_trick=0". A record that names its '
    "rules keeps them.  [default: basic]",
)
leader = click.option(
    "--leader", type=Seat, help="Who leads to the first trick.  [default: a file's, else S]"
)
dealer = click.option("--dealer", type=Seat, help="Who dealt.  [default: a file's, else W]")
played = click.option("--played", metavar="CARDS", help='The cards played so far: "JD 7D".')
hanging = click.option(
    "--hanging", type=int, metavar="N", help="Written points that hang from earlier deals."
)
totals = click.option(
    "--totals",
    type=(int, int),
    metavar="NS EW",
    help="The match score before the round.  [default: a recorded match's]",
)
resume = click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Continue a saved match; by default, with the same bots.",
)
players = click.option(
    "--seat",
    metavar="SEAT|NAME",
    multiple=True,
    help="Only this seat, team or player; it may be repeated.  [default: all four]",
)
seed = click.option("--seed", type=int, help="Makes the result repeatable.")
threads = click.option("--threads", type=POSITIVE, metavar="N", help="[default: every core]")
progress = click.option(
    "--progress/--no-progress",
    default=None,
    help="Show a progress bar.  [default: for long work in a terminal]",
)
weighted = click.option(
    "--weighted/--unweighted",
    default=True,
    help="Favour the deals that explain the other seats' moves.  [default: weighted]",
)


def sampling(samples_help: str) -> Decorator:
    """The options that `advise` and its like take as keywords of the same names."""
    samples = click.option("--samples", type=POSITIVE, metavar="N", help=samples_help)
    return stacked(samples, weighted, seed, threads)
