"""The command `python -m touchmove.cluster`."""

from __future__ import annotations

import argparse
import contextlib
import json
import logging
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from datetime import timedelta

from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster
from distributed.comm.core import CommClosedError

from touchmove import Board
from touchmove._native import Ledger
from touchmove.cluster._count import DEFAULT_HASH_MB, count_missing

_LOOPBACK = "127.0.0.1"


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return read


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m touchmove.cluster",
        description="Count every line of play to a depth, on a Dask cluster.",
    )
    add = parser.add_argument
    add("depth", metavar="DEPTH", type=_number(0, 64), help="the number of plies")
    add("--fen", help="the position (default: the start position)")
    add("--chess960", action="store_true", help="KQkq mean the outermost rooks")
    add("--scheduler", metavar="ADDRESS", help="the Dask scheduler (default: a local cluster)")
    add("--checkpoint", metavar="FILE", help="keep the work in this file, and resume from it")
    add(
        "--hash",
        metavar="MB",
        type=_number(0, 2**32),
        default=DEFAULT_HASH_MB,
        help="the memory for the frontier in each worker process (default: %(default)s)",
    )
    add("--json", action="store_true", help="write one JSON object")
    add = parser.add_argument_group("the local cluster").add_argument
    add("--workers", metavar="N", type=_number(1, 4096), help="worker processes (default: 1)")
    add("--threads", metavar="N", type=_number(1, 4096), help="in all (default: one a core)")
    arguments = parser.parse_args()
    if arguments.scheduler is not None and (arguments.workers or arguments.threads):
        parser.error("--workers and --threads shape a local cluster, so not one at --scheduler")
    return arguments


def _tell(message: str) -> None:
    """Parts of a message come from users' files, so nothing in it may steer the terminal."""
    print("".join(it if it.isprintable() else repr(it)[1:-1] for it in message), file=sys.stderr)


def _board(fen: str | None, chess960: bool) -> Board:
    if fen is None or fen.strip() == "startpos":
        return Board(chess960=chess960)
    with warnings.catch_warnings(record=True) as dropped:
        warnings.simplefilter("always")
        board = Board(fen, chess960)
    for warning in dropped:
        _tell(f"warning: {warning.message}")
    return board


@contextlib.contextmanager
def _connected(arguments: argparse.Namespace) -> Iterator[Client]:
    if arguments.scheduler is not None:
        # Dask would log each failed attempt to reach a scheduler that has gone, with its traceback.
        logging.disable(logging.ERROR)
        with Client(arguments.scheduler) as client:
            if not client.nthreads():
                _tell("waiting for a worker")
            yield client
        return
    workers = arguments.workers or 1
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=max(1, (arguments.threads or CPU_COUNT) // workers),
        host=_LOOPBACK,
        # Even with no dashboard the scheduler serves its health, by default on every interface.
        dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        # A worker that is paused for the size of its hash table would never go on.
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
    with cluster, Client(cluster) as client:
        yield client


def _progress_bar(done_before: int) -> Callable[[int, int], None]:
    started, width = time.monotonic(), 30

    def show(done: int, units: int) -> None:
        seconds = (time.monotonic() - started) * (units - done) / (done - done_before)
        bar, left = "#" * (width * done // units), timedelta(seconds=round(seconds))
        line = f"[{bar:<{width}}] {done} of {units} units, about {left} left"
        print(f"{line if done < units else '':<79}", end="\r", file=sys.stderr, flush=True)

    return show


def _run(arguments: argparse.Namespace) -> None:
    board, started = _board(arguments.fen, arguments.chess960), time.perf_counter()
    threads: dict[str, int] = {}
    with contextlib.closing(Ledger(board, arguments.depth, arguments.checkpoint)) as ledger:
        if missing := len(ledger.missing()):
            with _connected(arguments) as client:
                bar = _progress_bar(ledger.units - missing) if sys.stderr.isatty() else None
                count_missing(client, ledger, arguments.hash, bar)
                threads = client.nthreads()
        nodes = ledger.total()
    seconds, all_threads = time.perf_counter() - started, sum(threads.values())
    _tell(
        f"{seconds:.3f} s (workers {len(threads)}, threads {all_threads}, "
        f"hash {arguments.hash} MB each)"
    )
    report = {
        "fen": board.fen(shredder=board.chess960),
        "depth": arguments.depth,
        "nodes": str(nodes),
        "seconds": seconds,
        "method": "fast",
        "threads": all_threads,
        "workers": len(threads),
    }
    print(json.dumps(report) if arguments.json else f"Nodes searched: {nodes}")


def main() -> int:
    """Runs the command, and returns its exit status."""
    arguments = _arguments()
    try:
        _run(arguments)
    except KeyboardInterrupt:
        _tell("interrupted")
        return 130
    except (CancelledError, CommClosedError, ConnectionError, KilledWorker) as error:
        is_killed = isinstance(error, KilledWorker)
        cause = "workers keep dying" if is_killed else "the scheduler is gone, or has given up"
        remedy = "with --checkpoint FILE, a count that ends so can be resumed"
        if arguments.checkpoint is not None:
            remedy = f"the results so far are in {arguments.checkpoint}: run this again to resume"
        _tell(f"error: {cause}; {remedy}")
        return 2
    except (ImportError, MemoryError, OSError, OverflowError, ValueError) as error:
        _tell(f"error: {error}")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
