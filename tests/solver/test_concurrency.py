"""Python threads, `fork`, Ctrl-C and the interpreter's exit."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import cycle, islice

import pytest

import belot

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

DEALS = list(belot.deals(8, seed=3))
POSITIONS = [belot.Position(deal, "NT") for deal in DEALS]
LONGEST_WAIT = 0.5


def every_kind_of_answer(position):
    return (
        belot.solve(position).line,
        belot.solve_cards(position),
        belot.solve_many([position] * 2, threads=2).tolist(),
    )


@pytest.fixture(scope="module")
def answers():
    return [every_kind_of_answer(position) for position in POSITIONS]


def test_eight_threads_solve_at_once(answers):
    start = threading.Barrier(8)

    def solve_together(position):
        start.wait()
        return every_kind_of_answer(position)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve_together, POSITIONS)) == answers


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_solves_after_a_fork_in_the_middle_of_a_batch(answers):
    running, forked = threading.Event(), threading.Event()

    def until_forked():
        for position in cycle(POSITIONS):
            running.set()
            if forked.is_set():
                return
            yield position.play(belot.solve(position).line[:12])

    with ThreadPoolExecutor(1) as parent:
        batch = parent.submit(belot.solve_many, until_forked(), threads=2)
        running.wait()
        with multiprocessing.get_context("fork").Pool(2) as children:
            forked.set()
            assert children.map_async(every_kind_of_answer, POSITIONS).get(60) == answers
        assert batch.result()[0] == answers[0][2][0]


def seconds_to_stop(batch):
    """How long the batch ran on after a Ctrl-C."""
    pressed = []

    def press():
        pressed.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    timer = threading.Timer(0.15, press)
    gc.disable()  # Hypothesis hooks the collector, and an interrupt that lands there is dropped.
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            batch()
        return time.monotonic() - pressed[0]
    finally:
        gc.enable()
        timer.cancel()


def process_pool():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize(
    ("solve", "items", "threads", "make_executor"),
    [
        (belot.solve_many, POSITIONS, 1, nullcontext),
        (belot.solve_many, POSITIONS, 16, nullcontext),  # one chunk lasts for seconds
        (belot.tables, DEALS, 1024, nullcontext),  # far more threads than cores
        (belot.tables, DEALS, None, lambda: ThreadPoolExecutor(1)),
        (belot.tables, DEALS, None, process_pool),
    ],
)
def test_ctrl_c_stops_a_batch_and_spoils_nothing(solve, items, threads, make_executor, answers):
    with make_executor() as executor:

        def batch():
            solve(islice(cycle(items), 20_000), threads=threads, executor=executor)

        # A busy machine can make one try slow, but cannot make a deaf batch stop.
        assert any(seconds_to_stop(batch) < LONGEST_WAIT for _ in range(3))
    assert every_kind_of_answer(POSITIONS[0]) == answers[0]


@pytest.mark.parametrize(
    "solve",
    [
        lambda masks: belot.solve_array(masks, "NT", threads=16),
        lambda masks: belot.solve_cards_array(masks, "NT", threads=16),
        lambda masks: belot.tables(masks, threads=16),
        lambda masks: belot.study({}, "NT", samples=len(masks), threads=16).margin,
    ],
)
def test_ctrl_c_stops_an_array(solve):
    masks = belot.deal_masks(100_000, seed=3)
    assert any(seconds_to_stop(lambda: solve(masks)) < LONGEST_WAIT for _ in range(3))


EXITS_DURING_A_BATCH = """
import sys, threading, time
import belot
from belot import _core
from belot.rules.play import core_of

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

sys.modules["slow_exit"] = SlowExit()
positions = [core_of(belot.Position(deal, "NT")) for deal in belot.deals(100, seed=1)] * 2000
sys.setswitchinterval(60)  # so that the exit begins just as the batch releases the GIL
threading.Thread(target=_core.batch_values, args=(positions, "margin", [], 1), daemon=True).start()
"""


def test_the_interpreter_exits_quietly_under_a_daemon_threads_batch():
    done = subprocess.run([sys.executable, "-c", EXITS_DURING_A_BATCH], capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
