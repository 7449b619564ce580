"""The rules of chess and its variants: legal moves, notation, a referee and perft.

>>> board = Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
>>> len(board.legal_moves)
20

`touchmove.accelerate` speeds up programs that are written for python-chess, and
`touchmove.pgn` reads and writes games. `touchmove.batch` makes NumPy arrays, and
`touchmove.cluster` counts on Dask; those two are imported by name, since they need extras.
"""

from touchmove import _names, pgn
from touchmove import accelerate as accelerate
from touchmove._errors import (
    ActionError,
    AmbiguousMoveError,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    MoveError,
    RuleWarning,
)
from touchmove._names import *
from touchmove._native import Board, Game, Move, Piece, Variant, __version__, divide, perft
from touchmove._records import Outcome, Played, Termination

__all__ = [
    "ActionError",
    "AmbiguousMoveError",
    "Board",
    "FenError",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "Outcome",
    "Piece",
    "Played",
    "RuleWarning",
    "Termination",
    "Variant",
    "__version__",
    "divide",
    "perft",
    "pgn",
]
__all__ += _names.__all__
