"""Times a batch of games, and the helpers on squares beside python-chess's."""

import time
import timeit

import chess
import numpy as np
import touchmove
from touchmove import batch

GAMES, STEPS = 1024, 1000


def steps_a_second(with_planes: bool) -> float:
    """Random games. Choosing the moves is not timed."""
    games, chance, seconds = batch.Games(GAMES, planes=with_planes), np.random.default_rng(1), 0.0
    step = games.observe()
    for _ in range(STEPS):
        rows, indices = np.divmod(np.flatnonzero(step.masks), len(batch.MOVES))
        counts = np.bincount(rows)
        moves = indices[np.cumsum(counts) - 1 - chance.integers(counts)]
        started = time.perf_counter()
        step = games.step(moves)
        seconds += time.perf_counter() - started
    return GAMES * STEPS / seconds


def main() -> None:
    for with_planes in [False, True]:
        best = max(steps_a_second(with_planes) for _ in range(5))
        print(f"planes {with_planes}: {best / 1e6:.2f} million steps a second")
    calls = ["square(4, 3)", "square_file(28)", "square_rank(28)", "square_name(28)"]
    calls += ["parse_square('e4')", "square_mirror(28)", "square_distance(3, 60)"]
    for call in calls:
        times = [
            timeit.timeit(call, number=10**4, globals=vars(module)) * 1e5
            for module in [touchmove, chess] * 200
        ]
        ours, theirs = min(times[::2]), min(times[1::2])
        print(f"{call:24}{ours:6.1f} ns, and python-chess {theirs:6.1f}")


if __name__ == "__main__":
    main()
