#!/usr/bin/env python3
"""Races two builds of touchmove at perft, in turn, and prints how many times as fast the second is.

    race_builds.py OLD NEW [--suite FILE]... [--rounds 3]

Each count's best time is used. TOUCHMOVE_CPU holds both builds to one back end.
"""

import argparse
import json
import statistics
import subprocess
from pathlib import Path

USUAL = {
    "start": ("startpos", 7),
    "Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 6),
    "position 3": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 8),
    "position 6": ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 6),
}
SAMPLES = 20
MOST_PIECES_IN_AN_ENDING = 12
# The most nodes of a sampled position, by method.
MOST_NODES = {"fast": 100_000_000, "bulk": 20_000_000}


def ratio(builds: list[str], rounds: int, arguments: list[str]) -> float:
    runs = [[count(build, arguments) for build in builds] for _ in range(rounds)]
    if len({nodes for both in runs for nodes, _ in both}) != 1:
        raise SystemExit(f"the totals differ for {arguments}")
    old, new = (min(seconds for _, seconds in own) for own in zip(*runs, strict=True))
    return float(old / new)


def count(build: str, arguments: list[str]) -> tuple[str, float]:
    done = subprocess.run([build, "perft", "--json", *arguments], check=True, capture_output=True)
    report = json.loads(done.stdout)
    return report["nodes"], report["seconds"]


def deepest_counts(suite: Path, most: int) -> list[tuple[str, int]]:
    """Each position of an EPD suite that has a count between a tenth of `most` and `most`."""
    found = []
    for line in suite.read_text().splitlines():
        fen, *counts = line.strip("\0").split(";")
        pairs = [it.split() for it in counts if it.strip().startswith("D")]
        depths = [int(depth[1:]) for depth, nodes in pairs if most // 10 < int(nodes) <= most]
        found += [(fen.strip(), max(depths))] if depths else []
    return found


def is_ending(fen: str) -> bool:
    return sum(map(str.isalpha, fen.split()[0])) <= MOST_PIECES_IN_AN_ENDING


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs=2)
    parser.add_argument("--suite", type=Path, action="append", default=[])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    def race(method: str, fen: str, depth: int) -> float:
        arguments = [str(depth), "--fen", fen, "--method", method, "--threads", "1"]
        return ratio(options.builds, options.rounds, arguments)

    for method, most in MOST_NODES.items():
        for name, (fen, depth) in USUAL.items():
            print(f"{method}, {name}: {race(method, fen, depth - (method == 'bulk')):.2f}")
        positions = [it for suite in options.suite for it in deepest_counts(suite, most)]
        for name, endings in ("endings", True), ("other positions", False):
            kind = [it for it in positions if is_ending(it[0]) == endings]
            sample = kind[:: max(1, len(kind) // SAMPLES)][:SAMPLES]
            if ratios := [race(method, *it) for it in sample]:
                mean, spread = statistics.geometric_mean(ratios), (min(ratios), max(ratios))
                print(f"{method}, {len(ratios)} {name}: {mean:.2f} (%.2f to %.2f)" % spread)
    hashed = ratio(options.builds, options.rounds, ["9", "--hash", "1024", "--threads", "2"])
    print(f"hashed perft(9) on two threads: {hashed:.2f}")


if __name__ == "__main__":
    main()
