"""Tables and selections, read by DuckDB, Polars and pandas, and the manual's recipes."""

import datetime
import doctest
import io
import json
import pickle
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any, Literal

import dask
import duckdb
import numpy as np
import pandas
import polars
import pyarrow
import pytest
from known import REPOSITORY, python_chess_games
from touchmove import Board, RuleWarning, batch
from touchmove.pgn import Reader, Selection, Table

LICHESS = "lichess_db_1000k.pgn"
TEXT = b'[White "A"]\n\n1. e4 e5 *\n\n[White "B"]\n\n1. Ke2 *\n\n[White "A"]\n\n1. d4 -- *\n'


def as_in_json(row: dict[str, Any]) -> dict[str, Any]:
    def value(name: str, it: Any) -> Any:
        if name == "other_tags":
            return json.loads(it)
        return str(it) if name == "key" or isinstance(it, datetime.date) else it

    return {name: value(name, it) for name, it in row.items()}


@pytest.mark.parametrize("rows", ["games", "moves"])
@pytest.mark.parametrize("name", [LICHESS, "chessbase-latin1-crlf-dortmund.pgn"])
def test_parquet_json_lines_and_the_stream_have_the_same_rows(
    binary: str, games: Path, tmp_path: Path, name: str, rows: Literal["games", "moves"]
) -> None:
    command, path = [binary, "pgn", "table", str(games / name), "--rows", rows], tmp_path / "t.pq"
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    subprocess.run([*command, "--output", str(path)], check=True, capture_output=True)
    table = Table(games / name, rows, threads=3)
    streamed = pyarrow.table(table)
    streamed.validate(full=True)
    assert list(map(as_in_json, streamed.to_pylist())) == list(map(json.loads, lines))
    assert polars.read_parquet(path).equals(polars.DataFrame(table))
    from_file = duckdb.read_parquet(str(path))
    assert from_file.types == duckdb.from_arrow(table).types
    assert from_file.fetchall() == duckdb.from_arrow(table).fetchall()
    assert pandas.DataFrame.from_arrow(table).shape == streamed.shape


def test_parquet_of_several_row_groups_and_of_no_rows(binary: str, tmp_path: Path) -> None:
    path, game = tmp_path / "moves.parquet", b"1. " + b"Nf3 Nf6 Ng1 Ng8 " * 25 + b"*\n\n"
    command = [binary, "pgn", "table", "-", "--rows=moves", "--columns=game,san", "-o", str(path)]
    for count in 11_000, 0:
        subprocess.run(command, input=game * count, check=True, capture_output=True)
        sums = duckdb.read_parquet(str(path)).aggregate("count(*), count(san), max(game)")
        assert sums.fetchall() == [(101 * count, 100 * count, count or None)]


def test_a_bad_game_is_left_out_with_a_warning_and_a_file_object_is_read_again() -> None:
    table = Table(io.BytesIO(TEXT), columns="game, White, plies")
    for _ in range(2):
        with pytest.warns(RuleWarning, match="a bad game is left out: line 7, game 2"):
            assert polars.DataFrame(table).rows() == [(1, "A", 2), (3, "A", 2)]
        assert [error.game for error in table.errors] == [2]


def test_the_stream_reads_only_as_far_as_its_reader_has_come() -> None:
    source = io.BytesIO(b'[Event "?"]\n\n1. e4 *\n\n' * 400_000)
    reader = pyarrow.RecordBatchReader.from_stream(Table(source, "moves"))
    assert source.tell() == 0
    assert reader.read_next_batch().num_rows and source.tell() < 1 << 20


def test_what_is_malformed_is_refused_at_once(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="WhiteElo>=2000"):
        Selection(tag="WhiteElo")
    with pytest.raises(ValueError, match="one of game, ply"):
        Table(io.BytesIO(), "moves", columns=["eval"])
    with pytest.raises(ValueError, match="encoding"):
        Table(io.BytesIO(), encoding="klingon")
    with pytest.raises(FileNotFoundError):
        Table(tmp_path / "missing.pgn")
    with pytest.raises(pyarrow.ArrowException, match="gzip data is cut off"):
        pyarrow.table(Table(io.BytesIO(b"\x1f\x8b\x08\x00")))


