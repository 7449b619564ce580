"""Writes perft-suite/. Positions come from seeded random games, and counts from Stockfish.

Usage: python scripts/make_suite.py [STOCKFISH]
"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import chess

FOLDER = Path(__file__).resolve().parent.parent / "perft-suite"
PER_RULE = 14
DEPTH = 4

WELL_KNOWN = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
]

Rule = Callable[[chess.Board], bool]


def castlings(board: chess.Board) -> list[chess.Move]:
    return list(board.generate_castling_moves())


def promotions(board: chess.Board) -> list[chess.Move]:
    return [move for move in board.legal_moves if move.promotion]


def castling_is_only_unsafe(board: chess.Board) -> bool:
    """Whether some castling would be legal but for the opponent's attacks."""
    unopposed = board.copy(stack=False)
    for square in chess.SquareSet(board.occupied_co[not board.turn]):
        unopposed.remove_piece_at(square)
    return len(castlings(unopposed)) > len(castlings(board))


def pinned(board: chess.Board, kind: chess.PieceType) -> bool:
    return any(board.is_pinned(board.turn, square) for square in board.pieces(kind, board.turn))


def checked_by(board: chess.Board, kinds: set[chess.PieceType]) -> bool:
    return any(board.piece_type_at(square) in kinds for square in board.checkers())


def castles_in_place(board: chess.Board, end: Callable[[chess.Move], int], files: str) -> bool:
    """Whether king or rook, as `end` picks, starts on its kingside or queenside destination."""
    return any(
        chess.square_name(end(move))[0] == files[board.is_queenside_castling(move)]
        for move in castlings(board)
    )


GROUPS: dict[str, dict[str, Rule]] = {
    "en-passant": {
        "The capture is legal": lambda b: b.has_legal_en_passant(),
        "Two pawns can capture": lambda b: len(list(b.generate_legal_ep())) == 2,
        "The capture would leave the king in check": lambda b: (
            b.has_pseudo_legal_en_passant() and not b.has_legal_en_passant()
        ),
        "The capture answers a check": lambda b: b.has_legal_en_passant() and b.is_check(),
        "The capture gives check": lambda b: any(map(b.gives_check, b.generate_legal_ep())),
    },
    "castling": {
        "Both wings are open": lambda b: len(castlings(b)) == 2,
        "The way is clear of our pieces, but attacked or blocked": castling_is_only_unsafe,
        "Castling gives check": lambda b: any(map(b.gives_check, castlings(b))),
        "A rook with its right can be captured": lambda b: any(
            chess.BB_SQUARES[move.to_square] & b.castling_rights
            for move in b.generate_legal_captures()
        ),
    },
    "promotion": {
        "By a push": lambda b: any(not b.is_capture(move) for move in promotions(b)),
        "By a capture": lambda b: any(map(b.is_capture, promotions(b))),
        "Out of check": lambda b: b.is_check() and bool(promotions(b)),
    },
    "pins": {
        "A pawn is pinned": lambda b: pinned(b, chess.PAWN),
        "A knight is pinned": lambda b: pinned(b, chess.KNIGHT),
        "A bishop or rook is pinned": lambda b: pinned(b, chess.BISHOP) or pinned(b, chess.ROOK),
        "A queen is pinned": lambda b: pinned(b, chess.QUEEN),
    },
    "checks": {
        "By a pawn or knight": lambda b: checked_by(b, {chess.PAWN, chess.KNIGHT}),
        "By a slider": lambda b: checked_by(b, {chess.BISHOP, chess.ROOK, chess.QUEEN}),
        "Double check": lambda b: len(b.checkers()) == 2,
    },
    "chess960": {
        "Castling is legal": lambda b: bool(castlings(b)),
        "The king stays where it is": lambda b: castles_in_place(b, lambda m: m.from_square, "gc"),
        "The rook stays where it is": lambda b: castles_in_place(b, lambda m: m.to_square, "fd"),
        "The way is clear of our pieces, but attacked or blocked": castling_is_only_unsafe,
        "The castling rook is pinned": lambda b: any(
            b.is_pinned(b.turn, rook)
            for rook in chess.SquareSet(b.castling_rights & b.occupied_co[b.turn])
        ),
    },
}


def weight(board: chess.Board, move: chess.Move) -> float:
    """Steers a random game: it keeps its castling rights, and offers en passant when it can."""
    origin = chess.BB_SQUARES[move.from_square]
    if board.castling_rights and origin & (board.castling_rights | board.kings):
        return 0.02
    if not origin & board.pawns:
        return 1
    skipped = (move.from_square + move.to_square) // 2
    is_double_push = abs(move.from_square - move.to_square) == 16
    if is_double_push and board.attackers_mask(not board.turn, skipped) & board.pawns:
        return 20 if board.ply() > 30 else 0.1
    return 0.2 if origin & (chess.BB_RANK_2 if board.turn else chess.BB_RANK_7) else 4


def game(rng: random.Random, chess960: bool) -> Iterator[chess.Board]:
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
    while board.ply() < 120 and (moves := list(board.legal_moves)):
        board.push(rng.choices(moves, [weight(board, move) for move in moves])[0])
        yield board


def examples(heading: str, rule: Rule, chess960: bool) -> list[str]:
    """At most one position from each game, so that they differ."""
    rng = random.Random(heading)
    found: list[str] = []
    while len(found) < PER_RULE:
        fitting = (board for board in game(rng, chess960) if board.ply() > 8 and rule(board))
        if board := next(fitting, None):
            found.append(board.fen(shredder=chess960, en_passant="xfen"))
    return found


def counted(stockfish: str, fen: str, depth: int, chess960: bool) -> str:
    commands = [f"setoption name UCI_Chess960 value {str(chess960).lower()}", f"position fen {fen}"]
    commands += [f"go perft {ply}" for ply in range(1, depth + 1)]
    script = "\n".join([*commands, "quit\n"])
    output = subprocess.run([stockfish], input=script, text=True, capture_output=True, check=True)
    totals = [line.split()[-1] for line in output.stdout.splitlines() if "Nodes searched" in line]
    counts = zip(range(1, depth + 1), totals, strict=True)
    return fen + "".join(f" ;D{ply} {total}" for ply, total in counts)


def write(name: str, lines: list[str]) -> None:
    (FOLDER / f"{name}.epd").write_text("\n".join(lines) + "\n", encoding="ascii")


def main(stockfish: str = "stockfish") -> None:
    credit = "# The six positions of the Chess Programming Wiki's page Perft Results"
    write("well-known", [credit, *(counted(stockfish, *entry, False) for entry in WELL_KNOWN)])
    for name, rules in GROUPS.items():
        chess960 = name == "chess960"
        lines: list[str] = []
        for heading, rule in rules.items():
            fens = examples(heading, rule, chess960)
            lines += [f"# {heading}", *(counted(stockfish, fen, DEPTH, chess960) for fen in fens)]
        write(name, lines)


if __name__ == "__main__":
    main(*sys.argv[1:])
