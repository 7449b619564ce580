"""Random games to their end."""

import random
from collections import Counter

import chess

chance, results = random.Random(1), Counter[str]()
for _ in range(500):
    board = chess.Board()
    while not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    results[board.result()] += 1
print(results)
