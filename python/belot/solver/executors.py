"""Running a batch of any length in chunks, on local threads or on an executor."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from operator import length_hint
from typing import Any, TypeAlias, TypeVar
from uuid import UUID, uuid4

import numpy as np
from numpy.typing import NDArray

from belot.arguments import check_count, check_thread_count, check_threads
from belot.errors import wrong_type
from belot.progress import progress_bar

_Result = TypeVar("_Result")
_Work: TypeAlias = Callable[[Any, int], _Result]

MAX_PENDING = 64
_POLL_SECONDS = 0.1


class Runner:
    """Where chunks run: on this process's threads, or as the tasks of an executor."""

    def __init__(
        self,
        threads: int | None = None,
        executor: Any = None,
        max_pending: int = MAX_PENDING,
        progress: bool | None = None,
    ) -> None:
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise wrong_type("executor", "a concurrent.futures executor", executor)
        of_dask_client = getattr(executor, "get_executor", None)
        self.executor: Executor | None = of_dask_client() if of_dask_client else executor
        self.progress, self.local_threads = progress, check_threads(threads)
        # An executor already has a worker for each core that it is meant to use.
        self._task_threads = 1 if threads is None else check_thread_count(threads)
        self._max_pending = check_count(max_pending, "max_pending", minimum=1)

    def if_open(self) -> "Runner":
        """This runner, or a local one if its executor has since been shut down."""
        try:
            if self.executor is not None:
                self.executor.submit(int).cancel()
        except RuntimeError:
            return Runner(self.local_threads, progress=self.progress)
        return self

    def _chunks(self, items: Any, per_thread: int) -> Iterator[Any]:
        """The items a chunk at a time: lists from an iterator, or else slices."""
        size = per_thread * (self.local_threads if self.executor is None else self._task_threads)
        if isinstance(items, Iterator):
            return iter(lambda: list(islice(items, size)), [])
        return (items[start : start + size] for start in range(0, len(items), size))

    def run(
        self, work: _Work[_Result], chunks: Iterator[Any]
    ) -> Generator[tuple[Any, _Result], None, None]:
        """Each chunk with its `work(chunk, threads)`, in order. Close it to cancel the rest."""
        unfinished: deque[Any] = deque()
        futures: deque[Future[_Result]] = deque()
        try:
            while self.executor is not None:
                for chunk in islice(chunks, self._max_pending - len(futures)):
                    unfinished.append(chunk)
                    # A partial, because Dask would search plain arguments for tasks of its own.
                    task = partial(_on_worker, work, chunk, self._task_threads, uuid4())
                    futures.append(self.executor.submit(task))
                if not futures:
                    return
                result = _wait_for(futures[0])
                futures.popleft()
                yield unfinished.popleft(), result
        except BrokenExecutor as error:
            # A process pool cannot recover from a dead worker. Keep the results so far.
            message = f"the executor broke, so this process solves the rest: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
        finally:
            for future in reversed(futures):
                future.cancel()
        for chunk in chain(unfinished, chunks):
            yield chunk, work(chunk, self.local_threads)

    def gather(
        self, work: _Work[Any], items: Any, per_thread: int, row: Any, label: str, hint: int = 0
    ) -> NDArray[Any]:
        """An array with a row for each item, of the NumPy type `row`, made under a progress bar.

        `hint` is how many items an iterator is likely to have.
        """
        results, done = np.empty(length_hint(items, hint), row), 0
        with (
            progress_bar(label, len(results) or None, self.progress) as advance,
            closing(self.run(work, self._chunks(items, per_thread))) as parts,
        ):
            for _, part in parts:
                if (end := done + len(part)) > len(results):
                    results.resize((end + end // 8, *results.shape[1:]), refcheck=False)
                results[done:end], done = part, end
                advance(len(part))
        return results[:done]


def _on_worker(work: _Work[_Result], chunk: Any, threads: int, _unique: UUID) -> _Result:
    """`_unique` stops Dask from merging equal tasks, which one batch could cancel for both."""
    return work(chunk, check_threads(threads))  # Only the worker knows its own cores.


def _wait_for(future: Future[_Result]) -> _Result:
    # A wait without a timeout misses a Ctrl-C that another thread took, and any on Windows.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_POLL_SECONDS)
    return future.result()
