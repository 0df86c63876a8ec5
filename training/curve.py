"""Measuring and showing a run's progress."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from belot import Rules, _core
from belot.solver.estimates import Z_95
from training.learner import CONFIGS

HEADING = f"{'rounds':>10}  gain on the rival" + "".join(f"{name:>10}" for name in CONFIGS)


def gain(
    player: _core.Player, rival: _core.Player, deals: int, threads: int, partners: int | None = None
) -> dict[str, float]:
    """Written points a deal against the rival, on fixed deals that both play from both sides.

    With `partners`, the number of a style, each has a partner of that style.
    """
    gains = []
    for team, seated in enumerate([(player, rival), (rival, player)]):
        written = _core.duel(seated, Rules(), 0, deals, threads, partners).written(Rules())
        gains.append(written[:, team] - written[:, 1 - team])
    both = (gains[0] + gains[1]) / 2
    return {"gain": both.mean(), "reach": Z_95 * both.std() / deals**0.5}


def row(point: Mapping[str, float]) -> str:
    """One point of the curve, with each network's loss, under `HEADING`."""
    losses = "".join(f"{point[name]:10.3f}" for name in CONFIGS)
    return f"{point['rounds']:10,}  {point['gain']:+10.2f} ± {point['reach']:.2f}{losses}"


def plot(curve: Sequence[Mapping[str, float]], path: Path) -> None:
    """Draw the gain against the rounds played."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="Rounds of self-play", ylabel="Written points a deal")
    rounds, gains, half_widths = (
        [point[name] for point in curve] for name in ("rounds", "gain", "reach")
    )
    axes.errorbar(rounds, gains, half_widths)
    axes.grid()
    figure.savefig(path)
