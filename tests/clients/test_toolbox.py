"""The toolbox against Stockfish and real signals, and the counts that are too long for Cargo.

LONG_COUNT_DEPTH is 8 or 9.
"""

import json
import os
import pty
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

DEPTH = os.environ.get("LONG_COUNT_DEPTH", "9")
PUBLISHED = {"8": 84998978956, "9": 2439530234167}
TOTAL = f"Nodes searched: {PUBLISHED[DEPTH]}\n"
HASH = ["--hash", "1024"]
SUITES = Path(__file__).resolve().parents[2] / "perft-suite"


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("mode", [[], ["--chess960"]])
def test_diff_finds_nothing_in_stockfish(touchmove, mode):
    report = output(touchmove, "diff", "--engine", "stockfish", "--json", *mode)
    assert json.loads(report)["agree"]


def verdict(touchmove, engine, *options):
    command = [touchmove, "diff", "--engine", engine, "--timeout", "3", "--json", *options]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return report["error"]["kind"] if "error" in report else report["agree"]


def test_diff_divides_for_an_engine_that_prints_only_totals(touchmove):
    assert verdict(touchmove, "ethereal-chess") is True


@pytest.mark.parametrize("engine", ["glaurung", "toga2", "gnuchess --uci"])
def test_diff_tells_an_engine_with_no_perft_apart(touchmove, engine):
    assert verdict(touchmove, engine) == "no_perft"
    assert verdict(touchmove, engine, "--bestmove", "--moves", "e4 f5 Qh5") is True


def test_the_engine_says_what_it_waits_for_only_in_a_terminal(touchmove):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"quit\n")
    typed = subprocess.run([touchmove], stdin=terminal, capture_output=True, text=True, check=True)
    piped = subprocess.run([touchmove], input="quit\n", capture_output=True, text=True, check=True)
    assert typed.stderr.count("\n") == 1 and "--help" in typed.stderr
    assert (piped.stdout, piped.stderr) == (typed.stdout, "")


def test_stockfish_passes_the_suites(touchmove):
    options = ["--engine", "stockfish", "--max-depth", "3", "--json"]
    report = json.loads(output(touchmove, "suite", *SUITES.glob("*.epd"), *options))
    assert report["passed"] > 1000 and report["failed"] == 0


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
def test_a_hung_engine_and_its_child_are_not_left_behind(touchmove, tmp_path, ending):
    script, pids = tmp_path / "engine", tmp_path / "pids"
    script.write_text(f"#!/bin/sh\nsleep 100 &\necho $$ $! > {pids}\nwait\n")
    script.chmod(0o755)
    timeout = "100" if ending else "1"
    with subprocess.Popen([touchmove, "diff", "--engine", script, "--timeout", timeout]) as diff:
        wait_for(lambda: pids.exists() and pids.read_text().endswith("\n"))
        if ending:
            diff.send_signal(ending)
    assert diff.returncode == (-ending if ending else 2)

    def has_ended(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
        except (FileNotFoundError, ProcessLookupError):
            return True

    time.sleep(0.5)
    assert all(map(has_ended, pids.read_text().split()))


def test_the_statistics_at_depth_7_equal_the_chess_programming_wikis(touchmove):
    row = json.loads(output(touchmove, "perft", "7", "--stats", "--json"))["stats"][-1]
    published = [7, 3195901860, 108329926, 319617, 883453, 0, 33103848, 18026, 1628, 435767]
    assert [int(count) for count in row.values()] == published


def test_the_statistics_at_depth_8_equal_the_grand_chess_trees(touchmove):
    row = json.loads(output(touchmove, "perft", "8", "--stats", "--json", *HASH))["stats"][-1]
    published = [3523740106, 7187977, 23605205, 0, 968981593, 847043, 147215, 9852036]
    assert [int(count) for count in row.values()] == [8, PUBLISHED["8"], *published]


def test_the_distinct_positions_in_several_passes_equal_those_of_the_oeis(touchmove):
    report = json.loads(output(touchmove, "perft", "6", "--distinct", "--json", "--hash", "32"))
    assert [row["positions"] for row in report["distinct"][4:]] == ["822518", "9417681"]


def test_a_long_count_survives_five_kills(touchmove, tmp_path):
    checkpoint, chance = tmp_path / "count.jsonl", random.Random(9)
    checkpoint.touch()
    command = [touchmove, "perft", DEPTH, "--checkpoint", checkpoint, *HASH]
    # Moments are chosen by the file's size, so that they fall inside the count at any speed.
    for size in sorted(chance.sample(range(1_000, 150_000), 5)):
        with subprocess.Popen(command) as count:
            wait_for(lambda size=size: checkpoint.stat().st_size > size)
            count.kill()
        assert count.returncode == -signal.SIGKILL
        os.truncate(checkpoint, checkpoint.stat().st_size - chance.randrange(40))
    assert output(*command) == TOTAL


def test_a_long_count_in_shares_merges_to_the_same_total(touchmove, tmp_path):
    plan, shares = tmp_path / "plan.jsonl", [tmp_path / "1", tmp_path / "2"]
    plan.write_text(output(touchmove, "units", "split", DEPTH))
    for share in shares:
        options = ["--share", f"{share.name}/2", *HASH]
        share.write_text(output(touchmove, "units", "count", plan, *options))
    assert output(touchmove, "units", "merge", plan, *shares) == TOTAL
