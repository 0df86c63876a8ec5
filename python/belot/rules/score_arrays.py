"""The written scores of many rounds at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belot import _core
from belot.cards.contracts import STRAINS
from belot.rules.presets import Rules
from belot.rules.scoring import capot_bonus, rounding_digit, shares

Numbers = NDArray[np.integer]
Flags = NDArray[np.bool_]
Reals = NDArray[np.float64]

_DIGITS = np.array([rounding_digit(strain) for strain in STRAINS])


class Written(NamedTuple):
    """What one team and the other write, what then hangs, and the first team's lead in points."""

    own: Numbers
    theirs: Numbers
    hanging: Numbers
    margin: Numbers


def written(
    endings: _core.RoundResults, teams: Numbers | int, rules: Rules, hanging: Numbers | int
) -> Written:
    """Each ending as its team of `teams` sees it. A deal that is thrown in scores as a tie at 0."""
    ns, ew = endings.points.T.astype(np.int64)
    declarers, defenders = np.where(endings.declarers, (ew, ns), (ns, ew))
    bonuses = np.array([capot_bonus(strain, rules) for strain in STRAINS])[endings.strains]
    *sides, hanging = shares(
        declarers,
        defenders,
        endings.multipliers,
        bonuses * endings.is_capot,
        _DIGITS[endings.strains],
        hanging,
        rules,
    )
    own, theirs = np.where(endings.declarers == teams, sides, sides[::-1])
    return Written(own, theirs, np.asarray(hanging), np.where(teams, ew - ns, ns - ew))
