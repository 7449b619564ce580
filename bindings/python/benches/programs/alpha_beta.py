"""A plain alpha-beta search, which evaluates by looking at every square."""

import chess

VALUES = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
    chess.KING: 0,
}


def evaluate(board: chess.Board) -> int:
    score = 0
    for square in chess.SQUARES:
        piece = board.piece_at(square)
        if piece is not None:
            value = VALUES[piece.piece_type]
            score += value if piece.color == board.turn else -value
    return score


def search(board: chess.Board, depth: int, alpha: int, beta: int) -> int:
    if board.is_game_over():
        return -1000 if board.is_checkmate() else 0
    if depth == 0:
        return evaluate(board)
    for move in board.legal_moves:
        board.push(move)
        alpha = max(alpha, -search(board, depth - 1, -beta, -alpha))
        board.pop()
        if alpha >= beta:
            break
    return alpha


for fen in [
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "8/5pk1/1r4p1/7p/R4P1P/6P1/5K2/8 b - - 3 44",
]:
    print(search(chess.Board(fen), 4, -9999, 9999))