def test_a_selection_serves_a_reader_and_a_batch_and_warns_of_a_tag_that_no_game_has() -> None:
    select = Selection(player="a", plies=2)
    assert [game.number for game in Reader(io.BytesIO(TEXT)) if select.picks(game)] == [1, 3]
    read = list(batch.read_pgn(io.BytesIO(TEXT), select=select, last_positions=True))
    assert [game for plies in read for game in plies.games] == [1, 1, 1, 3, 3, 3]
    has_move = [move != batch.NO_MOVE for plies in read for move in plies.moves]
    assert has_move == [True, True, False, True, False, False]
    assert Board.unpack(read[0].positions[2].tobytes()).fen().startswith("rnbqkbnr/pppp1ppp/8/4p3")
    with pytest.warns(RuleWarning, match="no game has the tag Whtie"):
        assert not list(batch.read_pgn(io.BytesIO(TEXT), select=Selection(tag="Whtie=A")))
    with pytest.warns(RuleWarning, match="no game has the tag Whtie"):
        assert not pyarrow.table(Table(io.BytesIO(TEXT), select=Selection(tag="Whtie=A"))).num_rows


def test_a_batch_takes_threads_and_an_encoding(games: Path) -> None:
    def positions(threads: int) -> Any:
        read = batch.read_pgn(games / "twic1599_1000k.pgn", threads=threads)
        return np.concatenate([plies.positions for plies in read])

    assert np.array_equal(positions(1), positions(3))
    file, select = io.BytesIO('[White "Таль"] 1. e4 *'.encode("koi8-r")), Selection(player="таль")
    assert len(next(batch.read_pgn(file, select=select, encoding="koi8-r")).moves) == 1


def test_a_pickled_selection_still_picks() -> None:
    stored = pickle.loads((Path(__file__).parent / "fixtures/selection-v1.pickle").read_bytes())
    for select in stored, pickle.loads(pickle.dumps(stored)):
        assert [game.number for game in Reader(io.BytesIO(TEXT)) if select.picks(game)] == [3]


def test_the_recipes_of_the_manual_agree_with_python_chess(
    games: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    for name in "dump.pgn.zst", "2025-01.pgn.zst", "2025-02.pgn.zst":
        with pyarrow.CompressedOutputStream(name, "zstd") as file:
            file.write((games / LICHESS).read_bytes())
    page = (REPOSITORY / "docs/finding-games.md").read_text(encoding="utf-8")
    recipes = doctest.DocTestParser().get_doctest(re.sub(r"(?m)^```.*$", "", page), {}, "", "", 0)
    # The clients of other tests leave themselves as Dask's default.
    with dask.config.set(scheduler="threads"):
        results = doctest.DocTestRunner().run(recipes, clear_globs=False)
    assert results.attempted and not results.failed

    made, originals = recipes.globs, list(python_chess_games(games / LICHESS))
    lines = [list(game.mainline()) for game in originals]
    after_e4 = [line for line in lines if len(line) > 1 and line[0].san() == "e4"]
    replies = Counter(line[1].san() for line in after_e4)
    assert {san: count for san, count, _ in made["explorer"].fetchall()} == replies

    spent: dict[int, list[float]] = {}
    for game, line in zip(originals, lines, strict=True):
        for ply in range(2, len(line)) if game.headers["TimeControl"] == "180+0" else ():
            rating = int(game.headers["BlackElo" if ply % 2 else "WhiteElo"]) // 200 * 200
            seconds = (line[ply - 2].clock() or 0) - (line[ply].clock() or 0)
            spent.setdefault(rating, []).append(seconds)
    means = {rating: pytest.approx(np.mean(seconds)) for rating, seconds in spent.items()}
    assert dict(made["time_used"].rows()) == means

    strong = [
        len(line)
        for game, line in zip(originals, lines, strict=True)
        if int(game.headers["WhiteElo"]) >= 2000 and "Blitz" in game.headers["Event"]
    ]
    assert made["inputs"].shape[1:] == (15, 8, 8) and 0 < len(made["targets"]) <= sum(strong)
    codes = Counter(game.headers["ECO"].strip("?") or None for game in originals)
    assert made["year"] == codes + codes
