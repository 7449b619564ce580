//! What keeping the king safe demands of each piece.

use super::State;
use crate::{
    attacks,
    types::{Bitboard, Square},
};

/// Checks and pins against the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KingSafety {
    pub(crate) king: Square,
    /// Where a piece other than the king must land: anywhere when not in check, on or in front of
    /// a single checker, and nowhere in a double check.
    pub(crate) check_mask: Bitboard,
    /// Each diagonal from the king through a pinned piece up to and including its pinner.
    pub(crate) diagonal_pins: Bitboard,
    /// The same along ranks and files.
    pub(crate) orthogonal_pins: Bitboard,
}

impl KingSafety {
    #[inline(always)]
    pub(crate) fn of(state: &State) -> Self {
        let State { ours, theirs, kinds, turn, .. } = *state;
        let king = state.our_king();
        let mut checkers = theirs
            & (attacks::pawn(turn, king) & kinds.pawns | attacks::knight(king) & kinds.knights);
        let mut check_lines = Bitboard::EMPTY;

        // Looking through our own pieces finds the sliders that check or may pin.
        let mut pins_by = |snipers: Bitboard| {
            let mut pins = Bitboard::EMPTY;
            for sniper in snipers {
                let path = attacks::between(king, sniper);
                let shield = path & ours;
                checkers |= sniper.bitboard().when(shield.is_empty());
                check_lines |= path.when(shield.is_empty());
                pins |= (path | sniper).when(!shield.is_empty() & !shield.has_several());
            }
            pins
        };
        let diagonal_pins = pins_by(attacks::bishop(king, theirs) & theirs & kinds.diagonal);
        let orthogonal_pins = pins_by(attacks::rook(king, theirs) & theirs & kinds.orthogonal);

        let check_mask = (checkers | check_lines).when(!checkers.has_several())
            | Bitboard::ALL.when(checkers.is_empty());
        Self { king, check_mask, diagonal_pins, orthogonal_pins }
    }

    /// The lines of all pins. Our pieces on them are the pinned ones.
    #[inline(always)]
    pub(crate) fn pins(&self) -> Bitboard {
        self.diagonal_pins | self.orthogonal_pins
    }
}

/// The squares that the opponent attacks. Our king is no blocker, for it cannot hide behind itself.
#[inline(always)]
pub(super) fn danger(state: &State, king: Square) -> Bitboard {
    let State { theirs, kinds, turn, .. } = *state;
    let occupied = state.occupied() ^ king;
    let mut danger = attacks::of_pawns(!turn, theirs & kinds.pawns)
        | attacks::of_knights(theirs & kinds.knights)
        | attacks::king(state.their_king());
    for slider in theirs & kinds.diagonal {
        danger |= attacks::bishop(slider, occupied);
    }
    for slider in theirs & kinds.orthogonal {
        danger |= attacks::rook(slider, occupied);
    }
    danger
}
