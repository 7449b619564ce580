//! The `fast` method: the last two plies are counted in SIMD lanes, mostly without making the
//! moves.
//!
//! `docs/fast-perft.md` explains why the count is exact. Throughout this folder White makes the
//! second-to-last move and Black replies. A tree that ends the other way round is mirrored first.
//!
//! | file | job |
//! |---|---|
//! | `boards`, `castling` | a position in each lane |
//! | `queue` | where positions wait for a lane |
//! | `geometry` | attacks without tables |
//! | `safety`, `pins` | checks and pins |
//! | `replies` | the leaf kernel: how many moves Black has |
//! | `weights`, `square_counts` | how many of those a white piece takes away by standing on a square |
//! | `disturbance` | which white moves the weights cannot account for |
//! | `release` | what Black gains when a pin is given up |
//! | `white_moves` | White's moves, each summed by weight or queued for the kernel |
//! | `parents` | the passes that run all of this over a batch |
//! | `move_kinds` | the kernel of statistics |

mod boards;
mod castling;
mod disturbance;
mod geometry;
mod move_kinds;
mod parents;
mod pins;
mod queue;
mod release;
mod replies;
mod safety;
mod square_counts;
#[cfg(test)]
mod tests;
mod weights;
mod white_moves;

use std::array;

use boards::Boards;
use move_kinds::MoveKinds;
use parents::Parents;
use queue::Queue;

use super::walk::{Counter, Subtotals};
use crate::{
    cpu::{Cpu, Lanes, MAX_LANES},
    movegen::{State, en_passant},
    types::{Action, Color, Move},
};

/// The counter of the `fast` method.
pub(super) type Fast<C> = InLanes<Parents<C>>;

/// The counter of statistics, whose subtotals are [rows](super::stats::Row). Unlike the others, it
/// needs White to make the last move.
pub(super) type FastStats<C> = InLanes<MoveKinds<C>>;

/// Counts the last plies below positions with White to move, a batch at a time.
pub(super) trait Kernel<C: Cpu> {
    /// The number of plies that it counts.
    const PLIES: u32;

    fn new(cpu: C, roots: &[State]) -> Self;

    /// Starts this many subtotals, each at zero.
    fn open(&mut self, subtotals: usize);

    fn queue(&mut self) -> &mut Queue;

    /// Counts the lines that start with White's `capture` en passant, which the lanes leave out.
    fn add_en_passant(&mut self, state: &State, capture: Move, subtotal: usize);

    /// Counts the queue's first batch.
    fn count_batch(&mut self);

    /// The subtotals, once the queue is empty.
    fn close(&mut self) -> &[u64];
}

/// Feeds a [`Kernel`]. Positions wait in its queue until there are enough to fill the lanes.
pub(super) struct InLanes<K>(Box<K>);

impl<C: Cpu, K: Kernel<C>> Counter<C> for InLanes<K> {
    const PLIES: u32 = K::PLIES;

    fn new(cpu: C, roots: &[State]) -> Self {
        Self(Box::new(K::new(cpu, roots)))
    }

    fn open(&mut self, subtotals: usize) {
        self.0.open(subtotals);
    }

    #[cfg_attr(optimized, inline(always))]
    fn add(&mut self, parent: &State, subtotal: usize) {
        let place = self.0.queue().push_first(&Boards::<u64>::default(), 1);
        put(&mut *self.0, place, parent, subtotal);
        if self.0.queue().is_full() {
            self.0.count_batch();
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_children(&mut self, state: &State, moves: &[Move], subtotals: Subtotals) {
        let (boards, width) = (Boards::splat(state, Color::Black), C::Lanes::WIDTH);
        let steps = C::Lanes::load(&array::from_fn(|lane| (lane * subtotals.step) as u64));
        for first in (0..moves.len()).step_by(width) {
            let (children, mistaken) = boards.after_black(load_moves(&moves[first..]));
            let indices = C::Lanes::splat(subtotals.of(first) as u64).plus(steps);
            let lanes = width.min(moves.len() - first);
            let place = self.0.queue().push_first(&children.for_subtotal(indices), lanes);
            let mut mistaken = mistaken.nonzero_lanes() & ((1 << lanes) - 1);
            while mistaken != 0 {
                let lane = mistaken.trailing_zeros() as usize;
                mistaken &= mistaken - 1;
                let child = state.after(moves[first + lane]);
                put(&mut *self.0, place + lane, &child, subtotals.of(first + lane));
            }
            if self.0.queue().is_full() {
                self.0.count_batch();
            }
        }
    }

    fn close(&mut self) -> &[u64] {
        self.0.count_batch();
        self.0.close()
    }
}

/// Writes `state` to this place of the kernel's queue.
#[cfg_attr(optimized, inline(always))]
fn put<C: Cpu>(kernel: &mut impl Kernel<C>, place: usize, state: &State, subtotal: usize) {
    let board = Boards::<u64>::splat(state, Color::White).for_subtotal(subtotal as u64);
    kernel.queue().write(place, &board);
    let Some(target) = state.en_passant else { return };
    for from in en_passant::capturers(state, target) {
        kernel.add_en_passant(state, Move::new(Action::EN_PASSANT, from, target), subtotal);
    }
}

/// The bits of the first `moves`, one in each lane. If there are too few, the last is repeated.
#[cfg_attr(optimized, inline(always))]
fn load_moves<L: Lanes>(moves: &[Move]) -> L {
    let mut words = [0; MAX_LANES];
    for (lane, word) in words[..L::WIDTH].iter_mut().enumerate() {
        let index = if moves.len() >= L::WIDTH { lane } else { lane.min(moves.len() - 1) };
        *word = moves[index].to_bits().into();
    }
    L::load(&words)
}
