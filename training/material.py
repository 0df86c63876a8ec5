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
from training.learner import Material
from training.matches import random_stakes

CARDS, CALLS = 32, 9
# A point of margin is worth this much more, so that play stays sensible once the score is settled.
_MARGIN = 0.01


def self_play(
    player: _core.Player,
    table: NDArray[np.float32],
    rounds: int,
    inexperience: float,
    threads: int,
    random: np.random.Generator,
) -> dict[str, Material]:
    """Each network's lessons from new rounds. At an `inexperience` of 1 it tries everything."""
    rules, stakes = Rules(str(random.choice(["basic", "official"]))), random_stakes(rounds, random)
    lessons = _core.self_play(
        player,
        rules,
        rules.shows_declared_cards,
        stakes,
        seed=int(random.integers(2**63)),
        card_temperature=0.45 + 2 * inexperience,
        call_temperature=2.5 + 5 * inexperience,
        forced_openings=0.04 + 0.8 * inexperience,
        threads=threads,
    )
    cards, calls, holders, callers = lessons.cards, lessons.calls, lessons.holders, lessons.callers
    return {
        "cards": _by_move(cards, _card_worths(cards, rules), CARDS),
        "calls": _by_move(calls, _call_worths(calls, rules, stakes, table), CALLS),
        "holders": Material(holders.inputs, holders.suit_features, holders.labels),
        "callers": Material(callers.inputs, callers.suit_features, callers.labels),
    }


def _card_worths(cards: _core.Decisions, rules: Rules) -> Reals:
    """The written difference, undoubled: a contra raises the stakes but teaches no more."""
    results = written(cards.results, cards.teams, rules, 0)
    worths: Reals = (results.own - results.theirs) / cards.results.multipliers
    return worths + _MARGIN * results.margin


def _call_worths(
    calls: _core.Decisions, rules: Rules, stakes: NDArray[np.int32], table: NDArray[np.float32]
) -> Reals:
    """The written difference, and in a match its chance too, on the scale of written points."""
    endings, teams, hanging = calls.results, calls.teams, stakes[calls.rounds, 2]
    results = written(endings, teams, rules, hanging.clip(0))
    own, theirs = stakes[calls.rounds, [teams, 1 - teams]]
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


def _by_move(decisions: _core.Decisions, worths: Reals, moves: int) -> Material:
    targets = np.full((len(decisions.inputs), moves), np.nan, np.float32)
    targets[decisions.decision, decisions.moves] = worths
    return Material(decisions.inputs, decisions.suit_features, targets)
