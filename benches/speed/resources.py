"""Threads, memory and start-up."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

import belot
from benches.against import Build, current

from .measuring import Figure, Runner, Workload, check, duration, race

_MEGABYTE = 1e6
_STARTS = 21

# A process's peak never falls, so each measurement gets a fresh one. `ru_maxrss` would start at the
# parent's size on Linux, which is why /proc comes first.
_PEAK = """
import pathlib, re, resource, sys
import belot

def peak():
    status = pathlib.Path("/proc/self/status")
    if status.exists():
        return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

count, threads, seed = map(int, sys.argv[1:])
"""
_MANY = """
solve_many = belot.solve_many
positions = (belot.Position(deal, "H") for deal in belot.deals(count, seed=seed))
before = peak()
margins = solve_many(positions, threads=threads, progress=False)
assert len(margins) == count
print(before, peak() - margins.nbytes)
"""
_ARRAYS = """
import numpy as np
from benches.speed import measuring, solving

sample = solving.as_arrays(solving.starts(measuring.Workload(1000, seed), 1000))
masks, strains, played = inputs = [array.repeat(count // 1000, axis=0) for array in sample]
margins = belot.solve_cards_array(masks, strains, played=played, threads=threads, progress=False)
assert len(margins) == count
print(peak() - sum(array.nbytes for array in (*inputs, margins.data, margins.mask)))
"""
_TIMED = "import time; started = time.perf_counter(); {}; print(time.perf_counter() - started)"
_ENDING = "belot.Position.ending('N:...87 E:7.7.. S:AT... W:..87.', 'H')"
START_UPS = {
    "import belot": "import belot",
    "  and a first solve": f"import belot; assert belot.solve({_ENDING}).margin == -9",
}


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
    yield Figure("Two threads", *times, one.each / two.each)


def memory(workload: Workload) -> Iterator[Figure]:
    """Peak memory on two threads, inputs and results aside, for a batch and for ten times it."""
    size, count = max(15 * workload.size, 3000), 2  # a few chunks at the least
    (small_base, small), (large_base, large) = (
        peaks(_MANY, deals, count, workload.seed) for deals in (size, 10 * size)
    )
    each, before = (large - large_base) / count, (small - small_base) / count
    work, against = f"Memory a thread, {10 * size:,} deals", f"at {size:,} {before:.1f} MB"
    yield Figure(work, f"{each:.1f} MB", against)
    against = f"at {size:,} {small:.1f} MB"
    yield Figure("  the whole process", f"{large:.1f} MB", against, large / small)

    size = 1000 * max(workload.size // 4, 50)
    (small,), (large,) = (peaks(_ARRAYS, rows, count, workload.seed) for rows in (size, 10 * size))
    work, against = f"  with arrays of {10 * size:,} rows", f"at {size:,} {small:.1f} MB"
    yield Figure(work, f"{large:.1f} MB", against, large / small)


def startup(workload: Workload) -> Iterator[Figure]:
    """`import belot`, alone and with a first solve, against `import numpy`; medians of 21."""
    starts = [(current(), code) for code in ("import numpy", *START_UPS.values())]
    numpy, *times = start_up_times(workload, starts)
    for work, ours in zip(START_UPS, times, strict=True):
        yield Figure(work, duration(ours), f"numpy {duration(numpy)}", ours / numpy)


def start_up_times(workload: Workload, starts: list[tuple[Build, str]]) -> list[float]:
    """The median time of each piece of code, in new processes of its build that take turns."""
    count = min(_STARTS, workload.size)
    runners = [Runner(_start_up_time, [start] * count) for start in starts]
    race(*runners, laps=count)
    return [median(runner.answers) for runner in runners]


def _start_up_time(start: tuple[Build, str]) -> float:
    (_, python, variables), code = start
    return float(subprocess.check_output([python, "-c", _TIMED.format(code)], env=variables))


def peaks(code: str, *arguments: int) -> list[float]:
    """The megabytes that the code prints, in a new process."""
    command = sys.executable, "-c", _PEAK + code, *map(str, arguments)
    return [int(word) / _MEGABYTE for word in subprocess.check_output(command).split()]
