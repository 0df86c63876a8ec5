"""The training command."""

from pathlib import Path

import click
import numpy as np

from belot import _core
from belot.arguments import check_threads
from belot.rules.bidding import stage_table
from belot.solver.networks import WEIGHTS
from training import curve
from training.checkpoint import Run
from training.generations import Plan, advance

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rounds", default=Plan().rounds, help="How many rounds to learn from in all.")
@click.option("--generation", default=Plan().generation, help="The rounds between two updates.")
@click.option("--rate", default=Plan().rate, help="The first learning rate. It decays to zero.")
@click.option("--seed", default=Plan().seed, help="Makes the run repeatable on one machine.")
@click.option("--report-every", default=100_000, help="The rounds between two checkpoints.")
@click.option("--start-from", type=_FILE, help="Weights to start from, instead of random ones.")
@click.option("--rival", type=_FILE, help="Weights to compare with.  [default: the package's]")
@click.option("--threads", type=int, help="Threads for self-play.  [default: every core]")
@click.option("--ship", is_flag=True, help="At the end, replace the package's weights.")
def main(
    folder: Path,
    report_every: int,
    start_from: Path | None,
    rival: Path | None,
    threads: int | None,
    ship: bool,
    **options: float,
) -> None:
    """Train the four networks by self-play, and resume if FOLDER holds a checkpoint.

    FOLDER gets checkpoint.npz, the weights as player.npz, and the curve as curve.png.
    """
    plan, threads = Plan()._replace(**options), check_threads(threads)  # type: ignore[arg-type]
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    if checkpoint.exists():
        run = Run.load(checkpoint)
    else:
        run = Run.from_weights(start_from) if start_from else Run.new(plan.seed)
    with np.load(rival or WEIGHTS) as weights:
        opponent = _core.Player(weights, stage_table())

    print(curve.HEADING, *map(curve.row, run.curve), sep="\n", flush=True)
    while run.rounds < plan.rounds:
        losses = advance(run, plan, threads, is_fresh=start_from is None)
        if run.rounds % report_every < plan.generation or run.rounds >= plan.rounds:
            gain = curve.gain(run.player(), opponent, plan.generation, threads)
            run.curve.append({"rounds": run.rounds, **gain, **losses})
            run.save(checkpoint)
            run.ship(folder / "player.npz")
            curve.plot(run.curve, folder / "curve.png")
            print(curve.row(run.curve[-1]), flush=True)
    if ship:
        run.ship(WEIGHTS)


if __name__ == "__main__":
    main()
