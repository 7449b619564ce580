//! The squares of castling, which are constant for a whole count.

use crate::{
    cpu::Lanes,
    movegen::{State, castling::CastlingPath},
    types::{Color, Wing},
};

/// One side's castling on each wing. Castling rights are never gained, so the root fixes these
/// squares for its whole tree.
pub(super) type Castlings = [Castling; 2];

/// The squares of one castling. Without the right, `rook` is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Castling {
    pub(super) rook: u64,
    pub(super) king_to: u64,
    pub(super) rook_to: u64,
    pub(super) must_be_empty: u64,
    pub(super) must_be_safe: u64,
}

impl Castling {
    /// The castlings of `color`. All `roots` that can castle on a wing must use the same squares
    /// for it.
    pub(super) fn of(roots: &[State], color: Color) -> Castlings {
        let mut castlings = Castlings::default();
        for (king, rook) in roots.iter().flat_map(|root| root.castling_pairs(color)) {
            let path = CastlingPath::new(color, king, rook);
            castlings[Wing::of(king, rook) as usize] = Self {
                rook: rook.bitboard().bits(),
                king_to: path.king_to.bitboard().bits(),
                rook_to: path.rook_to.bitboard().bits(),
                must_be_empty: path.must_be_empty.bits(),
                must_be_safe: path.must_be_safe.bits(),
            };
        }
        castlings
    }

    /// The castling rook, in the lanes where it is among `rooks`, the path is clear and the king's
    /// path is not attacked. Other lanes are zero.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn legal<L: Lanes>(&self, rooks: L, occupied: L, danger: L) -> L {
        let obstacles =
            occupied & L::splat(self.must_be_empty) | danger & L::splat(self.must_be_safe);
        (rooks & L::splat(self.rook)).unless(obstacles)
    }
}
