//! Legal moves, as sets of destinations.

use super::{KingSafety, State, castling, en_passant};
use crate::{
    attacks::{self, Axis},
    cpu::{FourWords, Quad},
    types::{Bitboard, Color, File, Piece, PieceKind, Rank, Square},
};

/// Where some pawns may go by one kind of step.
#[derive(Clone, Copy)]
pub(super) struct PawnStep {
    pub(super) step: i8,
    pub(super) targets: Bitboard,
}

/// Knows the legal destinations of each piece in one position.
pub(crate) struct Generator<'a> {
    pub(super) state: &'a State,
    pub(super) safety: KingSafety,
    /// Where a piece other than the king may land, pins aside.
    pub(super) allowed: Bitboard,
}

impl<'a> Generator<'a> {
    /// For code that is not compiled for a back end.
    #[inline(always)]
    pub(crate) fn new(state: &'a State) -> Self {
        Self::on::<FourWords>(state)
    }

    #[inline(always)]
    pub(crate) fn on<Q: Quad>(state: &'a State) -> Self {
        let safety = KingSafety::of::<Q>(state);
        Self { state, safety, allowed: safety.check_mask & !state.ours }
    }

    /// The number of legal moves.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        let State { ours, kinds, .. } = *self.state;
        let [push, double_push, west, east] = self.pawn_steps(self.state.turn, ours & kinds.pawns);
        // Only two captures can end on the same square.
        let (most, rest) = (push.targets | double_push.targets | west.targets, east.targets);
        let mut count = most.len() + rest.len() + self.capturing_en_passant().len();
        if (most | rest).intersects(Bitboard::BACK_RANKS) {
            count +=
                3 * ((most & Bitboard::BACK_RANKS).len() + (rest & Bitboard::BACK_RANKS).len());
        }

        let (occupied, unpinned) = (self.state.occupied(), self.unpinned());
        for from in unpinned & kinds.knights {
            count += (attacks::knight(from) & self.allowed).len();
        }
        for from in unpinned & kinds.diagonal {
            count += (attacks::bishop(from, occupied) & self.allowed).len();
        }
        for from in unpinned & kinds.orthogonal {
            count += (attacks::rook(from, occupied) & self.allowed).len();
        }
        for from in self.sliding_along_pins() {
            count += self.along_pin(from).len();
        }
        let (steps, rooks) = self.king_steps_and_castling_rooks();
        count + (steps | rooks).len()
    }

    /// Every legal destination of our piece of `kind` on `from`. Castling goes to the rook.
    #[inline(always)]
    pub(crate) fn targets(&self, kind: PieceKind, from: Square) -> Bitboard {
        match kind {
            PieceKind::Pawn => {
                let skipped = self.state.en_passant.map_or(Bitboard::EMPTY, Square::bitboard);
                let en_passant = skipped.when(self.capturing_en_passant().contains(from));
                self.pawn_steps(self.state.turn, from.bitboard())
                    .iter()
                    .fold(en_passant, |all, it| all | it.targets)
            }
            PieceKind::King => {
                let (steps, rooks) = self.king_steps_and_castling_rooks();
                steps | rooks
            }
            _ => {
                let attacked =
                    attacks::of(Piece::new(self.state.turn, kind), from, self.state.occupied());
                attacked
                    & if self.safety.pinned.contains(from) {
                        self.along_pin(from)
                    } else {
                        self.allowed
                    }
            }
        }
    }

    /// Our pieces that are not pinned.
    #[inline(always)]
    pub(super) fn unpinned(&self) -> Bitboard {
        self.state.ours & !self.safety.pinned
    }

    /// Our pinned pieces that slide the way that they are pinned.
    #[inline(always)]
    pub(super) fn sliding_along_pins(&self) -> Bitboard {
        let (kinds, KingSafety { king, pinned, .. }) = (self.state.kinds, self.safety);
        let straight = Axis::Rank.through(king) | Axis::File.through(king);
        pinned & (kinds.orthogonal & straight | kinds.diagonal & !straight)
    }

    /// Where the pinned piece on `from` may land if it slides along its pin.
    #[inline(always)]
    pub(super) fn along_pin(&self, from: Square) -> Bitboard {
        attacks::queen(from, self.state.occupied())
            & attacks::line(self.safety.king, from)
            & self.allowed
    }

    #[inline(always)]
    pub(super) fn king_steps_and_castling_rooks(&self) -> (Bitboard, Bitboard) {
        let steps = attacks::king(self.safety.king) & !self.state.ours & !self.safety.danger;
        (steps, castling::legal_rooks(self.state, &self.safety))
    }

    /// Those of our pawns that may capture en passant.
    #[inline(always)]
    fn capturing_en_passant(&self) -> Bitboard {
        match self.state.en_passant {
            Some(target) => en_passant::capturers(self.state, target),
            None => Bitboard::EMPTY,
        }
    }

    /// The push, the double push and the two captures of all the `pawns` at once. `turn` is the
    /// state's, for a caller that has it as a constant.
    #[inline(always)]
    pub(super) fn pawn_steps(&self, turn: Color, pawns: Bitboard) -> [PawnStep; 4] {
        let KingSafety { king, check_mask, pinned, .. } = self.safety;
        let (forward, empty) = (turn.forward(), !self.state.occupied());
        // A pinned pawn must stay on the line of its pin.
        let free_along = |axis: Axis| pawns & (!pinned | axis.through(king));

        let pushed = free_along(Axis::File).step(forward) & empty;
        let third_rank = Bitboard::rank(Rank::Third.relative_to(turn));
        let pushed_twice = (pushed & third_rank).step(forward) & empty;
        let capture = |axis, edge, step| {
            let attacked = (free_along(axis) & !Bitboard::file(edge)).step(step);
            PawnStep { step, targets: attacked & self.state.theirs & check_mask }
        };
        let [west, east] = Axis::of_captures(turn);
        [
            PawnStep { step: forward, targets: pushed & check_mask },
            PawnStep { step: 2 * forward, targets: pushed_twice & check_mask },
            capture(west, File::A, forward - 1),
            capture(east, File::H, forward + 1),
        ]
    }
}
