"""The accelerator, against python-chess without it. Each run is a process of its own.

ACCELERATOR_CALLS sets the number of random calls for each version.
"""

import os
import re
import subprocess
import sys
import tarfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

VERSIONS = ["1.11.2", "2.0.0"]
CALLS = int(os.environ.get("ACCELERATOR_CALLS", "1000000"))
ACCELERATED = ["-m", "touchmove.accelerate"]
# The newer archive lacks the module from which three of its test files import this decorator.
HELPERS = """
import contextlib, unittest

@contextlib.contextmanager
def catchAndSkip(errors, why=""):
    try:
        yield
    except errors:
        raise unittest.SkipTest(why)
"""


@pytest.fixture(scope="session")
def sources(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The source archives, unpacked. Only the older one has the data files of the tests."""
    folder = tmp_path_factory.mktemp("python-chess")
    for version in VERSIONS:
        options = ["--quiet", "--no-deps", "--no-binary", "chess", "--dest", str(folder)]
        run(folder, "-m", "pip", "download", *options, f"chess=={version}")
        with tarfile.open(folder / f"chess-{version}.tar.gz") as archive:
            archive.extractall(folder, filter="data")
    (folder / "chess-2.0.0/data").symlink_to(folder / "chess-1.11.2/data")
    (folder / "chess-2.0.0/tests/helpers.py").write_text(HELPERS)
    return folder


@pytest.fixture(params=VERSIONS)
def source(request: pytest.FixtureRequest, sources: Path) -> Path:
    return sources / f"chess-{request.param}"


def start(folder: Path, *arguments: str) -> "subprocess.Popen[str]":
    """Python in `folder`, whose python-chess comes before the installed one."""
    path = os.pathsep.join([str(folder), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path, "PYTHONHASHSEED": "0"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(folder: Path, *arguments: str, status: int | None = 0) -> tuple[str, str]:
    with start(folder, *arguments) as process:
        output, errors = process.communicate()
    assert status in (None, process.returncode), errors
    return output, errors


def run_code(folder: Path, code: str) -> str:
    return run(
        folder, "-c", "import chess\nfrom touchmove import accelerate\n" + textwrap.dedent(code)
    )[1]


def fast_shares(report: str) -> dict[str, float]:
    rows = re.findall(r"(?m)^([\w.]+) +(\d+) +(\d+)$", report.replace(",", ""))
    return {name: int(fast) / (int(fast) + int(slow)) for name, fast, slow in rows}


def test_python_chess_s_own_tests_give_the_same_results(source: Path) -> None:
    tests = "test.py" if (source / "test.py").exists() else "tests"
    command = ["-m", "pytest", "-q", "-rA", "--tb=no", "-p", "no:cacheprovider", tests]
    with ThreadPoolExecutor() as pool:
        runs = [command, [*ACCELERATED, "--report", *command]]
        (plain, _), (fast, report) = pool.map(lambda it: run(source, *it, status=None), runs)
    verdicts = [re.findall(r"(?m)^(?:PASSED|FAILED|ERROR) test\S+", it) for it in (plain, fast)]
    assert verdicts[0] == verdicts[1] and sum("PASSED" in it for it in verdicts[0]) > 250
    assert fast_shares(report)["Board.push"] > 0.1


def test_random_calls_see_no_difference(source: Path) -> None:
    program = [str(Path(__file__).with_name("random_calls.py")), str(CALLS), "1"]
    with (
        start(source, *program) as plain,
        start(source, *ACCELERATED, "--report", *program) as fast,
    ):
        assert plain.stdout and fast.stdout and fast.stderr
        lines, before = 0, ""
        try:
            for lines, (expected, line) in enumerate(
                zip(plain.stdout, fast.stdout, strict=True), 1
            ):
                assert line == expected, f"line {lines}, after {before}"
                before = line
            shares = fast_shares(fast.stderr.read())
        finally:
            plain.kill(), fast.kill()  # type: ignore[func-returns-value]
    assert lines >= CALLS and len(shares) == 39
    assert {name: share for name, share in shares.items() if not 0.1 < share < 1} == {}


def test_public_games_read_the_same(source: Path, games: Path, tmp_path: Path) -> None:
    (program := tmp_path / "read.py").write_text(
        "import chess.pgn, sys\n"
        "for path in sys.argv[1:]:\n"
        "    file, left = open(path, encoding='latin-1'), 60\n"
        "    while (left := left - 1) and (game := chess.pgn.read_game(file)):\n"
        "        print(file.tell(), game.headers, list(map(repr, game.errors)) or game)\n"
    )
    command = [str(program), *map(str, sorted(games.glob("*.pgn")))]
    output, report = run(source, *ACCELERATED, "--report", *command)
    assert output == run(source, *command)[0] and fast_shares(report)["read_game"] > 0.7


def test_importing_changes_nothing_and_uninstall_puts_all_back(source: Path) -> None:
    code = """
        import chess.pgn, chess.polyglot, inspect
        owners = [chess.BaseBoard, chess.Board, chess.LegalMoveGenerator, chess.pgn]
        snapshot = lambda: [dict(vars(it)) for it in owners]
        before, board = snapshot(), chess.Board()
        assert inspect.isfunction(chess.Board.push)
        for times in [1, 2]:
            assert accelerate.install() and accelerate.install() and snapshot() != before
            assert chess.Board.push.__doc__ == before[1]["push"].__doc__
            assert list(inspect.signature(board.fen).parameters)[0] == "shredder"
            assert not board.is_check()
            accelerate.uninstall()
            assert snapshot() == before and not board.is_check()
            assert accelerate.counts() == {"Board.is_check": (times, 0)}
    """
    assert run_code(source, code) == ""


def test_a_change_to_python_chess_is_noticed(source: Path) -> None:
    code = """
        from unittest import mock
        class Mine(chess.Board):
            nodes = 0
        accelerate.install()
        board, knight = Mine(), chess.Move.from_uci("g1f3")
        for owner in [chess.Board, Mine, board]:
            assert board.legal_moves.count() == 20
            with mock.patch.object(owner, "is_variant_end", lambda *_: True):
                assert board.legal_moves.count() == 0
        assert accelerate.counts()["LegalMoveGenerator.count"] == (3, 3)
        with mock.patch.object(chess, "PIECE_SYMBOLS", [None, *"bsltdk"]):
            assert board.san(knight) == "Sf3"
        with mock.patch.object(chess.Move, "__init__", side_effect=ZeroDivisionError):
            try:
                board.push(knight)
            except ZeroDivisionError:
                board.reset()
        assert board.move_stack == []
        for _ in range(3000):
            Mine.nodes += 1
            assert board.san(knight) == "Nf3"
    """
    assert run_code(source, code) == ""


def test_a_board_that_changes_during_a_call_crashes_nothing(source: Path) -> None:
    code = """
        import contextlib, gc
        class Vandal:
            def __init__(self):
                self.cycle = self
            def __del__(self):
                for value in list(vars(board).values()):
                    isinstance(value, list) and value.clear()
                vars(board).clear()
        accelerate.install()
        for threshold in range(1, 120):
            board, kept = chess.Board(), []
            gc.collect(), gc.set_threshold(threshold), Vandal()
            with contextlib.suppress(AttributeError, IndexError):
                for move in board.legal_moves:
                    kept += board.push(move), board.copy(), board.outcome(claim_draw=True), board.pop()
            assert not hasattr(board, "turn"), f"no collection came at {threshold}"
        assert accelerate.counts()["Board.push"][0] > 100
    """
    assert run_code(source, code) == ""


def test_an_unknown_version_is_left_alone_with_one_warning(tmp_path: Path) -> None:
    code = """
        import warnings
        warnings.simplefilter("always")
        chess.__version__, push = "2.1.0", chess.Board.push
        assert not accelerate.install() and not accelerate.install() and chess.Board.push is push
    """
    assert run_code(tmp_path, code).count("python-chess 2.1.0 is not one of 1.11 and 2.0") == 1


@pytest.mark.parametrize("target", [["folder/program.py"], ["-m", "folder.program"]])
def test_a_program_runs_as_python_would_run_it(target: list[str], tmp_path: Path) -> None:
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/program.py").write_text(
        "import chess, sys\nprint(__name__, sys.argv, sys.path[0], chess.Board().fen())\nsys.exit(3)"
    )
    command = [*target, "--report", "-m", "--", "x y"]
    output, report = run(tmp_path, *ACCELERATED, "--report", *command, status=3)
    assert output == run(tmp_path, *command, status=3)[0]
    assert fast_shares(report) == {"Board.fen": 1}


def test_a_missing_program_or_library_is_named(tmp_path: Path) -> None:
    assert "there is no file 'gone.py'" in run(tmp_path, *ACCELERATED, "gone.py", status=2)[1]
    (tmp_path / "chess.py").write_text("raise ModuleNotFoundError")
    assert "touchmove[chess]" in run(tmp_path, *ACCELERATED, "-m", "this", status=2)[1]
