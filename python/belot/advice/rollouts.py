"""The result of each move in each sampled deal, for the team of the seat on turn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from belot import _core
from belot.advice.equity import chance_after, may_end_on
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.view import View
from belot.rules.score_arrays import Reals, Written, written
from belot.solver.networks import DealSampler, Samples, match_table


class RolloutResults(NamedTuple):
    """Arrays of shape (moves, deals). Their means, except `margin`, are fields of `Option`."""

    value: Reals
    wins: Reals
    margin: Reals
    made: Reals
    inside: Reals
    capot: Reals
    declares: Reals
    makes: Reals
    defeats: Reals
    own_capot: Reals


def play_out(
    sampler: DealSampler,
    samples: Samples,
    moves: Sequence[Call | Card],
    *,
    solves_ending: bool = False,
) -> RolloutResults:
    """Make each move in each deal, and let the networks finish the round in all four seats.

    With `solves_ending` the solver plays the last tricks, with open cards.
    """
    view, numbers = sampler.view, bytes(map(int, moves))
    results = sampler.adviser.play_out(
        samples.fives, samples.hands, numbers, solves_ending, sampler.threads
    )
    scores = written(results, int(view.seat.team), view.rules, view.hanging)
    declares = results.is_played & (results.declarers == int(view.seat.team))
    ahead, behind = scores.margin > 0, scores.margin < 0
    columns = (
        scores.own - scores.theirs,
        _match_equities(view, results, scores),
        scores.margin,
        np.where(declares, ahead, behind),
        np.where(declares, behind, ahead),
        results.is_capot,
        declares,
        declares & ahead,
        ~declares & ahead,
        results.is_capot & (results.is_ew_capot == int(view.seat.team)),
    )
    by_deal = np.array(columns, np.float64).reshape(len(columns), -1, len(moves))
    return RolloutResults(*np.ascontiguousarray(by_deal.swapaxes(1, 2)))


def needs_of(view: View) -> tuple[int, int]:
    """The written points that the seat's team and the other still need to win."""
    assert view.totals is not None
    team = int(view.seat.team)
    return view.rules.target - view.totals[team], view.rules.target - view.totals[1 - team]


def _match_equities(view: View, results: _core.RoundResults, scores: Written) -> Reals:
    if view.totals is None:
        return np.zeros(len(scores.own))
    own_need, their_need = needs_of(view)
    return chance_after(
        match_table(),
        own_need - scores.own,
        their_need - scores.theirs,
        hanging=scores.hanging,
        leads_next=view.leader.next.team is view.seat.team,
        may_end=may_end_on(results.is_played, results.is_capot, view.rules),
    )
