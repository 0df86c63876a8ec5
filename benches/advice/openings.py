"""Whether weak hands are told to bid."""

from itertools import count, islice

import click

import belot


@click.command()
@click.option("--hands", default=200)
def openings(hands: int) -> None:
    """How often the first seat is advised to bid without a jack, a nine or an ace."""
    views = (belot.Round(seed=seed).view("S") for seed in count())
    weak = islice((view for view in views if not {*str(view.hand)} & {*"J9A"}), hands)
    bids = sum(belot.advise(view, seed=1).best.strain is not None for view in weak)
    click.echo(f"{bids} of {hands} hands")
