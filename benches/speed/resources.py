"""Threads, memory and start-up."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

import belot

from .measuring import Figure, Runner, Workload, check, duration, race

_MEGABYTE = 1e6
_STARTS = 21

# A process's peak never falls, so each measurement gets a fresh one. `ru_maxrss` would start at the
# parent's size on Linux, which is why /proc comes first.
_PEAK_MEMORY = """
import pathlib, re, resource, sys
import belot

def peak():
    status = pathlib.Path("/proc/self/status")
    if status.exists():
        return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

count, threads, seed = map(int, sys.argv[1:])
solve_many = belot.solve_many
positions = (belot.Position(deal, "H") for deal in belot.deals(count, seed=seed))
before = peak()
margins = solve_many(positions, threads=threads, progress=False)
assert len(margins) == count
print(peak() - before - margins.nbytes)
"""
_TIMED = "import time; started = time.perf_counter(); {}; print(time.perf_counter() - started)"


def threads(workload: Workload) -> Iterator[Figure]:
    """`solve_many` on two threads against one, in six batches of five times the deals."""
    size = 5 * workload.size
    positions = [belot.Position(deal, "H") for deal in workload.deals("threads", 6 * size)]
    batches = [positions[start : start + size] for start in range(0, len(positions), size)]
    one, two = (
        Runner(partial(belot.solve_many, threads=count, progress=False), batches)
        for count in (1, 2)
    )
    race(one, two, laps=len(batches))

    for alone, together in zip(one.answers, two.answers, strict=True):
        check(alone.tolist() == together.tolist(), "the margins of one thread", "two threads")
    times = duration(two.each / size), f"one thread {duration(one.each / size)}"
    yield Figure("Two threads", *times, one.each / two.each, at_least=1.8)


def memory(workload: Workload) -> Iterator[Figure]:
    """What a batch on two threads adds to the peak, results aside, and at ten times the batch."""
    size, count = max(15 * workload.size, 3000), 2  # a few chunks at the least
    small, large = (
        _measure_in_child(_PEAK_MEMORY, deals, count, workload.seed) / count / _MEGABYTE
        for deals in (size, 10 * size)
    )
    yield Figure("Memory a thread", f"{large:.1f} MB", "", large, " MB", at_most=64)
    work, against = f"  at {10 * size:,} deals", f"at {size:,} {small:.1f} MB"
    # "The same" allows for the allocator's pages, which differ a little from run to run.
    yield Figure(work, f"{large:.1f} MB", against, large / small, at_most=1.1)


def startup(workload: Workload) -> Iterator[Figure]:
    """`import belot`, alone and with a first solve, against `import numpy`; medians of 21."""
    first_solve = "belot.solve(belot.Position.ending('N:...87 E:7.7.. S:AT... W:..87.', 'H'))"
    numpy, bare, used = (
        Runner(_measure_in_child, [_TIMED.format(code)] * _STARTS)
        for code in (
            "import numpy",
            "import belot",
            f"import belot; assert {first_solve}.margin == -9",
        )
    )
    race(numpy, bare, used, laps=_STARTS)

    theirs = median(numpy.answers)
    for work, runner in (("import belot", bare), ("  and a first solve", used)):
        ours = median(runner.answers)
        yield Figure(work, duration(ours), f"numpy {duration(theirs)}", ours / theirs, at_most=0.5)


def _measure_in_child(code: str, *arguments: int) -> float:
    return float(subprocess.check_output([sys.executable, "-c", code, *map(str, arguments)]))
