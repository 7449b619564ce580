//! A position that remembers how to go back.

use std::{ops::Deref, vec::Vec};

use super::{Details, IllegalMove, IllegalNullMove, Position};
use crate::types::{Bitboard, Move, PieceKind, Square};

/// A [`Position`] and an undo stack. It dereferences to its position.
///
/// ```
/// use touchmove::{Board, Position};
///
/// let mut board = Board::new(Position::start());
/// board.make(board.parse_san("e4")?)?;
/// board.unmake();
/// assert_eq!(board.position(), &Position::start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    position: Position,
    undo: Vec<Undo>,
}

/// What a move destroys.
#[derive(Clone, Copy, Debug)]
struct Undo {
    /// `None` for a null move.
    mv: Option<Move>,
    /// What stood on the move's destination; a king if nothing did.
    captured: PieceKind,
    castling: Bitboard,
    en_passant: Option<Square>,
    details: Details,
    key: u64,
}

impl Board {
    /// A board that starts from `position`, with nothing to undo.
    pub fn new(position: Position) -> Self {
        Self { position, undo: Vec::new() }
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that can be unmade, oldest first. A null move is `None`.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Option<Move>> + ExactSizeIterator {
        self.undo.iter().map(|record| record.mv)
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// If `mv` is not legal. The board is then unchanged.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_legal(mv).map(|()| self.make_unchecked(mv))
    }

    /// Plays `mv`, which the caller knows to be legal.
    ///
    /// An illegal move leaves the board meaningless, even once it is unmade, but never causes a
    /// panic or undefined behaviour.
    #[inline(always)]
    pub fn make_unchecked(&mut self, mv: Move) {
        let captured = self.position.piece_displaced_by(mv);
        self.remember(Some(mv), captured);
        self.position = self.position.after_capturing(mv, captured);
    }

    /// Lets the side to move pass.
    ///
    /// # Errors
    ///
    /// If it is in check. The board is then unchanged.
    pub fn make_null(&mut self) -> Result<(), IllegalNullMove> {
        let next = self.position.after_null()?;
        self.remember(None, PieceKind::King);
        self.position = next;
        Ok(())
    }

    #[inline(always)]
    fn remember(&mut self, mv: Option<Move>, captured: PieceKind) {
        let Position { state, key, details } = &self.position;
        let (castling, en_passant) = (state.castling, state.en_passant);
        self.undo.push(Undo { mv, captured, castling, en_passant, details: *details, key: *key });
    }

    /// Takes back the last move or null move, restoring the position exactly. Returns `false` if
    /// there was none.
    #[inline(always)]
    pub fn unmake(&mut self) -> bool {
        let Some(record) = self.undo.pop() else { return false };
        let Position { state, key, details } = &mut self.position;
        match record.mv {
            Some(mv) => state.take_back(mv, record.captured),
            None => *state = state.passed(),
        }
        state.castling = record.castling;
        state.en_passant = record.en_passant;
        *details = record.details;
        *key = record.key;
        true
    }
}

impl Deref for Board {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}
