//! Pinned pieces in lanes, and the moves that pins allow.

use super::{boards::Boards, geometry::attacks_from};
use crate::{
    attacks::{self, Axis},
    cpu::Lanes,
    types::{Bitboard, Color, PieceKind, Rank, Square},
};

/// One side's pinned pieces, by the axis of the pin.
#[derive(Clone, Copy, Default)]
pub(super) struct Pins<L>([L; 4]);

/// The destinations of one side's pawns by each kind of step, except en passant.
pub(super) struct PawnTargets<L> {
    pub(super) push: L,
    pub(super) double_push: L,
    pub(super) capture_rising: L,
    pub(super) capture_falling: L,
}

impl<L: Lanes> Pins<L> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add(&mut self, axis: Axis, pinned: L) {
        self.0[axis as usize] = self.0[axis as usize] | pinned;
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn all(&self) -> L {
        let [rank, file, rising, falling] = self.0;
        rank | file | rising | falling
    }

    /// The pieces that may not move along `axis`, being pinned along another.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn frozen(&self, axis: Axis) -> L {
        self.all() ^ self.0[axis as usize]
    }

    /// The squares that the knight or slider on `square` attacks without breaking a pin. `from` is
    /// that square in the lanes that have the piece.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacks_of(
        &self,
        boards: &Boards<L>,
        kind: PieceKind,
        square: Square,
        from: L,
    ) -> L {
        if kind == PieceKind::Knight {
            return L::splat(attacks::knight(square).bits()).when(from & !self.all());
        }
        let mut attacked = L::zero();
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                if axis.suits(kind) {
                    attacked = attacked | attacks_from(square, axis, !boards.empty());
                }
            },
        );
        if (from & self.all()).any() {
            Axis::each(
                #[cfg_attr(optimized, inline(always))]
                |axis| {
                    let line = L::splat(axis.through(square).bits());
                    attacked = attacked & !line.when(from & self.frozen(axis));
                },
            );
        }
        attacked.when(from)
    }

    /// Those of `color`'s pawns that may move along `axis`, each one step forward along it.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn advanced_pawns(&self, boards: &Boards<L>, color: Color, axis: Axis) -> L {
        axis.forward(color).of(boards.side(color) & boards.pawns & !self.frozen(axis))
    }

    /// The legal destinations of `color`'s pawns among the `allowed` squares.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pawn_targets(
        &self,
        boards: &Boards<L>,
        color: Color,
        allowed: L,
    ) -> PawnTargets<L> {
        PawnTargets::new(
            boards,
            color,
            allowed,
            #[cfg_attr(optimized, inline(always))]
            |axis| self.advanced_pawns(boards, color, axis),
        )
    }
}

impl<L: Lanes> PawnTargets<L> {
    /// The destinations among the `allowed` squares, where `advanced` gives the pawns one step
    /// forward along an axis.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(
        boards: &Boards<L>,
        color: Color,
        allowed: L,
        advanced: impl Fn(Axis) -> L,
    ) -> Self {
        let third_rank = L::splat(Bitboard::rank(Rank::Third.relative_to(color)).bits());
        let pushed = advanced(Axis::File) & boards.empty();
        let pushed_twice = Axis::File.forward(color).of(pushed & third_rank) & boards.empty();
        let victims = boards.side(!color) & allowed;
        Self {
            push: pushed & allowed,
            double_push: pushed_twice & allowed,
            capture_rising: advanced(Axis::Rising) & victims,
            capture_falling: advanced(Axis::Falling) & victims,
        }
    }

    /// The number of moves, as the sum of at most eight [tallies](Lanes::tally).
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn tally(&self) -> L {
        // Pushes, double pushes and one direction of capture never share a square, so one popcount
        // serves.
        let (most, rest) =
            (self.push | self.double_push | self.capture_rising, self.capture_falling);
        let tally = most.tally().plus(rest.tally());
        let last_rank = L::splat(Bitboard::BACK_RANKS.bits());
        if !((most | rest) & last_rank).any() {
            return tally;
        }
        let promotions = (most & last_rank).tally().plus((rest & last_rank).tally());
        tally.plus(promotions).plus(promotions).plus(promotions)
    }
}
