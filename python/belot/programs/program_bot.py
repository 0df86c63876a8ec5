"""A bot that passes each view on to another program."""

import os
import shlex
import sys
from collections.abc import Sequence
from functools import partial
from threading import Lock
from typing import Any, Self

from belot.arguments import check_items, check_seconds, check_type
from belot.cards.card import Card
from belot.cards.contracts import Call
from belot.errors import BelotError, IllegalMoveError, echo, listed, printable, wrong_type
from belot.exports import public
from belot.game.moves import moves_to_choose_from
from belot.game.view import View
from belot.programs.process import NoAnswerError, Process
from belot.programs.protocol import line_of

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
            raise IllegalMoveError(f"{self._title} answered {echo(answer)}, not {moves}")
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
            raise BelotError(f"cannot read the command {echo(command)}: {error}") from None
    elif isinstance(command, os.PathLike):
        command = [command]
    words = check_items(command, "command", _A_COMMAND, limit=_MOST_WORDS, ordered=True)
    if not words:
        raise BelotError("the command names no program")
    for word in words:
        if not isinstance(word, str | os.PathLike) or "\0" in os.fsdecode(word):
            raise wrong_type("each word of the command", "text or a path", word)
    return [os.fsdecode(word) for word in words]
