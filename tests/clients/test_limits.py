"""Each limit from just under to a hundred times over, within 256 MB and a minute."""

import bz2
import functools
import itertools
import json
import resource
import subprocess
import tempfile
import threading
import zipfile
from contextlib import suppress

import pytest

MIB = 1 << 20
ADDRESSES = (resource.RLIMIT_AS, (256_000_000,) * 2)
# As `ulimit -d`, which does not count the addresses that an allocator sets aside for each thread.
DATA = (resource.RLIMIT_DATA, (256 * MIB,) * 2)

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# Each king has one move, there and back.
SHUTTLE = "k1b5/1p1p4/1P1P4/8/8/1p1p4/1P1P4/K1B5 w - - 0 1"
ROUND = b"g1f3 g8f6 f3g1 f6g8 "
NEXT_GAME = b'\n\n[Event "next"]\n\n1. d4 *\n'


@pytest.fixture
def run(touchmove):
    """The exit status, the last megabyte of the output, and the errors, for input in pieces."""

    def feed(pipe, pieces):
        with suppress(BrokenPipeError), pipe:
            pipe.writelines(pieces)

    def run(arguments, *parts, cap=ADDRESSES):
        limit = functools.partial(resource.setrlimit, *cap)

        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            files = {"stdin": subprocess.PIPE, "stdout": output, "stderr": errors}
            process = subprocess.Popen([touchmove, *arguments], preexec_fn=limit, **files)  # noqa: PLW1509
            threading.Thread(target=feed, args=(process.stdin, itertools.chain(*parts))).start()
            try:
                process.wait(timeout=60)
            finally:
                process.kill()
            output.seek(max(0, output.seek(0, 2) - MIB))
            errors.seek(0)
            return process.returncode, output.read().decode(), errors.read().decode()

    return run


def padded(start, filler, end, length):
    """Exactly `length` bytes, in pieces."""
    times, spare = divmod(length - len(start) - len(end), len(filler))
    blocks, rest = divmod(times, 4096)
    return [start, *itertools.repeat(filler * 4096, blocks), filler * rest, b" " * spare, end]


def around(limit):
    """Sizes, each with whether it is within the limit."""
    sizes = [limit - 1, limit, limit + 1, 2 * limit, 100 * limit]
    return pytest.mark.parametrize(("size", "is_within"), [(it, it <= limit) for it in sizes])


@around(MIB)
@pytest.mark.parametrize("variant", ["chess", "crazyhouse"])
def test_a_uci_line(run, size, is_within, variant):
    line = padded(b"position startpos moves ", ROUND, b"", size)
    status, output, _ = run(
        ["--variant", variant], line, [b"\ngo\nposition startpos\ngo perft 1\n"]
    )
    assert status == 0 and "Nodes searched: 20" in output
    assert ("limit of 1 MiB" in output, "(none)" in output) == (not is_within, not is_within)


def test_commands_that_wait_for_a_count(run):
    line = b"".join(padded(b"position startpos moves ", ROUND, b"\n", MIB))
    status, output, _ = run([], [b"go perft 7\n"], [line] * 300, [b"go perft 1\n"])
    assert status == 0 and "searched: 3195901860" in output and output.endswith("searched: 20\n\n")


@around(MIB)
@pytest.mark.parametrize("variant", ["chess", "crazyhouse"])
@pytest.mark.parametrize("last", [b"Nf3", b"Ke2"])
def test_a_query_line(run, size, is_within, variant, last):
    line = padded(b"startpos moves ", b"Nf3 Nf6 Ng1 Ng8 ", last, size)
    _, output, _ = run(["status", "-", "--json", "--variant", variant], line, [b"\nstartpos\n"])
    first, second = map(json.loads, output.splitlines())
    expected = {b"Nf3": None, b"Ke2": "illegal_move"}[last] if is_within else "line_too_long"
    assert (first.get("error", {}).get("kind"), len(second["legal_moves"])) == (expected, 20)


