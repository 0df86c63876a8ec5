"""Time and memory for writing and reading records: `python benches/records.py [ROUNDS...]`.

Each step runs in a fresh process, so that its peak memory is its own. It needs Linux or macOS.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random

import belot

SIZES = (10_000, 100_000)


def match_rounds() -> Iterator[belot.Round]:
    """The rounds of 50 whole matches of random legal play, which can follow each other."""
    random = Random(1)
    for seed in range(50):
        match = belot.Match()
        while not match.is_over:
            round = match.next_round(seed=seed)
            while round.is_bidding:
                bids = random.random() < 0.25
                round = round.call(random.choice(round.legal_calls) if bids else "pass")
            while not round.is_over:
                round = round.play(random.choice(round.legal_cards))
            match = match.add(round)
            yield round


def write(path: Path, count: int) -> int:
    """Write the same matches over and over."""
    belot.write(path, islice(cycle(match_rounds()), count))
    return count


def read(path: Path, count: int) -> int:
    """Replay every round."""
    return sum(round.is_over for round in belot.read(path))


def read_matches(path: Path, count: int) -> int:
    """Replay and score every round."""
    return sum(len(match.rounds) for match in belot.read_matches(path))


def measure(step: Callable[[Path, int], int], path: Path, count: int) -> tuple[float, float]:
    """Processor seconds, and the process's peak memory in megabytes."""
    start = time.process_time()
    if step(path, count) != count:
        raise SystemExit(f"{step.__name__} lost rounds")
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    """Print a row for each size and step."""
    print(f"{'Step':<14}{'Rounds':>9}{'Seconds':>9}{'µs a round':>12}{'Peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for count in [int(size) for size in sys.argv[1:]] or SIZES:
            for step in (write, read, read_matches):
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    job = pool.submit(measure, step, Path(folder, "rounds.belot"), count)
                seconds, peak = job.result()
                each = seconds / count * 1e6
                print(f"{step.__name__:<14}{count:>9,}{seconds:>9.1f}{each:>12.0f}{peak:>9.1f}")


if __name__ == "__main__":
    main()
