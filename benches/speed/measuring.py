"""What every row shares: the workload, fair timing, and a figure."""

import gc
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import click

import belot


@dataclass(frozen=True)
class Workload:
    """How many deals a row takes, and their seed."""

    size: int
    seed: int

    def deals(self, row: str, count: int | None = None) -> list[belot.Deal]:
        """The row's own deals: no row meets a deal that another has solved."""
        seed = self.seed << 32 | zlib.crc32(row.encode())
        return list(belot.deals(self.size if count is None else count, seed=seed))


@dataclass(frozen=True)
class Figure:
    """One line of the report: our measurement, what it is compared with, and their ratio."""

    work: str
    ours: str
    against: str = ""
    ratio: float | None = None


@dataclass
class Runner:
    """One side of a race: a job, its inputs, and afterwards its answers and their total time."""

    job: Callable[[Any], Any]
    inputs: Sequence[Any]
    answers: list[Any] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def each(self) -> float:
        """The mean time of one job."""
        return self.seconds / len(self.inputs)


def race(*runners: Runner, laps: int = 50) -> None:
    """Run each job once on each input, in short turns, so that drift slows all alike."""
    gc.collect()
    gc.freeze()  # or the collector's walks over the prepared inputs would be timed too
    for lap in range(laps):
        first = lap % len(runners)
        for runner in runners[first:] + runners[:first]:
            count, job = len(runner.inputs), runner.job
            inputs = runner.inputs[count * lap // laps : count * (lap + 1) // laps]
            started = time.perf_counter()
            answers = [job(item) for item in inputs]
            runner.seconds += time.perf_counter() - started
            runner.answers += answers
    gc.unfreeze()


def faster(work: str, ours: float, peers: float) -> Figure:
    """How many times as fast as colver we are, from the two times."""
    return Figure(work, duration(ours), f"colver {duration(peers)}", peers / ours)


def duration(seconds: float) -> str:
    """A time to three figures."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:  # or three figures of the next unit would round to 1e+03
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} us"


class WrongAnswerError(click.ClickException):
    """A timed answer failed its check, so its time means nothing."""


def check(holds: bool, claim: str, subject: object) -> None:
    """Stop the benchmark unless the claim holds."""
    if not holds:
        raise WrongAnswerError(f"wrong answer: expected {claim} for {subject!r}")
