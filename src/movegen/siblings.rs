//! King safety in the children of one position, which all have the king on the same square.
//!
//! Few enemy pieces stand where they could matter to that king. So the squares that could are found
//! once, and in each child only the pieces on them are looked at.

use super::{KingSafety, State, castling::CastlingPath};
use crate::{
    attacks::{self, Fill},
    cpu::Quad,
    types::{Bitboard, Move, Square},
};

/// What matters to the king of the side that is not to move.
pub(crate) struct Siblings {
    king: Square,
    /// The squares from which a bishop or a rook would check on an empty board.
    lines: [Bitboard; 2],
    /// The squares from which a bishop, rook or knight may attack one that the king could go to.
    near: [Bitboard; 3],
}

impl Siblings {
    #[inline(always)]
    pub(crate) fn of<Q: Quad>(parent: &State) -> Self {
        let (king, defenders) = (parent.their_king(), parent.theirs);
        let mut zone = attacks::king(king) & !defenders;
        for rook in parent.castling & defenders {
            let path = CastlingPath::new(!parent.turn, king, rook);
            zone |= path.must_be_safe.when(!path.must_be_empty.intersects(defenders));
        }
        let open = Q::new([(!defenders | king).bits(); 4]);
        let start = Q::new([zone.bits(); 4]);
        let seen =
            Fill::<Q, true>::new(open).attacks(start) | Fill::<Q, false>::new(open).attacks(start);
        let along = |axes| Bitboard::from_bits((seen & Q::new(axes)).union());
        Self {
            king,
            lines: [attacks::bishop(king, Bitboard::EMPTY), attacks::rook(king, Bitboard::EMPTY)],
            near: [along([0, 0, !0, !0]), along([!0, !0, 0, 0]), attacks::of_knights(zone)],
        }
    }

    /// The safety of the king in the `child` that `mv` leads to. Its `danger` is right only where
    /// the king could go.
    #[inline(always)]
    pub(crate) fn safety<Q: Quad>(&self, child: &State, mv: Move) -> KingSafety {
        let (Self { king, lines, near }, State { ours, theirs, kinds, turn, .. }) = (self, *child);
        // En passant opens a line, and a capture beside the king gives it another square.
        if mv.is_en_passant() | attacks::king(*king).contains(mv.to()) {
            return KingSafety::of::<Q>(child);
        }
        let occupied = child.occupied();
        let mut danger =
            attacks::of_pawns(!turn, theirs & kinds.pawns) | attacks::king(child.their_king());
        for from in near[0] & kinds.diagonal & theirs {
            danger |= attacks::bishop(from, occupied ^ *king);
        }
        for from in near[1] & kinds.orthogonal & theirs {
            danger |= attacks::rook(from, occupied ^ *king);
        }
        for from in near[2] & kinds.knights & theirs {
            danger |= attacks::knight(from);
        }

        let leapers =
            attacks::pawn(turn, *king) & kinds.pawns | attacks::knight(*king) & kinds.knights;
        let (mut checkers, mut check_lines, mut pinned) =
            (leapers & theirs, Bitboard::EMPTY, Bitboard::EMPTY);
        for from in (lines[0] & kinds.diagonal | lines[1] & kinds.orthogonal) & theirs {
            let between = attacks::between(*king, from);
            let blockers = between & occupied;
            checkers |= from.bitboard().when(blockers.is_empty());
            check_lines |= between.when(blockers.is_empty());
            pinned |= (blockers & ours).when(!blockers.has_several());
        }
        let check_mask = (checkers | check_lines).when(!checkers.has_several())
            | Bitboard::ALL.when(checkers.is_empty());
        KingSafety { king: *king, check_mask, pinned, danger }
    }
}
