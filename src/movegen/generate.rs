//! Legal moves, as sets of destinations.

use super::{KingSafety, State, castling, en_passant, safety};
use crate::{
    attacks,
    cpu::Cpu,
    types::{Action, Bitboard, File, MoveList, MoveSet, Piece, PieceKind, Rank, Square},
};

/// Where some pawns may go by one kind of step.
#[derive(Clone, Copy)]
struct PawnStep {
    step: i8,
    targets: Bitboard,
}

/// Knows the legal destinations of each piece in one position.
pub(crate) struct Generator<'a> {
    state: &'a State,
    safety: KingSafety,
    /// Where a piece other than the king may land, pins aside.
    allowed: Bitboard,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    pub(crate) fn new(state: &'a State) -> Self {
        let safety = KingSafety::of(state);
        Self { state, safety, allowed: safety.check_mask & !state.ours }
    }

    /// Hands every legal move to `visit` once, in sets that may be empty.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(MoveSet)) {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        let State { ours, kinds, .. } = *self.state;
        let plain = |kind, from, targets| MoveSet::of_piece(Action::plain(kind), from, targets);

        // Passing `&mut visit` would put a call in between that the compiler need not inline.
        #[expect(clippy::redundant_closure)]
        self.for_each_pawn_set(
            ours & kinds.pawns,
            #[inline(always)]
            |set| visit(set),
        );
        let (occupied, unpinned) = (self.state.occupied(), ours & !self.safety.pins());
        for from in unpinned & kinds.knights {
            visit(plain(Knight, from, attacks::knight(from) & self.allowed));
        }
        // A queen comes up in both loops, once for each half of her moves.
        for from in unpinned & kinds.diagonal {
            let kind = if kinds.orthogonal.contains(from) { Queen } else { Bishop };
            visit(plain(kind, from, attacks::bishop(from, occupied) & self.allowed));
        }
        for from in unpinned & kinds.orthogonal {
            let kind = if kinds.diagonal.contains(from) { Queen } else { Rook };
            visit(plain(kind, from, attacks::rook(from, occupied) & self.allowed));
        }
        let KingSafety { diagonal_pins, orthogonal_pins, .. } = self.safety;
        for from in ours & (kinds.diagonal & diagonal_pins | kinds.orthogonal & orthogonal_pins) {
            visit(plain(kinds.at(from), from, self.along_pin(from)));
        }
        let (steps, rooks) = self.king_steps_and_castling_rooks();
        visit(plain(King, self.safety.king, steps));
        if !rooks.is_empty() {
            visit(MoveSet::of_piece(Action::CASTLE, self.safety.king, rooks));
        }
    }

    /// The number of legal moves.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        let mut count = 0;
        self.for_each(
            #[inline(always)]
            |set| count += set.targets.len(),
        );
        count
    }

    /// Every legal destination of our piece of `kind` on `from`. Castling goes to the rook.
    #[inline(always)]
    pub(crate) fn targets(&self, kind: PieceKind, from: Square) -> Bitboard {
        match kind {
            PieceKind::Pawn => {
                let mut targets = Bitboard::EMPTY;
                self.for_each_pawn_set(from.bitboard(), |set| targets |= set.targets);
                targets
            }
            PieceKind::King => {
                let (steps, rooks) = self.king_steps_and_castling_rooks();
                steps | rooks
            }
            _ => {
                let attacked =
                    attacks::of(Piece::new(self.state.turn, kind), from, self.state.occupied());
                attacked
                    & if self.safety.pins().contains(from) {
                        self.along_pin(from)
                    } else {
                        self.allowed
                    }
            }
        }
    }

    /// Where the pinned piece on `from` may land if it slides along its pin.
    #[inline(always)]
    fn along_pin(&self, from: Square) -> Bitboard {
        attacks::queen(from, self.state.occupied())
            & attacks::line(self.safety.king, from)
            & self.allowed
    }

    #[inline(always)]
    fn king_steps_and_castling_rooks(&self) -> (Bitboard, Bitboard) {
        let king = self.safety.king;
        let steps = attacks::king(king) & !self.state.ours;
        let rooks = castling::candidates(self.state, king);
        // A walled-in king spares us the opponent's attacks, which cost more than all else.
        if (steps | rooks).is_empty() {
            return (steps, rooks);
        }
        let danger = safety::danger(self.state, king);
        (steps & !danger, castling::legal_rooks(self.state, &self.safety, rooks, danger))
    }

    #[inline(always)]
    fn for_each_pawn_set(&self, pawns: Bitboard, mut visit: impl FnMut(MoveSet)) {
        let [push, double_push, capture_west, capture_east] = self.pawn_steps(pawns);
        let plain = |PawnStep { step, targets }| {
            MoveSet::of_pawns(Action::plain(PieceKind::Pawn), step, targets & !Bitboard::BACK_RANKS)
        };
        visit(plain(push));
        visit(plain(double_push));
        visit(plain(capture_west));
        visit(plain(capture_east));

        if (push.targets | capture_west.targets | capture_east.targets)
            .intersects(Bitboard::BACK_RANKS)
        {
            for PawnStep { step, targets } in [push, capture_west, capture_east] {
                for kind in PieceKind::PROMOTIONS {
                    visit(MoveSet::of_pawns(
                        Action::promote(kind),
                        step,
                        targets & Bitboard::BACK_RANKS,
                    ));
                }
            }
        }
        if let Some(target) = self.state.en_passant {
            for from in en_passant::capturers(self.state, target) & pawns {
                visit(MoveSet::of_piece(Action::EN_PASSANT, from, target.bitboard()));
            }
        }
    }

    /// The push, the double push and the two captures of all the `pawns` at once.
    #[inline(always)]
    fn pawn_steps(&self, pawns: Bitboard) -> [PawnStep; 4] {
        let KingSafety { check_mask, diagonal_pins, orthogonal_pins, .. } = self.safety;
        let forward = self.state.turn.forward();
        let empty = !self.state.occupied();
        let unpinned = !self.safety.pins();
        // A pinned pawn must stay on the line of its pin.
        let advance = |pawns: Bitboard, step, pins| {
            (pawns & unpinned).step(step) | (pawns & pins).step(step) & pins
        };

        let pushed = advance(pawns, forward, orthogonal_pins) & empty;
        let third_rank = Bitboard::rank(Rank::Third.relative_to(self.state.turn));
        let pushed_twice = (pushed & third_rank).step(forward) & empty;
        let capture = |edge, step| {
            let attacked = advance(pawns & !Bitboard::file(edge), step, diagonal_pins);
            PawnStep { step, targets: attacked & self.state.theirs & check_mask }
        };
        [
            PawnStep { step: forward, targets: pushed & check_mask },
            PawnStep { step: 2 * forward, targets: pushed_twice & check_mask },
            capture(File::A, forward - 1),
            capture(File::H, forward + 1),
        ]
    }
}

impl State {
    /// Replaces the moves in `list` with the legal ones.
    #[inline(always)]
    pub(crate) fn list_moves(&self, cpu: impl Cpu, list: &mut MoveList) {
        // A copy, so that the compiler need not fear that writing a move changes the state.
        let state = *self;
        list.refill(
            #[inline(always)]
            |writer| {
                Generator::new(&state).for_each(
                    #[inline(always)]
                    |set| writer.write(cpu, set),
                );
            },
        );
    }
}
