"""The rows of `--against`: this checkout's time as a share of another commit's."""

from collections.abc import Iterator
from functools import partial

from benches import jobs
from benches.against import Build, Worker, current

from . import studying
from .measuring import Figure, Workload, check, duration
from .resources import START_UPS, start_up_times

_LAPS = 50
# For each row, its lines: a title, the work, and its deals as a share of the workload.
_LINES: dict[str, list[tuple[str, jobs.Work, float]]] = {
    "margin": [("Margin of a full deal in a suit", jobs.margin, 10)],
    "leads": [("Every opening lead", jobs.every_card, 5)],
    "middle": [("Every card, after three tricks", partial(jobs.every_card, tricks=3), 10)],
    "ending": [("Every card, after six tricks", partial(jobs.every_card, tricks=6), 50)],
    "table": [("A table of six strains", jobs.table, 2)],
    "hardest": [("Every lead of the hardest deal", jobs.hardest_deal, 0.05)],
    "play": [
        ("Random play of a deal, Position", jobs.position_play, 20),
        ("Random play of a deal, Round", jobs.round_play, 20),
    ],
    "advice": [
        ("Advice on a first call", jobs.advice_on_a_call, 0.125),
        ("Advice on the opening lead", jobs.advice_on_a_card, 0.125),
        ("Advice after three tricks", partial(jobs.advice_on_a_card, tricks=3), 0.125),
    ],
}
_BESIDE_MARGINS = {"goals": studying.goals, "studies": studying.studies}
ROWS = [*_LINES, *_BESIDE_MARGINS, "startup"]


def compare(row: str, workload: Workload, other: Build) -> Iterator[Figure]:
    """The lines of one row, with each build in a worker of its own."""
    builds = current(), other
    if row in _BESIDE_MARGINS:
        yield from _BESIDE_MARGINS[row](workload, other)
        return
    if row == "startup":
        for title, code in START_UPS.items():
            yield _figure(title, *start_up_times(workload, [(build, code) for build in builds]))
        return
    with Worker(builds[0]) as ours, Worker(builds[1]) as theirs:
        for title, work, share in _LINES[row]:
            deals = workload.deals(title, max(1, round(share * workload.size)))
            yield race(title, work, [str(deal) for deal in deals], ours, theirs)


def race(title: str, work: jobs.Work, deals: list[str], *workers: Worker) -> Figure:
    """Both workers do each job, in short turns, and must give the same answers."""
    numbered, seconds = list(enumerate(deals)), dict.fromkeys(workers, 0.0)
    for worker in workers:
        worker.call(jobs.timed, work, numbered[:1])  # which loads what the work needs
    for lap in range(min(_LAPS, len(deals))):
        share, answers = numbered[lap::_LAPS], []
        for worker in workers[::-1] if lap % 2 else workers:
            taken, found = worker.call(jobs.timed, work, share)
            seconds[worker] += taken
            answers.append(found)
        for (_, deal), one, other in zip(share, *answers, strict=True):
            check(one == other and one is not False, f"the same answer to {title!r}", deal)
    return _figure(title, *(seconds[worker] / len(deals) for worker in workers))


def _figure(title: str, ours: float, theirs: float) -> Figure:
    return Figure(title, duration(ours), duration(theirs), ours / theirs)
