"""Rounds of self-play, turned into each network's inputs and targets."""

import numpy as np
from numpy.typing import NDArray

from belot import Rules, _core
from belot.advice.equity import (
    POINT_IN_A_MATCH,
    chance_after,
    may_end_on,
    points_per_match,
)
from belot.rules.score_arrays import Reals, written
from training.equity import random_match_scores
from training.learner import Dataset

CARDS, CALLS = 32, 9
# A point of margin adds this much, to break ties once the written score is settled.
_MARGIN = 0.01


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
        "cards": _by_move(cards, _card_values(cards, rules), CARDS),
        "calls": _by_move(calls, _call_values(calls, rules, scores, table), CALLS),
        "holders": Dataset(holders.inputs, holders.suit_features, holders.labels),
        "callers": Dataset(callers.inputs, callers.suit_features, callers.labels),
    }


def _card_values(cards: _core.Decisions, rules: Rules) -> Reals:
    """The written difference, undoubled: a contra only scales the values of all cards."""
    results = written(cards.results, cards.teams, rules, 0)
    values: Reals = (results.own - results.theirs) / cards.results.multipliers
    return values + _MARGIN * results.margin


def _call_values(
    calls: _core.Decisions, rules: Rules, scores: NDArray[np.int32], table: NDArray[np.float32]
) -> Reals:
    """The written difference, and in a match the equity too, on the scale of written points."""
    endings, teams, hanging = calls.results, calls.teams, scores[calls.rounds, 2]
    results = written(endings, teams, rules, hanging.clip(0))
    own, theirs = scores[calls.rounds, [teams, 1 - teams]]
    wins = chance_after(
        table,
        own - results.own,
        theirs - results.theirs,
        hanging=results.hanging,
        leads_next=teams,  # South leads in every round of self-play, so East-West lead next.
        may_end=may_end_on(endings.is_played, endings.is_capot, rules),
    )
    lead, point = results.own - results.theirs, 1 / points_per_match(table, own, theirs)
    in_match = (wins + POINT_IN_A_MATCH * lead) / (point + POINT_IN_A_MATCH)
    return np.where(hanging < 0, lead, in_match)


def _by_move(decisions: _core.Decisions, values: Reals, moves: int) -> Dataset:
    targets = np.full((len(decisions.inputs), moves), np.nan, np.float32)
    targets[decisions.decision, decisions.moves] = values
    return Dataset(decisions.inputs, decisions.suit_features, targets)
