"""The constants of `belot/advice/prior.py`, to measure again after training."""

from itertools import pairwise

import click
import numpy as np

from belot.advice.prior import Prior
from belot.advice.rollouts import play_out
from belot.arguments import check_threads
from belot.solver.estimates import Moments
from belot.solver.networks import DealSampler
from benches.advice import moments

_GAPS = (0, 0.5, 1.5, 4, 100)


@click.command()
@click.option("--views", default=60, help="Views at each stage.")
@click.option("--samples", default=1000)
@click.option("--solved-endings", is_flag=True, help="Play out as the `solver` bot does.")
def errors(views: int, samples: int, solved_endings: bool) -> None:
    """The networks' error in the gap from their best move to another, by the size of that gap.

    A cell has the pairs, their mean gap as rated and as played out, and the error beyond noise.
    """
    for name, stage in moments.STAGES.items():
        rows = []
        for view in moments.views("network", stage, views, seed=3):
            sampler = DealSampler(view, 1, check_threads(None), weighted=True)
            prior, drawn = Prior(view, sampler.adviser), sampler.draw(samples)
            moves = sorted(prior.ratings, key=prior.ratings.__getitem__, reverse=True)
            results = play_out(sampler, drawn, moves, solves_ending=solved_endings)
            worths = results.value / prior.units[0]
            gaps = Moments(len(moves) - 1)
            gaps.add(worths[0] - worths[1:], drawn.weights)
            played = gaps.estimate(np.zeros(len(moves) - 1))
            rated = [prior.ratings[moves[0]] - prior.ratings[move] for move in moves[1:]]
            rows += zip(rated, played.means, played.errors() ** 2, strict=True)
        click.echo(f"{name:8}" + " |".join(_cell(rows, *gap) for gap in pairwise(_GAPS)))


def _cell(rows: list[tuple[float, float, float]], low: float, high: float) -> str:
    if not (within := [row for row in rows if low <= row[0] < high]):
        return " " * 22
    rated, played, noise = np.transpose(within)
    error = max(0, np.mean((rated - played) ** 2 - noise)) ** 0.5
    return f"{len(within):4} {rated.mean():5.2f} {played.mean():5.2f} {error:5.2f}"
