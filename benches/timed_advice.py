"""One piece of advice, measured. It imports only what release 0.1.0 has too."""

import time
from statistics import fmean

import belot


def time_and_reach(view: belot.View) -> tuple[float, float]:
    """The seconds of default advice on one thread, and the mean reach of its costs' intervals."""
    started = time.thread_time()
    _, *others = belot.advise(view, seed=1, threads=1, progress=False)
    seconds = time.thread_time() - started
    return seconds, fmean((option.cost_high - option.cost_low) / 2 for option in others)
