//! From one position to the next.

use super::{Position, keys};
use crate::types::{Bitboard, Move, PieceKind};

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

/// The side to move tried to pass while in check, or after a variant's rule had ended the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", if *.is_game_over { "the game is over" } else { "a player who is in check cannot pass" })]
pub struct IllegalNullMove {
    pub(crate) is_game_over: bool,
}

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
        let mut next = *self;
        self.write_after(mv, &mut next);
        next
    }

    /// Writes the position after `mv` straight into `next`, with no copy on the way.
    #[inline(always)]
    pub(crate) fn write_after(&self, mv: Move, next: &mut Self) {
        if self.state.is_routine(mv) {
            *next = self.after_routine(mv);
        } else {
            self.write_after_any(mv, next);
        }
    }

    #[inline(never)]
    fn write_after_any(&self, mv: Move, next: &mut Self) {
        *next = self.after_any(mv);
    }

    #[inline(always)]
    fn after_routine(&self, mv: Move) -> Self {
        let (mover, kind, to) = (self.turn(), mv.landing_piece(), mv.to());
        let ends = mv.from().bitboard() | to;
        let mut next = Self { state: self.state.passed(), last_move: Some(mv), ..*self };
        next.state.theirs ^= ends;
        next.state.kinds.toggle(kind, ends);
        next.key ^= keys::of_step(mover, kind, mv.from(), to);
        next.counters = self.counters.advanced(kind == PieceKind::Pawn);
        if self.state.theirs.contains(to) {
            let captured = self.state.kinds.at(to);
            next.state.ours ^= to;
            next.state.kinds.toggle(captured, to.bitboard());
            next.key ^= keys::of_piece(!mover, captured, to);
            next.counters = self.counters.advanced(true);
        }
        next
    }

    #[inline(always)]
    fn after_any(&self, mv: Move) -> Self {
        let (before, state) = (&self.state, self.state.after(mv));
        // In Chess960 a king and its rook can swap squares, which leaves their side's set as it was.
        let changed =
            (before.ours ^ state.theirs) | (before.theirs ^ state.ours) | mv.from() | mv.to();
        let is_progress = mv.piece() == PieceKind::Pawn || before.theirs.contains(mv.to());
        Self {
            state,
            key: self.key ^ keys::of_change(before, &state, changed),
            counters: self.counters.advanced(is_progress),
            last_move: Some(mv),
            castling_mode: self.castling_mode,
        }
    }

    /// The position after a null move: the side to move passes, and the counters go on.
    ///
    /// # Errors
    ///
    /// If the side to move is in check.
    pub fn after_null(&self) -> Result<Self, IllegalNullMove> {
        if self.is_check() {
            return Err(IllegalNullMove { is_game_over: false });
        }
        let state = self.state.passed();
        let key = self.key ^ keys::of_change(&self.state, &state, Bitboard::EMPTY);
        Ok(Self { state, key, counters: self.counters.advanced(false), last_move: None, ..*self })
    }
}
