"""Try moves on sampled deals: solve each deal, score it, and say how each move fares in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.inference import Samples
from belot.analysis.models import calling
from belot.analysis.models.counting import Floats, counts
from belot.analysis.models.real_play import (
    Numbers,
    Reals,
    Results,
    blurred,
    corrected,
    counted,
    outcome_rows,
    scored,
)
from belot.cards.contracts import STRAINS, Call, Contract
from belot.cards.deal import Masks
from belot.game.view import View, seen_play

_Flags = NDArray[np.bool_]
_FIGURES = 6
# The scale of the utility: the variance of a deal over twice the stronger side's usual gain.
_SWING = 50
_VAST = 1000  # Hanging points have no limit, and an exponential would overflow.
_SCRAMBLER = np.uint32(0x9E3779B1)


class Trials(NamedTuple):
    """How each move fared in each deal, in arrays that end in the shape (moves, deals)."""

    values: Reals
    """The written difference for the team of the seat on turn."""
    utilities: Reals
    """The same to a side that expects to win the match, and so likes a big swing less."""
    margins: Reals
    """The difference in points, before any rounding or going inside."""
    chances: Reals
    """Made, inside and capot, on the first axis."""


def try_cards(view: View, samples: Samples, threads: int) -> Trials:
    """Every legal card, lowest first, with best open-card play after it."""
    contract = view.contract
    assert contract is not None
    deals = _masks(samples)
    rows = {deal: row for row, deal in enumerate(dict.fromkeys(deals))}  # Endings repeat a lot.
    positions = [seen_play(view).core_position(deal) for deal in rows]
    order = [rows[deal] for deal in deals]
    outcomes = outcome_rows(_core.batch_card_outcomes(positions, threads)).reshape(len(rows), -1, 4)
    results = Results.unpack(outcomes[order].swapaxes(0, 1), contract, view.rules)
    banked = _declarers_first(np.array([at.points for at in positions])[order], contract)
    real = blurred(results, banked, contract, len(view.cards_left))
    return _trials(_summary(view, real, contract))


def try_calls(
    view: View, calls: Sequence[Call], samples: Samples, threads: int, *, edge: float = 0
) -> Trials:
    """Each call, with the auction bid out, its contract solved and that corrected for real play.

    `edge` is how much better the seat's team plays, as a share of the spread of real results.
    """
    endings = _bid_out(view, calls, samples)
    is_needed = np.zeros((len(STRAINS), len(samples.hands)), np.bool_)
    for contract, is_reached in endings.items():
        is_needed[int(contract.strain)] |= is_reached.any(axis=0)
    outcomes, declared = _solve(view, _masks(samples), is_needed, threads)

    found = np.zeros((_FIGURES, len(calls), len(samples.hands)))  # A thrown-in deal stays at zero.
    for contract, is_reached in endings.items():
        moves, deals = np.nonzero(is_reached)
        rows = int(contract.strain), deals
        results = Results.unpack(outcomes[rows], contract, view.rules)
        sure = _declarers_first(declared[rows], contract)
        real = corrected(results, sure, contract, view.leader, edge * _side(view, contract))
        found[:, moves, deals] = _summary(view, real, contract)
    return _trials(found)


def count_calls(view: View, calls: Sequence[Call], samples: Samples, *, edge: float) -> Trials:
    """Like `try_calls`, but by the four point counts: rougher, and a hundred times as quick."""
    south, east, north, west = _strengths(samples)
    found = np.zeros((_FIGURES, len(calls), len(samples.hands)))
    for contract, is_reached in _bid_out(view, calls, samples).items():
        moves, deals = np.nonzero(is_reached)
        leads = (south + north - east - west)[int(contract.strain), deals]
        leads *= (-1) ** int(contract.declarer.team)
        real = counted(leads, contract, view.leader, view.rules, edge * _side(view, contract))
        found[:, moves, deals] = _summary(view, real, contract)
    return _trials(found)


def _bid_out(view: View, calls: Sequence[Call], samples: Samples) -> dict[Contract, _Flags]:
    """For each contract, shape (calls, deals): whether the auction ends in it."""
    endings: dict[Contract, _Flags] = defaultdict(
        lambda: np.zeros((len(calls), len(samples.hands)), np.bool_)
    )
    strengths = _strengths(samples)
    # A number from 0 to 1 for each deal that has nothing to do with its strength.
    lots = samples.hands[:, int(view.seat.next)] * _SCRAMBLER / 2**32
    for move, call in enumerate(calls):
        auction = view.auction.call(call)
        # The model's bidders believe every call and would come to the rescue of any bluff, which
        # real ones cannot be trusted to do. So the plainer a bluff, the more often all three pass.
        bluffing = calling.bluffing(view.auction, call, strengths[int(view.seat), :, :1])
        goes_on = np.flatnonzero(lots >= bluffing)
        if bluffing and auction.standing:
            endings[auction.standing][move] = lots < bluffing
        for contract, deals in calling.forecast(auction, strengths[:, :, goes_on]):
            if contract is not None:
                endings[contract][move, goes_on[deals]] = True
    return endings


def _summary(view: View, real: Results, contract: Contract) -> Reals:
    """The fields of `Trials` in one array, from equally likely results on the first axis."""
    written, *chances = scored(real, contract, view.rules, view.hanging)
    side = _side(view, contract)
    utilities = -np.expm1(-side * written.clip(-_VAST, _VAST) / _SWING) * _SWING
    figures = (side * written, utilities, side * real.margins, *chances)
    return np.stack([figure.mean(axis=0) for figure in figures])


def _trials(figures: Reals) -> Trials:
    values, utilities, margins = figures[:3]
    return Trials(values, utilities, margins, figures[3:])


def _solve(
    view: View, deals: list[Masks], is_needed: _Flags, threads: int
) -> tuple[Numbers, Numbers]:
    """By strain and deal, where needed: the open-card outcome, and the teams' declarations."""
    rules, leader = view.rules, int(view.leader)
    declared = np.zeros((*is_needed.shape, 2), np.int64)
    positions = []
    for strain, row in np.argwhere(is_needed).tolist():
        declared[strain, row] = points = _core.declared_points(deals[row], strain, rules)
        positions.append(_core.Position(deals[row], strain, leader, rules, points))
    outcomes = np.zeros((*is_needed.shape, 4), np.int64)
    outcomes[is_needed] = outcome_rows(_core.batch_outcomes(positions, threads))
    return outcomes, declared


def _side(view: View, contract: Contract) -> int:
    return 1 if contract.declarer.team is view.seat.team else -1


def _declarers_first(pairs: Numbers, contract: Contract) -> Numbers:
    return pairs[:, ::-1] if int(contract.declarer.team) else pairs


def _strengths(samples: Samples) -> Floats:
    return np.stack([counts(five) for five in samples.fives.T])


def _masks(samples: Samples) -> list[Masks]:
    return [(south, east, north, west) for south, east, north, west in samples.hands.tolist()]
