"""Matches between a bot of this checkout and a bot of another commit, with their processor time.

python -m benches.strength results.jsonl --against COMMIT --matches 600 --seed 1

Each set of deals is played twice, with the bots changing seats. Each match is added to the RESULTS
file as it ends, and a run with the same file and options plays only the matches that are missing.
After a change to a bot, use a new file.
"""

import json
import math
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import click
from tqdm import tqdm

import belot
from benches import jobs
from benches.against import Build, Worker, current, option as against_option

_Z_95 = NormalDist().inv_cdf(0.975)


class Settings(NamedTuple):
    """What must be the same for results to be added up. It is the first line of the file."""

    bot: str
    opponent: str
    against: str
    partner: str | None
    seed: int


class Result(NamedTuple):
    """One match, from the side of this checkout's bot. Matches 2n and 2n + 1 share their deals."""

    number: int
    won: bool
    deals: int
    points: int
    seconds: float
    opponent_seconds: float


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("path", metavar="RESULTS", type=Path)
@against_option
@click.option("--bot", default="solver", help="The bot of this checkout.")
@click.option("--opponent", default="solver", help="The other bot, of --against or this checkout.")
@click.option("--partner", help="A bot that partners both. Without it, each plays both its seats.")
@click.option("--matches", default=600, type=click.IntRange(1))
@click.option("--seed", default=1)
@click.option("--threads", default=os.cpu_count() or 1, help="Matches at a time.")
def main(
    path: Path,
    against: Build | None,
    bot: str,
    opponent: str,
    partner: str | None,
    matches: int,
    seed: int,
    threads: int,
) -> None:
    """Play the missing matches under the basic rules, and print the result of all."""
    builds = current(), against or current()
    settings = Settings(bot, opponent, builds[1].name, partner, seed)
    results = stored(path, settings)
    missing = [number for number in range(matches) if number not in results]
    idle: SimpleQueue[list[Worker]] = SimpleQueue()

    def play_on_idle_workers(number: int) -> Result:
        workers = idle.get()
        try:
            return play(number, settings, workers)
        finally:
            idle.put(workers)

    with ExitStack() as cleanup:
        pool = ThreadPoolExecutor(threads)
        cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
        for _ in range(min(threads, len(missing))):
            idle.put([cleanup.enter_context(Worker(build)) for build in builds])
        file = cleanup.enter_context(path.open("a", encoding="utf-8"))
        started = [pool.submit(play_on_idle_workers, number) for number in missing]
        for future in tqdm(as_completed(started), total=len(started), disable=None):
            result = future.result()
            results[result.number] = result
            print(json.dumps(result._asdict()), file=file, flush=True)
    click.echo(summary(settings, [results[number] for number in range(matches)]))


def stored(path: Path, settings: Settings) -> dict[int, Result]:
    """The results in the file, which is started if it is missing."""
    if not path.exists():
        path.write_text(json.dumps(settings._asdict()) + "\n", encoding="utf-8")
    first, *others = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    if first != settings._asdict():
        raise click.ClickException(f"{path} has the results of other options: {first}")
    return {line["number"]: Result(**line) for line in others}


def play(number: int, settings: Settings, workers: list[Worker]) -> Result:
    """One match. The two bots sit in North and East, and their partners in South and West."""
    pair, our_team = divmod(number, 2)
    chance = Random(f"{settings.seed} {pair}")
    match = belot.Match(dealer="SENW"[pair % 4])
    bots, seconds = (settings.bot, settings.opponent), [0.0, 0.0]
    while not match.is_over:
        round = match.next_round(seed=chance.getrandbits(64))
        while (seat := round.turn) is not None:
            view = round.view(seat, totals=match.totals)
            if settings.partner and str(seat) in "SW":
                move, _ = jobs.timed_choice(settings.partner, settings.seed, view)
            else:
                side = int(seat.team) ^ our_team
                move, taken = workers[side].call(jobs.timed_choice, bots[side], settings.seed, view)
                seconds[side] += taken
            round = round.move(move)
        match = match.add(round)
    points = match.totals[our_team] - match.totals[1 - our_team]
    return Result(number, int(match.winner) == our_team, len(match.rounds), points, *seconds)


def summary(settings: Settings, results: list[Result]) -> str:
    """The share of wins and the written points a deal, with 95% intervals, and processor time."""
    won, won_error = ratio([(result.number, result.won, 1) for result in results])
    points, error = ratio([(result.number, result.points, result.deals) for result in results])
    ours = sum(result.seconds for result in results) / len(results)
    theirs = sum(result.opponent_seconds for result in results) / len(results)
    partners = f", each with a {settings.partner} partner" if settings.partner else ""
    return (
        f"{settings.bot} against {settings.opponent} of {settings.against}{partners}\n"
        f"{len(results)} matches, {won:.1%} ± {100 * won_error:.1f} won\n"
        f"{points:+.2f} ± {error:.2f} written points a deal\n"
        f"{ours:.2f} s against {theirs:.2f} s of processor time a match: {ours / theirs:.2f} times"
    )


def ratio(matches: list[tuple[int, int, int]]) -> tuple[float, float]:
    """The ratio of two sums over numbered matches, and the half-width of its 95% interval.

    Two matches with the same deals are not independent, so they count as one observation.
    """
    total = sum(bottom for _, _, bottom in matches)
    mean = sum(top for _, top, _ in matches) / total
    residuals: Counter[int] = Counter()
    for number, top, bottom in matches:
        residuals[number // 2] += top - mean * bottom
    if (count := len(residuals)) < 2:
        return mean, math.inf
    return mean, _Z_95 * math.hypot(*residuals.values()) * math.sqrt(count / (count - 1)) / total


if __name__ == "__main__":
    main()
