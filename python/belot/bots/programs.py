"""Bots in other processes, and the line protocol that they speak."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any, Self

from belot.arguments import check_items, check_seconds, check_type
from belot.bots.protocol import view_from_json, view_json
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.errors import (
    BelotError,
    IllegalMoveError,
    NotationError,
    listed,
    printable,
    short_repr,
    wrong_type,
)
from belot.exports import public
from belot.game.view import View, moves_to_choose_from


def line_of(view: View) -> bytes:
    """The view in ASCII, with no line break."""
    return json.dumps(view_json(view)).encode()


def view_in(line: bytes) -> View:
    """The view that a line holds."""
    try:
        return view_from_json(json.loads(line))
    except BelotError:
        raise
    except KeyError as error:
        raise NotationError(f"the view has no {short_repr(error.args[0])}") from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        text = line.decode(errors="replace").strip()
        raise NotationError(f"{short_repr(text)} is not a view as a JSON object") from None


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
            raise NoAnswerError(f"wrote more than a line with one move: {short_repr(text)}")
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


DEFAULT_TIMEOUT = 30
_MOST_WORDS = 10_000
_A_COMMAND = "a program and its arguments, as a list or as text"


@public
class ProgramBot:
    """A bot in any language: a program that reads a view as a line of JSON and writes a move.

    The program starts at the first move and serves every seat that the bot plays. It ends, with
    its children, on `close`, after a `with` block, on any error, and when the bot is discarded.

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
        self._process: Process | None = None
        self._lock = Lock()

    def choose(self, view: View) -> Call | Card:
        """The program's legal move. If it gives none, a `BelotError` says what it did instead."""
        legal = moves_to_choose_from(view)
        with self._lock:
            try:
                return self._move_in(self._ask(line_of(view)), legal)
            except BaseException:
                self.close()  # A late answer would be taken for the next view's.
                raise

    def close(self) -> None:
        """End the program and its children. Another move would start it again."""
        process, self._process = self._process, None
        if process is not None:
            process.end()

    def _ask(self, line: bytes) -> str:
        try:
            if (process := self._process) is None or not process.is_ours:
                process = self._process = Process(self._command)
            return process.ask(line, self._timeout)
        except OSError as error:
            raise BelotError(f"{self._title} cannot start: {error.strerror}") from None
        except NoAnswerError as error:
            raise BelotError(f"{self._title} {error}") from None

    def _move_in(self, answer: str, legal: Sequence[Call | Card]) -> Call | Card:
        try:
            move = type(legal[0])(answer)
        except BelotError:
            move = None
        if move is None or move not in legal:
            moves = listed(legal, "or")
            raise IllegalMoveError(f"{self._title} answered {short_repr(answer)}, not {moves}")
        return move

    @property
    def _title(self) -> str:
        return f"the program {printable(self.name)}"

    def __enter__(self) -> Self:
        return self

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
    words = check_items(command, "command", _A_COMMAND, limit=_MOST_WORDS, ordered=True)
    if not words:
        raise BelotError("the command names no program")
    for word in words:
        if not isinstance(word, str | os.PathLike) or "\0" in os.fsdecode(word):
            raise wrong_type("each word of the command", "text or a path", word)
    return [os.fsdecode(word) for word in words]
