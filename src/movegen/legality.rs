//! Whether one move is legal, without generating the others.

use super::{Generator, State, en_passant};
use crate::{
    attacks,
    types::{Action, Bitboard, Move, Piece, PieceKind, Rank, Square},
};

impl State {
    /// Whether `mv`, which may come from any position, is legal here.
    ///
    /// The tests are joined with `&` and not `&&`: all of them cost less than one wrong guess by
    /// the branch predictor.
    #[inline(always)]
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        if !mv.is_plain() {
            return self.is_legal_special(mv);
        }
        let (kind, from, to) = (mv.landing_piece(), mv.from(), mv.to());
        let must_promote = (kind == PieceKind::Pawn) & Bitboard::BACK_RANKS.contains(to);
        !must_promote & self.can_reach(kind, from, to) & self.keeps_king_safe(from, to)
    }

    /// Whether we have a piece of `kind` on `from` that moves that way, castling and en passant aside.
    #[inline(always)]
    fn can_reach(&self, kind: PieceKind, from: Square, to: Square) -> bool {
        let attacked = attacks::unobstructed(Piece::new(self.turn, kind), from);
        let push = from.bitboard().step(self.turn.forward());
        let third_rank = Bitboard::rank(Rank::Third.relative_to(self.turn));
        let pushes = push | (push & third_rank).step(self.turn.forward());
        let as_pawn = attacked & self.theirs | pushes & !self.theirs;
        let reach = core::hint::select_unpredictable(kind == PieceKind::Pawn, as_pawn, attacked);
        self.kinds.select(kind, self.ours).contains(from)
            & (reach & !self.ours).contains(to)
            & !attacks::between(from, to).intersects(self.occupied())
    }

    /// Whether our king is out of check once the piece on `from` has gone to `to`.
    #[inline(always)]
    pub(crate) fn keeps_king_safe(&self, from: Square, to: Square) -> bool {
        let king = core::hint::select_unpredictable(from == self.our_king(), to, self.our_king());
        let occupied = self.occupied() ^ from | to;
        !self.is_attacked(king, self.theirs & !to.bitboard(), occupied)
    }

    #[inline(never)]
    fn is_legal_special(&self, mv: Move) -> bool {
        let (from, to) = (mv.from(), mv.to());
        if mv.is_en_passant() {
            self.en_passant == Some(to) && en_passant::capturers(self, to).contains(from)
        } else if mv.castling().is_some() {
            from == self.our_king()
                && (Generator::new(self).targets(PieceKind::King, from) & self.ours).contains(to)
        } else {
            Bitboard::BACK_RANKS.contains(to)
                && self.can_reach(PieceKind::Pawn, from, to)
                && self.keeps_king_safe(from, to)
        }
    }

    /// The move, legal or not, by which our piece of `kind` would go from `from` to `to`. A king
    /// that goes to a rook of ours castles.
    #[inline(always)]
    pub(crate) fn move_between(&self, kind: PieceKind, from: Square, to: Square) -> Move {
        let action = match kind {
            PieceKind::Pawn if self.en_passant == Some(to) => Action::EN_PASSANT,
            PieceKind::King if self.ours.contains(to) => Action::CASTLE,
            _ => Action::plain(kind),
        };
        Move::new(action, from, to)
    }
}
