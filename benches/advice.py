"""Measure the bias, the intervals and the time of advice: `python -m benches.advice --help`."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice, pairwise
from statistics import NormalDist, fmean

import click
import numpy as np

import belot
from belot.advice.prior import Prior
from belot.advice.rollouts import play_out
from belot.arguments import check_threads
from belot.solver.estimates import Moments
from belot.solver.networks import DealSampler
from benches import jobs
from benches.against import Build, Worker, current, option as against_option

Turn = tuple[belot.View, belot.Call | belot.Card]
# How many cards have been played at each stage; `None` is the auction.
Stage = range | None
STAGES: dict[str, Stage] = {
    "A call": None,
    "The lead": range(1),
    "Trick 1": range(1, 4),
    "Trick 2": range(4, 8),
    "Trick 4": range(12, 16),
    "Trick 6": range(20, 24),
}
_GAPS = (0, 0.5, 1.5, 4, 100)
_Z_95 = NormalDist().inv_cdf(0.975)


def played_rounds(bot: str, seed: int) -> Iterator[tuple[belot.Round, list[Turn]]]:
    """Endless rounds with one bot in every seat, each with the view and the move of every turn."""
    player = belot.bot(bot)
    for number in count():
        round, turns = belot.Round(seed=seed << 32 | number), []
        while round.turn is not None:
            view = round.view(round.turn)
            turns.append((view, move := player.choose(view)))
            round = round.move(move)
        yield round, turns


def views_at(stage: Stage, bot: str, number: int, seed: int) -> list[belot.View]:
    """One view with a choice of moves from each of some rounds, taking each turn in rotation."""

    def is_wanted(view: belot.View) -> bool:
        if stage is None:
            return len(view.legal_calls) > 1
        return len(view.legal_cards) > 1 and len(view.played) in stage

    rounds = ([v for v, _ in turns if is_wanted(v)] for _, turns in played_rounds(bot, seed))
    return [
        some[turn % len(some)] for turn, some in enumerate(islice(filter(None, rounds), number))
    ]


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Measure the bias, the intervals and the time of advice."""


@main.command()
@click.option("--rounds", default=2000)
@click.option("--samples", default=24, help="Samples for each piece of advice.")
def bias(rounds: int, samples: int) -> None:
    """Advice on a call and on the lead, minus what the `network` bots then score.

    Rows are grouped by what the seat knew: for a call, by the call that it made.
    """
    errors = defaultdict(list)
    for number, (round, turns) in enumerate(islice(played_rounds("network", seed=2), rounds)):
        calls = len(round.auction.calls)
        for view, move in [turns[number % 4], *turns[calls : calls + 1]]:
            option = belot.advise(view, samples=samples, seed=number, progress=False)[move]
            error = np.subtract((option.value, option.made, option.capot), _outcome(round, view))
            for group in _groups(view, move):
                errors[group].append(error)
    click.echo(f"{'':36}Rounds  {'Value':>13}  {'Made, %':>13}  {'Capot, %':>13}")
    for group, found in sorted(errors.items()):
        scaled = np.array(found) * (1, 100, 100)
        widths = _Z_95 * scaled.std(axis=0) / len(found) ** 0.5
        cells = map("{:+6.1f} ± {:4.1f}".format, scaled.mean(axis=0), widths)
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


@main.command()
@click.option("--views", default=24, help="Views at each stage.")
@click.option("--truth", default=10_000, help="The samples behind the values to be covered.")
@click.option("--repeats", default=2, help="Seeds tried on each view.")
@click.option("--bot", default="heuristic", help="Who plays up to each view.")
def coverage(views: int, truth: int, repeats: int, bot: str) -> None:
    """How often the 95% intervals of default advice cover the value from far more samples."""
    click.echo("Stage    Options  Values   Costs")
    for name, stage in STAGES.items():
        values, costs = [], []
        for view in views_at(stage, bot, views, seed=1):
            exact = belot.advise(view, samples=truth, seed=0, progress=False)
            for seed in range(1, repeats + 1):
                best, *others = advice = belot.advise(view, seed=seed)
                values += [_covers(o.low, exact[o.move].value, o.high) for o in advice]
                for option in others:
                    cost = exact[best.move].value - exact[option.move].value
                    costs.append(_covers(option.cost_low, cost, option.cost_high))
        click.echo(f"{name:8} {len(values):7} {fmean(values):7.1%} {fmean(costs):7.1%}")


