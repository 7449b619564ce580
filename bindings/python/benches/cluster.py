"""Measures what a count on Dask costs over the same count by the binary.

    python cluster.py PATH/TO/touchmove [--depth 9] [--hash 1024]

Each is timed as a whole command, with the start of the local cluster, on the same number of threads
and the same hash in all. They run in turn, and the best time of each counts.
"""

import argparse
import resource
import subprocess
import sys
import time


def children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str]) -> tuple[float, float, str]:
    """The command's wall time, its CPU time and its output."""
    started, cpu = time.perf_counter(), children_cpu_time()
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - started, children_cpu_time() - cpu, output.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--depth", default="9")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--workers", type=int, nargs="+", default=[2, 1])
    parser.add_argument("--hash", type=int, default=1024, help="MB in all")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    shared = [arguments.depth, f"--threads={arguments.threads}"]
    commands = {"binary": [arguments.binary, "perft", *shared, f"--hash={arguments.hash}"]}
    for workers in arguments.workers:
        shape = [f"--workers={workers}", f"--hash={arguments.hash // workers}"]
        commands[f"workers: {workers}"] = [sys.executable, "-m", "touchmove.cluster"]
        commands[f"workers: {workers}"] += shared + shape

    runs: dict[str, list[tuple[float, float, str]]] = {name: [] for name in commands}
    for _ in range(arguments.rounds):
        for name, command in commands.items():
            runs[name].append(timed(command))
    totals = {total for results in runs.values() for _, _, total in results}
    if len(totals) != 1:
        raise SystemExit(f"the totals differ: {sorted(totals)}")
    print(*totals)
    for name, results in runs.items():
        wall, cpu, _ = min(results)
        overhead = wall / min(runs["binary"])[0] - 1
        print(f"{name:12}{wall:8.2f} s{cpu:8.2f} s of CPU{overhead:+8.1%}")


if __name__ == "__main__":
    main()
