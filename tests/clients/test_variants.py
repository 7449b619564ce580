"""The built-in variants against Fairy-Stockfish and python-chess, on the peers' own seeded games.

VARIANT_POSITIONS sets the number of positions whose counts are compared, for each variant, and
VARIANT_GAMES the number of games in which every position is compared with python-chess.
"""

import csv
import json
import os
import random
import subprocess

import chess.variant
import pytest

POSITIONS, DEPTH = int(os.environ.get("VARIANT_POSITIONS", "200")), 3
LICHESS = ["3check", "kingofthehill", "crazyhouse", "atomic", "antichess", "horde", "racingkings"]
GAMES = int(os.environ.get("VARIANT_GAMES", "4"))
KIN_OF_ANTICHESS = ["giveaway", "suicide"]
FAIRY = ["amazon", "almost", "chigorin", "knightmate"]


class FairyStockfish:
    def __init__(self, process, variant):
        self.process = process
        self.ask(f"setoption name UCI_Variant value {variant}\nisready", "readyok")

    def ask(self, commands, last):
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise AssertionError(f"no answer to {commands}")

    def divide(self, position, depth):
        lines = self.ask(f"position {position}\ngo perft {depth}", "Nodes searched")[:-1]
        pairs = [line.split(": ") for line in lines if ": " in line]
        return {move: int(nodes) for move, nodes in pairs}

    def fen(self, position):
        lines = self.ask(f"position {position}\nd\nisready", "readyok")
        return next(line[5:] for line in lines if line.startswith("Fen: "))

    def positions(self, rng):
        """Every tenth position or so of random games."""
        while True:
            position = "startpos moves"
            for _ in range(150):
                if not (moves := sorted(self.divide(position, 1))):
                    break
                if rng.random() < 0.1:
                    yield self.fen(position)
                position += " " + rng.choice(moves)


def is_far_from_promoting(fen):
    """Debian's Fairy-Stockfish has an old rule for Chigorin's promotions."""
    ranks = fen.split()[0].split("/")
    return "P" not in ranks[1] + ranks[2] and "p" not in ranks[5] + ranks[6]


def run(touchmove, arguments, lines):
    done = subprocess.run(
        [touchmove, *arguments], check=False, input="\n".join(lines), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return [json.loads(line) for line in done.stdout.splitlines()]


def assert_counts(touchmove, variant, counts):
    lines = [f"{fen} ;D{DEPTH} {nodes}" for fen, nodes in counts]
    [report] = run(touchmove, ["suite", "-", "--json", "--variant", variant], lines)
    assert (report["passed"], report["failures"]) == (POSITIONS, [])


@pytest.mark.parametrize(
    "variant", [name for name in LICHESS + KIN_OF_ANTICHESS + FAIRY if name != "atomic"]
)
def test_counts_equal_fairy_stockfishs(touchmove, variant):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["fairy-stockfish"], **pipes) as process:
        peer = FairyStockfish(process, variant)
        positions = peer.positions(random.Random(variant))
        if variant == "chigorin":
            positions = filter(is_far_from_promoting, positions)
        fens = [next(positions) for _ in range(POSITIONS)]
        counts = [(fen, sum(peer.divide(f"fen {fen}", DEPTH).values())) for fen in fens]
    assert_counts(touchmove, variant, counts)


def random_game(variant, rng):
    """Each position of a game, as one board that moves on."""
    board = chess.variant.find_variant(variant)()
    # python-chess alone castles in suicide chess.
    board.castling_rights *= variant != "suicide"
    yield board
    while (moves := list(board.legal_moves)) and len(board.move_stack) < 200:
        board.push(rng.choice(moves))
        # On lichess a pawn's drop counts as a pawn's move.
        board.halfmove_clock *= board.peek().drop != chess.PAWN
        yield board


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in list(board.legal_moves):
        board.push(move)
        nodes += perft(board, depth - 1)
        board.pop()
    return nodes


def test_atomic_counts_equal_python_chesss(touchmove):
    rng, fens = random.Random(7), []
    while len(fens) < POSITIONS:
        boards = random_game("atomic", rng)
        # The late positions are the telling ones, and the quick ones for python-chess.
        fens += [it.fen() for it in boards if rng.random() < 0.5 / it.occupied.bit_count()]
    counts = [(fen, perft(chess.variant.AtomicBoard(fen), DEPTH)) for fen in fens[:POSITIONS]]
    assert_counts(touchmove, "atomic", counts)


def describe(board):
    has_moves = any(board.legal_moves)
    return {
        "fen": board.fen(),
        "check": board.is_check(),
        # python-chess leaves out the letter of a dropped pawn.
        "moves": {
            move.uci(): "P" * (move.drop == chess.PAWN) + board.san(move).removeprefix("P")
            for move in board.legal_moves
        },
        "result": None if has_moves else board.result(),
    }


def sides_short_of_material(board):
    """But for the two mates among bishops that python-chess overlooks, which the manual shows."""

    def has_mate(color):
        own, other = (len(board.pieces(chess.BISHOP, side)) for side in [color, not color])
        has_knight = bool(board.pieces(chess.KNIGHT, color))
        return {"atomic": other > 1, "horde": own > 1 and has_knight}.get(board.uci_variant)

    sides = filter(board.has_insufficient_material, chess.COLORS)
    return {chess.COLOR_NAMES[color] for color in sides if not has_mate(color)}


@pytest.mark.parametrize("variant", LICHESS + KIN_OF_ANTICHESS)
def test_notation_and_results_agree_with_python_chess(touchmove, variant):
    rng, results = random.Random(variant), set()
    while len(results) < 2:
        for _ in range(GAMES):
            results |= compare_game(touchmove, variant, rng)


def compare_game(touchmove, variant, rng):
    queries, expected, before = [], [], None
    for board in random_game(variant, rng):
        queries.append(f"{before} moves {board.peek()}" if before else "startpos")
        expected.append((describe(board), sides_short_of_material(board)))
        before = board.fen(en_passant="fen", promoted=variant in ["crazyhouse", "giveaway"])
    answers = run(touchmove, ["status", "-", "--json", "--variant", variant], queries)
    for query, ours, (theirs, hopeless) in zip(queries, answers, expected, strict=True):
        ours["moves"] = {move["uci"]: move["san"] for move in ours["legal_moves"]}
        ours["result"] = None if ours["moves"] else ours["outcome"]["result"]
        if variant == "giveaway" and "~" not in ours["fen"]:
            # python-chess also marks the promoted kings that no reader would let castle.
            theirs["fen"] = theirs["fen"].replace("~", "")
        assert {field: ours[field] for field in theirs} == theirs, query
        assert not ours["moves"] or hopeless <= set(ours["cannot_mate"]), query
    return {theirs["result"] for theirs, _ in expected}


def test_the_horde_that_cannot_mate_is_known(touchmove, data):
    with (data / "unwinnability/horde_insufficient_material.csv").open(newline="") as file:
        rows = [row for row in csv.reader(file) if row[1] in ["true", "false"]]
    answers = run(
        touchmove, ["status", "-", "--json", "--variant", "horde"], [it[0] for it in rows]
    )
    wrong = [
        row
        for row, answer in zip(rows, answers, strict=True)
        if ("white" in answer["cannot_mate"]) != (row[1] == "true")
    ]
    assert wrong == [] and sum(row[1] == "true" for row in rows) == 1695
