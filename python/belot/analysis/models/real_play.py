"""From a result with open cards to the written score that real play tends to bring."""

from functools import cache, lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.analysis.models.counting import Floats
from belot.analysis.models.fitted import constants
from belot.analysis.models.ranking import KINDS, kind_of
from belot.cards.contracts import Contract, Strain
from belot.cards.notation.cards import HAND_SIZE
from belot.cards.seats import Seat
from belot.rules.possible_points import capot_bonus, trick_points
from belot.rules.presets import Rules
from belot.rules.scoring import written

Numbers = NDArray[np.int64]
Reals = NDArray[np.float64]

_SLICES = 32


class Results(NamedTuple):
    """How deals end for the declarers."""

    margins: Numbers
    """Their points less the defenders', leaving out any capot bonus."""
    totals: Numbers
    """Both teams' points together, likewise."""
    capots: Numbers
    """1 if they take every trick, -1 if the defenders do, else 0."""

    @classmethod
    def unpack(cls, outcomes: Numbers, contract: Contract, rules: Rules) -> "Results":
        """Read the rows of `outcome_rows`."""
        team = int(contract.declarer.team)
        own, theirs = outcomes[..., team], outcomes[..., 1 - team]
        capots = outcomes[..., 2 + team] - outcomes[..., 3 - team]
        bonus = capots * capot_bonus(contract.strain, rules)
        return cls(own - theirs - bonus, own + theirs - abs(bonus), capots)


def outcome_rows(outcomes: _core.Outcomes) -> Numbers:
    """A row for each deal: both teams' points, then whether each took every trick."""
    return np.hstack([outcomes.points, outcomes.capots], dtype=np.int64)


def scored(results: Results, contract: Contract, rules: Rules, hanging: int) -> Reals:
    """On a new first axis: the declarers' written difference, and whether made, inside, capot."""
    margins, totals, capots = np.broadcast_arrays(*results)
    bonus = capot_bonus(contract.strain, rules)
    margins, totals = margins + bonus * capots, totals + bonus * abs(capots)
    kinds = 2 * totals + abs(capots)
    differences = np.empty(margins.shape)
    for kind in np.unique(kinds).tolist():
        total, capot = divmod(kind, 2)
        table = _differences(contract.strain, contract.multiplier, total, capot, rules, hanging)
        chosen = kinds == kind
        differences[chosen] = table[(total + margins[chosen]) // 2]
    return np.stack([differences, margins > 0, margins < 0, capots != 0])


def corrected(
    results: Results, declared: Numbers, contract: Contract, leader: Seat, edge: float
) -> Results:
    """On a new first axis: equally likely real results of deals that have yet to be played.

    `declared` has each deal's points for runs and fours: the declarers', then the defenders'.
    `edge` is how much better the declarers play, as a share of the spread of real results.
    """
    fit = _fitted("real_play", contract)
    sure = declared[:, 0] - declared[:, 1]
    in_play = results.totals - declared.sum(axis=1)
    shift = fit["shift"]["on lead" if leader.team is contract.declarer.team else "off lead"]
    won = shift + fit["slope"] * (results.margins - sure) + fit["spread"] * (edge + _deviations())

    capots = np.sign(won) * (abs(won) > fit["capot line"] * in_play)
    is_kept = results.capots * _deviations() > NormalDist().inv_cdf(1 - fit["capots kept"])
    capots = np.where(results.capots == 0, capots, results.capots * is_kept).astype(np.int64)
    won = np.where(capots == 0, np.clip(won, -in_play, in_play), capots * in_play)
    return Results(_even(sure + won), results.totals, capots)


def counted(leads: Floats, contract: Contract, leader: Seat, rules: Rules, edge: float) -> Results:
    """Like `corrected`, but from how far the declarers' two point counts lead the defenders'."""
    fit = _fitted("four_counts", contract)
    shift = fit["lead"] * (1 if leader.team is contract.declarer.team else -1)
    shift += edge * _fitted("real_play", contract)["spread"]
    margins = shift + fit["slope"] * leads + fit["spread"] * _deviations()
    total = trick_points(contract.strain, rules) + fit["extras"]
    capots = np.sign(margins) * (abs(margins) > total + capot_bonus(contract.strain, rules) / 2)
    return Results(_even(margins.clip(-total, total)), np.array(total), capots.astype(np.int64))


def blurred(results: Results, banked: Numbers, contract: Contract, cards_left: int) -> Results:
    """On a new first axis: equally likely real results of deals that are being played.

    `banked` has each deal's points so far: the declarers', then the defenders'.
    """
    fit = _fitted("real_play", contract)
    # The whole of the doubt is there at the first card, and none once two cards are left.
    doubt = max(0, cards_left - 2) / (HAND_SIZE - 2)
    sure, in_play = banked[:, 0] - banked[:, 1], results.totals - banked.sum(axis=1)
    slope, spread = 1 - doubt * (1 - fit["slope"]), doubt * fit["spread"]
    won = slope * (results.margins - sure) + spread * _deviations()[:, None]
    shares = (np.arange(_SLICES)[:, None, None] + 0.5) / _SLICES
    is_lost = np.where(results.capots > 0, shares, 1 - shares) < doubt * (1 - fit["capots kept"])
    capots = results.capots * ~is_lost
    won = np.where(capots == 0, np.clip(won, -in_play, in_play), capots * in_play)
    return Results(_even(sure + won), results.totals, capots)


def _fitted(name: str, contract: Contract) -> Any:
    return constants(name)[KINDS[kind_of(int(contract.strain))]]


def _even(margins: Reals) -> Numbers:
    """Every deal holds an even number of points, so every margin is even."""
    return 2 * np.rint(margins / 2).astype(np.int64)


@cache
def _deviations() -> Reals:
    """A column with the middles of equally likely slices of the normal distribution."""
    return np.array([[NormalDist().inv_cdf((index + 0.5) / _SLICES)] for index in range(_SLICES)])


@lru_cache(maxsize=1 << 12)
def _differences(
    strain: Strain, multiplier: int, total: int, capot: int, rules: Rules, hanging: int
) -> Reals:
    """What the declarers write less what the defenders do, by the declarers' share of `total`."""
    scores = (
        written(strain, 0, multiplier, own, total - own, bool(capot), rules, hanging)
        for own in range(total + 1)
    )
    return np.array([own - theirs for own, theirs, _, _ in scores], np.float64)