def _covers(low: float, value: float, high: float) -> bool:
    return low - 1e-9 <= value <= high + 1e-9


@main.command()
@click.option("--views", default=40, help="Views at each stage.")
@against_option
def time(views: int, against: Build | None) -> None:
    """The processor time of default advice on one thread, and the mean interval of `cost`.

    With --against, both versions advise on the same views in alternating turns.
    """
    compared = f"{'Other ms':>10}{'Cost ±':>8}{'Time ratio':>12}" if against else ""
    click.echo(f"{'Stage':8}{'ms':>8}{'Cost ±':>8}{compared}")
    with ExitStack() as cleanup:
        workers = [cleanup.enter_context(Worker(build)) for build in (current(), against) if build]
        for name, stage in STAGES.items():
            turns = [
                [worker.call(jobs.timed_advice, view) for worker in workers]
                for view in views_at(stage, "heuristic", 1 + views, seed=4)
            ]
            # The first turn loads the weights.
            (ms, width), *others = np.mean(turns[1:], axis=0) * (1000, 1)
            cells = (f"{its:10.1f}{its_width:8.2f}{ms / its:12.2f}" for its, its_width in others)
            click.echo(f"{name:8}{ms:8.1f}{width:8.2f}{''.join(cells)}")


@main.command()
@click.option("--hands", default=200)
def openings(hands: int) -> None:
    """How often the first seat is advised to bid without a jack, a nine or an ace."""
    views = (belot.Round(seed=seed).view("S") for seed in count())
    weak = islice((view for view in views if not {*str(view.hand)} & {*"J9A"}), hands)
    bids = sum(belot.advise(view, seed=1).best.strain is not None for view in weak)
    click.echo(f"{bids} of {hands} hands")


@main.command()
@click.option("--views", default=60, help="Views at each stage.")
@click.option("--samples", default=1000)
@click.option("--solved-endings", is_flag=True, help="Play out as the `solver` bot does.")
def errors(views: int, samples: int, solved_endings: bool) -> None:
    """The networks' error in the gap from their best move to another, by the size of that gap.

    The constants of `belot/advice/prior.py` come from this, so run it again after training.
    A cell has the pairs, their mean gap as rated and as played out, and the error beyond noise.
    """
    for name, stage in STAGES.items():
        rows = []
        for view in views_at(stage, "network", views, seed=3):
            sampler = DealSampler(view, 1, check_threads(None), weighted=True)
            prior, drawn = Prior(view, sampler.adviser), sampler.draw(samples)
            moves = sorted(prior.ratings, key=prior.ratings.__getitem__, reverse=True)
            results = play_out(sampler, drawn, moves, solves_ending=solved_endings)
            values = results.value / prior.units[0]
            gaps = Moments(len(moves) - 1)
            gaps.add(values[0] - values[1:], drawn.weights)
            played = gaps.estimate(np.zeros(len(moves) - 1))
            rated = [prior.ratings[moves[0]] - prior.ratings[move] for move in moves[1:]]
            rows += zip(rated, played.means, played.errors() ** 2, strict=True)
        click.echo(f"{name:8}" + " |".join(_cell(rows, *gap) for gap in pairwise(_GAPS)))


def _cell(rows: list[tuple[float, float, float]], low: float, high: float) -> str:
    if not (within := [row for row in rows if low <= row[0] < high]):
        return " " * 22
    rated, played, noise = np.transpose(within)
    error = max(0, np.mean((rated - played) ** 2 - noise)) ** 0.5
    return f"{len(within):4} {rated.mean():5.2f} {played.mean():5.2f} {error:5.2f}"


if __name__ == "__main__":
    main()
