"""Positions of standard chess and Chess960 as NumPy arrays, for machine learning.

The order of the layers and the move index are version 1 of a format, and will not change.
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Literal, TypeAlias

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("touchmove.batch needs NumPy: install touchmove[numpy]") from missing

from touchmove import _native
from touchmove._errors import GameError
from touchmove._native import Board, Move, PlyArrays
from touchmove._reader import open_batches
from touchmove._selection import Selection, conditions_of, warn_of_unseen

__all__ = [
    "MOVES",
    "NO_MOVE",
    "VERSION",
    "Games",
    "Plies",
    "Step",
    "bitboards",
    "legal_move_masks",
    "move_index",
    "pack",
    "planes",
    "read_pgn",
]

_Positions: TypeAlias = Iterable[str | bytes | Board] | NDArray[np.uint8]

VERSION = 1
"""The version of the layers and of the move index."""

MOVES: tuple[Move, ...] = tuple(_native.indexed_moves())
"""The 1,968 moves that chess can have, in the order of their UCI notation."""

NO_MOVE = 65535
"""In place of an index, in a row of `Plies` that has a position and no move."""

_INDEXES = {move: index for index, move in enumerate(MOVES)}
_LAYERS = 15
_PACKED_BYTES = 32
# Few enough positions for one native call to be over in a moment, so that Ctrl-C is answered.
_CHUNK = 8192


def move_index(move: Move | str) -> int:
    """The place in `MOVES` of a move, or of its UCI notation."""
    try:
        return _INDEXES[Move.from_uci(move) if isinstance(move, str) else move]
    except KeyError:
        raise ValueError(f"{move} is no move of chess, so it has no index") from None


def pack(positions: _Positions, *, chess960: bool = False) -> NDArray[np.uint8]:
    """The packed positions, of shape (N, 32).

    Here and below, `positions` holds FENs, boards or packed positions, or is an array like this
    one. `chess960` says how to read the FENs.
    """
    return _rows(_native.packed_rows, positions, chess960).reshape(-1, _PACKED_BYTES)


def bitboards(positions: _Positions, *, chess960: bool = False) -> NDArray[np.uint64]:
    """The layers of each position, of shape (N, 15). Bit 0 is a1, and bit 63 is h8.

    Layers 0 to 5 are White's pawns, knights, bishops, rooks, queens and king, and 6 to 11 Black's.
    Layer 12 has the rooks that may castle, 13 the en passant square if the capture is legal, and
    14 is full when White is to move.
    """
    rows = _rows(_native.layer_rows, positions, chess960)
    return rows.view("<u8").astype(np.uint64, copy=False).reshape(-1, _LAYERS)


def planes(positions: _Positions, *, chess960: bool = False) -> NDArray[np.uint8]:
    """The layers of `bitboards` as zeros and ones, of shape (N, 15, 8, 8): rank, then file."""
    return _bits(_rows(_native.layer_rows, positions, chess960)).reshape(-1, _LAYERS, 8, 8)


def legal_move_masks(positions: _Positions, *, chess960: bool = False) -> NDArray[np.bool_]:
    """Which of `MOVES` are legal in each position, of shape (N, 1968)."""
    bits = _bits(_rows(_native.mask_rows, positions, chess960))
    return bits.view(np.bool_).reshape(-1, len(MOVES))


@dataclass(frozen=True, eq=False)
class Plies:
    """The main lines of some consecutive games, with one row for each move."""

    positions: NDArray[np.uint8]
    """The packed position before the move, of shape (N, 32)."""
    moves: NDArray[np.uint16]
    """The move's index."""
    results: NDArray[np.float32]
    """The game's result: 1 if White won, -1 if Black did, 0 for a draw, and NaN if unknown."""
    games: NDArray[np.int64]
    """The game's number in the file, from 1."""
    errors: list[GameError]
    """The games that were skipped."""
    clocks: NDArray[np.float32] | None = None
    """The seconds that the mover has left, from `[%clk]`. Here and below, NaN is unknown."""
    centipawns: NDArray[np.float32] | None = None
    """The `[%eval]` after the move, unless that is a mate. Positive favours White."""
    mates: NDArray[np.float32] | None = None
    """The moves to mate, if the `[%eval]` is one. Positive favours White."""
    ratings: NDArray[np.float32] | None = None
    """`WhiteElo` and `BlackElo`, of shape (N, 2)."""


def read_pgn(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    skip_errors: bool = False,
    annotations: bool = False,
    last_positions: bool = False,
    select: Selection | None = None,
    threads: int = 1,
    encoding: str | None = None,
) -> Iterator[Plies]:
    """The moves of a PGN file, a few hundred games at a time.

    A game that has an error, or is of a variant, raises `GameError` unless it is to be skipped.
    A null move has no row. With `annotations` there are clocks, evaluations and ratings too.
    With `last_positions` a game's last position has a row too, whose move is `NO_MOVE`, and so has
    one before a null move. `select` picks the games, and `threads=0` is one for each core.
    """
    batches, conditions = open_batches(source, None, encoding, threads), conditions_of(select)
    arrays = PlyArrays(batches, conditions, annotations, last_positions)
    while (columns := arrays.next()) is not None:
        (positions, moves, results, games, *notes), errors = columns
        if errors and not skip_errors:
            raise errors[0]
        if select is not None and not (moves or errors):
            continue
        clocks, centipawns, mates, ratings = (np.frombuffer(it, np.float32) for it in notes)
        yield Plies(
            np.frombuffer(positions, np.uint8).reshape(-1, _PACKED_BYTES),
            np.frombuffer(moves, np.uint16),
            np.frombuffer(results, np.float32),
            np.frombuffer(games, np.int64),
            errors,
            *((clocks, centipawns, mates, ratings.reshape(-1, 2)) if annotations else ()),
        )
    warn_of_unseen(conditions.unseen_tags())


