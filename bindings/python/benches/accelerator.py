"""Times whole programs for python-chess, unchanged, with the accelerator and without.

python accelerator.py GAMES.pgn...
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 3
# A version of python-chess that is not accelerated must not pass for one that gains nothing.
ACCELERATED = ["-W", "error::UserWarning", "-m", "touchmove.accelerate"]


def timed(*arguments: str) -> tuple[float, bytes]:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started, done.stdout


def main() -> None:
    ratios = []
    for program in sorted(Path(__file__).with_name("programs").glob("*.py")):
        command = [str(program), *sys.argv[1:]]
        runs = [timed(*launcher, *command) for _ in range(ROUNDS) for launcher in [[], ACCELERATED]]
        if len({output for _, output in runs}) > 1:
            sys.exit(f"{program.name} prints something else with the accelerator")
        (plain, _), (fast, _) = min(runs[::2]), min(runs[1::2])
        ratios.append(plain / fast)
        print(f"{program.stem:16}{plain:7.2f} s{fast:7.2f} s{ratios[-1]:7.1f} times", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