@around(MIB)
@pytest.mark.parametrize("filler", [b" ", b";a"])
def test_an_epd_line(run, size, is_within, filler):
    line = f"{START} ;D1 20".encode()
    status, output, errors = run(
        ["suite", "-", "--json"], padded(line, filler, b"", size), [b"\n", line]
    )
    assert (status, json.loads(output)["passed"]) == ((0, 2) if is_within else (2, 1))
    assert ("limit of 1 MiB" in errors) != is_within


@around(64)
@pytest.mark.parametrize(
    "options",
    [[], ["--method", "make-unmake"], ["--hash", "1"], ["--stats"], ["--variant", "atomic"]],
)
def test_a_depth(run, size, is_within, options):
    status, output, errors = run(["perft", str(size), "--fen", SHUTTLE, *options])
    assert (status, output.endswith("searched: 1\n")) == ((0, True) if is_within else (2, False))
    assert is_within or "64" in errors


@around(64)
def test_a_depth_in_uci_and_in_a_suite(run, size, is_within):
    _, output, _ = run([], [f"position fen {SHUTTLE}\ngo perft {size}\n".encode()])
    assert ("Nodes searched: 1\n" if is_within else "limit of 64") in output
    status, _, errors = run(["suite", "-"], [f"{SHUTTLE} ;D{size} 1".encode()])
    assert (status, "up to 64" in errors) == ((0, False) if is_within else (2, True))


@around(65_535)
@pytest.mark.parametrize("counters", ["{} 1", "0 {}", "{0} {0}"])
@pytest.mark.parametrize("variant", ["chess", "3check"])
def test_a_counter(run, size, is_within, counters, variant):
    given = counters.format(size)
    position = ["--fen", START.replace("0 1", given), "--moves", "Nf3 Nf6 Ng1 Ng8"]
    status, output, errors = run(["status", "--json", "--variant", variant, *position])
    if is_within:
        clock, number = map(int, given.split())
        assert json.loads(output)["fen"].endswith(
            f" {min(clock + 4, 65535)} {min(number + 2, 65535)}"
        )
    assert (status, "65535" in errors) == ((0, False) if is_within else (2, True))


SHAPES = {
    "moves": (b"", b"Nf3 Nf6 Ng1 Ng8 ", b"*"),
    "one comment": (b"e4 {", b"a ", b"} *"),
    "comments": (b"e4 ", b"{}", b" *"),
    "variations": (b"e4 ", b"(d4)", b" *"),
    "one tag": (b'[Site "', b"a", b'"]\n*'),
    "tags": (b"", b'[A "b"]\n', b"*"),
}


def long_game(shape, size):
    start, filler, end = SHAPES[shape]
    return padded(b'[Event "long"]\n' + start, filler, end, size)


@around(16 * MIB)
@pytest.mark.parametrize("shape", ["moves", "one comment", "one tag"])
def test_a_game(run, size, is_within, shape):
    command = ["pgn", "check", "-", "--json", "--threads", "2"]
    status, output, _ = run(command, long_game(shape, size), [NEXT_GAME])
    report = json.loads(output)
    causes = [(error["game"], "limit of 16 MiB" in error["message"]) for error in report["errors"]]
    assert (status, causes, report["games"]) == ((0, [], 2) if is_within else (1, [(1, True)], 2))


@pytest.mark.parametrize(
    ("shape", "form", "end"),
    [(shape, "pgn", "\n1. d4 *\n\n") for shape in SHAPES]
    + [("moves", "fen", " b KQkq - 0 1\n"), ("moves", "uci", "f6g8\nd2d4\n")]
    + [(shape, "jsonl", '"result":"*"}\n') for shape in ["moves", "one tag", "tags"]],
)
def test_the_longest_game_is_converted(run, shape, form, end):
    command = ["pgn", "convert", "-", "--to", form, "--threads", "2"]
    status, output, errors = run(command, long_game(shape, 16 * MIB), [NEXT_GAME])
    assert (status, errors, output.endswith(end)) == (0, "", True)


