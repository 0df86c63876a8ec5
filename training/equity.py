"""The match equity table, and the scores that rounds of self-play start from."""

import numpy as np
from numpy.typing import NDArray

from belot import Rules

FURTHEST_NEED = 200
_WITHOUT_A_MATCH = 0.3
# Outside a match the player seldom doubles, but a team that is far behind does.
_DOUBLED = 0.05
_WITH_HANGING = 0.05


def equity_table(written: NDArray[np.int32]) -> NDArray[np.float32]:
    """Shape (2, needs, needs): a team's equity before a deal, by whether it leads and both needs.

    Each deal is drawn from `written`, which has the team on lead first. Points that hang or a
    capot that cannot end the match are left to the core's utility, at the deal where they arise.
    """
    pairs = written[written.any(axis=1)]
    doubled = pairs[:: round(1 / _DOUBLED)]
    doubled[:] = 2 * doubled.sum(axis=1, keepdims=True) * (doubled > doubled[:, ::-1])
    pairs, counts = np.unique(pairs[pairs.any(axis=1)], axis=0, return_counts=True)
    shares = counts / counts.sum()
    table = np.full((2, FURTHEST_NEED + 1, FURTHEST_NEED + 1), 0.5)
    # A deal reduces the sum of the needs, so each diagonal depends only on earlier ones.
    for total in range(2 * FURTHEST_NEED + 1):
        own = np.arange(max(0, total - FURTHEST_NEED), min(total, FURTHEST_NEED) + 1)
        theirs = total - own
        own_left, their_left = own[:, None] - pairs[:, 0], theirs[:, None] - pairs[:, 1]
        goes_on = table[0, own_left.clip(0), their_left.clip(0)]
        is_over = np.minimum(own_left, their_left) <= 0
        chances = np.where(is_over, (1 + np.sign(their_left - own_left)) / 2, goes_on) @ shares
        table[1, own, theirs], table[0, theirs, own] = chances, 1 - chances
    return table.astype(np.float32)


def random_match_scores(rounds: int, random: np.random.Generator) -> NDArray[np.int32]:
    """For each round, the two teams' needs and the hanging points, which are -1 outside a match."""
    target = Rules().target
    progress = random.uniform(0, 1.05 * target, rounds)
    lead = random.normal(0, 4.5 * np.sqrt(progress + 1))
    totals = np.stack([progress - lead.clip(0), progress + lead.clip(None, 0)], axis=1)
    hanging = (random.random(rounds) < _WITH_HANGING) * random.choice([8, 11, 13, 16, 32], rounds)
    hanging[random.random(rounds) < _WITHOUT_A_MATCH] = -1
    return np.column_stack([target - totals.clip(0).round(), hanging]).astype(np.int32)
