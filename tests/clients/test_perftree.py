"""perftree runs the engine in Stockfish's place, against a script that uses python-chess."""

import os
import re
import shutil
import subprocess
import sys

SCRIPT = """
import sys, chess

def perft(board, depth):
    return sum(below(board, move, depth - 1) for move in board.legal_moves) if depth else 1

def below(board, move, depth):
    board.push(move)
    nodes = perft(board, depth)
    board.pop()
    return nodes

board = chess.Board(sys.argv[2])
for move in " ".join(sys.argv[3:]).split():
    board.push_uci(move)
counts = {move: below(board, move, int(sys.argv[1]) - 1) for move in board.legal_moves}
print(*(f"{move} {nodes}" for move, nodes in counts.items()), "", sum(counts.values()), sep="\\n")
"""


def test_both_columns_agree(touchmove, tmp_path):
    (tmp_path / "stockfish").symlink_to(touchmove)
    script = tmp_path / "reference"
    script.write_text(f"#!{sys.executable}{SCRIPT}")
    script.chmod(0o755)
    kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    session = subprocess.run(
        [shutil.which("perftree"), script],
        input=f"depth 3\ndiff\nfen {kiwipete}\ndiff\nchild e1g1\ndiff\nexit\n",
        env={**os.environ, "PATH": str(tmp_path), "TERM": "dumb"},
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    rows = re.findall(r"^(\w+) +(\d+) +(\d+)$", session.stdout, re.MULTILINE)
    assert session.stderr == "" and all(theirs == ours for _, theirs, ours in rows)
    assert [ours for name, _, ours in rows if name == "total"] == ["8902", "97862", "2059"]