@around(100_000)
def test_a_game_to_play_on_from(run, size, is_within, tmp_path):
    file = tmp_path / "long.pgn"
    file.write_bytes(b" ".join(itertools.islice(itertools.cycle(ROUND.split()), size)))
    status, _, errors = run(["play", "--load", file])
    assert (status, "limit of" in errors) == ((0, False) if is_within else (2, True))


@around(1000)
def test_nested_variations(run, size, is_within):
    game = [b"1. e4 ", b"(1. d4 " * size, b")" * size, b" *", NEXT_GAME]
    status, output, errors = run(["pgn", "convert", "-", "--to", "pgn"], game)
    assert output.count("d4") == 1 + size * is_within
    assert (status, "limit of 1000" in errors) == ((0, False) if is_within else (1, True))


@pytest.mark.parametrize(("size", "is_within"), [(100, True), (256, False), (25_600, False)])
def test_a_hash_table(run, size, is_within):
    status, output, errors = run(["perft", "5", "--hash", str(size), "--threads", "2"])
    assert (status, "4865609" in output) == ((0, True) if is_within else (2, False))
    assert ("cannot be allocated" in errors) != is_within
    _, output, _ = run([], [f"setoption name Hash value {size}\ngo perft 5\ngo\n".encode()])
    assert ("4865609" if is_within else "cannot be allocated") in output and "bestmove" in output


@around(64 << 10)
def test_a_variants_file(run, size, is_within, tmp_path):
    file = tmp_path / "long.toml"
    file.write_bytes(b"".join(padded(b"name = 'long'\n", b"# a\n", b"", size)))
    status, _, errors = run(["perft", "1", "--variant", file])
    assert (status, "limit of 64 KiB" in errors) == ((0, False) if is_within else (2, True))


