"""Batches on other people's workers: threads, processes and a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import belot
from belot.solver import arrays, tables as batch

DEALS = list(belot.deals(24, seed=2))
SPAWN = multiprocessing.get_context("spawn")


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(batch, "DEALS_PER_THREAD", 2)
    monkeypatch.setattr(arrays, "POSITIONS_PER_THREAD", 5)


@pytest.fixture(scope="module")
def local():
    return belot.tables(DEALS, leader="N", rules="official")


def on(executor, deals=DEALS, **options):
    return belot.tables(deals, leader="N", rules="official", executor=executor, **options)


def deals_that_kill(find_victim):
    """The deals; halfway through them, when chunks are done and others run, a worker dies."""
    for index, deal in enumerate(DEALS):
        if index == len(DEALS) // 2:
            os.kill(find_victim(), getattr(signal, "SIGKILL", signal.SIGTERM))
        yield deal


class Reluctant(Executor):
    """Runs a task only when somebody waits for it."""

    def __init__(self):
        self.futures = []
        self.most_pending = 0

    def submit(self, task):
        future = Future()
        future.exception = lambda timeout: future.set_result(task())
        self.futures.append(future)
        self.most_pending = max(self.most_pending, sum(not f.done() for f in self.futures))
        return future


def test_a_thread_pool_gives_the_local_results(local):
    with ThreadPoolExecutor(3) as pool:
        assert on(pool, threads=2) == local


def test_threads_are_limited_by_the_cores_of_the_worker(monkeypatch):
    class LargerMachine(Executor):
        def submit(self, task):
            monkeypatch.setattr("belot.arguments._usable_cores", lambda: 8)
            future = Future()
            future.set_result(task())
            return future

    started = []
    monkeypatch.setattr("belot.arguments._usable_cores", lambda: 1)
    monkeypatch.setattr(batch, "_solve", lambda *task: started.append(task[-1]) or [])
    on(None, DEALS[:1], threads=100)
    on(LargerMachine(), DEALS[:1], threads=100)
    assert started == [4, 32]


def test_a_process_pool_gives_the_local_results(local):
    positions = [belot.Position(deal, "AT", leader="N", rules="official") for deal in DEALS]
    with ProcessPoolExecutor(2, SPAWN) as pool:
        assert on(pool) == local
        assert belot.solve_many(positions, executor=pool).tolist() == local.margins[:, 5].tolist()

        masks = belot.deal_masks(len(DEALS), seed=2, executor=pool)
        assert on(pool, masks) == local
        terms = {"leader": "N", "rules": "official", "executor": pool}
        assert belot.solve_array(masks, "AT", **terms).tolist() == local.margins[:, 5].tolist()
        best_leads = belot.solve_cards_array(masks, "AT", **terms).max(axis=1)
        assert best_leads.tolist() == local.margins[:, 5].tolist()


def test_a_process_pool_that_loses_a_worker_loses_no_work(local):
    with ProcessPoolExecutor(1, SPAWN) as pool:
        worker = pool.submit(os.getpid).result()
        with pytest.warns(RuntimeWarning, match="the executor broke"):
            assert on(pool, deals_that_kill(lambda: worker), max_pending=3) == local


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_results(local):
    dask, distributed = pytest.importorskip("dask"), pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        # Dask would knock at the dead worker's door for 30 seconds.
        dask.config.set({"distributed.comm.timeouts.connect": "3s"}),
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        workers = client.run(os.getpid)
        address, victim = workers.popitem()
        deals = deals_that_kill(lambda: victim)
        assert on(client.get_executor(), deals, max_pending=4) == local
        assert address not in client.nthreads()
        assert on(client, DEALS[:2]) == local[:2]


def test_ctrl_c_in_one_dask_batch_spares_another_over_the_same_deals(local):
    distributed = pytest.importorskip("distributed")
    submitted = threading.Event()

    def deals_then(event):
        yield from DEALS[:4]
        event()

    def ctrl_c():
        raise KeyboardInterrupt

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        ThreadPoolExecutor(1) as background,
        # With no worker yet, both batches are still waiting when one is cancelled.
        distributed.LocalCluster(
            n_workers=0, processes=False, protocol="tcp", **loopback
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        spared = background.submit(on, client.get_executor(), deals_then(submitted.set))
        assert submitted.wait(60)
        with pytest.raises(KeyboardInterrupt):
            on(client.get_executor(), deals_then(ctrl_c))
        cluster.scale(1)
        assert spared.result(60) == local[:4]


def test_work_in_flight_and_input_read_ahead_are_bounded(local):
    executor, ahead = Reluctant(), []

    def watched():
        for read, deal in enumerate(DEALS, 1):
            ahead.append(read - 2 * sum(future.done() for future in executor.futures))
            yield deal

    assert on(executor, watched(), max_pending=3) == local
    assert (executor.most_pending, max(ahead)) == (3, 6)


def test_a_bad_item_cancels_the_chunks_before_it():
    executor = Reluctant()
    with pytest.raises(belot.NotationError, match=r"deals\[24\]"):
        on(executor, iter([*DEALS, "nonsense"]))
    assert [future.cancelled() for future in executor.futures] == [True] * 12


def test_an_error_on_a_worker_reaches_the_caller():
    class Failing(Executor):
        def submit(self, task):
            future = Future()
            future.set_exception(TimeoutError("the worker gave up"))
            return future

    with pytest.raises(TimeoutError, match="the worker gave up"):
        on(Failing())
