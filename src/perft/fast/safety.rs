//! Checks and pins in lanes: where an enemy's ray meets the opposite ray from the king.

use super::{
    boards::Boards,
    geometry::{Ray, knight_attacks, leaper_attacks, pawn_attacks},
};
use crate::{
    attacks::Axis,
    cpu::Lanes,
    types::{Bitboard, Color, Rank},
};

/// What keeping one side's king safe demands of its pieces.
#[derive(Clone, Copy)]
pub(super) struct Safety<L> {
    color: Color,
    /// The squares that the king may not go to.
    pub(super) danger: L,
    checkers: L,
    /// The empty squares between the king and the sliders that check it.
    check_lines: L,
    pinned_along: [L; 4],
}

/// What the rays along one axis reach, in each of its two directions.
#[derive(Clone, Copy)]
pub(super) struct Sightlines<L> {
    pub(super) from_king: [L; 2],
    pub(super) from_enemy_sliders: [L; 2],
}

/// Where one side's pawns may go by each kind of step, en passant aside.
pub(super) struct PawnTargets<L> {
    pub(super) push: L,
    pub(super) double_push: L,
    pub(super) capture_rising: L,
    pub(super) capture_falling: L,
}

impl<L: Lanes> Safety<L> {
    /// The safety of `color`'s king. `inspect` is shown each axis that an enemy can slide along.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of(
        boards: &Boards<L>,
        color: Color,
        mut inspect: impl FnMut(Axis, &[Ray<L>; 2], &Sightlines<L>),
    ) -> Self {
        let (king, enemies) = (boards.king(color), boards.side(!color));
        let leapers =
            pawn_attacks(color, king) & boards.pawns | knight_attacks(king) & boards.knights;
        let mut safety = Self {
            color,
            danger: leaper_attacks(boards, !color),
            checkers: leapers & enemies,
            check_lines: L::zero(),
            pinned_along: [L::zero(); 4],
        };
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                if (enemies & axis.sliders(boards)).any() {
                    let rays = axis.rays(boards.empty());
                    inspect(axis, &rays, &safety.add_sliders(boards, axis, &rays));
                }
            },
        );
        safety
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_sliders(
        &mut self,
        boards: &Boards<L>,
        axis: Axis,
        [up, down]: &[Ray<L>; 2],
    ) -> Sightlines<L> {
        let (king, sliders) =
            (boards.king(self.color), boards.side(!self.color) & axis.sliders(boards));
        let (king_up, king_down) = (up.attacks(king), down.attacks(king));
        let (enemy_up, enemy_down) = (up.attacks(sliders), down.attacks(sliders));

        // The king cannot hide behind itself.
        let behind_king = up.step.of(enemy_up & king) | down.step.of(enemy_down & king);
        self.danger = self.danger | enemy_up | enemy_down | behind_king;
        // Opposite rays meet on the empty squares of a check, or on the one piece in between.
        let meeting = king_up & enemy_down | king_down & enemy_up;
        self.checkers = self.checkers | (king_up | king_down) & sliders;
        self.check_lines = self.check_lines | meeting & boards.empty();
        self.pinned_along[axis as usize] = meeting & boards.side(self.color);
        Sightlines { from_king: [king_up, king_down], from_enemy_sliders: [enemy_up, enemy_down] }
    }

    /// Where a piece other than the king may land, pins aside.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn allowed(&self, boards: &Boards<L>) -> L {
        let second_checker = self.checkers & self.checkers.plus(L::splat(!0));
        let check_mask =
            (self.checkers | self.check_lines).unless(second_checker) | self.checkers.is_zero();
        check_mask & !boards.side(self.color)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pinned(&self) -> L {
        let [file, rank, rising, falling] = self.pinned_along;
        file | rank | rising | falling
    }

    /// The pieces that may not move along `axis`, being pinned along another.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn frozen(&self, axis: Axis) -> L {
        self.pinned() ^ self.pinned_along[axis as usize]
    }

    /// The pawns that may move along `axis`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn free_pawns(&self, boards: &Boards<L>, axis: Axis) -> L {
        boards.side(self.color) & boards.pawns & !self.frozen(axis)
    }

    /// The legal destinations of the pawns, where `allowed` is from [`Safety::allowed`].
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pawn_targets(&self, boards: &Boards<L>, allowed: L) -> PawnTargets<L> {
        let third_rank = L::splat(Bitboard::rank(Rank::Third.relative_to(self.color)).bits());
        let pushed = self.advanced_pawns(boards, Axis::File) & boards.empty();
        let victims = boards.side(!self.color) & allowed;
        PawnTargets {
            push: pushed & allowed,
            double_push: Axis::File.forward(self.color).of(pushed & third_rank)
                & boards.empty()
                & allowed,
            capture_rising: self.advanced_pawns(boards, Axis::Rising) & victims,
            capture_falling: self.advanced_pawns(boards, Axis::Falling) & victims,
        }
    }

    /// The free pawns, each one step forward along `axis`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn advanced_pawns(&self, boards: &Boards<L>, axis: Axis) -> L {
        axis.forward(self.color).of(self.free_pawns(boards, axis))
    }
}
