"""Bots that run as other programs."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
import weakref
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Lock, Thread
from typing import IO, Any

from belot import BelotError, Call, Card, IllegalMoveError, View
from belot.arguments import check_items, check_seconds, check_type
from belot.bots.protocol import view_json
from belot.errors import listed, printable, short_repr, wrong_type
from belot.game.view import moves_to_choose_from
from belot.values import public

DEFAULT_TIMEOUT = 30
_MAX_ANSWER_BYTES, _MAX_WORDS = 1000, 10_000
_POLL_SECONDS = 0.1  # A longer wait would miss Ctrl-C on Windows.
_EXIT_SECONDS = 1
# Python runs no cleanup on SIGTERM or SIGKILL. Its end of a pipe still closes, so a shell that
# waits on the pipe can kill the program's process group.
_WATCHDOG = f'read line; sleep {_EXIT_SECONDS}; kill -s KILL -- "-$0" 2>/dev/null'


class _Process:
    """A running program. It and its children end with this object, at the latest."""

    def __init__(self, command: Sequence[str] | str) -> None:
        # In a new session the program and its children form one process group.
        start: Any = partial(Popen, bufsize=0, stdin=PIPE, stdout=PIPE, start_new_session=True)
        self.owner, self._child = os.getpid(), start(command)
        started = [self._child]
        self.end = weakref.finalize(self, _end, started, self.owner)
        if sys.platform != "win32":
            started.append(start(["/bin/sh", "-c", _WATCHDOG, str(self._child.pid)]))

    def ask(self, line: bytes, seconds: float) -> str:
        """The answer to a line. A `BelotError` says what the program did instead."""
        replies: SimpleQueue[bytes] = SimpleQueue()
        # Writing can block too, if the program reads nothing and the pipe is full.
        arguments = self._child.stdin, self._child.stdout, line, replies
        Thread(target=_exchange, args=arguments, daemon=True).start()
        reply = self._wait_for(replies, seconds)
        text = reply.decode("utf-8-sig", "replace").strip()
        if len(reply) > _MAX_ANSWER_BYTES or "\n" in text:
            raise BelotError(f"wrote more than a line with one move: {short_repr(text)}")
        if reply.endswith(b"\n"):
            return text
        try:
            status = self._child.wait(_EXIT_SECONDS)
        except TimeoutExpired:
            raise BelotError("closed its input or output instead of answering") from None
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        raise BelotError(f"{ending} instead of answering")

    def _wait_for(self, replies: SimpleQueue[bytes], seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            has_exited = self._child.poll() is not None
            with suppress(Empty):
                return replies.get(timeout=min(seconds, _POLL_SECONDS))
            if has_exited:  # One of its children is holding the pipe open.
                return b""
        raise BelotError(f"gave no answer in {seconds:g} s (does it flush each line?)")


def _exchange(to: IO[bytes], back: IO[bytes], line: bytes, replies: SimpleQueue[bytes]) -> None:
    reply = b""
    with suppress(OSError, ValueError):  # One end or the other has closed a pipe.
        to.write(line + b"\n")
        while b"\n" not in reply and len(reply) <= _MAX_ANSWER_BYTES:
            if not (more := back.read(_MAX_ANSWER_BYTES)):
                break
            reply += more
    replies.put(reply)


def _end(started: list[Popen[bytes]], owner: int) -> None:
    """Close the program's input, wait a moment for it to exit, and kill it and its watchdog."""
    if owner != os.getpid():  # A forked copy leaves them to the original.
        return
    try:
        assert started[0].stdin is not None
        started[0].stdin.close()
        with suppress(TimeoutExpired):
            started[0].wait(_EXIT_SECONDS)
    finally:
        for each in started:
            # macOS raises PermissionError for a group that has ended.
            with each, suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    subprocess.run(f"taskkill /T /F /PID {each.pid}", capture_output=True)
                else:
                    os.killpg(each.pid, signal.SIGKILL)


@public
class ProgramBot(AbstractContextManager["ProgramBot"]):
    """A bot in any language: a program that reads a view as a line of JSON and writes a move.

    The program starts at the first move and serves every seat that the bot plays. It ends, with
    its children, on `close`, after a `with` block, on any error, and when the bot or Python ends.

    Args:
        command: The program and its arguments. Text is split into words; no shell is run.
        name: What results and errors call it; by default, the command.
        timeout: The seconds that it has for each move, the first of which includes its start.

    Attributes:
        name: What results and errors call it.
    """

    name: str

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]] | str | os.PathLike[str],
        *,
        name: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        self._command = _checked_command(command)
        typed = self._command if isinstance(self._command, str) else shlex.join(self._command)
        self.name = typed if name is None else check_type(name, str, "name", "text")
        self._timeout = check_seconds(timeout, "timeout")
        self._process: _Process | None = None
        self._lock = Lock()

    def choose(self, view: View) -> Call | Card:
        """The program's legal move. If it gives none, a `BelotError` says what it did instead."""
        legal = moves_to_choose_from(view)
        with self._lock:
            try:
                return self._ask(view, legal)
            except BaseException:
                self.close()  # A late answer would be taken for the next view's.
                raise

    def close(self) -> None:
        """End the program and its children. Another move would start it again."""
        process, self._process = self._process, None
        if process is not None:
            process.end()

    def _ask(self, view: View, legal: Sequence[Call | Card]) -> Call | Card:
        program = f"the program {printable(self.name)}"
        try:
            if (process := self._process) is None or process.owner != os.getpid():
                process = self._process = _Process(self._command)
            answer = process.ask(json.dumps(view_json(view)).encode(), self._timeout)
        except OSError as error:
            raise BelotError(f"{program} cannot start: {error.strerror}") from None
        except BelotError as error:
            raise BelotError(f"{program} {error}") from None
        with suppress(BelotError):
            if (move := type(legal[0])(answer)) in legal:
                return move
        moves = listed(legal, "or")
        raise IllegalMoveError(f"{program} answered {short_repr(answer)}, not {moves}")

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(ProgramBot, name=self.name, timeout=self._timeout), (self._command,)

    def __repr__(self) -> str:
        return f"ProgramBot({self._command!r}, name={self.name!r}, timeout={self._timeout:g})"


def _checked_command(command: object) -> list[str] | str:
    if isinstance(command, str):
        if sys.platform == "win32" and command.strip():
            return command  # There each program splits its own command line.
        try:
            command = shlex.split(command)
        except ValueError as error:
            raise BelotError(f"cannot read the command {short_repr(command)}: {error}") from None
    elif isinstance(command, os.PathLike):
        command = [command]
    expected = "a program and its arguments, as a list or as text"
    if not (words := check_items(command, "command", expected, limit=_MAX_WORDS, ordered=True)):
        raise BelotError("the command names no program")
    for word in words:
        if not isinstance(word, str | os.PathLike) or "\0" in os.fsdecode(word):
            raise wrong_type("each word of the command", "text or a path", word)
    return [os.fsdecode(word) for word in words]
