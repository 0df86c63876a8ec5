"""The cheaper goals and studies, beside plain margins from arrays of the same rows."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import belot
from benches import jobs
from benches.against import Build, Worker, current

from .measuring import Figure, Runner, Workload, check, duration, race
from .resources import peaks

_MEMORY = """
import belot.solver.study
study = belot.study({"S": "J9x.Ax.."}, "S", samples=count, seed=seed, threads=threads)
assert study.makes.value and study.margin.value
# A deal's hands, weight, margin and whether it makes.
print(peak() - count * (16 + 8 + 4 + 1))
"""


def goals(workload: Workload, other: Build | None = None) -> Iterator[Figure]:
    """Makes and the score in arrays, as times as fast as the margins."""
    seeds = [deal.masks[0] for deal in workload.deals("goals", max(1, workload.size // 4))]
    for title, goal, strains in (
        ("Whether a suit contract is made", "makes", "SHDC"),
        ("Its written score", "score", "SHDC"),
        ("The score in all trumps", "score", ["AT"]),
    ):
        ours, theirs = (partial(jobs.rows, goal=g, strains=strains) for g in (goal, "margin"))
        yield _faster(title, ours, theirs, seeds, jobs.ROWS * len(seeds), other)


def studies(workload: Workload, other: Build | None = None) -> Iterator[Figure]:
    """Exact studies, as times as fast as margins from arrays of the same deals."""
    deals = workload.deals("two hands", max(1, 3 * workload.size // 50))
    cases = [(str(deal), belot.study({s: deal[s] for s in "SN"}, "S").masks) for deal in deals]
    work = jobs.two_hands_study, jobs.two_hands_array
    yield _faster("Margins, two hands known", *work, cases, 12_870 * len(cases), other)

    deals = workload.deals("four tricks", max(1, workload.size // 4))
    views = (jobs.after_four_tricks(str(deal), number) for number, deal in enumerate(deals))
    cases = [(str(d), belot.study(view).masks) for d, view in zip(deals, views, strict=True)]
    count = sum(len(masks) for _, masks in cases)
    for title, weighted in ("Each card's score, four tricks in", False), ("  with weights", True):
        ours = partial(jobs.view_study, weighted=weighted)
        yield _faster(title, ours, jobs.view_array, cases, count, other)


def _faster(
    title: str, ours: Any, theirs: Any, cases: list[Any], deals: int, other: Build | None
) -> Figure:
    """Each case in turns, in this build and in `other`, which by default is this build too."""
    with Worker(current()) as one, Worker(other or current()) as another:
        sides, seconds = [(one, ours), (another, theirs)], {one: 0.0, another: 0.0}
        for worker, work in sides:
            worker.call(jobs.timed, work, [(0, cases[0])])  # which loads what the work needs
        for number, case in enumerate(cases):
            answers = []
            for worker, work in sides[::-1] if number % 2 else sides:
                taken, answer = worker.call(jobs.timed, work, [(number, case)])
                seconds[worker] += taken / deals
                answers.append(answer)
            check(answers[0] == answers[1], f"the same answer to {title!r}", case)
    against = f"margins {duration(seconds[another])}"
    return Figure(title, duration(seconds[one]), against, seconds[another] / seconds[one])


def scaling(workload: Workload) -> Iterator[Figure]:
    """A study on two threads against one, and its memory at ten times the samples."""
    deals = workload.deals("scaling", max(1, workload.size // 16))
    for title, seats, samples in (("sampled", "S", 25 * workload.size), ("exact", "SN", None)):

        def margin(deal: belot.Deal, threads: int, seats: str, samples: int | None) -> object:
            hands = {seat: deal[seat] for seat in seats}
            options = {"samples": samples, "threads": threads, "progress": False}
            return belot.study(hands, "H", seed=1, **options).margin

        one, two = (
            Runner(partial(margin, threads=count, seats=seats, samples=samples), deals)
            for count in (1, 2)
        )
        one.job(deals[0])
        race(one, two, laps=len(deals))
        check(one.answers == two.answers, "the results of one thread", "two threads")
        times = duration(two.each), f"one thread {duration(one.each)}"
        yield Figure(f"Two threads, {title} study", *times, one.each / two.each)

    size = 50 * workload.size
    (small,), (large,) = (peaks(_MEMORY, count, 2, workload.seed) for count in (size, 10 * size))
    work, against = f"Memory, {10 * size:,} samples", f"at {size:,} {small:.1f} MB"
    yield Figure(work, f"{large:.1f} MB", against, large / small)
