"""What a move cost, on one scale whether or not the round is part of a match."""

from typing import NamedTuple

import numpy as np

from belot.analysis.engine.figures import needs_of
from belot.analysis.engine.match_chances import points_per_match
from belot.analysis.engine.player import match_table
from belot.analysis.options import Option
from belot.game.view import View


class Cost(NamedTuple):
    """Written points, with their 95% interval."""

    mean: float = 0.0
    low: float = 0.0
    high: float = 0.0


def cost_in_points(option: Option, view: View) -> Cost:
    """The option's cost in whatever ranks the options, as the points that are worth as much."""
    if view.totals is None:
        cost = Cost(option.cost, option.cost_low, option.cost_high)
    else:
        chances = np.array([option.wins_cost, option.wins_cost_low, option.wins_cost_high])
        points = points_per_match(match_table(), *np.array(needs_of(view))[:, None])
        cost = Cost(*(chances * points).tolist())
    return cost if cost.mean > 0 else Cost()  # A bluff can bring more than what is advised.
