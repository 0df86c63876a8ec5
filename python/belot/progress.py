"""The progress bar of every long call."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from belot.arguments import check_flag

LONG_WORK_SECONDS = 1.0


@contextmanager
def progress_bar(
    label: str, total: int | None, progress: bool | None
) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount of work done, out of `total` if that is known.

    `progress=None` draws a bar on standard error once the work has run for a second, only in a
    terminal or a notebook. `True` always draws it and `False` never does.
    """
    is_interactive = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not (is_interactive if progress is None else check_flag(progress, "progress")):
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, delay=0 if progress else LONG_WORK_SECONDS) as bar:
        yield bar.update
