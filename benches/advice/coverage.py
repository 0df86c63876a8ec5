"""Whether the intervals are honest."""

from statistics import fmean

import click

import belot
from benches.advice import moments


@click.command()
@click.option("--views", default=24, help="Views at each stage.")
@click.option("--truth", default=10_000, help="The samples behind the values to be covered.")
@click.option("--repeats", default=2, help="Seeds tried on each view.")
@click.option("--bot", default="heuristic", help="Who plays up to each view.")
def coverage(views: int, truth: int, repeats: int, bot: str) -> None:
    """How often the 95% intervals of default advice cover the value from far more samples."""
    click.echo("Stage    Options  Values   Costs")
    for name, stage in moments.STAGES.items():
        values, costs = [], []
        for view in moments.views(bot, stage, views, seed=1):
            exact = belot.advise(view, samples=truth, seed=0, progress=False)
            for seed in range(1, repeats + 1):
                best, *others = advice = belot.advise(view, seed=seed)
                values += [_covers(o.low, exact[o.move].value, o.high) for o in advice]
                true_costs = (exact[best.move].value - exact[o.move].value for o in others)
                costs += map(
                    _covers, (o.cost_low for o in others), true_costs, (o.cost_high for o in others)
                )
        click.echo(f"{name:8} {len(values):7} {fmean(values):7.1%} {fmean(costs):7.1%}")


def _covers(low: float, value: float, high: float) -> bool:
    return low - 1e-9 <= value <= high + 1e-9
