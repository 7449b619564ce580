"""Calls that would never end let other threads run, and answer Ctrl-C."""

import subprocess
import sys

import pytest

# The timer's thread can only send the signal if the call lets it run.
PROGRAM = """
import itertools, os, signal, threading
from touchmove import Board, batch, divide, perft, pgn

class Endless:
    def read(self, size):
        return b"1. e4 e5 2. Nf3 *\\n\\n" * 100

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""

AT_EXIT = """
import sys, threading, time
from touchmove import Board, perft, pgn

def read():
    while True:
        list(pgn.Reader(sys.argv[1]))

threading.Thread(target=read, daemon=True).start()
threading.Thread(target=perft, args=(Board(), 20), daemon=True).start()
time.sleep(0.2)
"""


def run(*arguments: str) -> tuple[int, str, str]:
    command = [sys.executable, "-c", *arguments]
    ended = subprocess.run(command, check=False, capture_output=True, text=True, timeout=60)
    return ended.returncode, ended.stdout, ended.stderr


@pytest.mark.parametrize(
    "call",
    [
        "perft(Board(), 20)",
        "divide(Board(), 20, threads=2, hash_mb=1)",
        "perft(Board(variant='crazyhouse'), 20)",
        "all(pgn.Reader(Endless()))",
        "all(batch.read_pgn(Endless()))",
        "batch.pack(itertools.repeat(Board().fen()))",
    ],
)
def test_a_long_call_is_interrupted_from_another_thread(call: str) -> None:
    assert run(PROGRAM.format(call=call)) == (0, "interrupted\n", "")


def test_the_interpreter_exits_quietly_while_daemon_threads_work() -> None:
    assert run(AT_EXIT, __file__) == (0, "", "")
