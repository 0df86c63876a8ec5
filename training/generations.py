"""One step of training: play a generation of rounds, and learn from it."""

from typing import NamedTuple

import numpy as np

from belot import Rules, _core
from belot.rules.score_arrays import written
from training.checkpoint import Run
from training.learner import COURSES, study
from training.matches import chance_table
from training.material import self_play

_ROUNDS_AS_A_NOVICE = 250_000
# The match chances follow the player's results: often at first, and then now and again.
_TABLE_EVERY = 50
_TABLE_GENERATIONS = 3


class Plan(NamedTuple):
    """The size and pace of a run."""

    rounds: int = 2_000_000
    generation: int = 8192
    rate: float = 0.002
    seed: int = 1


def advance(run: Run, plan: Plan, threads: int, *, is_fresh: bool) -> dict[str, float]:
    """Take the run one generation on, and give each network's loss."""
    number, player = run.rounds // plan.generation, run.player()
    random = np.random.default_rng([plan.seed, run.rounds])
    if number % _TABLE_EVERY == 0 or number.bit_count() == 1:
        rounds, seed = _TABLE_GENERATIONS * plan.generation, int(random.integers(2**63))
        endings = _core.duel((player, player), Rules(), seed, rounds, threads)
        run.match_chances = chance_table(written(endings, 0, Rules(), 0))

    inexperience = is_fresh * max(0, 1 - run.rounds / _ROUNDS_AS_A_NOVICE) ** 3
    material = self_play(player, run.match_chances, plan.generation, inexperience, threads, random)
    rate, losses = plan.rate * (1 - run.rounds / plan.rounds), {}
    for name, course in COURSES.items():
        learner = run.learners[name]
        run.learners[name], losses[name] = study(learner, course, material[name], rate, random)
    run.rounds += plan.generation
    return losses
