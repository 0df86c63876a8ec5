"""Default advice beside that of release 0.1.0, on the same views and in turns."""

from pathlib import Path

import click
import numpy as np

from benches import release
from benches.advice import moments
from benches.timed_advice import time_and_reach


@click.command("release")
@click.option("--views", default=40, help="Views at each stage.")
@click.option("--release-venv", type=Path, help="An environment that already has the release.")
def since_release(views: int, release_venv: Path | None) -> None:
    """The time on one thread and the reach of the intervals of `cost`, here and in the release."""
    click.echo(f"{'Stage':8}{'ms':>8}{release.NAME:>8}{'Ratio':>8}{'Cost ±':>10}{release.NAME:>8}")
    with release.Worker(release.released(release_venv)) as worker:
        for name, stage in moments.STAGES.items():
            turns = [
                (time_and_reach(view), worker.call(time_and_reach, view))
                for view in moments.views("heuristic", stage, 1 + views, seed=4)
            ]
            # The first turn loads the weights.
            (ms, reach), (old_ms, old_reach) = np.mean(turns[1:], axis=0) * (1000, 1)
            click.echo(
                f"{name:8}{ms:8.0f}{old_ms:8.0f}{ms / old_ms:8.2f}{reach:10.2f}{old_reach:8.2f}"
            )
