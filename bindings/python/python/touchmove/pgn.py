"""Reading, checking and writing games in Portable Game Notation.

A `Reader` cuts a file into `RawGame`s, whose moves are only read on request. So a game is skipped
by not asking, and a bad one never keeps the next from being read. A `GameTree` is a game to keep,
edit or build, and its string is PGN. A `Selection` picks games, and a `Table` gives them or their
moves to DuckDB, Polars and pandas.
"""

from touchmove._errors import GameError
from touchmove._native import GameTree, Node, RawGame
from touchmove._reader import Reader
from touchmove._records import Summary
from touchmove._selection import Selection
from touchmove._table import Table

__all__ = ["GameError", "GameTree", "Node", "RawGame", "Reader", "Selection", "Summary", "Table"]
