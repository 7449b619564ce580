"""Real game collections, against python-chess and pgn-extract."""

import io
import json
import os
import subprocess
from itertools import zip_longest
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


def boards(game):
    board = game.board()
    yield board.copy(stack=False)
    for move in game.mainline_moves():
        board.push(move)
        yield board.copy(stack=False)


def material(board):
    return sorted(
        "".join(letter * len(board.pieces(kind, color)) for kind, letter in enumerate("PNBRQK", 1))
        for color in chess.COLORS
    )


def test_the_table_of_moves_is_python_chess_s_main_lines(touchmove, collection, originals):
    rows = map(json.loads, pgn(touchmove, "table", collection, "--rows", "moves").splitlines())
    for game in originals:
        for ply, (board, node) in enumerate(zip_longest(boards(game), game.mainline())):
            row, score = next(rows), node and node.eval()
            assert row["fen"] == (board.shredder_fen() if board.chess960 else board.fen())
            assert (row["ply"], row["clock"]) == (ply, node and node.clock())
            assert row["uci"] == (node and node.move.uci())
            assert row["san"] == (node and board.san(node.move))
            assert row["centipawns"] == (score.white().score() if score else None)
            assert row["mate"] == (score.white().mate() if score else None)
    assert next(rows, None) is None


def test_the_games_that_are_picked_are_those_that_python_chess_finds(touchmove, data):
    path = data / "pgn/twic1599_1000k.pgn"
    games = [(it.headers, list(boards(it))) for it in read_games(path.read_text("utf-8"))]
    najdorf = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq -"
    last = games[7][1][-1].board_fen()
    for options, is_picked in [
        (["--tag", "WhiteElo>=2600"], lambda tags, _: int(tags.get("WhiteElo", 0)) >= 2600),
        (["--tag", "Date<2025-06-26"], lambda tags, _: tags["Date"] < "2025.06.26"),
        (["--player", "Rapport"], lambda tags, _: "Rapport,R" in (tags["White"], tags["Black"])),
        (["--plies", "40..60"], lambda _, line: 40 <= len(line) - 1 <= 60),
        (["--position", najdorf], lambda _, line: any(it.epd() == najdorf for it in line[:30])),
        (["--position", last], lambda _, line: line[-1].board_fen() == last),
        (
            ["--material", "KRvKRP"],
            lambda _, line: any(
                it.occupied.bit_count() == 5 and material(it) == ["PRK", "RK"] for it in line
            ),
        ),
    ]:
        rows = pgn(touchmove, "table", path, "--columns", "game", *options).splitlines()
        expected = [number for number, game in enumerate(games, 1) if is_picked(*game)]
        assert expected and [json.loads(row)["game"] for row in rows] == expected, options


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
