//! What Black gains when a white slider gives up its pin.
//!
//! The [weights](super::weights) leave out the moves that a pin forbids. When the pinner leaves the
//! line, those moves come back, and their number is the same wherever it goes, unless it lands in
//! their way.
//!
//! ```text
//! 8   . . . . . . k .
//! 7   . . . . . p . .     Bd3, Bb5 and Ba6 each give the pawn its two pushes back.
//! 6   . . . . . x x .     Bb3 and Bd5 keep the pin, and change nothing. A move to a marked
//! 5   . . . . . x . .     square would be played and counted in full.
//! 4   . . B . . . . .
//! ```

use super::{
    boards::Boards,
    geometry::{Step, knight_attacks, pawn_attacks},
    pins::{PawnTargets, Pins},
};
use crate::{attacks::Axis, cpu::Lanes, types::Color::Black};

#[derive(Clone, Copy, Default)]
pub(super) struct Release<L> {
    /// The slider, in the lanes where this applies.
    pub(super) pinner: L,
    /// The squares of the line on which it would still pin.
    pub(super) line: L,
    /// How many moves the pinned piece gains if it leaves the line.
    pub(super) gained: L,
    /// The squares on which the pinner would change that number.
    pub(super) reach: L,
}

impl<L: Lanes> Release<L> {
    /// Completes this, once `pinner` holds the white sliders that pin with no second slider behind
    /// them. It applies where one piece is pinned, and that is not a rook that may castle.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn finish(&mut self, boards: &Boards<L>, pins: &Pins<L>) {
        let pinned = pins.all();
        let second_pinned = pinned & pinned.plus(L::splat(!0));
        self.pinner = self.pinner.unless(second_pinned | pinned & boards.castling(Black));

        let pawn = pinned & boards.pawns;
        let mut reach = pawn_attacks(Black, pawn) | Step(0, -1).of(pawn) | Step(0, -2).of(pawn);
        let pawn_moves = PawnTargets::new(
            boards,
            Black,
            !boards.black,
            #[cfg_attr(optimized, inline(always))]
            |axis| axis.forward(Black).of(pawn & pins.frozen(axis)),
        );
        let mut attacked = L::zero();
        if (pinned ^ pawn).any() {
            attacked = knight_attacks(pinned & boards.knights);
            Axis::each(
                #[cfg_attr(optimized, inline(always))]
                |axis| {
                    let slider = pins.frozen(axis) & axis.sliders(boards);
                    if slider.any() {
                        let [up, down] = axis.rays(boards.empty());
                        attacked = attacked | up.attacks(slider) | down.attacks(slider);
                    }
                },
            );
            // Nothing blocks a knight, so only the pieces that it defends matter.
            reach = reach | attacked & ((pinned & boards.knights).is_zero() | boards.black);
        }
        let tally = pawn_moves.tally().plus((attacked & !boards.black).tally());
        (self.gained, self.reach) = (tally.tally_to_count(), reach);
    }
}
