"""A running program that answers each line with a line, and that can be ended for certain."""

import os
import signal
import subprocess
import sys
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from belot.errors import echo

_LONGEST_ANSWER = 1000
_POLL_SECONDS = 0.1  # A longer wait would miss Ctrl-C on Windows.
_SECONDS_TO_EXIT = 1.0


class NoAnswerError(Exception):
    """The message tells what the program did instead of answering."""


class Process:
    """The program and all that it starts. They end with this object, at the latest."""

    def __init__(self, command: Sequence[str] | str) -> None:
        # A session of its own gathers the program's children, so that one signal ends them all.
        self._child = subprocess.Popen(
            command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._parent = os.getpid()
        self.end = weakref.finalize(self, _end, self._child, self._parent)

    @property
    def is_ours(self) -> bool:
        """False in a fork of the process that started it."""
        return self._parent == os.getpid()

    def ask(self, line: bytes, seconds: float) -> str:
        """The answer to a line, without the space around it."""
        replies: SimpleQueue[bytes] = SimpleQueue()
        # Writing blocks too, once the pipe to a program that reads nothing is full.
        Thread(target=_exchange, args=(self._child, line, replies), daemon=True).start()
        reply = self._await(replies, seconds)
        text = reply.decode("utf-8-sig", "replace").strip()
        if len(reply) > _LONGEST_ANSWER or "\n" in text:
            raise NoAnswerError(f"wrote more than a line with one move: {echo(text)}")
        if not reply.endswith(b"\n"):
            raise NoAnswerError(self._how_it_ended())
        return text

    def _await(self, replies: SimpleQueue[bytes], seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            has_exited = self._child.poll() is not None
            with suppress(Empty):
                return replies.get(timeout=min(seconds, _POLL_SECONDS))
            if has_exited:  # A child of its own is holding the pipe open.
                return b""
        raise NoAnswerError(f"gave no answer in {seconds:g} s (does it flush each line?)")

    def _how_it_ended(self) -> str:
        try:
            status = self._child.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its input or output instead of answering"
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return f"{ending} instead of answering"


def _exchange(child: subprocess.Popen[bytes], line: bytes, replies: SimpleQueue[bytes]) -> None:
    assert child.stdin is not None
    assert child.stdout is not None
    reply = b""
    with suppress(OSError, ValueError):  # One end or the other has closed a pipe.
        child.stdin.write(line + b"\n")
        while b"\n" not in reply and len(reply) <= _LONGEST_ANSWER:
            if not (more := child.stdout.read(_LONGEST_ANSWER)):
                break
            reply += more
    replies.put(reply)


def _end(child: subprocess.Popen[bytes], parent: int) -> None:
    """Close the program's input, give it a moment to exit, and kill whatever is left."""
    if parent != os.getpid():
        return
    assert child.stdin is not None
    with child:
        try:
            child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_SECONDS_TO_EXIT)
        finally:
            _kill_with_children(child.pid)


def _kill_with_children(process: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal the dead.
            os.killpg(process, signal.SIGKILL)
