"""Try moves on sampled deals: solve each deal, score it, and say how each move fares in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.inference import Samples
from belot.analysis.models import calling
from belot.analysis.models.counting import counts
from belot.analysis.models.real_play import Numbers, Reals, Results, blurred, corrected, scored
from belot.cards import Masks
from belot.contracts import STRAINS, Call, Contract
from belot.game.view import View

_SCRAMBLER = np.uint32(0x9E3779B1)


class Trials(NamedTuple):
    """How each move fared in each deal, in arrays that end in the shape (moves, deals)."""

    values: Reals
    """The written difference for the team of the seat on turn."""
    margins: Reals
    """The same in points, before any rounding or going inside."""
    chances: Reals
    """Made, inside and capot, on the first axis."""


def try_cards(view: View, samples: Samples, threads: int) -> Trials:
    """Every legal card, lowest first, with best open-card play after it."""
    contract = view.contract
    assert contract is not None
    deals = _masks(samples)
    rows = {deal: row for row, deal in enumerate(dict.fromkeys(deals))}  # Endings repeat a lot.
    positions = [view._core_position(deal) for deal in rows]
    order = [rows[deal] for deal in deals]
    outcomes = _unpack(_core.batch_card_outcomes(positions, threads)).reshape(len(rows), -1, 3)
    results = Results.unpack(outcomes[order].swapaxes(0, 1), contract, view.rules)
    team = contract.declarer.team._index
    banked = np.array([position.points for position in positions])[order][:, [team, 1 - team]]
    real = blurred(results, banked, contract, len(view.cards_left))
    found, side = (
        scored(real, contract, view.rules, view.hanging).mean(axis=1),
        _side(view, contract),
    )
    return Trials(side * found[0], side * results.margins.astype(np.float64), found[1:])


def try_calls(
    view: View, calls: Sequence[Call], samples: Samples, threads: int, *, edge: float = 0
) -> Trials:
    """Each call, with the rest of the auction bid out and its contract played as people do."""
    is_reached: dict[Contract, NDArray[np.bool_]] = defaultdict(
        lambda: np.zeros((len(calls), len(samples.hands)), np.bool_)
    )
    strengths = np.stack([counts(five) for five in samples.fives.T])
    # A number from 0 to 1 for each deal that has nothing to do with its strength.
    lots = samples.hands[:, view.seat.next._index] * _SCRAMBLER / 2**32
    for move, call in enumerate(calls):
        auction = view.auction.call(call)
        # The model's bidders believe every call and would come to the rescue of any bluff, which
        # real ones cannot be trusted to do. So the plainer a bluff, the more often it stands.
        bluffing = calling.bluffing(view.auction, call, strengths[view.seat._index, :, :1])
        goes_on = np.flatnonzero(lots >= bluffing)
        if bluffing and auction.standing:
            is_reached[auction.standing][move] = lots < bluffing
        for contract, deals in calling.forecast(auction, strengths[:, :, goes_on]):
            if contract is not None:
                is_reached[contract][move, goes_on[deals]] = True

    is_needed = np.zeros((len(STRAINS), len(samples.hands)), np.bool_)
    for contract, reached in is_reached.items():
        is_needed[contract.strain._index] |= reached.any(axis=0)
    outcomes, declared = _solve(view, _masks(samples), is_needed, threads)

    found = np.zeros((5, len(calls), len(samples.hands)))  # A deal thrown in stays at zero.
    for contract, reached in is_reached.items():
        moves, deals = np.nonzero(reached)
        strain, team = contract.strain._index, contract.declarer.team._index
        results = Results.unpack(outcomes[strain, deals], contract, view.rules)
        results = corrected(
            results,
            declared[strain, deals][:, [team, 1 - team]],
            contract,
            view.leader,
            edge * _side(view, contract),
        )
        means = scored(results, contract, view.rules, view.hanging).mean(axis=1)
        found[0, moves, deals] = _side(view, contract) * means[0]
        found[1, moves, deals] = _side(view, contract) * results.margins.mean(axis=0)
        found[2:, moves, deals] = means[1:]
    return Trials(found[0], found[1], found[2:])


def _solve(
    view: View, deals: list[Masks], is_needed: NDArray[np.bool_], threads: int
) -> tuple[Numbers, Numbers]:
    """By strain and deal, where needed: the open-card outcome, and the teams' declarations."""
    rules, leader = view.rules._core, view.leader._index
    declared = np.zeros((*is_needed.shape, 2), np.int64)
    positions = []
    for strain, row in np.argwhere(is_needed).tolist():
        declared[strain, row] = points = _core.declared_points(deals[row], strain, rules)
        positions.append(_core.Position(deals[row], strain, leader, rules, points))
    outcomes = np.zeros((*is_needed.shape, 3), np.int64)
    outcomes[is_needed] = _unpack(_core.batch_outcomes(positions, threads))
    return outcomes, declared


def _side(view: View, contract: Contract) -> int:
    return 1 if contract.declarer.team is view.seat.team else -1


def _masks(samples: Samples) -> list[Masks]:
    return [(south, east, north, west) for south, east, north, west in samples.hands.tolist()]


def _unpack(outcomes: bytes) -> Numbers:
    return np.frombuffer(outcomes, np.int32).reshape(-1, 3).astype(np.int64)
