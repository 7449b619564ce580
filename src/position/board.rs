//! A position that remembers how to go back.

use std::{fmt, ops::Deref, vec, vec::Vec};

use super::{IllegalMove, IllegalNullMove, Position};
use crate::types::{Move, PieceKind};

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
#[derive(Clone)]
pub struct Board {
    /// The position at each ply up to `ply`; the records after it are spare room. A record is a
    /// whole position, and so carries the castling rights, en passant square, counters and key, and
    /// the piece that the next move captured. Unmaking is a step back, and cannot be inexact.
    stack: Vec<Position>,
    ply: usize,
}

/// A ply that a [`Board`] can take back, or has taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undo {
    /// The move, or `None` for a null move.
    pub played: Option<Move>,
    /// The kind of piece that it captured.
    pub captured: Option<PieceKind>,
}

impl Undo {
    #[inline(always)]
    fn between(before: &Position, after: &Position) -> Self {
        Self {
            played: after.last_move,
            captured: after.last_move.and_then(|mv| before.captured_by(mv)),
        }
    }
}

impl Board {
    /// A board that starts from `position`, with nothing to undo.
    pub fn new(position: Position) -> Self {
        Self { stack: vec![position], ply: 0 }
    }

    /// The position now.
    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.stack[self.ply]
    }

    /// The plies that can be unmade, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Undo> + ExactSizeIterator {
        self.stack[..=self.ply].windows(2).map(|pair| Undo::between(&pair[0], &pair[1]))
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// If `mv` is not legal. The board is then unchanged.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_legal(mv).map(|()| self.make_unchecked(mv))
    }

    /// Plays `mv`, which the caller knows to be legal.
    ///
    /// An illegal move gives a meaningless position until it is unmade, but never a panic or
    /// undefined behaviour.
    #[inline(always)]
    pub fn make_unchecked(&mut self, mv: Move) {
        match self.stack.get_mut(..=self.ply + 1) {
            Some([.., now, next]) => {
                now.write_after(mv, next);
                self.ply += 1;
            }
            _ => self.grow_by(mv),
        }
    }

    /// Lets the side to move pass.
    ///
    /// # Errors
    ///
    /// If it is in check. The board is then unchanged.
    pub fn make_null(&mut self) -> Result<(), IllegalNullMove> {
        self.push(self.after_null()?);
        Ok(())
    }

    /// Takes back the last move or null move, if there is one, restoring the position exactly.
    #[inline(always)]
    pub fn unmake(&mut self) -> Option<Undo> {
        self.ply = self.ply.checked_sub(1)?;
        let [before, after] = self.stack.get(self.ply..)?.first_chunk()?;
        Some(Undo::between(before, after))
    }

    #[cold]
    #[inline(never)]
    fn grow_by(&mut self, mv: Move) {
        self.push(self.after_unchecked(mv));
    }

    fn push(&mut self, next: Position) {
        self.ply += 1;
        match self.stack.get_mut(self.ply) {
            Some(spare) => *spare = next,
            None => self.stack.push(next),
        }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&&self.stack[..=self.ply]).finish()
    }
}

impl Deref for Board {
    type Target = Position;

    #[inline(always)]
    fn deref(&self) -> &Position {
        self.position()
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}
