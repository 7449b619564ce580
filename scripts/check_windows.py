#!/usr/bin/env python3
"""Uses the Windows program as its users do: check_windows.py touchmove.exe

Elsewhere than on Windows it needs wine, and x86_64-w64-mingw32-gcc.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINE = [] if os.name == "nt" else ["wine"]
PROGRAM = [*WINE, str(Path(".", "my chess", "touchmove.exe"))]
# Rust's standard library asks Windows 10 for random bytes by a function that wine 8 lacks.
STAND_IN = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
"""


def run(*arguments: str, typed: str = "", status: int = 0) -> str:
    """The output, when each line is typed with CRLF."""
    lines = typed.replace("\n", "\r\n").encode()
    command = [*PROGRAM, *arguments]
    ended = subprocess.run(command, input=lines, capture_output=True, timeout=120, check=False)
    assert ended.returncode == status, ended
    return ended.stdout.decode()


def start(typed: str) -> "subprocess.Popen[bytes]":
    engine = subprocess.Popen(PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    assert talk(engine, typed + "isready\n", until="readyok").startswith("touchmove ")
    return engine


def talk(engine: "subprocess.Popen[bytes]", typed: str, until: str) -> str:
    assert engine.stdin and engine.stdout
    engine.stdin.write(typed.replace("\n", "\r\n").encode())
    heard = ""
    while until not in heard:
        line = engine.stdout.readline()
        assert line, heard
        heard += line.decode()
    return heard


def a_uci_session_with_crlf() -> None:
    typed = "xboard\nuci\nisready\nposition startpos moves f2f3 e7e5 g2g4\n"
    output = run(typed=typed + "go searchmoves d8h4\nposition startpos\ngo perft 5\nquit\n")
    for line in ["uciok", "readyok", "bestmove d8h4", "Nodes searched: 4865609"]:
        assert f"\n{line}\n" in output, output
    assert "\r" not in output


def stop_during_a_count() -> None:
    with start("setoption name Threads value 2\ngo perft 12\n") as engine:
        time.sleep(1)
        heard = talk(engine, "stop\ngo perft 1\n", until="Nodes searched")
        assert heard.endswith("Nodes searched: 20\n"), heard
        assert engine.stdin and engine.stdin.write(b"quit\r\n") and engine.wait(30) == 0


def the_end_of_input() -> None:
    assert "Nodes searched: 119060324" in run(typed="go perft 6")
    assert "\nbestmove " in run(typed="go infinite\n")


def a_closed_gui_leaves_no_busy_orphan() -> None:
    engine = start("go perft 12\n")
    assert engine.stdin and engine.stdout
    engine.stdin.close()
    engine.stdout.close()
    assert engine.wait(30) == 0


def a_suite_and_a_hashed_count() -> None:
    shutil.copytree(ROOT / "perft-suite", "suites")
    assert " 0 failed" in run("suite", "suites\\well-known.epd", "--max-depth", "4")
    # No shell of Windows expands a star.
    by_name = run("suite", *map(str, Path("suites").iterdir()), "--max-depth", "2")
    assert run("suite", "suites\\*.epd", "--max-depth", "2") == by_name
    assert "3195901860" in run("perft", "7", "--hash", "64", "--checkpoint", "count.jsonl")
    assert "3195901860" in run("perft", "7", "--hash", "64", "--checkpoint", "count.jsonl")


def a_pgn_file() -> None:
    text = '[White "Réti"]\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n'
    for encoding in ["utf-8-sig", "utf-16", "cp1252"]:
        Path("é games.pgn").write_bytes(text.encode(encoding))
        assert "games: 1, plies: 4, errors: 0" in run("pgn", "check", "é games.pgn")
        assert '[White "Réti"]' in run("pgn", "convert", "é games.pgn", "--to", "pgn")
    run("pgn", "check", "missing.pgn", status=2)


def saving_a_game() -> None:
    for name in ["my chess\\game.json", "my chess\\game.pgn"]:
        run("play", typed=f"e4\nsave {name}\ne5\nsave {name}\n")
        assert "White plays Nf3." in run("play", "--load", name, typed="Nf3\n")


def diff_against_itself() -> None:
    for engine in ["my chess\\touchmove.exe", '"my chess\\touchmove.exe" --variant chess']:
        assert run("diff", "--engine", engine).startswith("The engine agrees")
    assert "is legal" in run("diff", "--engine", engine, "--bestmove")


CHECKS = [
    a_uci_session_with_crlf,
    stop_during_a_count,
    the_end_of_input,
    a_closed_gui_leaves_no_busy_orphan,
    a_suite_and_a_hashed_count,
    a_pgn_file,
    saving_a_game,
    diff_against_itself,
]


def set_up_wine(scratch: str) -> None:
    os.environ.update(WINEPREFIX=f"{scratch}/wine", WINEDEBUG="-all", LC_ALL="C.UTF-8")
    # Without these two, wine offers to download Mono and Gecko.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml="
    compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-"]
    command = [*compiler, "-o", "my chess/bcryptprimitives.dll"]
    subprocess.run(command, input=STAND_IN, text=True, check=True)
    # Its services would hold on to the pipes of the first program that started them.
    quietly = subprocess.DEVNULL
    Path("wine").mkdir()
    for command in [["wineserver", "--persistent=60"], ["wineboot", "--init"]]:
        subprocess.run(command, stdin=quietly, stdout=quietly, stderr=quietly, check=True)


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "my chess").mkdir()
        shutil.copy(sys.argv[1], Path(scratch, PROGRAM[-1]))
        os.chdir(scratch)
        try:
            if WINE:
                set_up_wine(scratch)
            for check in CHECKS:
                check()
                print("passed:", check.__name__.replace("_", " "), flush=True)
        finally:
            os.chdir(ROOT)
            if WINE:
                subprocess.run(["wineserver", "--kill"], check=False)


if __name__ == "__main__":
    main()
