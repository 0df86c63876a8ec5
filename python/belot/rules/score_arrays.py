"""The written scores of many rounds at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.cards.contracts import STRAINS
from belot.rules.presets import Rules
from belot.rules.scoring import ROUNDING_DIGITS, capot_bonus, shares

Numbers = NDArray[np.integer]
Flags = NDArray[np.bool_]
Reals = NDArray[np.float64]

_DIGITS = np.array(list(ROUNDING_DIGITS.values()))


class Written(NamedTuple):
    """What one team and the other write, what then hangs, and the first team's lead in points."""

    own: Numbers
    theirs: Numbers
    hanging: Numbers
    margin: Numbers


def written(
    results: _core.RoundResults, teams: Numbers | int, rules: Rules, hanging: Numbers | int
) -> Written:
    """Each result from the side of its team in `teams`. A deal thrown in is a tie at 0."""
    ns, ew = results.points.T.astype(np.int64)
    declarers, defenders = np.where(results.declarers, (ew, ns), (ns, ew))
    bonuses = np.array([capot_bonus(strain, rules) for strain in STRAINS])[results.strains]
    terms = results.multipliers, bonuses * results.is_capot, _DIGITS[results.strains]
    *sides, hanging = shares(declarers, defenders, *terms, hanging, rules)
    own, theirs = np.where(results.declarers == teams, sides, sides[::-1])
    return Written(own, theirs, np.asarray(hanging), np.where(teams, ew - ns, ns - ew))
