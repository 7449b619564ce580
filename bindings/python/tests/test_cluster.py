"""Counts on Dask: a real scheduler and two worker processes, all bound to loopback."""

import contextlib
import json
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import pytest
from distributed import Client
from known import ENDGAME, ENDGAME_COUNTS, START_COUNTS
from touchmove import Board, _worker, cluster
from touchmove._native import Ledger

LOOPBACK = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]

# Loaded by a worker, which then gets SIGKILL in its second task, however fast the machine is.
DOOM = """
import itertools, os, signal
from touchmove import _worker

count, calls = _worker.count, itertools.count(1)

def doomed(*arguments):
    if next(calls) == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return count(*arguments)

_worker.count = doomed
"""


@dataclass
class Cluster:
    client: Client
    address: str
    processes: list[subprocess.Popen[bytes]]


@contextlib.contextmanager
def started(folder: Path, *first_workers_options: str) -> Iterator[Cluster]:
    shared = [f"--scheduler-file={folder / 'scheduler.json'}", *LOOPBACK]
    worker = ["worker", "--no-nanny", "--nthreads=1", "--memory-limit=0", *shared]
    commands = [["scheduler", "--port=0", *shared], [*worker, *first_workers_options], worker]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *it], cwd=folder) for it in commands
    ]
    try:
        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield Cluster(client, client.scheduler_info()["address"], processes)
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def healthy(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    with started(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "touchmove.cluster", *map(str, arguments)]


def run(words: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(words, check=False, capture_output=True, text=True, timeout=120)


def of_descendants(pid: int, ask: Callable[[psutil.Process], list[Any]]) -> Iterator[Any]:
    """What `ask` lists for each. A short-lived one may be gone before it is asked."""
    for process in psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            yield from ask(process)


def listening_hosts(pid: int) -> set[str]:
    sockets = psutil.Process(pid).net_connections()
    sockets += of_descendants(pid, psutil.Process.net_connections)
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


def test_the_total_is_exact_when_a_worker_is_killed_midway(tmp_path: Path) -> None:
    (tmp_path / "doom.py").write_text(DOOM)
    with started(tmp_path, "--preload=doom.py") as running:
        assert [listening_hosts(it.pid) for it in running.processes] == [{"127.0.0.1"}] * 3
        count = run(command(6, "--fen", ENDGAME, "--scheduler", running.address, "--hash=4"))
        assert count.stdout == f"Nodes searched: {ENDGAME_COUNTS[6]}\n", count.stderr
        assert [it.poll() for it in running.processes] == [None, -signal.SIGKILL, None]


def test_a_unit_that_dask_gives_up_on_is_tried_again(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    # One death then does what four do by default.
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    (tmp_path / "doom.py").write_text(DOOM)
    with started(tmp_path, "--preload=doom.py") as running:
        count = run(command(6, "--fen", ENDGAME, "--scheduler", running.address, "--hash=4"))
        assert count.stdout == f"Nodes searched: {ENDGAME_COUNTS[6]}\n", count.stderr
        assert running.processes[1].poll() == -signal.SIGKILL


def test_a_scheduler_that_goes_away_is_one_line_and_loses_no_result(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    path = tmp_path / "count.jsonl"
    with started(tmp_path) as running:
        monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "8s")
        words = command(8, "--scheduler", running.address, "--checkpoint", path)
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as count:
            while count.poll() is None and not (path.exists() and "nodes" in path.read_text()):
                time.sleep(0.05)
            running.client.close()
            running.processes[0].kill()
            (line,) = count.communicate(timeout=120)[1].splitlines()
    assert count.returncode == 2 and "the scheduler is gone" in line and str(path) in line
    assert "nodes" in path.read_text()


@pytest.mark.parametrize(("depth", "units", "nodes"), [(4, 20, 197_281), (5, 64, 4_865_609)])
def test_the_binary_and_the_cluster_resume_each_others_checkpoint(
    healthy: Cluster, binary: str, tmp_path: Path, depth: int, units: int, nodes: int
) -> None:
    path = tmp_path / "count.jsonl"
    by_cluster = command(depth, "--scheduler", healthy.address, "--checkpoint", path, "--json")
    by_binary = [binary, "perft", str(depth), "--checkpoint", str(path), "--json"]
    kept: list[str] = []
    for words in by_cluster, by_binary, by_cluster:
        assert json.loads(run(words).stdout)["nodes"] == str(nodes)
        lines = path.read_text().splitlines(keepends=True)
        assert len(lines) == 1 + units and lines[: len(kept)] == kept
        kept = lines[:10]
        path.write_text("".join(kept) + lines[10][:12])


def test_a_count_shows_its_progress_and_frees_the_workers_memory(healthy: Cluster) -> None:
    progress: list[tuple[int, int]] = []
    nodes = cluster.perft(
        healthy.client, Board(ENDGAME), 6, hash_mb=1, on_progress=lambda *it: progress.append(it)
    )
    assert nodes == ENDGAME_COUNTS[6]
    assert progress == [(done, 64) for done in range(2, 65, 2)]
    assert set(healthy.client.run(lambda: len(_worker._counters)).values()) == {0}


def test_a_worker_that_joins_late_is_given_units(healthy: Cluster) -> None:
    words = ["worker", healthy.address, "--no-nanny", "--nthreads=1", "--name=late", *LOOPBACK]
    late: list[subprocess.Popen[bytes]] = []
    counting: list[int] = []

    def on_progress(done: int, units: int) -> None:
        if not late:
            late.append(subprocess.Popen([sys.executable, "-m", "dask", *words]))
            healthy.client.wait_for_workers(3, timeout=60)
        if done == units:
            counting.extend(healthy.client.run(lambda: len(_worker._counters)).values())

    try:
        nodes = cluster.perft(healthy.client, Board(ENDGAME), 6, on_progress=on_progress)
    finally:
        for process in late:
            process.kill()
            process.wait()
    assert (nodes, counting) == (ENDGAME_COUNTS[6], [1, 1, 1])


def test_a_worker_keeps_one_counter_for_all_its_units() -> None:
    ledger = Ledger(Board(ENDGAME), 5, None)
    counters: list[object] = []
    for share in range(3):
        for unit, nodes in _worker.count("job", ledger.plan(), 1, list(range(share, 64, 3)), 2):
            ledger.record(unit, nodes)
        counters += _worker._counters.values()
    _worker.finish("job")
    assert ledger.total() == ENDGAME_COUNTS[5]
    assert len(counters) == 3 and len(set(counters)) == 1 and not _worker._counters


def test_a_local_cluster_counts() -> None:
    report = json.loads(run(command(4, "--workers=2", "--threads=2", "--hash=1", "--json")).stdout)
    assert (report["nodes"], report["workers"]) == (str(START_COUNTS[4]), 2)


def test_a_local_cluster_listens_on_loopback_and_answers_ctrl_c() -> None:
    # The command would inherit an ignored signal, as a shell's background jobs have it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command(9, "--hash=0", "--threads=1"), stderr=subprocess.PIPE) as count:
        try:
            while count.poll() is None and not is_counting(count.pid):
                time.sleep(0.1)
            assert listening_hosts(count.pid) == {"127.0.0.1"}
            count.send_signal(signal.SIGINT)
            assert count.communicate(timeout=60)[1].endswith(b"interrupted\n")
            assert count.returncode == 130
        finally:
            count.kill()


def is_counting(pid: int) -> bool:
    """Whether a worker has loaded the library, which its first task makes it do."""
    loaded = of_descendants(pid, psutil.Process.memory_maps)
    return any("touchmove/_native" in part.path for part in loaded)


def test_bad_input_is_refused_before_any_cluster_starts(binary: str, tmp_path: Path) -> None:
    path = tmp_path / "count.jsonl"
    run([binary, "perft", "2", "--checkpoint", str(path)]).check_returncode()
    before = path.read_bytes()
    for arguments, cause in [
        (["--fen", "8/8/8/8/8/8/8/4K3 w - -"], "Black has no king"),
        (["--checkpoint", str(path)], f"error: {path}: "),
    ]:
        refused = run(command(3, *arguments))
        assert refused.returncode == 2 and cause in refused.stderr
    assert path.read_bytes() == before
