//! Attacks in lanes, by shifts and subtractions, since each lane cannot look up its own in a table.

use super::boards::Boards;
use crate::{
    attacks::Axis,
    cpu::Lanes,
    types::{Bitboard, Color, File, PieceKind, Square},
};

/// A step of so many files toward h and ranks toward 8.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Step(pub(super) i32, pub(super) i32);

impl Step {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reversed(self) -> Self {
        Self(-self.0, -self.1)
    }

    /// Moves every square by `times` steps. Those that cross the a- or h-file wrap around.
    #[cfg_attr(optimized, inline(always))]
    fn shift<L: Lanes>(self, set: L, times: i32) -> L {
        let bits = (self.0 + 8 * self.1) * times;
        if bits > 0 {
            set.shift_left(bits.unsigned_abs())
        } else {
            set.shift_right(bits.unsigned_abs())
        }
    }

    /// Moves every square by one step. Those that leave the board are lost.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of<L: Lanes>(self, set: L) -> L {
        let file = |file| Bitboard::file(file).bits();
        let wrapped = match self.0 {
            2 => file(File::A) | file(File::B),
            1 => file(File::A),
            -1 => file(File::H),
            -2 => file(File::G) | file(File::H),
            _ => 0,
        };
        self.shift(set, 1) & L::splat(!wrapped)
    }
}

impl Axis {
    /// Calls `work` for each axis. Unlike a loop, this is sure to be unrolled, which makes every
    /// shift a constant one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn each(mut work: impl FnMut(Self)) {
        work(Self::File);
        work(Self::Rank);
        work(Self::Rising);
        work(Self::Falling);
    }

    /// The step along this axis that takes `color`'s pawns forward. For a rank the direction is
    /// arbitrary.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn forward(self, color: Color) -> Step {
        let step = [Step(1, 0), Step(0, 1), Step(1, 1), Step(-1, 1)][self as usize];
        if color == Color::White { step } else { step.reversed() }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_diagonal(self) -> bool {
        matches!(self, Self::Rising | Self::Falling)
    }

    /// Whether a slider of this `kind` moves along this axis.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn suits(self, kind: PieceKind) -> bool {
        kind == PieceKind::Queen || self.is_diagonal() == (kind == PieceKind::Bishop)
    }

    /// The pieces of both colours that slide along this axis.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sliders<L: Lanes>(self, boards: &Boards<L>) -> L {
        if self.is_diagonal() { boards.diagonal } else { boards.orthogonal }
    }

    /// This axis's two directions on boards with these `empty` squares.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn rays<L: Lanes>(self, empty: L) -> [Ray<L>; 2] {
        let up = self.forward(Color::White);
        [Ray::new(up, empty), Ray::new(up.reversed(), empty)]
    }
}

/// Sliding in one direction, by Kogge-Stone fills: three doublings cover the seven steps.
#[derive(Clone, Copy)]
pub(super) struct Ray<L> {
    pub(super) step: Step,
    /// The squares that come after one, two and four empty squares in a row.
    after_empty: [L; 3],
    empty: L,
}

impl<L: Lanes> Ray<L> {
    #[cfg_attr(optimized, inline(always))]
    fn new(step: Step, empty: L) -> Self {
        let one = step.of(empty);
        let two = one & step.shift(one, 1);
        Self { step, after_empty: [one, two, two & step.shift(two, 2)], empty }
    }

    /// Shifts `set` by 1, 2 or 4 steps. A square is kept only if it and the squares that it passes
    /// are empty.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn carry(&self, set: L, steps: i32) -> L {
        self.step.shift(set, steps) & self.after_empty[steps.ilog2() as usize]
    }

    /// What sliders on `from` attack in this direction. No square is attacked by two of them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn attacks(&self, from: L) -> L {
        if self.step == Step(1, 0) {
            // Toward the h-file, a subtraction borrows up to the next blocker. The h-file is made a
            // blocker, so that no borrow reaches the next rank.
            let last_file = L::splat(Bitboard::file(File::H).bits());
            let (blockers, from) = (!self.empty | from | last_file, from & !last_file);
            return blockers.minus(from.plus(from)) ^ blockers;
        }
        let one = self.step.of(from);
        let two = one | self.carry(one, 1);
        let four = two | self.carry(two, 2);
        four | self.carry(four, 4)
    }
}

