//! The board as lines of plain text.

use core::fmt;

use super::figures::Figures;
use crate::{
    position::{Position, Setup},
    types::{Bitboard, File, Piece, Rank, Square},
};

/// A picture of the board from White's side, for printing. Its layout is meant for people.
#[derive(Clone, Copy, Debug)]
pub struct Diagram(pub(crate) Figures);

impl Setup {
    /// The board, for printing.
    pub fn diagram(&self) -> Diagram {
        let letter_at = |square| self.piece_at(square).map(Piece::letter);
        Diagram(Figures::new(letter_at, self.turn, Bitboard::EMPTY))
    }
}

impl Position {
    /// The board, for printing.
    ///
    /// ```
    /// let diagram = touchmove::Position::start().diagram().to_string();
    /// assert!(diagram.starts_with("8 | r n b q k b n r\n"));
    /// ```
    pub fn diagram(&self) -> Diagram {
        Diagram(Figures::of(self))
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{rank} |")?;
            for file in File::ALL {
                write!(f, " {}", self.0.letter_at(Square::new(file, rank)).unwrap_or('.'))?;
            }
            writeln!(f)?;
        }
        write!(f, "--+----------------\n. | a b c d e f g h")
    }
}
