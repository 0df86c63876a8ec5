"""The progress bar of every long call. Rich is loaded only once there is something to draw."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from belot.arguments import check_flag

LONG_WORK_SECONDS = 1.0
REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(
    label: str, total: int | None, progress: bool | None
) -> Iterator[Callable[[int], None]]:
    """Give a function to call with each amount of work done, out of `total` if that is known.

    `progress=None` draws a bar on standard error once the work proves long, and only in a terminal
    or a notebook. `True` always draws it and `False` never does.
    """
    if progress is None:
        wanted, delay = _in_notebook() or _in_terminal(), LONG_WORK_SECONDS
    else:
        wanted, delay = check_flag(progress, "progress"), 0.0
    if not wanted:
        yield lambda amount: None
        return

    bar = _Bar(label, total, delay)
    try:
        bar.advance(0)
        yield bar.advance
    finally:
        bar.close()


def _in_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _Bar:
    """Counts from the start and draws from `delay` on. It has no thread, so `fork` stays safe."""

    def __init__(self, label: str, total: int | None, delay: float) -> None:
        self._label, self._total, self._done = label, total, 0
        self._started = time.monotonic()
        self._next_drawing = self._started + delay
        self._drawing: _Drawing | None = None

    def advance(self, amount: int) -> None:
        self._done += amount
        now = time.monotonic()
        if now >= self._next_drawing:
            self._next_drawing = now + REDRAW_SECONDS
            self._drawing = self._drawing or _Drawing(self._label, self._total, self._started)
            self._drawing.show(self._done)

    def close(self) -> None:
        if self._drawing:
            self._drawing.show(self._done)
            self._drawing.close()


class _Drawing:
    """A Rich bar, on standard error or in an output cell of a notebook."""

    def __init__(self, label: str, total: int | None, started: float) -> None:
        from rich import progress
        from rich.console import Console

        self._rich = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            redirect_stdout=False,  # Rich would send results that are being streamed to stderr
            redirect_stderr=False,
        )
        self._task = self._rich.add_task(label, total=total)
        self._rich.tasks[0].start_time = started
        # Rich's own live display would need ipywidgets in a notebook; a plain cell needs nothing.
        self._cell: Any = None
        if _in_notebook():
            self._cell = import_module("IPython.display").display(self._row(), display_id=True)
        else:
            self._rich.start()

    def show(self, done: int) -> None:
        self._rich.update(self._task, completed=done)
        if self._cell is None:
            self._rich.refresh()
        else:
            self._cell.update(self._row())

    def close(self) -> None:
        if self._cell is None:
            self._rich.stop()

    def _row(self) -> object:
        return self._rich.make_tasks_table(self._rich.tasks)
