"""What runs on a worker of a cluster. A count's frontier stays in memory until the count ends."""

import threading

from touchmove._native import Counter

Results = list[tuple[int, list[int]]]

_lock = threading.Lock()
_counters: dict[str, Counter] = {}


def count(job: str, plan: bytes, hash_mb: int, units: list[int], threads: int) -> Results:
    """Each of the `units` with its result."""
    with _lock:
        if job not in _counters:
            _counters[job] = Counter(plan, hash_mb)
        counter = _counters[job]
    return counter.count(units, threads)


def finish(job: str) -> None:
    """Stops what is still running of a count, and frees its memory."""
    with _lock:
        if job in _counters:
            _counters.pop(job).stop()
