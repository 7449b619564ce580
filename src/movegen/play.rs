//! What a move does to the bitboards, and how it is taken back.

use super::{State, castling::CastlingPath, en_passant};
use crate::types::{Bitboard, Move, PieceKind, Square};

impl State {
    /// The state after the legal move `mv`.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.after_ignoring_en_passant(mv);
        let skipped = Self::midway(mv);
        if !en_passant::neighbours(&next, skipped).when(mv.is_double_push()).is_empty() {
            next.en_passant = en_passant::if_legal(next, skipped);
        }
        next
    }

    /// As [`State::after`], but a double push leaves no en passant square.
    #[inline(always)]
    pub(crate) fn after_ignoring_en_passant(&self, mv: Move) -> Self {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        let mut next = self.passed();
        if mv.is_compound() {
            self.toggle_compound(mv, &mut next);
        } else {
            next.theirs ^= from | to;
            next.ours &= !to;
            next.kinds.clear(from);
            next.kinds.place(mv.landing_piece(), to);
        }
        next.castling &= !(from | to | self.ours.when(mv.landing_piece() == PieceKind::King));
        next
    }

    /// The square that a double push passes over.
    #[inline(always)]
    pub(crate) fn midway(mv: Move) -> Square {
        Square::wrapping(((mv.from().index() + mv.to().index()) / 2) as u8)
    }

    /// Takes back `mv`, which took a piece of kind `captured` from its destination, or nothing if
    /// that is a king. The caller restores the castling rights and the en passant square.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn take_back(&mut self, mv: Move, captured: PieceKind) {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        if mv.is_compound() {
            self.passed().toggle_compound(mv, self);
        } else {
            self.theirs ^= from | to;
            self.ours |= to.when(captured != PieceKind::King);
            self.kinds.place(captured, to);
            self.kinds.toggle(mv.piece(), from);
        }
        *self = self.passed();
    }

    /// Makes or unmakes our castling or capture en passant in `next`, where the opponent is to move.
    #[inline(always)]
    fn toggle_compound(&self, mv: Move, next: &mut Self) {
        let (from, to) = (mv.from(), mv.to());
        let ends: Bitboard = from.bitboard() ^ to;
        if mv.is_en_passant() {
            let victim = en_passant::victim(self.turn, to);
            next.theirs ^= ends;
            next.ours ^= victim;
            next.kinds.pawns ^= ends ^ victim;
        } else {
            let path = CastlingPath::new(self.turn, from, to);
            next.theirs ^= ends ^ path.king_to ^ path.rook_to;
            next.kinds.orthogonal ^= to.bitboard() ^ path.rook_to;
        }
    }
}
