//! Ruling out mate behind locked pawns, without playing a move.
//!
//! Each piece gets a *range*: every square that it could ever stand on, and perhaps more. At first
//! nothing is taken to move or be captured. Ranges then grow until no piece could get anywhere new
//! past those that are still fixed. Whatever happens in a game stays within them, so if no mate
//! can be built from the ranges, none can be reached.

use arrayvec::ArrayVec;

use crate::{
    attacks,
    movegen::State,
    types::{Bitboard, Color, File, Piece, PieceKind, Square},
};

#[derive(Clone, Copy)]
struct Unit {
    piece: Piece,
    home: Square,
    range: Bitboard,
    is_capturable: bool,
}

impl Unit {
    /// Whether it never moves and is never captured.
    fn is_fixed(&self) -> bool {
        !self.is_capturable && !self.range.has_several()
    }

    /// Whether it is a pawn that stays on its file to the end.
    fn is_bound_to_file(&self) -> bool {
        let off_file = !Bitboard::file(self.home.file());
        self.piece.kind == PieceKind::Pawn
            && !self.is_capturable
            && !self.range.intersects(off_file)
    }
}

/// What `piece` attacks one step away from any of `squares`. A slider gets farther only over
/// squares that it could stand on, so these steps from its whole range are all that it attacks.
fn steps(piece: Piece, squares: Bitboard) -> Bitboard {
    let vertical = |set: Bitboard| Bitboard::from_bits(set.bits() << 8 | set.bits() >> 8);
    let beside = (squares & !Bitboard::file(File::A)).step(-1)
        | (squares & !Bitboard::file(File::H)).step(1);
    match piece.kind {
        PieceKind::Pawn => attacks::of_pawns(piece.color, squares),
        PieceKind::Knight => attacks::of_knights(squares),
        PieceKind::Bishop => vertical(beside),
        PieceKind::Rook => beside | vertical(squares),
        PieceKind::Queen | PieceKind::King => beside | vertical(squares | beside),
    }
}

/// What the ranges come to for each side, indexed by colour.
#[derive(Default)]
struct Summary {
    fixed: Bitboard,
    /// Attacked by a fixed piece, and so closed to the other king for good.
    guarded: [Bitboard; 2],
    /// Where a piece other than the king may stand, to be captured there.
    exposed: [Bitboard; 2],
    /// Where a capture may be made.
    threatened: [Bitboard; 2],
}

struct Ranges(ArrayVec<Unit, 64>);

impl Ranges {
    /// The ranges, unless a pawn might promote, after which anything may happen.
    fn of(state: &State) -> Option<Self> {
        let unit = |home: Square| {
            Some(Unit {
                piece: state.piece_at(home)?,
                home,
                range: home.bitboard(),
                is_capturable: false,
            })
        };
        let mut ranges = Self(state.occupied().into_iter().filter_map(unit).collect());
        loop {
            let summary = ranges.summary();
            let mut has_grown = false;
            for index in 0..ranges.0.len() {
                let unit = ranges.0[index];
                let range = ranges.grown(&unit, &summary);
                if unit.piece.kind == PieceKind::Pawn && range.intersects(Bitboard::BACK_RANKS) {
                    return None;
                }
                let threats = summary.threatened[(!unit.piece.color).index()];
                let is_capturable = unit.is_capturable
                    || unit.piece.kind != PieceKind::King && unit.range.intersects(threats);
                has_grown |= range != unit.range || is_capturable != unit.is_capturable;
                ranges.0[index] = Unit { range, is_capturable, ..unit };
            }
            if !has_grown {
                return Some(ranges);
            }
        }
    }

    fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        for unit in self.0.iter().filter(|unit| unit.is_fixed()) {
            summary.fixed |= unit.home;
            summary.guarded[unit.piece.color.index()] |= steps(unit.piece, unit.range);
        }
        for unit in &self.0 {
            let (side, attacked) = (unit.piece.color.index(), steps(unit.piece, unit.range));
            if unit.piece.kind == PieceKind::King {
                summary.threatened[side] |= attacked & !summary.guarded[1 - side];
            } else {
                summary.threatened[side] |= attacked;
                summary.exposed[side] |= unit.range;
            }
        }
        summary
    }

    /// The unit's range with every square added that it could get to from there.
    fn grown(&self, unit: &Unit, summary: &Summary) -> Bitboard {
        let (piece, other) = (unit.piece, (!unit.piece.color).index());
        let open = match piece.kind {
            PieceKind::King => !summary.fixed & !summary.guarded[other],
            PieceKind::Pawn => !summary.fixed & !self.beyond_the_next_pawn(unit),
            _ => !summary.fixed,
        };
        let mut range = unit.range;
        loop {
            let reached = if piece.kind == PieceKind::Pawn {
                // A pawn that can be taken en passant has the skipped square in its range too.
                let pawns = range & !Bitboard::BACK_RANKS;
                pawns.step(piece.color.forward()) & open
                    | steps(piece, pawns) & summary.exposed[other]
            } else {
                steps(piece, range) & open
            };
            if range | reached == range {
                return range;
            }
            range |= reached;
        }
    }

    /// Pawns cannot pass on one file. This is where `pawn` is stopped by those that never leave it.
    fn beyond_the_next_pawn(&self, pawn: &Unit) -> Bitboard {
        let file = Bitboard::file(pawn.home.file());
        if pawn.range.intersects(!file) {
            return Bitboard::EMPTY;
        }
        let is_white = pawn.piece.color == Color::White;
        let ahead = self.0.iter().filter(|other| {
            other.home.file() == pawn.home.file()
                && other.home != pawn.home
                && (other.home > pawn.home) == is_white
                && other.is_bound_to_file()
        });
        // The farthest square of an enemy pawn's range, from here, is the one that it stands on.
        ahead
            .filter_map(|other| if is_white { other.range.last() } else { other.range.first() })
            .collect()
    }

    /// Whether the loser's king could be attacked on some square with no way out.
    fn admit_mate(&self, winner: Color) -> bool {
        let (mut attacked, mut kings) = (Bitboard::EMPTY, [Bitboard::EMPTY; 2]);
        let mut blockers = ArrayVec::<Bitboard, 64>::new();
        for unit in &self.0 {
            match unit.piece {
                Piece { kind: PieceKind::King, color } => kings[color.index()] = unit.range,
                piece if piece.color == winner => attacked |= steps(piece, unit.range),
                _ => blockers.push(unit.range),
            }
        }
        (kings[(!winner).index()] & attacked).into_iter().any(|mated| {
            let exits = attacks::king(mated) & !attacked;
            let posts = kings[winner.index()] & !(attacks::king(mated) | mated);
            posts.into_iter().any(|post| can_fill(exits & !attacks::king(post), &blockers))
        })
    }
}

/// Whether no group of `squares` has fewer of the `ranges` reaching it than it has squares. By
/// Hall's theorem, each square can then have a piece of its own.
fn can_fill(squares: Bitboard, ranges: &[Bitboard]) -> bool {
    let mut group = squares;
    while !group.is_empty() {
        if ranges.iter().filter(|range| range.intersects(group)).count() < group.len() {
            return false;
        }
        group = Bitboard::from_bits(group.bits() - 1) & squares;
    }
    true
}

/// Whether a pawn has nothing at all in front of it, which is so in most positions.
pub(super) fn has_runner(state: &State) -> bool {
    let (mut below, mut above) = (state.occupied().bits() >> 8, state.occupied().bits() << 8);
    for shift in [8, 16, 32] {
        below |= below >> shift;
        above |= above << shift;
    }
    let free = state.side(Color::White).bits() & !below | state.side(Color::Black).bits() & !above;
    state.kinds.pawns.intersects(Bitboard::from_bits(free))
}

/// Whether the pieces are so shut in that `winner` can never mate, nor has mated.
pub(super) fn rules_out_mate(state: &State, winner: Color) -> bool {
    // The ranges know nothing of castling, or of a capture en passant that is possible now.
    state.castling.is_empty()
        && state.en_passant.is_none()
        && !state.kinds.pawns.is_empty()
        && !has_runner(state)
        && Ranges::of(state).is_some_and(|ranges| !ranges.admit_mate(winner))
}