/// What a slider on `from` attacks along `axis` in each lane. One square for all lanes lets a table
/// give the line, and a subtraction then borrows up to the nearest blocker on it. The opposite
/// direction is done on the board turned upside down, which works for every axis but the rank.
#[cfg_attr(optimized, inline(always))]
pub(super) fn attacks_from<L: Lanes>(from: Square, axis: Axis, occupied: L) -> L {
    let (line, slider) = (L::splat(axis.through(from).bits()), from.bitboard().bits());
    let blockers = occupied & line;
    let upward = blockers.minus(L::splat(slider));
    if axis != Axis::Rank {
        let downward = blockers.swap_bytes().minus(L::splat(slider.swap_bytes())).swap_bytes();
        return (upward ^ downward) & line;
    }
    let westward = L::splat(slider - 1);
    let mut hidden = (blockers & westward).shift_right(1);
    for steps in [1, 2, 4] {
        hidden = hidden | hidden.shift_right(steps);
    }
    (upward ^ blockers | westward & !hidden) & line
}

/// Calls `work` for each of a knight's jumps, unrolled.
#[cfg_attr(optimized, inline(always))]
pub(super) fn each_jump(mut work: impl FnMut(Step)) {
    work(Step(1, 2));
    work(Step(1, -2));
    work(Step(-1, 2));
    work(Step(-1, -2));
    work(Step(2, 1));
    work(Step(2, -1));
    work(Step(-2, 1));
    work(Step(-2, -1));
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn knight_attacks<L: Lanes>(knights: L) -> L {
    let one_file = Step(1, 0).of(knights) | Step(-1, 0).of(knights);
    let two_files = Step(2, 0).of(knights) | Step(-2, 0).of(knights);
    Step(0, 2).of(one_file)
        | Step(0, -2).of(one_file)
        | Step(0, 1).of(two_files)
        | Step(0, -1).of(two_files)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn king_attacks<L: Lanes>(kings: L) -> L {
    let beside = Step(1, 0).of(kings) | Step(-1, 0).of(kings);
    beside | Step(0, 1).of(kings | beside) | Step(0, -1).of(kings | beside)
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn pawn_attacks<L: Lanes>(color: Color, pawns: L) -> L {
    Axis::Rising.forward(color).of(pawns) | Axis::Falling.forward(color).of(pawns)
}

/// What `color`'s `pieces` of one kind attack without sliding.
#[cfg_attr(optimized, inline(always))]
pub(super) fn leaps<L: Lanes>(color: Color, kind: PieceKind, pieces: L) -> L {
    match kind {
        PieceKind::Pawn => pawn_attacks(color, pieces),
        PieceKind::Knight => knight_attacks(pieces),
        PieceKind::King => king_attacks(pieces),
        _ => L::zero(),
    }
}

/// What `color`'s pawns, knights and king attack.
#[cfg_attr(optimized, inline(always))]
pub(super) fn leaper_attacks<L: Lanes>(boards: &Boards<L>, color: Color) -> L {
    let side = boards.side(color);
    let (knights, king) = (side & boards.knights, boards.king(color));
    let attacked = pawn_attacks(color, side & boards.pawns) | king_attacks(king);
    if knights.any() { attacked | knight_attacks(knights) } else { attacked }
}

/// What `color`'s bishops, rooks and queens attack.
#[cfg_attr(optimized, inline(always))]
pub(super) fn slider_attacks<L: Lanes>(boards: &Boards<L>, color: Color) -> L {
    let mut attacked = L::zero();
    Axis::each(
        #[cfg_attr(optimized, inline(always))]
        |axis| {
            let sliders = boards.side(color) & axis.sliders(boards);
            if sliders.any() {
                let [up, down] = axis.rays(boards.empty());
                attacked = attacked | up.attacks(sliders) | down.attacks(sliders);
            }
        },
    );
    attacked
}

/// White's knights, bishops, rooks or queens, without the bishops and rooks that their own pieces shut
/// in.
#[cfg_attr(optimized, inline(always))]
pub(super) fn mobile_pieces<L: Lanes>(boards: &Boards<L>, kind: PieceKind) -> L {
    let (pieces, open) = (boards.pieces(Color::White, kind), !boards.white);
    let beside = Step(1, 0).of(open) | Step(-1, 0).of(open);
    match kind {
        PieceKind::Bishop => pieces & (Step(0, 1).of(beside) | Step(0, -1).of(beside)),
        PieceKind::Rook => pieces & (beside | Step(0, 1).of(open) | Step(0, -1).of(open)),
        _ => pieces,
    }
}
