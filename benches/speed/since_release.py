"""This version against the release, each in a worker of its own."""

from collections.abc import Iterator
from functools import partial

from benches import release as peer

from . import shared_work as work
from .measuring import Figure, Workload, check, duration
from .resources import START_UPS, start_up_times

# Symmetrical and full of tenaces: the slowest that hill climbing has found, in no trumps.
_HARDEST_DEAL = "N:AQ9..JT8.K9 E:JT7.T9..JT8 S:.AQ7.K9.AQ7 W:K8.KJ8.AQ7."
_LAPS = 50
# Each row's name, its work, and its deals as a share of the workload.
_ROWS: tuple[tuple[str, work.Work, float], ...] = (
    ("Margin of a full deal in a suit", work.margin, 10),
    ("Every opening lead", work.every_card, 5),
    ("A table of six strains", work.table, 2),
    ("Every card, after three tricks", partial(work.every_card, tricks=3), 10),
    ("Every card, after six tricks", partial(work.every_card, tricks=6), 50),
    ("Random play of a deal, Position", work.position_play, 20),
    ("Random play of a deal, Round", work.round_play, 20),
    ("Advice on a first call", work.advice_on_a_call, 0.125),
    ("Advice on the opening lead", work.advice_on_a_card, 0.125),
    ("Advice after three tricks", partial(work.advice_on_a_card, tricks=3), 0.125),
)


def release(workload: Workload) -> Iterator[Figure]:
    """Solving, playing, advice and start-up, as a share of the time that release 0.1.0 takes."""
    builds = peer.current(), peer.released(workload.release)
    with peer.Worker(builds[0]) as ours, peer.Worker(builds[1]) as theirs:
        for name, job, share in _ROWS:
            deals = workload.deals(name, max(1, round(share * workload.size)))
            yield _race(name, job, [str(deal) for deal in deals], ours, theirs)
        repeats = [_HARDEST_DEAL] * max(1, workload.size // 20)
        job = work.every_lead_in_no_trumps
        yield _race("Every lead of the hardest deal", job, repeats, ours, theirs)
    for name, code in START_UPS.items():
        yield _figure(name, *start_up_times(workload, [(build, code) for build in builds]))


def _race(name: str, job: work.Work, deals: list[str], *workers: peer.Worker) -> Figure:
    """Both workers do each job, in short turns, and must give the same answers."""
    numbered, seconds = list(enumerate(deals)), dict.fromkeys(workers, 0.0)
    for worker in workers:
        worker.call(work.timed, job, numbered[:1])  # which loads what the work needs
    for lap in range(min(_LAPS, len(deals))):
        share, answers = numbered[lap::_LAPS], []
        for worker in workers[::-1] if lap % 2 else workers:
            taken, found = worker.call(work.timed, job, share)
            seconds[worker] += taken
            answers.append(found)
        for (_, deal), one, other in zip(share, *answers, strict=True):
            check(one == other and one is not False, f"the release's answer to {name!r}", deal)
    return _figure(name, *(seconds[worker] / len(deals) for worker in workers))


def _figure(name: str, ours: float, theirs: float) -> Figure:
    return Figure(name, duration(ours), f"release {peer.NAME} {duration(theirs)}", ours / theirs)
