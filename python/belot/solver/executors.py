"""Running a batch of any length in chunks, on local threads or on an executor."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar
from uuid import UUID, uuid4

from belot.arguments import check_count, check_thread_count, check_threads
from belot.errors import BelotError, wrong_type
from belot.progress import progress_bar

if TYPE_CHECKING:
    from numpy.typing import NDArray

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
        self,
        threads: int | None,
        executor: Executor | None = None,
        max_pending: int = MAX_PENDING,
        progress: bool | None = None,
    ) -> None:
        self.progress = progress
        self._executor = _check_executor(executor)
        self.local_threads = check_threads(threads)
        # An executor already has a worker for each core that it is meant to use.
        self._task_threads = 1 if threads is None else check_thread_count(threads)
        self._max_pending = check_count(max_pending, "max_pending", minimum=1)

    @property
    def has_executor(self) -> bool:
        """Whether chunks go to an executor."""
        return self._executor is not None

    def if_open(self) -> "Runner":
        """This runner, or a local one if its executor has since been shut down."""
        try:
            if self._executor is not None:
                self._executor.submit(int).cancel()
        except RuntimeError:
            return Runner(self.local_threads, progress=self.progress)
        return self

    def run(
        self, work: _Work[list[_Item], _Result], items: Iterable[_Item], per_thread: int
    ) -> _Done[list[_Item], _Result]:
        """`run_chunks` on lists of the items."""
        return self.run_chunks(work, chunked(items, self.chunk_size(per_thread)))

    def chunk_size(self, per_thread: int) -> int:
        """The size of a chunk that has `per_thread` items for each thread."""
        return per_thread * (self.local_threads if self._executor is None else self._task_threads)

    def run_chunks(
        self, work: _Work[_Chunk, _Result], chunks: Iterator[_Chunk]
    ) -> _Done[_Chunk, _Result]:
        """Each chunk with its `work(chunk, threads)`, in order. Close it to cancel the rest."""
        if self._executor is None:
            return self._here(work, chunks)
        return self._on_executor(self._executor, work, chunks)

    def gather(
        self,
        work: "_Work[_Chunk, NDArray[Any]]",
        chunks: Iterator[_Chunk],
        results: "NDArray[Any]",
        label: str,
        expected: int = 0,
    ) -> "NDArray[Any]":
        """Fill `results` with the rows from all the chunks, under a progress bar.

        If the number of rows is only `expected`, pass an empty array, which grows as needed.
        """
        done = 0
        with (
            progress_bar(label, len(results) or expected or None, self.progress) as advance,
            closing(self.run_chunks(work, chunks)) as parts,
        ):
            for _, part in parts:
                if (end := done + len(part)) > len(results):
                    results.resize((end + end // 8, *results.shape[1:]), refcheck=False)
                results[done:end], done = part, end
                advance(len(part))
        return results[:done]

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
                    # A partial, because Dask would search plain arguments for tasks of its own.
                    task = partial(_on_worker, work, chunk, self._task_threads, uuid4())
                    futures.append(executor.submit(task))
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
        yield from self._here(work, chain(unfinished, chunks))


def _on_worker(work: _Work[_Chunk, _Result], chunk: _Chunk, threads: int, _unique: UUID) -> _Result:
    """`_unique` stops Dask from merging equal tasks, which one batch could cancel for both."""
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


def chunked(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """The items in lists of `size`; the last may be shorter."""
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
