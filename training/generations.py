"""One step of training: play a generation of rounds, and learn from it."""

from typing import NamedTuple

import numpy as np

from belot import Rules, _core
from training.checkpoint import Run
from training.datasets import self_play
from training.equity import equity_table
from training.learner import CONFIGS, fit

_WARM_UP_ROUNDS = 250_000
# The match equity table is rebuilt at every power of two, and after this many generations.
_TABLE_EVERY = 50
_TABLE_GENERATIONS = 3


class Plan(NamedTuple):
    """The length, generation size, learning rate and seed of a run."""

    rounds: int = 2_000_000
    generation: int = 8192
    rate: float = 0.002
    seed: int = 1


def advance(run: Run, plan: Plan, threads: int, *, is_fresh: bool) -> dict[str, float]:
    """Play and train one generation, and return each network's loss."""
    number, player = run.rounds // plan.generation, run.player()
    random = np.random.default_rng([plan.seed, run.rounds])
    if number % _TABLE_EVERY == 0 or number.bit_count() == 1:
        rounds, seed = _TABLE_GENERATIONS * plan.generation, int(random.integers(2**63))
        endings = _core.duel((player, player), Rules(), seed, rounds, threads)
        run.equity_table = equity_table(endings.written(Rules()))

    exploration = is_fresh * max(0, 1 - run.rounds / _WARM_UP_ROUNDS) ** 3
    dataset = self_play(player, run.equity_table, plan.generation, exploration, threads, random)
    rate, losses = plan.rate * (1 - run.rounds / plan.rounds), {}
    for name, config in CONFIGS.items():
        learner = run.learners[name]
        run.learners[name], losses[name] = fit(learner, config, dataset[name], rate, random)
    run.rounds += plan.generation
    return losses
