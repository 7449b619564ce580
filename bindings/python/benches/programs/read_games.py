"""Reads the games of some files, five times over, and counts their results and plies."""

import sys
from collections import Counter

import chess.pgn

counts = Counter[str]()
for path in sys.argv[1:] * 5:
    with open(path, encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            counts[game.headers["Result"]] += 1
            counts["plies"] += sum(1 for _ in game.mainline_moves())
print(counts)
