//! Checks and pins in lanes: where an enemy's ray meets the opposite ray from the king.

use super::{
    boards::Boards,
    geometry::{Ray, knight_attacks, leaper_attacks, pawn_attacks},
    pins::Pins,
};
use crate::{attacks::Axis, cpu::Lanes, types::Color};

/// The checks, pins and attacks against one side's king.
#[derive(Clone, Copy, Default)]
pub(super) struct Safety<L> {
    /// The squares that the king may not go to.
    pub(super) danger: L,
    pub(super) checkers: L,
    /// Where a piece other than the king may land, ignoring pins.
    pub(super) allowed: L,
    pub(super) pins: Pins<L>,
}

impl<L: Lanes> Safety<L> {
    /// The safety of `color`'s king.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of(boards: &Boards<L>, color: Color) -> Self {
        let mut safety = Self::against_leapers(boards, color);
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                if (boards.side(!color) & axis.sliders(boards)).any() {
                    safety.add_axis(boards, color, axis, &axis.rays(boards.empty()));
                }
            },
        );
        safety.finish(boards, color);
        safety
    }

    /// The first step of [`Safety::of`], which leaves out the enemy's sliders.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn against_leapers(boards: &Boards<L>, color: Color) -> Self {
        let king = boards.king(color);
        let mut safety = Self { danger: leaper_attacks(boards, !color), ..Self::default() };
        let enemies = boards.side(!color);
        safety.checkers = pawn_attacks(color, king) & boards.pawns & enemies;
        if (boards.knights & enemies).when(safety.danger & king).any() {
            safety.checkers = safety.checkers | knight_attacks(king) & boards.knights & enemies;
        }
        safety
    }

    /// Adds the enemies that slide along `axis`, and returns their attacks in each direction.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add_axis(
        &mut self,
        boards: &Boards<L>,
        color: Color,
        axis: Axis,
        [up, down]: &[Ray<L>; 2],
    ) -> [L; 2] {
        [
            self.add_sliders(boards, color, axis, up, down),
            self.add_sliders(boards, color, axis, down, up),
        ]
    }

    /// The last step. Until then `allowed` holds the squares where two rays meet.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn finish(&mut self, boards: &Boards<L>, color: Color) {
        let (checkers, check_lines) = (self.checkers, self.allowed & boards.empty());
        let second_checker = checkers & checkers.plus(L::splat(!0));
        let check_mask = (checkers | check_lines).unless(second_checker) | checkers.is_zero();
        self.allowed = check_mask & !boards.side(color);
    }

    /// Adds the checks and pins of the enemies that slide along `inward`, and returns their
    /// attacks.
    #[cfg_attr(optimized, inline(always))]
    fn add_sliders(
        &mut self,
        boards: &Boards<L>,
        color: Color,
        axis: Axis,
        inward: &Ray<L>,
        outward: &Ray<L>,
    ) -> L {
        let (king, own) = (boards.king(color), boards.side(color));
        let sliders = boards.side(!color) & axis.sliders(boards);
        let attacked = inward.attacks(sliders);
        self.danger = self.danger | attacked;
        // A king at the edge has no line this way. In a parent it pays to ask for more, that the
        // slider attacks some piece. Most leaves are queued for a check or a pin, so there it does not.
        let line = outward.step.of(king);
        if (if color == Color::White { line.when(attacked & own) } else { line }).any() {
            let from_king = outward.attacks(king);
            // The king cannot retreat along the line of a check.
            self.danger = self.danger | inward.step.of(attacked & king);
            // The two rays overlap on the empty squares of a check, or on a single piece in
            // between.
            let meeting = from_king & attacked;
            self.checkers = self.checkers | from_king & sliders;
            self.allowed = self.allowed | meeting;
            self.pins.add(axis, meeting & own);
        }
        attacked
    }
}
