"""What each move brings in each sampled deal, for the team of the seat on turn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from belot import _core
from belot.advice.equity import chance_after, may_end_on
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.game.view import View
from belot.rules.score_arrays import Reals, Written, written
from belot.solver.networks import match_table
from belot.solver.sampler import DealSampler, Samples


class RolloutResults(NamedTuple):
    """Arrays of shape (moves, deals). But for `margin`, their means are the fields of `Option`."""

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
    dealer: DealSampler,
    samples: Samples,
    moves: Sequence[Call | Card],
    *,
    solves_ending: bool = False,
) -> RolloutResults:
    """Make each move in each deal, and have the networks go on in all four seats.

    With `solves_ending` the solver plays the last tricks, with open cards.
    """
    view, numbers = dealer.view, bytes(map(int, moves))
    endings = dealer.adviser.play_out(
        samples.fives, samples.hands, numbers, solves_ending, dealer.threads
    )
    results = written(endings, int(view.seat.team), view.rules, view.hanging)
    declares = endings.is_played & (endings.declarers == int(view.seat.team))
    ahead, behind = results.margin > 0, results.margin < 0
    figures = (
        results.own - results.theirs,
        _match_chances(view, endings, results),
        results.margin,
        np.where(declares, ahead, behind),
        np.where(declares, behind, ahead),
        endings.is_capot,
        declares,
        declares & ahead,
        ~declares & ahead,
        endings.is_capot & (endings.is_ew_capot == int(view.seat.team)),
    )
    by_deal = np.array(figures, np.float64).reshape(len(figures), -1, len(moves))
    return RolloutResults(*np.ascontiguousarray(by_deal.swapaxes(1, 2)))


def needs_of(view: View) -> tuple[int, int]:
    """The written points that the seat's team and the other lack of the target."""
    assert view.totals is not None
    team = int(view.seat.team)
    return view.rules.target - view.totals[team], view.rules.target - view.totals[1 - team]


def _match_chances(view: View, endings: _core.RoundResults, results: Written) -> Reals:
    if view.totals is None:
        return np.zeros(len(results.own))
    own_need, their_need = needs_of(view)
    return chance_after(
        match_table(),
        own_need - results.own,
        their_need - results.theirs,
        hanging=results.hanging,
        leads_next=view.leader.next.team is view.seat.team,
        may_end=may_end_on(endings.is_played, endings.is_capot, view.rules),
    )
