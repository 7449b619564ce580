//! Moves as UCI writes them: two squares, and a letter for a promotion.

use super::{
    MoveError,
    inline_text::{InlineText, text_type},
    san_read::{SanMove, read_castling},
};
use crate::{
    position::Position,
    types::{CastlingMode, Move, PieceKind, Square},
};

/// A move in UCI notation. It needs no heap, and dereferences to `str`.
#[derive(Clone, Copy)]
pub struct Uci(InlineText<8>);

text_type!(Uci);

impl Uci {
    #[inline(always)]
    pub(crate) fn of_step(from: Square, to: Square, promotion: Option<char>) -> Self {
        let mut text = InlineText::new();
        text.extend(&from.to_ascii());
        text.extend(&to.to_ascii());
        if let Some(letter) = promotion {
            text.push(letter.to_ascii_lowercase() as u8);
        }
        Self(text)
    }

    /// `N@f3`.
    #[cfg(feature = "std")]
    pub(crate) fn of_drop(letter: char, to: Square) -> Self {
        let mut text = InlineText::new();
        text.extend(&[letter as u8, b'@']);
        text.extend(&to.to_ascii());
        Self(text)
    }
}

impl Position {
    /// `mv` in UCI notation. Castling is `e1g1` in standard chess, and king takes rook in Chess960.
    #[inline]
    pub fn uci(&self, mv: Move) -> Uci {
        let to = match (mv.castling(), self.castling_mode()) {
            (Some(wing), CastlingMode::Standard) => {
                Square::new(wing.king_destination(self.turn()).file(), mv.from().rank())
            }
            _ => mv.to(),
        };
        Uci::of_step(mv.from(), to, mv.promotion().map(PieceKind::letter))
    }

    /// The legal move that `text` names in UCI notation.
    ///
    /// Castling may be king takes rook, `O-O`, or the king's own move if that is more than a step.
    ///
    /// # Errors
    ///
    /// If the text is invalid or the move illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        self.resolve(read_uci(text.as_bytes()).ok_or(MoveError::INVALID)?)
    }
}

pub(crate) fn read_uci(text: &[u8]) -> Option<SanMove> {
    if let Some(wing) = read_castling(text) {
        return Some(SanMove::Castle(wing));
    }
    let (&[from_file, from_rank, to_file, to_rank], rest) = text.split_first_chunk()?;
    let promotion = match *rest {
        [] => None,
        [letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    let (from, to) =
        (Square::from_ascii(from_file, from_rank)?, Square::from_ascii(to_file, to_rank)?);
    Some(SanMove::Between { from, to, promotion })
}
