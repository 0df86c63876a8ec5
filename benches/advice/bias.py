"""Whether values are what real play brings."""

from collections import defaultdict
from itertools import islice

import click
import numpy as np

import belot
from belot.game.round import replay
from belot.solver.estimates import Z_95
from benches.advice import moments


@click.command()
@click.option("--rounds", default=2000)
@click.option("--samples", default=24, help="Samples for each piece of advice.")
def bias(rounds: int, samples: int) -> None:
    """Advice on a call and on the lead, less what the `network` bots then really bring in.

    Rows are grouped by what the seat knew: for a call, by the call that it made.
    """
    errors = defaultdict(list)
    for number, round in enumerate(islice(moments.rounds("network", seed=2), rounds)):
        moves, calls = list(replay(round)), len(round.auction.calls)
        for moment, move in [moves[number % 4], *moves[calls : calls + 1]]:
            view = moment.view(moment.turn)
            option = belot.advise(view, samples=samples, seed=number, progress=False)[move]
            error = np.subtract((option.value, option.made, option.capot), _outcome(round, view))
            for group in _groups(view, move):
                errors[group].append(error)
    click.echo(f"{'':36}Rounds  {'Value':>13}  {'Made, %':>13}  {'Capot, %':>13}")
    for group, found in sorted(errors.items()):
        scaled = np.array(found) * (1, 100, 100)
        reaches = Z_95 * scaled.std(axis=0) / len(found) ** 0.5
        cells = (
            f"{mean:+6.1f} ± {reach:4.1f}"
            for mean, reach in zip(scaled.mean(axis=0), reaches, strict=True)
        )
        click.echo(f"{group:36}{len(found):6}  {'  '.join(cells)}")


def _outcome(round: belot.Round, view: belot.View) -> tuple[int, bool, bool]:
    if (score := round.score) is None:
        return 0, False, False
    lead = (score.ns - score.ew) * (1 if str(view.seat.team) == "NS" else -1)
    return lead, score.outcome == "made", any(score.capot)


def _groups(view: belot.View, move: belot.Call | belot.Card) -> list[str]:
    if isinstance(move, belot.Call):
        return ["A call", f"A call: {_kind(move.strain) if move.strain else move.name}"]
    side = "declarers" if view.contract.declarer.team is view.seat.team else "defenders"
    return ["The lead", f"The lead: {_kind(view.contract.strain)}, {side}"]


def _kind(strain: belot.Strain) -> str:
    return "a suit" if strain.is_suit else strain.name
