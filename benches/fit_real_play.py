"""Measure how recorded rounds ended against their open-card values, and fit the correction.

python benches/fit_real_play.py mixed.belot solver.belot
"""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import click
import numpy as np

import belot
from belot import _core
from belot.analysis.models.ranking import KINDS, kind_of
from belot.analysis.models.real_play import Results, outcome_rows
from belot.rules.play import core_of
from fit_bidding import save


class Ending(NamedTuple):
    """One round for its declarers. The margins leave out declarations and the capot bonus."""

    is_on_lead: bool
    declared: int
    in_play: int
    open_margin: int
    open_capot: int
    real_margin: int
    real_capot: int


@click.command(help=__doc__)
@click.argument("records", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
def main(records: tuple[str, ...]) -> None:
    """Print a row for each kind of strain and role, and rewrite the constants."""
    endings = defaultdict(list)
    for round in chain.from_iterable(map(belot.read, records)):
        if round.contract is not None:
            endings[KINDS[kind_of(int(round.contract.strain))]].append(ending_of(round))
    click.echo("Declarers              Rounds   Margin: open, real   Made: open, real")
    save("real_play", {kind: fit(kind, Ending(*np.array(endings[kind]).T)) for kind in KINDS})


def ending_of(round: belot.Round) -> Ending:
    """Set the round's result beside that of best open-card play from the first card."""
    contract, end = round.contract, core_of(round.position)
    declared, team = end.breakdown.declarations, int(contract.declarer.team)
    leader = round.auction.leader
    start = _core.Position(
        round.deal.masks, int(contract.strain), int(leader), round.rules, declared
    )
    best = outcome_rows(_core.batch_outcomes([start], 1))[0]
    real = (*end.points, end.capot == 0, end.capot == 1)
    margins, totals, capots = Results.unpack(np.array([best, real]), contract, round.rules)
    sure = declared[team] - declared[1 - team]
    return Ending(
        *(leader.team is contract.declarer.team, sure, totals[0] - sum(declared)),
        *(margins[0] - sure, capots[0], margins[1] - sure, capots[1]),
    )


def fit(kind: str, rounds: Ending) -> dict[str, object]:
    """A straight line with normal errors, and two constants that match the number of capots."""
    roles = {"on lead": rounds.is_on_lead == 1, "off lead": rounds.is_on_lead == 0}
    for role, rows in roles.items():
        margins = np.stack([rounds.open_margin, rounds.real_margin]) + rounds.declared
        (best, real), made = margins[:, rows].mean(axis=1), (margins[:, rows] > 0).mean(axis=1)
        label = f"{kind}, {role}"
        click.echo(
            f"{label:22} {rows.sum():6} {best:+14.1f} {real:+5.1f} {made[0]:12.0%} {made[1]:5.0%}"
        )

    causes = np.column_stack([*roles.values(), rounds.open_margin])
    line = np.linalg.lstsq(causes, rounds.real_margin)[0]
    errors = rounds.real_margin - causes @ line
    plain = rounds.open_capot == 0
    draws = np.random.default_rng(1).normal(causes @ line, errors.std(), (50, len(plain)))
    gifts = (rounds.real_capot[plain] != 0).mean()
    return {
        "shift": {role: round(shift, 1) for role, shift in zip(roles, line.tolist(), strict=False)},
        "slope": round(line[-1], 2),
        "spread": round(errors.std(), 1),
        "capot line": round(np.quantile((abs(draws) / rounds.in_play)[:, plain], 1 - gifts), 2),
        "capots kept": round((rounds.real_capot == rounds.open_capot)[~plain].mean(), 2),
    }


if __name__ == "__main__":
    main()
