"""What several tests share: published counts, and games by python-chess."""

import random
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

REPOSITORY = Path(__file__).resolve().parents[3]

# From the Chess Programming Wiki's page Perft Results, from depth 0.
START_COUNTS = [1, 20, 400, 8902, 197281, 4865609, 119060324]
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
KIWIPETE_COUNTS = [1, 48, 2039, 97862, 4085603]
ENDGAME = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
ENDGAME_COUNTS = [1, 14, 191, 2812, 43238, 674624, 11030083]


def seeded_game(board: chess.Board, seed: int, plies: int) -> Iterator[chess.Move]:
    """Yields moves for `board`, and plays each afterwards. It favours what is rare by chance."""
    chance = random.Random(seed)
    for _ in range(plies):
        moves = sorted(board.legal_moves, key=chess.Move.uci)
        if not moves:
            return
        wanted = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        if seed % 3 == 0 and len(board.move_stack) > 30:
            back = chess.Move(board.move_stack[-2].to_square, board.move_stack[-2].from_square)
            wanted += [back] if back in moves else []
        move = chance.choice(wanted if wanted and chance.random() < 0.8 else moves)
        yield move
        board.push(move)


def python_chess_games(path: Path, encoding: str = "utf-8") -> Iterator[chess.pgn.Game]:
    with path.open(encoding=encoding) as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield game
