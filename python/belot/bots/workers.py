"""Numbered jobs on forked processes, which inherit their work and so need none of it pickled."""

import multiprocessing
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeVar

_Result = TypeVar("_Result")


def can_fork() -> bool:
    """Whether workers can start here. System libraries on macOS do not survive a fork."""
    return sys.platform == "linux" and not multiprocessing.current_process().daemon


@contextmanager
def forked_map(
    job: Callable[[int], _Result], numbers: range, processes: int
) -> Iterator[Iterator[_Result]]:
    """Give the results in order. Leaving the block, as by Ctrl-C, ends the workers at once."""
    context = multiprocessing.get_context("fork")
    workers, pipes = [], []
    try:
        for index in range(min(processes, len(numbers))):
            receiving, sending = context.Pipe(duplex=False)
            pipes.append(receiving)
            with sending, _ctrl_c_deferred():
                share = numbers[index::processes]
                worker = context.Process(target=_work, args=(job, share, sending, pipes))
                worker.start()
                workers.append(worker)
        yield (_receive(pipes[index % processes]) for index in range(len(numbers)))
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Hold Ctrl-C back to the end of the block: Python drops one that comes during a fork."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    presses = []
    signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


def _work(
    job: Callable[[int], object], numbers: range, pipe: Connection, inherited: list[Connection]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # If the parent dies, so does the next send.
    for receiving in inherited:
        receiving.close()
    try:
        for number in numbers:
            pipe.send(job(number))
    except Exception as error:
        pipe.send(_sendable(error))


def _sendable(error: Exception) -> Exception:
    """The error with its traceback as a note, or a stand-in if it would not survive the trip."""
    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(f"In a worker process:\n{trace}")
    return copy


def _receive(pipe: Connection) -> _Result:  # type: ignore[type-var]
    try:
        message: _Result | Exception = pipe.recv()
    except EOFError:
        raise RuntimeError("a worker process died; threads=1 runs without workers") from None
    if isinstance(message, Exception):
        raise message
    return message
