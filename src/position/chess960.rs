//! Start positions, by Scharnagl's numbering.

use super::{Position, Setup};
use crate::types::{Bitboard, CastlingMode, Color, File, Piece, PieceKind, Rank, Square};

const STANDARD: u16 = 518;
const COUNT: u16 = 960;

/// The back rank with this number, from the a-file to the h-file.
fn back_rank(number: u16) -> [PieceKind; 8] {
    use PieceKind::{Bishop, King, Knight, Queen, Rook};
    // Which two of the five squares still free take the knights.
    const KNIGHTS: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

    let number = usize::from(number);
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(Bishop);
    rank[number / 4 % 4 * 2] = Some(Bishop);
    let (left_knight, right_knight) = KNIGHTS[number / 96];
    let on_nth_free =
        [(number / 16 % 6, Queen), (right_knight, Knight), (left_knight, Knight), (1, King)];
    for (nth, kind) in on_nth_free {
        if let Some(free) = rank.iter_mut().filter(|square| square.is_none()).nth(nth) {
            *free = Some(kind);
        }
    }
    rank.map(|kind| kind.unwrap_or(Rook))
}

impl Setup {
    /// The start of a standard game.
    pub fn start() -> Self {
        Self::start_by_number([STANDARD; 2], CastlingMode::Standard)
    }

    fn start_by_number(numbers: [u16; 2], castling_mode: CastlingMode) -> Self {
        let mut setup = Self { castling_mode, ..Self::empty() };
        for (color, number) in Color::ALL.into_iter().zip(numbers) {
            for (file, kind) in File::ALL.into_iter().zip(back_rank(number)) {
                setup
                    .set_piece(Square::new(file, color.back_rank()), Some(Piece::new(color, kind)));
            }
            for square in Bitboard::rank(Rank::Second.relative_to(color)) {
                setup.set_piece(square, Some(Piece::new(color, PieceKind::Pawn)));
            }
            setup.castling_rights |= setup.pieces(color, PieceKind::Rook);
        }
        setup
    }
}

impl Position {
    /// The Chess960 start position with this number, if it is below 960. Number 518 is the
    /// arrangement of standard chess.
    pub fn chess960(number: u16) -> Option<Self> {
        Self::double_chess960(number, number)
    }

    /// The Chess960 start position in which each side has its own number, if both are below 960.
    pub fn double_chess960(white: u16, black: u16) -> Option<Self> {
        (white < COUNT && black < COUNT).then(|| {
            Self::from_valid(&Setup::start_by_number([white, black], CastlingMode::Chess960))
        })
    }
}