@dataclass(frozen=True, eq=False)
class Step:
    """How each of the `Games` stands, in new arrays. Where one has ended, they show the next."""

    masks: NDArray[np.bool_]
    """As from `legal_move_masks`. No row is empty."""
    planes: NDArray[np.uint8] | None
    """As from `planes`, unless they were not asked for."""
    turns: NDArray[np.bool_]
    """True where White is to move."""
    ended: NDArray[np.bool_]
    """True where the step's move ended a game."""
    results: NDArray[np.float32]
    """Of such a game, 1 if White won, -1 if Black did and 0 for a draw. Elsewhere it is 0."""


class Games:
    """So many games that move together, and start again when they end: for reinforcement learning.

    Each new game takes the next of the `starts`, which are positions as for `pack`. With the
    `draw_policy` of `on_claim`, only fivefold repetition and seventy-five moves are draws.
    """

    def __init__(
        self,
        count: int,
        starts: _Positions | None = None,
        *,
        chess960: bool = False,
        draw_policy: Literal["automatic", "on_claim"] = "automatic",
        planes: bool = True,
    ) -> None:
        if count < 0:
            raise ValueError(f"there cannot be {count} games")
        packed = pack([Board(chess960=chess960)] if starts is None else starts, chess960=chess960)
        self._games = _native.Games(count, packed.tobytes(), draw_policy)
        self._count, self._has_planes = count, planes

    def __len__(self) -> int:
        return self._count

    def observe(self) -> Step:
        """How the games stand, with no move played."""
        return self._step(np.full(self._count, np.nan, np.float32))

    def step(self, moves: ArrayLike) -> Step:
        """Plays in each game the move that has its row's index in `MOVES`.

        An illegal one raises `IllegalMoveError` with its row, and then no game has moved.
        """
        indices = np.asarray(moves)
        if indices.shape != (self._count,) or indices.size and indices.dtype.kind not in "iu":
            raise ValueError(
                f"the moves are whole numbers of shape ({self._count},), "
                f"not {indices.dtype} of shape {indices.shape}"
            )
        # A number out of range must not wrap round to one in range.
        narrow = indices.astype(np.uint16)
        narrow[narrow != indices] = len(MOVES)
        return self._step(np.frombuffer(self._games.step(narrow.tobytes()), np.float32))

    def board(self, row: int) -> Board:
        """A new board with the game that is under way in a row, and its moves."""
        return self._games.board(row)

    def _step(self, scores: NDArray[np.float32]) -> Step:
        games, goes_on = self._games, np.isnan(scores)
        scores[goes_on] = 0
        layers = np.frombuffer(games.planes(), np.uint8) if self._has_planes else None
        return Step(
            np.frombuffer(games.masks(), np.bool_).reshape(-1, len(MOVES)),
            None if layers is None else layers.reshape(-1, _LAYERS, 8, 8),
            np.frombuffer(games.turns(), np.bool_),
            ~goes_on,
            scores,
        )


def _rows(
    encode: Callable[[bytes | list[object], int, bool], bytes],
    positions: _Positions,
    chess960: bool,
) -> NDArray[np.uint8]:
    """The bytes that `encode` gives for each position, end to end."""
    rows = bytearray()
    for number, chunk in enumerate(_chunks(positions)):
        rows += encode(chunk, number * _CHUNK, chess960)
    return np.frombuffer(rows, np.uint8)


def _chunks(positions: _Positions) -> Iterator[bytes | list[object]]:
    if isinstance(positions, str | bytes | Board):
        raise TypeError("this takes many positions: put a single one in a list")
    if isinstance(positions, np.ndarray) and positions.dtype.kind not in "OU":
        if positions.dtype != np.uint8 or positions.shape[1:] != (_PACKED_BYTES,):
            raise ValueError(
                "packed positions are uint8 of shape (N, 32), "
                f"not {positions.dtype} of shape {positions.shape}"
            )
        for start in range(0, len(positions), _CHUNK):
            yield positions[start : start + _CHUNK].tobytes()
    else:
        items: Iterator[object] = iter(positions)
        while chunk := list(itertools.islice(items, _CHUNK)):
            yield chunk


def _bits(packed: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """One byte for each bit, the lowest first."""
    bits = np.empty(8 * len(packed), np.uint8)
    step = 8 * _CHUNK
    for start in range(0, len(packed), step):
        part = np.unpackbits(packed[start : start + step], bitorder="little")
        bits[8 * start : 8 * (start + step)] = part
    return bits
