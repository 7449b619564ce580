"""Writes the FEN after each move of the games of some files."""

import sys

import chess.pgn

for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                print(board.fen())
