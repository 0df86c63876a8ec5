"""Match equity: the chance of winning the match from a score, between equal teams."""

import numpy as np
from numpy.typing import NDArray

from belot.rules.presets import Rules
from belot.rules.score_arrays import Flags, Numbers, Reals

POINT_IN_A_MATCH = 0.004
"""The equity that a bot adds for a written point, so it avoids bad contras when far behind."""

_TYPICAL_DEALS = np.array([(16, 0), (12, 5), (0, 16), (5, 12), (28, 0), (0, 28)])
_MIN_SPREAD = 0.04


def chance_after(
    table: NDArray[np.floating],
    own_need: Numbers,
    their_need: Numbers,
    *,
    hanging: Numbers,
    leads_next: Numbers | bool,
    may_end: Flags,
) -> Reals:
    """A team's equity once a deal is scored, from the points that each team still needs.

    Args:
        table: The equity before a deal, by whether the team leads, its need and the other's.
        own_need: The target less the team's total, so zero or less once it is reached.
        their_need: The same for the other team.
        hanging: The points left hanging, which either team is as likely to collect.
        leads_next: Whether the team has the first call in the next deal.
        may_end: Whether the rules let the match end on this deal.
    """
    is_over = may_end & (np.minimum(own_need, their_need) <= 0) & (own_need != their_need)
    if_ours = _equity_before(table, own_need - hanging, their_need, leads_next)
    if_theirs = _equity_before(table, own_need, their_need - hanging, leads_next)
    return np.where(is_over, own_need < their_need, (if_ours + if_theirs) / 2)


def may_end_on(is_played: Flags, is_capot: Flags, rules: Rules) -> Flags:
    """Whether a match may end on each deal."""
    return is_played & (rules.win_on_capot | ~is_capot)


def points_per_match(table: NDArray[np.floating], own_need: Numbers, their_need: Numbers) -> Reals:
    """The written points per unit of equity: the ratio of their spreads over typical deals."""
    gains, losses = _TYPICAL_DEALS.T[..., None]
    equities = chance_after(
        table,
        own_need - gains,
        their_need - losses,
        hanging=0 * gains,
        leads_next=False,
        may_end=gains >= 0,
    )
    factor: Reals = np.std(gains - losses) / np.maximum(equities.std(axis=0), _MIN_SPREAD)
    return factor


def _equity_before(
    table: NDArray[np.floating], own_need: Numbers, their_need: Numbers, leads: Numbers | bool
) -> Reals:
    furthest = table.shape[-1] - 1
    # Past the target only the lead counts.
    beyond = np.minimum(np.minimum(own_need, their_need), 0)
    own, theirs = own_need - beyond, their_need - beyond
    # In a match longer than the table, scale the lead by the square root of the distance.
    longer = np.maximum(own, theirs)
    lead = (theirs - own) * np.sqrt(furthest / np.maximum(longer, furthest))
    longer = np.minimum(longer, furthest)
    shorter = np.maximum(longer - np.abs(lead), 0)
    low = shorter.astype(np.intp)
    high, leads = np.minimum(low + 1, furthest), np.asarray(leads, np.intp)
    at_low, at_high = (
        table[leads, np.where(lead > 0, need, longer), np.where(lead > 0, longer, need)]
        for need in (low, high)
    )
    equities: Reals = at_low + (shorter - low) * (at_high - at_low)
    return equities
