"""Names for the numbers that stand for colours, piece types, squares and sets of squares."""

from collections.abc import Iterator
from typing import TypeAlias

from touchmove._native import (
    parse_square,
    square,
    square_distance,
    square_file,
    square_manhattan_distance,
    square_mirror,
    square_name,
    square_rank,
)

Bitboard: TypeAlias = int
Color: TypeAlias = bool
PieceType: TypeAlias = int
Square: TypeAlias = int

WHITE = True
BLACK = False
COLORS = (WHITE, BLACK)
COLOR_NAMES = ("black", "white")

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES = range(1, 7)
PIECE_SYMBOLS = (None, *"pnbrqk")
PIECE_NAMES = (None, "pawn", "knight", "bishop", "rook", "queen", "king")

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
STARTING_BOARD_FEN = STARTING_FEN.split()[0]

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)

SQUARES = range(64)
FILE_NAMES, RANK_NAMES = tuple("abcdefgh"), tuple("12345678")
SQUARE_NAMES = tuple(file + rank for rank in RANK_NAMES for file in FILE_NAMES)

BB_EMPTY, BB_ALL = 0, 2**64 - 1
BB_SQUARES = tuple(1 << square for square in SQUARES)
BB_FILES = tuple(sum(BB_SQUARES[file::8]) for file in range(8))
BB_RANKS = tuple(sum(BB_SQUARES[8 * rank :][:8]) for rank in range(8))
BB_LIGHT_SQUARES, BB_DARK_SQUARES = 0x55AA_55AA_55AA_55AA, 0xAA55_AA55_AA55_AA55

popcount = int.bit_count


def scan_forward(bb: int) -> Iterator[int]:
    """The squares of a bitboard, from a1 up."""
    bb &= BB_ALL
    while bb:
        yield (bb & -bb).bit_length() - 1
        bb &= bb - 1


def piece_symbol(piece_type: int) -> str:
    """The letter in lower case of PAWN to KING."""
    return _of_piece_type(PIECE_SYMBOLS, piece_type)


def piece_name(piece_type: int) -> str:
    """The English name of PAWN to KING."""
    return _of_piece_type(PIECE_NAMES, piece_type)


def _of_piece_type(names: tuple[str | None, ...], piece_type: int) -> str:
    if piece_type not in PIECE_TYPES:
        raise ValueError(f"{piece_type!r} is no piece type: PAWN is 1, and KING is 6")
    return str(names[piece_type])


# fmt: off
__all__ = [  # noqa: RUF022
    "A1", "B1", "C1", "D1", "E1", "F1", "G1", "H1",
    "A2", "B2", "C2", "D2", "E2", "F2", "G2", "H2",
    "A3", "B3", "C3", "D3", "E3", "F3", "G3", "H3",
    "A4", "B4", "C4", "D4", "E4", "F4", "G4", "H4",
    "A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5",
    "A6", "B6", "C6", "D6", "E6", "F6", "G6", "H6",
    "A7", "B7", "C7", "D7", "E7", "F7", "G7", "H7",
    "A8", "B8", "C8", "D8", "E8", "F8", "G8", "H8",
    "Bitboard", "Color", "PieceType", "Square", "WHITE", "BLACK", "COLORS", "COLOR_NAMES",
    "PAWN", "KNIGHT", "BISHOP", "ROOK", "QUEEN", "KING", "PIECE_TYPES", "PIECE_SYMBOLS",
    "PIECE_NAMES", "piece_symbol", "piece_name", "STARTING_FEN", "STARTING_BOARD_FEN",
    "SQUARES", "FILE_NAMES", "RANK_NAMES", "SQUARE_NAMES", "parse_square", "square",
    "square_distance", "square_file", "square_manhattan_distance", "square_mirror", "square_name",
    "square_rank", "BB_EMPTY", "BB_ALL", "BB_SQUARES", "BB_FILES", "BB_RANKS", "BB_LIGHT_SQUARES",
    "BB_DARK_SQUARES", "popcount", "scan_forward",
]
# fmt: on
