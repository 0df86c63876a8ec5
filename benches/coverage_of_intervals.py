"""How often the 95% intervals of advice cover the value from a hundred times the samples.

python benches/coverage_of_intervals.py --views 24
"""

from collections import defaultdict

import click

import belot
from belot.cards.seats import SEATS

# The number of cards played before each stage; `None` is the auction.
STAGES = {"call": None, "trick 1": 0, "trick 2": 4, "trick 4": 12, "trick 6": 20}


@click.command(help=__doc__)
@click.option("--views", default=24, show_default=True, help="Views at each stage.")
@click.option("--samples", default=200, show_default=True)
@click.option("--repeats", default=10, show_default=True, help="Seeds tried on each view.")
def main(views: int, samples: int, repeats: int) -> None:
    """Print the share covered at each stage, for values and for costs."""
    click.echo("Stage    Intervals  Values   Costs")
    for stage, played in STAGES.items():
        covered = defaultdict(list)
        for number in range(views):
            view = view_at(number, played)
            truth = belot.advise(view, samples=100 * samples, seed=0, progress=False)
            for seed in range(1, repeats + 1):
                advice = belot.advise(view, samples=samples, seed=seed)
                for option in advice:
                    value = truth[option.move].value
                    covered["value"].append(option.low - 1e-9 <= value <= option.high + 1e-9)
                    if option.move is not advice.best:
                        cost = truth[advice.best].value - value
                        covered["cost"].append(option.cost_low <= cost <= option.cost_high)
        shares = "".join(f"{sum(hits) / len(hits):8.1%}" for hits in covered.values())
        click.echo(f"{stage:8} {len(covered['value']):9}{shares}")


def view_at(number: int, played: int | None) -> belot.View:
    """A real choice in a round between club players, at each turn of the table by turns."""
    player, turn = belot.bot("heuristic"), number % len(SEATS)
    for seed in range(1000 * number, 1000 * (number + 1)):
        round = belot.Round(seed=seed)
        while round.turn is not None:
            view = round.view(round.turn)
            if played is None and len(view.calls) == turn:
                return view
            if len(view.legal_cards) > 1 and len(view.played) - turn == played:
                return view
            round = (round.call if view.is_bidding else round.play)(player.choose(view))
    raise AssertionError("no round has a choice at this stage")


if __name__ == "__main__":
    main()
