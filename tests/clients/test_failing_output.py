"""A full disk, a closed pipe and a missing folder: a clear error, and every file left whole."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PLAN, RESULTS = ROOT / "tests/fixtures/units-v1.jsonl", ROOT / "tests/fixtures/checkpoint-v1.jsonl"
COMMANDS = [
    ([], "uci\n"),
    (["--help"], ""),
    (["perft", "2", "--divide"], ""),
    (["perft", "2", "--stats", "--json"], ""),
    (["suite", "-"], "7k/8/8/8/8/8/8/K7 w - - ;D1 3"),
    (["status"], ""),
    (["status", "-", "--json"], "startpos\n"),
    (["play"], "e4\n"),
    (["pgn", "check", "-"], "1. e4 *"),
    (["pgn", "convert", "-", "--to", "pgn"], "1. e4 *"),
    (["pgn", "filter", "-"], "1. e4 *"),
    (["pgn", "table", "-"], "1. e4 *"),
    (["units", "split", "3"], ""),
    (["units", "count", PLAN], ""),
    (["diff", "--engine", "stockfish", "--moves", "e4", "--depth", "1"], ""),
    (["completions", "bash"], ""),
]


def run(touchmove, arguments, text="", room=None, **options):
    """With `room`, no file can grow past that many bytes, as on a disk that fills up."""

    def fill_up():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60} | options
    limit = None if room is None else fill_up
    return subprocess.run(
        [touchmove, *arguments], check=False, input=text, text=True, preexec_fn=limit, **options
    )


@pytest.mark.parametrize(("arguments", "text"), COMMANDS)
def test_output_to_a_full_disk_is_an_error(touchmove, arguments, text):
    with open("/dev/full", "w") as full:
        done = run(touchmove, arguments, text, stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr


@pytest.mark.parametrize(("arguments", "text"), COMMANDS)
def test_a_closed_pipe_ends_the_program_quietly(touchmove, arguments, text):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(touchmove, arguments, text, stdout=writer)
    os.close(writer)
    assert done.returncode == 0 and "error" not in done.stderr and "panic" not in done.stderr


WRITERS = {
    "board.svg": lambda file: (["status", "--svg", file], ""),
    "games.parquet": lambda file: (["pgn", "table", "-", "--output", file], "1. e4 *"),
    "game.json": lambda file: (["play"], f"e4\nsave! {file}\n"),
    "game.pgn": lambda file: (["play"], f"e4\nsave! {file}\n"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_outlasts_a_failed_attempt_to_replace_it(touchmove, tmp_path, name):
    file = tmp_path / name
    file.write_text("precious")
    done = run(touchmove, *WRITERS[name](file), room=20)
    assert f"cannot write {file}: File too large" in done.stdout + done.stderr
    assert (file.read_text(), list(tmp_path.iterdir())) == ("precious", [file])


@pytest.mark.parametrize("name", [*WRITERS, "count.jsonl"])
def test_a_missing_folder_is_named(touchmove, tmp_path, name):
    file = tmp_path / "missing" / name
    command = WRITERS.get(name, lambda file: (["perft", "3", "--checkpoint", file], ""))
    done = run(touchmove, *command(file))
    assert f"{file}: No such file or directory" in done.stdout + done.stderr
    assert not list(tmp_path.iterdir())


def test_a_checkpoint_on_a_full_disk_keeps_its_results_and_resumes(touchmove, tmp_path):
    file, before = tmp_path / "count.jsonl", RESULTS.read_bytes()
    file.write_bytes(before)
    command = ["perft", "3", "--checkpoint", file]
    done = run(touchmove, command, room=len(before) + 80)
    assert done.returncode == 2 and f"{file}: File too large" in done.stderr
    assert file.read_bytes().startswith(before) and file.read_bytes().endswith(b"}\n")
    assert run(touchmove, command).stdout == "Nodes searched: 8902\n"


def test_a_long_conversion_with_no_room_to_wait_in_is_an_error(touchmove):
    game = "Nf3 Nf6 Ng1 Ng8 " * 50_000 + "*"
    done = run(touchmove, ["pgn", "convert", "-", "--to", "fen"], game, room=1000)
    assert (done.returncode, done.stdout) == (2, "") and "temporary file" in done.stderr
