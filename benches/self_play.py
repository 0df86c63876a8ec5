"""Have two bots play the same deals from both sides, and save the rounds for the fitting scripts.

python benches/self_play.py solver heuristic mixed.belot --deals 2000
"""

import statistics
from collections.abc import Iterator

import click

import belot
from belot.analysis.estimates import Z_95
from belot.bots.hosting import play_round
from belot.cards.seats import SEATS


@click.command(help=__doc__)
@click.argument("names", nargs=2)
@click.argument("record", type=click.Path(dir_okay=False))
@click.option("--deals", default=2000, show_default=True)
@click.option("--first-seed", default=1_000_000, show_default=True)
def main(names: tuple[str, str], record: str, deals: int, first_seed: int) -> None:
    """Write the record, and print the first bot's gain."""
    first, second = (belot.bot(name, seed=first_seed, threads=1) for name in names)
    seatings = [(first, second)] if first == second else [(first, second), (second, first)]
    gains = []

    def rounds() -> Iterator[belot.Round]:
        for seed in range(first_seed, first_seed + deals):
            dealt = belot.Round(dealer=SEATS[seed % 4], seed=seed)
            played = [play_round(seating, named(dealt, seating)) for seating in seatings]
            leads = [r.score.ns - r.score.ew if r.score else 0 for r in played]
            gains.append((leads[0] - leads[-1]) / 2)
            yield from played

    belot.write(record, rounds())
    reach = Z_95 * statistics.stdev(gains) / deals**0.5
    click.echo(f"{first} gains {statistics.mean(gains):+.2f} ± {reach:.2f} written points a deal")


def named(round: belot.Round, teams: tuple[belot.Bot, belot.Bot]) -> belot.Round:
    """The round with a tag for each seat that says who sat there."""
    return round.with_tags({seat.name: str(teams[int(seat.team)]) for seat in SEATS})


if __name__ == "__main__":
    main()
