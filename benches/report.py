"""Measure reports and puzzles: `python -m benches.report --help`."""

import subprocess
import sys
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

import click

import belot
from belot.solver.estimates import student_95
from benches import jobs
from benches.against import Build, Worker, current, option as against_option

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from slips import RATES, is_proved, slipping_match

_EQUALS = dict.fromkeys(RATES, 0.05)
_PEAK = """import belot, resource, sys
belot.report(sys.argv[1], seed=1, threads=2, progress=False)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""


@click.group(help=__doc__)
def main() -> None:
    """The commands."""


@main.command()
@click.option("--trials", default=10)
@click.option("--matches", default=10, help="Matches in a trial.")
@click.option("--rates", default=[*RATES.values()], nargs=4, help="The bots' rates, least first.")
def ranking(trials: int, matches: int, rates: list[float]) -> None:
    """How often four bots that slip at different rates are ranked rightly."""
    right, bots = 0, dict(zip(RATES, rates, strict=True))
    for trial in range(trials):
        played = (slipping_match(bots, 1000 * trial + number) for number in range(matches))
        report = belot.report(played, seed=trial, progress=False)
        right += [*report] == [*RATES]
        click.echo("  ".join(f"{player.name} {player.loss:.1f}" for player in report.players))
    click.echo(f"{right} of {trials} trials")


@main.command()
@click.option("--matches", default=40)
def skill(matches: int) -> None:
    """The mean result, skill and luck between equal bots, with 95% intervals."""
    played = (slipping_match(_EQUALS, 100_000 + number) for number in range(matches))
    report = belot.report(played, seed=1, progress=False)
    for name in "result", "skill", "luck":
        values = [getattr(match, name) for match in report.matches]
        reach = student_95(matches - 1) * stdev(values) / matches**0.5
        click.echo(f"{name:8}{fmean(values):+6.1f} ± {reach:.1f}")


@main.command("time")
@click.option("--turns", default=3)
@against_option
def time_(turns: int, against: Build | None) -> None:
    """The processor time of a report on a match of twelve rounds, and of a build's reviews."""
    match = next(m for n in count() if len((m := slipping_match(_EQUALS, n)).rounds) == 12)
    # An older build's rounds have no totals, so they are sent apart.
    rounds = [(_without_match(round), tuple(round.totals)) for round in match.rounds]
    reports, reviews = [], []
    with Worker(against or current()) as worker:
        for _ in range(turns):
            started = time.process_time()
            belot.report(match, seed=1, threads=1, progress=False)
            reports.append(time.process_time() - started)
            reviews.append(worker.call(jobs.timed_reviews, rounds))
    click.echo(f"report {median(reports):.2f} s; reviews by {worker.name} {median(reviews):.2f} s")


def _without_match(round: belot.Round) -> belot.Round:
    terms = {"bidding_hands": round.bidding_hands, "hanging": round.hanging}
    moves = {"calls": round.auction.calls, "played": round.played}
    return belot.Round(round.dealer, deal=round.deal, **terms, **moves)


@main.command()
@click.option("--matches", default=2, help="The smaller number of matches.")
def memory(matches: int) -> None:
    """The peak memory of a report on a file, and on ten times the matches. Linux only."""
    for size in matches, 10 * matches:
        with TemporaryDirectory() as folder:
            path = Path(folder, "matches.belot")
            belot.write(path, (slipping_match(_EQUALS, number) for number in range(size)))
            peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, path]))
        click.echo(f"{size:4} matches {peak / 1024:6.1f} MiB")


@main.command()
@click.option("--count", "wanted", default=200)
def puzzles(wanted: int) -> None:
    """The time to mine puzzles, their grades, and how many plain minimax confirms."""
    started, stream = time.process_time(), belot.puzzles(seed=1)
    found, first = [next(stream)], time.process_time() - started
    found += islice(stream, wanted - 1)
    click.echo(f"the first in {first:.2f} s, all in {time.process_time() - started:.2f} s")
    click.echo(dict(Counter(puzzle.grade for puzzle in found)))
    click.echo(f"{sum(map(is_proved, found))} of {wanted} proved")


if __name__ == "__main__":
    main()
