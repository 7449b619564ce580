"""Handing a count's work units to Dask, and noting their results."""

from __future__ import annotations

import contextlib
import os
import threading
import uuid
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import CancelledError

from distributed import Client, Future, KilledWorker

from touchmove import _worker
from touchmove._native import Board, Ledger

DEFAULT_HASH_MB = 256

# A worker whose memory cannot hold the frontier makes it again for each task, so tasks are few.
_FEWEST_TASKS = 32
_TASKS_A_WORKER = 4
_RETRIES = 2
# How often to look for workers that have joined, in seconds.
_PATIENCE = 0.5


def perft(
    client: Client,
    board: Board,
    depth: int,
    *,
    hash_mb: int = DEFAULT_HASH_MB,
    checkpoint: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> int:
    """The number of lines of exactly `depth` legal moves, counted by the client's workers.

    Each worker process keeps the frontier in `hash_mb` MB until the count ends. Results go to
    `checkpoint` as they come, and a count resumes from it. `on_progress` is called with the units
    that are done and the number of all units. With no worker, this waits for one.
    """
    if hash_mb < 0:
        raise ValueError(f"a hash table cannot have {hash_mb} MB")
    with contextlib.closing(Ledger(board, depth, checkpoint)) as ledger:
        count_missing(client, ledger, hash_mb, on_progress)
        return ledger.total()


def count_missing(
    client: Client, ledger: Ledger, hash_mb: int, on_progress: Callable[[int, int], object] | None
) -> None:
    """Gives every unit of `ledger` its result.

    Each worker has one task at a time, and counts it on all its threads. So no worker holds units
    that it is not counting, and one that joins late gets some at once.
    """
    waiting, plan, job = deque(ledger.missing()), ledger.plan(), f"perft-{uuid.uuid4().hex}"
    running: dict[Future[_worker.Results], tuple[str, list[int]]] = {}
    deaths: Counter[int] = Counter()
    has_news, done = threading.Event(), ledger.units - len(waiting)

    def give_task(worker: str, threads: int, size: int) -> None:
        units = [waiting.popleft() for _ in range(min(size, len(waiting)))]
        future = client.submit(
            _worker.count,
            *(job, plan, hash_mb, units, threads),
            key=f"{job}-{units[0]}-{deaths[units[0]]}",
            # Only a preference, so that the task moves on if this worker dies.
            workers=[worker],
            allow_other_workers=True,
            retries=_RETRIES,
        )
        running[future] = worker, units
        future.add_done_callback(lambda _: has_news.set())

    try:
        while waiting or running:
            workers, busy = _threads_by_worker(client), {it for it, _ in running.values()}
            size = -(-ledger.units // max(_FEWEST_TASKS, _TASKS_A_WORKER * len(workers)))
            for worker, threads in workers.items():
                if waiting and worker not in busy:
                    give_task(worker, threads, size)
            has_news.wait(_PATIENCE)
            has_news.clear()
            for future in [it for it in running if it.done()]:
                _, units = running.pop(future)
                try:
                    results = _result(future)
                except KilledWorker:
                    # Dask blames a task once four workers have died holding it, but ours kill none.
                    deaths.update(units)
                    if deaths[units[0]] > _RETRIES:
                        raise
                    waiting.extendleft(reversed(units))
                    continue
                for unit, nodes in results:
                    ledger.record(unit, nodes)
                done += len(units)
                if on_progress:
                    on_progress(done, ledger.units)
    finally:
        # A cluster that is gone has nothing to clean up, and must not hide why the count ended.
        with contextlib.suppress(Exception):
            if client.status == "running":
                client.cancel(list(running))
                client.run(_worker.finish, job, on_error="ignore")


def _threads_by_worker(client: Client) -> dict[str, int]:
    """Raises `CancelledError` if the scheduler is gone, which Dask reports in several ways."""
    try:
        threads: dict[str, int] = client.nthreads()
    except Exception as error:
        raise CancelledError("the scheduler is gone") from error
    return threads


def _result(future: Future[_worker.Results]) -> _worker.Results:
    """Raises `CancelledError` if the scheduler has given the task up, or is gone."""
    results = None if future.cancelled() else future.result()
    if not isinstance(results, list):
        raise CancelledError("the scheduler has given up the count, or is gone")
    # Dask would otherwise count it again if its worker died.
    future.release()
    return results
