"""Real game collections, against python-chess and pgn-extract."""

import io
import json
import os
import subprocess
from pathlib import Path

import chess.pgn
import pytest

# The games, the main-line plies of the sound ones, and the numbers of the others.
COLLECTIONS = {
    "lichess_db_1000k.pgn": (438, 28538, []),
    "twic1599_1000k.pgn": (1110, 101487, []),
    "chessbase-latin1-crlf-dortmund.pgn": (347, 27742, []),
    "chesslib-Morphy_UTF8.pgn": (211, 13835, []),
    "chesslib-rav_alternative.pgn": (1, 89, []),
    "python-chess-cutechess-fischerrandom.pgn": (4, 396, []),
    "python-chess-uci-moves.pgn": (1, 113, []),
    "python-chess-chessbase-empty-line.pgn": (1, 134, []),
    "kokopu-chess960.pgn": (4, 103, []),
    "lichess-annotated.pgn": (1, 41, []),
    "chesscom-mit.pgn": (22, 2339, [14]),
}


@pytest.fixture(scope="module", params=COLLECTIONS)
def collection(request):
    return Path(os.environ["TOUCHMOVE_DATA"]) / "pgn" / request.param


@pytest.fixture(scope="module")
def originals(collection):
    """The sound games, as python-chess reads them."""
    data = collection.read_bytes()
    text = data.decode("cp1252" if "latin1" in collection.name else "utf-8-sig")
    games = read_games(text)
    damaged = COLLECTIONS[collection.name][2]
    return [game for number, game in enumerate(games, 1) if number not in damaged]


def read_games(text):
    # python-chess does not know this spelling, which an export keeps.
    stream = io.StringIO(text.replace('"chess-960"', '"Chess960"'), newline=None)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def pgn(touchmove, *arguments, text=None):
    command = [touchmove, "pgn", *arguments]
    run = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    return run.stdout


def contents(game):
    """Every node, parents first, with each run of white space in a comment as one space."""
    nodes, waiting = [], [game]
    while waiting:
        node = waiting.pop()
        before = " ".join(node.starting_comments).split() if node.parent else []
        after = " ".join(node.comments).split()
        nodes.append((node.move, len(node.variations), node.nags, before, after))
        waiting.extend(node.variations)
    return nodes


def test_check_counts_every_game(touchmove, collection):
    report = json.loads(pgn(touchmove, "check", "--json", collection))
    damaged = [error["game"] for error in report["errors"]]
    assert (report["games"], report["plies"], damaged) == COLLECTIONS[collection.name]


def test_each_game_ends_where_python_chess_ends(touchmove, collection, originals):
    lines = pgn(touchmove, "convert", collection, "--to", "jsonl").splitlines()
    for ours, game in zip(map(json.loads, lines), originals, strict=True):
        board = game.end().board()
        assert ours["fen"] == (board.shredder_fen() if board.chess960 else board.fen())
        assert ours["moves"] == [move.uci() for move in board.move_stack]
        assert ours["result"] == game.headers["Result"]


def test_python_chess_reads_our_export_unchanged(touchmove, collection, originals):
    export = pgn(touchmove, "convert", collection, "--to", "pgn")
    for again, game in zip(read_games(export), originals, strict=True):
        assert not again.errors
        assert contents(again) == contents(game)
        assert again.board() == game.board()
        assert again.headers == game.headers


def test_pgn_extract_reads_our_export_unchanged(touchmove, collection):
    export = pgn(touchmove, "convert", collection, "--to", "pgn")
    assert all(len(line) < 80 or line.startswith("[") for line in export.splitlines())
    run = subprocess.run(
        ["pgn-extract", "--quiet"], input=export, capture_output=True, encoding="utf-8", check=True
    )
    assert run.stderr == ""
    assert pgn(touchmove, "convert", "-", "--to", "pgn", text=run.stdout) == export
