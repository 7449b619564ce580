#!/usr/bin/env python3
"""Races `pgn filter` and `pgn table` against pgn-extract, on a lichess dump repeated to 100 MB.

    race_pgn.py TOUCHMOVE SAMPLE.pgn [--rounds 5]

It needs pgn-extract, zstd and pzstd. The commands run in turn, and each one's best time is used.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

SIZE = 100_000_000
ITALIAN = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"
# At this level a frame's window is shorter than the sample, so the repeats do not make it cheap.
PACKING = "zstd -q -1 dump.pgn -o dump.zst && pzstd -q -1 dump.pgn -o frames.zst"


def timed(command: str, folder: str) -> tuple[float, float]:
    """The seconds that a shell command takes, on the clock and of CPU."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # Freeing the last run's output takes longer than some of the commands.
    for output in "ours.pgn", "theirs.pgn", "moves.parquet":
        if output in command:
            Path(folder, output).unlink(missing_ok=True)
    started, used = time.perf_counter(), cpu()
    subprocess.run(f"{command} 2>/dev/null", shell=True, cwd=folder, check=True)
    return time.perf_counter() - started, cpu() - used


def races(touchmove: Path) -> dict[str, tuple[str, str]]:
    """For each race, the command that is expected to be slower, and the other."""
    by_tag = f"{touchmove} pgn filter --tag 'WhiteElo>=2000' >ours.pgn"
    by_position = f"{touchmove} pgn filter --position '{ITALIAN}' >ours.pgn"
    table = f"{touchmove} pgn table --rows moves --output moves.parquet"
    check, alone = f"{touchmove} pgn check >/dev/null", "dump.pgn --threads 1"
    extract = "pgn-extract -s dump.pgn -o theirs.pgn -t"
    found = {
        "pgn-extract / filter by a tag": (f"{extract} tag.txt", f"{by_tag} {alone}"),
        "pgn-extract / filter by a position": (f"{extract} fen.txt", f"{by_position} {alone}"),
        "table of moves / check": (f"{table} {alone}", f"{check} {alone}"),
        "zstd -dc | check / check of .zst": (
            f"zstd -dc dump.zst | {check} - --threads 1",
            f"{check} dump.zst --threads 1",
        ),
    }
    for name, command in ("filter", by_tag), ("table", table):
        for file in "dump.pgn", "frames.zst":
            one, two = (f"{command} {file} --threads {threads}" for threads in (1, 2))
            found[f"one thread / two, {name} of {file}"] = one, two
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("touchmove", type=Path)
    parser.add_argument("sample", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    sample = options.sample.read_bytes().rstrip() + b"\n\n"

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dump.pgn").write_bytes(sample * round(SIZE / len(sample)))
        Path(folder, "tag.txt").write_text('WhiteElo >= "2000"\n')
        Path(folder, "fen.txt").write_text(f'FEN "{ITALIAN}"\n')
        timed(PACKING, folder)
        for name, commands in races(options.touchmove.resolve()).items():
            runs = [[timed(it, folder) for it in commands] for _ in range(options.rounds)]
            for kind, place in ("clock", 0), ("CPU", 1):
                slow, fast = (min(it[place] for it in own) for own in zip(*runs, strict=True))
                print(f"{name}, {kind}: {slow:.3f} s / {fast:.3f} s = {slow / fast:.2f}")
            if name.startswith("pgn-extract"):
                files = (Path(folder, it).read_bytes() for it in ("theirs.pgn", "ours.pgn"))
                print("  games picked:", *(it.count(b"[Event ") for it in files))


if __name__ == "__main__":
    main()
