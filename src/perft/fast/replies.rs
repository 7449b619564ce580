//! The leaf kernel: counts Black's legal moves in each lane, except en passant.
//!
//! In one direction the attacks of several sliders never overlap, so one popcount per direction
//! counts the moves of them all. The same holds for each of a knight's jumps.

use super::{
    boards::Boards,
    castling::Castlings,
    geometry::{each_jump, king_attacks},
    queue::Queue,
    safety::Safety,
};
use crate::{
    attacks::Axis,
    cpu::{Cpu, Lanes},
    types::Color::Black,
};

/// Positions one ply from the end, waiting to be counted.
pub(super) struct Leaves<C: Cpu> {
    cpu: C,
    pub(super) castlings: Castlings,
    queue: Queue,
    pub(super) subtotals: Vec<u64>,
    /// Whether a position counts 1 if Black has no move and otherwise 0, in place of its moves.
    pub(super) counts_mates: bool,
}

impl<C: Cpu> Leaves<C> {
    pub(super) fn new(cpu: C, castlings: Castlings) -> Self {
        Self { cpu, castlings, queue: Queue::default(), subtotals: Vec::new(), counts_mates: false }
    }

    /// Starts this many subtotals, each at zero.
    pub(super) fn open(&mut self, subtotals: usize) {
        self.subtotals.clear();
        self.subtotals.resize(subtotals, 0);
    }

    /// Queues the positions in the lanes where `wanted` is not zero.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push(&mut self, boards: &Boards<C::Lanes>, wanted: C::Lanes) {
        self.queue.push(boards, wanted);
        if self.queue.is_full() {
            self.count_batch();
        }
    }

    /// Counts the first batch. Between pushes that is all that is waiting.
    #[cold]
    #[inline(never)]
    pub(super) fn count_batch(&mut self) {
        let Self { cpu, castlings, queue, subtotals, counts_mates } = self;
        cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || {
                for number in 0..queue.begin_batch::<C::Lanes>() {
                    let nodes = all_moves::<C::Lanes>(&queue.vector(number), castlings);
                    let mates = C::Lanes::splat(1).unless(nodes);
                    queue.set_nodes(number, if *counts_mates { mates } else { nodes });
                }
                queue.end_batch::<C::Lanes>(subtotals);
            },
        );
    }
}

#[cfg_attr(optimized, inline(always))]
fn all_moves<L: Lanes>(boards: &Boards<L>, castlings: &Castlings) -> L {
    let safety = Safety::of(boards, Black);
    let pieces = piece_moves(boards, &safety);
    let steps = king_attacks(boards.king(Black));
    pieces.plus(king_moves(boards, castlings, steps, safety.danger, safety.pins.all()))
}

/// How many moves the pieces other than the king have.
#[cfg_attr(optimized, inline(always))]
fn piece_moves<L: Lanes>(boards: &Boards<L>, safety: &Safety<L>) -> L {
    let Safety { allowed, pins, .. } = *safety;
    let mut tally = pins.pawn_targets(boards, Black, allowed).tally();
    let knights = boards.black & boards.knights & !pins.all();
    if knights.any() {
        each_jump(
            #[cfg_attr(optimized, inline(always))]
            |jump| tally = tally.plus((jump.of(knights) & allowed).tally()),
        );
    }
    Axis::each(
        #[cfg_attr(optimized, inline(always))]
        |axis| {
            let sliders = boards.black & axis.sliders(boards) & !pins.frozen(axis);
            if sliders.any() {
                let [up, down] = axis.rays(boards.empty());
                let (up, down) = (up.attacks(sliders), down.attacks(sliders));
                tally = tally.plus((up & allowed).tally()).plus((down & allowed).tally());
            }
        },
    );
    tally.tally_to_count()
}

/// How many moves the king has, castling included. `steps` are the squares next to it.
#[cfg_attr(optimized, inline(always))]
pub(super) fn king_moves<L: Lanes>(
    boards: &Boards<L>,
    castlings: &Castlings,
    steps: L,
    danger: L,
    pinned: L,
) -> L {
    let mut targets = steps & !boards.black & !danger;
    let rooks = boards.castling(Black) & !pinned;
    if rooks.any() {
        for castling in castlings {
            targets = targets | castling.legal(rooks, !boards.empty(), danger);
        }
    }
    targets.count()
}
