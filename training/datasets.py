"""Rounds of self-play, turned into each network's inputs and targets."""

import numpy as np
from numpy.typing import NDArray

from belot import Rules, _core
from training.equity import random_match_scores
from training.learner import Dataset

CARDS, CALLS = 32, 9


def self_play(
    player: _core.Player,
    table: NDArray[np.float32],
    rounds: int,
    exploration: float,
    threads: int,
    random: np.random.Generator,
) -> dict[str, Dataset]:
    """Each network's examples from new rounds. An `exploration` of 1 tries nearly every move."""
    rules = Rules(str(random.choice(["basic", "official"])))
    scores = random_match_scores(rounds, random)
    examples = _core.self_play(
        player,
        _core.EquityTable(table),
        _core.Scoring(0, 1, rules),
        rules,
        rules.shows_declared_cards,
        scores,
        seed=int(random.integers(2**63)),
        card_temperature=0.45 + 2 * exploration,
        call_temperature=2.5 + 5 * exploration,
        forced_openings=0.04 + 0.8 * exploration,
        threads=threads,
    )
    cards, calls = examples.cards, examples.calls
    holders, callers = examples.holders, examples.callers
    return {
        "cards": _by_move(cards, CARDS),
        "calls": _by_move(calls, CALLS),
        "holders": Dataset(holders.inputs, holders.suit_features, holders.labels),
        "callers": Dataset(callers.inputs, callers.suit_features, callers.labels),
    }


def _by_move(decisions: _core.Decisions, moves: int) -> Dataset:
    targets = np.full((len(decisions.inputs), moves), np.nan, np.float32)
    targets[decisions.decision, decisions.moves] = decisions.values
    return Dataset(decisions.inputs, decisions.suit_features, targets)
