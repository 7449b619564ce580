"""Names for the numbers that stand for colours, piece types and squares."""

WHITE = True
BLACK = False
COLORS = (WHITE, BLACK)

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES = range(1, 7)

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)

SQUARES = range(64)
SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")


def square(file_index: int, rank_index: int) -> int:
    """The square on a file and a rank, which both count from 0."""
    if file_index not in range(8) or rank_index not in range(8):
        raise ValueError(f"file {file_index} and rank {rank_index} are not both from 0 to 7")
    return 8 * rank_index + file_index


def square_file(square: int) -> int:
    """The square's file, from 0 for a."""
    return _checked(square) % 8


def square_rank(square: int) -> int:
    """The square's rank, from 0 for the first."""
    return _checked(square) // 8


def square_name(square: int) -> str:
    """The square's name, such as `e4`."""
    return SQUARE_NAMES[_checked(square)]


def parse_square(name: str) -> int:
    """The square that has this name."""
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is not the name of a square, such as 'e4'")
    return SQUARE_NAMES.index(name)


def _checked(square: int) -> int:
    if square not in SQUARES:
        raise ValueError(f"{square!r} is no square: they go from 0 for a1 to 63 for h8")
    return square


# fmt: off
__all__ = [
    "A1",
    "A2",
    "A3",
    "A4",
    "A5",
    "A6",
    "A7",
    "A8",
    "B1",
    "B2",
    "B3",
    "B4",
    "B5",
    "B6",
    "B7",
    "B8",
    "BISHOP",
    "BLACK",
    "C1",
    "C2",
    "C3",
    "C4",
    "C5",
    "C6",
    "C7",
    "C8",
    "COLORS",
    "D1",
    "D2",
    "D3",
    "D4",
    "D5",
    "D6",
    "D7",
    "D8",
    "E1",
    "E2",
    "E3",
    "E4",
    "E5",
    "E6",
    "E7",
    "E8",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "G1",
    "G2",
    "G3",
    "G4",
    "G5",
    "G6",
    "G7",
    "G8",
    "H1",
    "H2",
    "H3",
    "H4",
    "H5",
    "H6",
    "H7",
    "H8",
    "KING",
    "KNIGHT",
    "PAWN",
    "PIECE_TYPES",
    "QUEEN",
    "ROOK",
    "SQUARES",
    "SQUARE_NAMES",
    "STARTING_FEN",
    "WHITE",
    "parse_square",
    "square",
    "square_file",
    "square_name",
    "square_rank",
]
# fmt: on
