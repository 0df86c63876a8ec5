"""Working through a batch of any length a chunk at a time, here or on an executor."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar
from uuid import UUID, uuid4

from belot.arguments import check_count, check_thread_count, check_threads
from belot.errors import BelotError, wrong_type

_Item = TypeVar("_Item")
_Chunk = TypeVar("_Chunk")
_Result = TypeVar("_Result")
_Work: TypeAlias = Callable[[_Chunk, int], _Result]
_Done: TypeAlias = Generator[tuple[_Chunk, _Result], None, None]

MAX_PENDING = 64
_POLL_SECONDS = 0.1


class Runner:
    """Where chunks run: on this process's threads, or as the tasks of an executor."""

    def __init__(
        self, threads: int | None, executor: Executor | None = None, max_pending: int = MAX_PENDING
    ) -> None:
        self._executor = _check_executor(executor)
        self.local_threads = check_threads(threads)
        # An executor already has a worker for each core that it is meant to use.
        self._task_threads = 1 if threads is None else check_thread_count(threads)
        self._max_pending = check_count(max_pending, "max_pending", minimum=1)

    def run(
        self, work: _Work[list[_Item], _Result], items: Iterable[_Item], per_thread: int
    ) -> _Done[list[_Item], _Result]:
        """`run_chunks` on lists of the items."""
        return self.run_chunks(work, _chunked(items, self.chunk_size(per_thread)))

    def chunk_size(self, per_thread: int) -> int:
        """How many items give each thread of a chunk so many."""
        return per_thread * (self.local_threads if self._executor is None else self._task_threads)

    def run_chunks(
        self, work: _Work[_Chunk, _Result], chunks: Iterator[_Chunk]
    ) -> _Done[_Chunk, _Result]:
        """Each chunk with its `work(chunk, threads)`, in order. Close it to cancel the rest."""
        if self._executor is None:
            return self._here(work, chunks)
        return self._on_executor(self._executor, work, chunks)

    def _here(
        self, work: _Work[_Chunk, _Result], chunks: Iterable[_Chunk]
    ) -> _Done[_Chunk, _Result]:
        for chunk in chunks:
            yield chunk, work(chunk, self.local_threads)

    def _on_executor(
        self, executor: Executor, work: _Work[_Chunk, _Result], chunks: Iterator[_Chunk]
    ) -> _Done[_Chunk, _Result]:
        unfinished: deque[_Chunk] = deque()
        futures: deque[Future[_Result]] = deque()
        try:
            while True:
                for chunk in islice(chunks, self._max_pending - len(futures)):
                    unfinished.append(chunk)
                    # Dask would search bare arguments for tasks of its own.
                    task = partial(_on_worker, work, chunk, self._task_threads, uuid4())
                    futures.append(executor.submit(task))
                if not futures:
                    return
                result = _wait_for(futures[0])
                futures.popleft()
                yield unfinished.popleft(), result
        except BrokenExecutor as error:
            # One dead worker ends a process pool for good, which must not cost the work done.
            message = f"the executor broke, so this process solves the rest: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
        finally:
            for future in reversed(futures):
                future.cancel()
        yield from self._here(work, chain(unfinished, chunks))


def _on_worker(work: _Work[_Chunk, _Result], chunk: _Chunk, threads: int, _unique: UUID) -> _Result:
    """Dask merges equal tasks, and would cancel one for both its batches, so no two are equal."""
    return work(chunk, check_threads(threads))  # Only the worker knows its own cores.


def _check_executor(executor: Any) -> Executor | None:
    if executor is None:
        return None
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures executor", executor)
    is_dask_client = hasattr(executor, "get_executor")
    checked: Executor = executor.get_executor() if is_dask_client else executor
    return checked


def _wait_for(future: Future[_Result]) -> _Result:
    # A wait without a timeout misses a Ctrl-C that another thread took, and any on Windows.
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_POLL_SECONDS)
    return future.result()


def _chunked(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    chunk: list[_Item] = []
    try:
        for item in items:
            chunk.append(item)
            if len(chunk) == size:
                yield chunk
                chunk = []
    except (BelotError, OSError):
        if chunk:  # a caller that streams its results gets all those before the bad item
            yield chunk
        raise
    if chunk:
        yield chunk