@pytest.mark.parametrize(
    ("line", "lines", "status"),
    [(f"{START} ;D1 21\n", 100_000, 1), ("unreadable\n", 2_000_000, 2)],
)
def test_a_suite_with_nothing_but_failures(run, line, lines, status):
    answer = run(
        ["suite", "-", "--json", "--threads", "2"], [line.encode() * 1000] * (lines // 1000)
    )
    assert (answer[0], answer[1].endswith("}\n")) == (status, True)


@pytest.mark.parametrize("gap", [b"\n", b"\n\n"])
@pytest.mark.parametrize(("size", "is_within"), [(100_000, True), (1_000_000, False)])
def test_tags_of_different_names(run, size, is_within, gap):
    tags = (b'[T%d ""]%s' % (number, gap) for number in range(size))
    command = ["pgn", "convert", "-", "--to", "pgn", "--threads", "2"]
    status, output, errors = run(command, tags, [b"*", NEXT_GAME])
    assert output.endswith("1. d4 *\n\n")
    assert (status, "limit of 100000" in errors) == ((0, False) if is_within else (1, True))


def test_the_widest_zstd_window(run):
    # A frame with a window of 128 MiB, whose blocks are stored as they are.
    game = b"1. e4 {%s} *\n\n" % (b"a" * 65_000)
    block = (len(game) << 3).to_bytes(3, "little") + game
    frame = [b"\x28\xb5\x2f\xfd\x00\x88", *[block] * 5000, b"\x01\x00\x00"]
    status, output, errors = run(["pgn", "check", "-", "--threads", "2"], frame, cap=DATA)
    assert (status, "error" in errors, output.startswith("games: 5000,")) == (0, False, True)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_that_is_larger_than_memory(run, tmp_path, method):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", method, compresslevel=1) as archive:
        with archive.open("long.pgn", "w") as member:
            member.writelines(padded(b"1. e4 {", b"a", b"} *", 300 * MIB))
        archive.writestr("next.pgn", NEXT_GAME)
    status, output, _ = run(["pgn", "check", tmp_path / "big.zip", "--threads", "2"], cap=DATA)
    assert (status, "limit of 16 MiB" in output, "games: 2, plies: 1," in output) == (1, True, True)


def test_a_zip_of_many_members(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(70_000):
            archive.writestr(f"{number}.pgn", NEXT_GAME)
    status, output, _ = run(["pgn", "check", "-"], [(tmp_path / "many.zip").read_bytes()], cap=DATA)
    assert (status, output.startswith("games: 70000, plies: 70000,")) == (0, True)


def test_bzip2_that_unpacks_to_more_than_memory(run):
    streams = [bz2.compress(b" " * MIB)] * 300
    status, output, _ = run(["pgn", "check", "-"], streams, [bz2.compress(NEXT_GAME)], cap=DATA)
    assert (status, output.startswith("games: 1,")) == (0, True)


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis"])
def test_an_endless_line_whose_encoding_is_guessed(run, encoding):
    word = {"cp1251": "хорошийход", "shift_jis": "とてもよい手です"}[encoding].encode(encoding)
    game = padded(b"1. e4 {", word, b"} *", 50 * MIB)
    status, output, _ = run(["pgn", "check", "-", "--threads", "2"], game, [NEXT_GAME], cap=DATA)
    assert (status, "limit of 16 MiB" in output, "games: 2, plies: 1," in output) == (1, True, True)


@pytest.mark.parametrize(
    "filler", ["☺ ", "word ", "{a {b} ", "{\n\n1. ", "Sf3 Sf6 Sg1 Sg8 ", "nf3 N f6 Ng 1 Ng8. "]
)
def test_a_game_that_is_nothing_but_slips(run, filler):
    game = padded(b"1. e4 e5 ", filler.encode(), b"*", 2 * MIB)
    status, output, _ = run(["pgn", "check", "-", "--threads", "2"], game, cap=DATA)
    assert status in (0, 1) and "games: " in output


def test_a_split_into_too_many_units(run):
    status, output, errors = run(["units", "split", "12", "--plies", "5"], cap=DATA)
    assert (status, "limit" in errors) == (2, True) or (status, output[-2:]) == (0, "}\n")


def test_a_saved_game_of_a_million_plies(run, tmp_path):
    file = tmp_path / "game.json"
    run(["play"], [b"Nf3\nNf6\nNg1\nNg8\nsave %s\n" % bytes(file)])
    saved = json.loads(file.read_text())
    saved["moves"] *= 250_000
    saved["last_turn"]["outcome"] = {"winner": None, "reason": "fivefold_repetition"}
    file.write_text(json.dumps(saved))
    status, output, errors = run(["play", "--load", file], cap=DATA)
    assert (status, "limit" in errors) == (2, True) or (status, "fivefold" in output) == (0, True)


def test_long_games_on_many_threads(run):
    game = b"".join(long_game("moves", MIB)) + b"\n\n"
    command = ["pgn", "convert", "-", "--to", "fen", "--threads", "16"]
    status, output, errors = run(command, [game] * 20, [NEXT_GAME], cap=DATA)
    assert (status, errors, output.endswith(" b KQkq - 0 1\n")) == (0, "", True)


@pytest.mark.parametrize("rows", ["games", "moves"])
def test_a_table_of_a_dump_that_is_larger_than_the_memory(run, data, tmp_path, rows):
    dump = itertools.repeat((data / "pgn/lichess_db_1000k.pgn").read_bytes() + b"\n\n", 300)
    arguments = ["pgn", "table", "-", "--rows", rows, "--output", tmp_path / "table.parquet"]
    status, _, errors = run(arguments, dump, cap=DATA)
    assert (status, errors.splitlines()[-1]) == (0, "picked 131400 of 131400 games")
