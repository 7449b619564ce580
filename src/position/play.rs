//! From one position to the next.

use super::{Details, Position, keys};
use crate::{
    movegen::State,
    types::{Color, Move, PieceKind},
};

/// A move was not legal in the position that it was handed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} move from {} to {} is not legal in this position", .0.piece(), .0.from(), .0.to())]
pub struct IllegalMove(pub(crate) Move);

impl IllegalMove {
    /// The move that was refused.
    pub fn refused(&self) -> Move {
        self.0
    }
}

/// The side to move tried to pass while in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a player who is in check cannot pass")]
#[non_exhaustive]
pub struct IllegalNullMove;

impl Position {
    /// The position after `mv`.
    ///
    /// # Errors
    ///
    /// If `mv` is not legal here.
    #[inline]
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        self.check_legal(mv).map(|()| self.after_unchecked(mv))
    }

    #[inline]
    pub(crate) fn check_legal(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) { Ok(()) } else { Err(IllegalMove(mv)) }
    }

    /// The position after `mv`, which the caller knows to be legal.
    ///
    /// An illegal move gives a meaningless position, but never a panic or undefined behaviour.
    #[inline(always)]
    #[must_use]
    pub fn after_unchecked(&self, mv: Move) -> Self {
        self.after_capturing(mv, self.piece_displaced_by(mv))
    }

    /// The kind of piece on the destination of `mv`. An empty square reads as a king.
    #[inline(always)]
    pub(super) fn piece_displaced_by(&self, mv: Move) -> PieceKind {
        self.state.kinds.at(mv.to())
    }

    #[inline(always)]
    pub(super) fn after_capturing(&self, mv: Move, displaced: PieceKind) -> Self {
        let state = self.state.after(mv);
        let is_progress = (mv.piece() == PieceKind::Pawn) | self.state.theirs.contains(mv.to());
        let mut details = self.details_one_ply_on();
        details.halfmove_clock =
            core::hint::select_unpredictable(is_progress, 0, details.halfmove_clock);
        details.skipped = mv.is_double_push().then_some(State::midway(mv));
        let key = self.key
            ^ keys::of_move(self.turn(), mv, displaced)
            ^ keys::of_change(&self.state, &state);
        Self { state, key, details }
    }

    /// The position after a null move: the side to move passes, and the counters go on.
    ///
    /// # Errors
    ///
    /// If the side to move is in check.
    pub fn after_null(&self) -> Result<Self, IllegalNullMove> {
        if self.is_check() {
            return Err(IllegalNullMove);
        }
        let state = self.state.passed();
        let key = self.key ^ keys::of_change(&self.state, &state);
        Ok(Self { state, key, details: self.details_one_ply_on() })
    }

    #[inline(always)]
    fn details_one_ply_on(&self) -> Details {
        Details {
            halfmove_clock: self.halfmove_clock().saturating_add(1),
            fullmove_number: self
                .fullmove_number()
                .saturating_add((self.turn() == Color::Black).into()),
            skipped: None,
            castling_mode: self.castling_mode(),
        }
    }
}
