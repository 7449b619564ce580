"""Names for the numbers that stand for colours, piece types and squares."""

WHITE = True
BLACK = False
COLORS = (WHITE, BLACK)

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES = range(1, 7)

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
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
    "WHITE", "BLACK", "COLORS", "PAWN", "KNIGHT", "BISHOP", "ROOK", "QUEEN", "KING", "PIECE_TYPES",
    "A1", "B1", "C1", "D1", "E1", "F1", "G1", "H1", "A2", "B2", "C2", "D2", "E2", "F2", "G2", "H2",
    "A3", "B3", "C3", "D3", "E3", "F3", "G3", "H3", "A4", "B4", "C4", "D4", "E4", "F4", "G4", "H4",
    "A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5", "A6", "B6", "C6", "D6", "E6", "F6", "G6", "H6",
    "A7", "B7", "C7", "D7", "E7", "F7", "G7", "H7", "A8", "B8", "C8", "D8", "E8", "F8", "G8", "H8",
    "SQUARES", "SQUARE_NAMES", "STARTING_FEN",
    "square", "square_file", "square_rank", "square_name", "parse_square",
]
# fmt: on
