//! The last two plies of a batch of parents, in passes.
//!
//! All of this work together needs more registers than a processor has, and more code than it keeps
//! decoded. So each pass runs over the whole batch before the next one starts, and leaves its findings
//! in memory.

use super::{
    Kernel,
    boards::Boards,
    castling::{Castling, Castlings},
    disturbance::Disturbance,
    geometry::king_attacks,
    queue::Queue,
    replies::{self, Leaves},
    safety::Safety,
    weights::{BIAS, Weights},
    white_moves::{Sums, WhiteMoves},
};
use crate::{
    attacks::Axis,
    cpu::{Cpu, Lanes},
    movegen::{Generator, State},
    types::{
        Color::{Black, White},
        Move,
        PieceKind::{self, Bishop, Knight, Queen, Rook},
    },
};

/// What is known of one vector of parents before White's moves are looked at.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings<L> {
    pub(super) boards: Boards<L>,
    pub(super) disturbance: Disturbance<L>,
    pub(super) weights: Weights<L>,
    pub(super) white: Safety<L>,
}

type Vector<L> = (Findings<L>, Sums<L>);

/// Positions two plies from the end, waiting to be counted.
pub(in crate::perft) struct Parents<C: Cpu> {
    cpu: C,
    queue: Queue,
    white_castlings: Castlings,
    vectors: Vec<Vector<C::Lanes>>,
    /// It holds the subtotals, for the nodes that are summed by weight too.
    leaves: Leaves<C>,
}

impl<C: Cpu> Kernel<C> for Parents<C> {
    const PLIES: u32 = 2;

    fn new(cpu: C, roots: &[State]) -> Self {
        let (white_castlings, black_castlings) =
            (Castling::of(roots, White), Castling::of(roots, Black));
        let leaves = Leaves::new(cpu, black_castlings);
        Self { cpu, queue: Queue::default(), white_castlings, vectors: Vec::new(), leaves }
    }

    fn open(&mut self, subtotals: usize) {
        self.leaves.open(subtotals);
    }

    #[cfg_attr(optimized, inline(always))]
    fn queue(&mut self) -> &mut Queue {
        &mut self.queue
    }

    fn add_en_passant(&mut self, parent: &State, capture: Move, subtotal: usize) {
        self.leaves.subtotals[subtotal] += self.cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || Generator::on::<C::Quad>(&parent.after(capture)).count() as u64,
        );
    }

    fn close(&mut self) -> &[u64] {
        self.leaves.count_batch();
        &self.leaves.subtotals
    }

    #[inline(never)]
    fn count_batch(&mut self) {
        let (cpu, castlings) = (self.cpu, self.leaves.castlings);
        let used = cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || self.survey(&castlings),
        );
        let Self { queue, white_castlings, vectors, leaves, .. } = self;
        let vectors = &mut vectors[..used];
        cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || {
                for (findings, sums) in &mut *vectors {
                    *sums = Sums::default();
                    WhiteMoves { findings, leaves, sums }.pawns();
                }
                for (findings, sums) in &mut *vectors {
                    WhiteMoves { findings, leaves, sums }.king(white_castlings);
                }
            },
        );
        cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || {
                classify_pieces(Knight, vectors, leaves);
                classify_pieces(Bishop, vectors, leaves);
                classify_pieces(Rook, vectors, leaves);
                classify_pieces(Queen, vectors, leaves);
            },
        );
        cpu.enter(
            #[cfg_attr(optimized, inline(always))]
            || {
                for (number, (findings, sums)) in vectors.iter().enumerate() {
                    queue.set_nodes(number, summed_nodes(findings, sums, &castlings));
                }
                queue.end_batch::<C::Lanes>(&mut leaves.subtotals);
            },
        );
    }
}

impl<C: Cpu> Parents<C> {
    /// Fills in the findings of the first batch, and returns its number of vectors.
    #[cfg_attr(optimized, inline(always))]
    fn survey(&mut self, black_castlings: &Castlings) -> usize {
        let used = self.queue.begin_batch::<C::Lanes>();
        if self.vectors.len() < used {
            self.vectors.resize(used, Vector::default());
        }
        let vectors = &mut self.vectors[..used];
        for (number, (it, _)) in vectors.iter_mut().enumerate() {
            it.boards = self.queue.vector(number);
            it.disturbance.start(&it.boards, black_castlings);
        }
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                for (it, _) in &mut *vectors {
                    it.disturbance.add_axis(&it.boards, axis);
                }
            },
        );
        for (it, _) in &mut *vectors {
            it.disturbance.finish(&it.boards);
            it.white = Safety::against_leapers(&it.boards, White);
            it.weights.start(&it.boards, &it.disturbance);
        }
        Axis::each(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                for (it, _) in &mut *vectors {
                    let pins = &it.disturbance.black_pins;
                    it.weights.add_axis(&it.boards, axis, pins, &mut it.white);
                }
            },
        );
        for (it, _) in &mut *vectors {
            it.white.finish(&it.boards, White);
        }
        used
    }
}

#[cfg_attr(optimized, inline(always))]
fn classify_pieces<C: Cpu>(
    kind: PieceKind,
    vectors: &mut [Vector<C::Lanes>],
    leaves: &mut Leaves<C>,
) {
    for (findings, sums) in vectors {
        WhiteMoves { findings, leaves, sums }.pieces(kind);
    }
}

/// Black's replies to the moves that were summed by weight.
#[cfg_attr(optimized, inline(always))]
fn summed_nodes<L: Lanes>(findings: &Findings<L>, sums: &Sums<L>, castlings: &Castlings) -> L {
    let Findings { boards, disturbance, weights, .. } = findings;
    let Sums { arrivals, departures, disturbing } = *sums;
    let (attacked, pinned) = (disturbance.attacked(), disturbance.black_pins.all());
    let steps = king_attacks(boards.king(Black));
    let king_moves = replies::king_moves(boards, castlings, steps, attacked, pinned);
    let everywhere = !L::zero();
    let summed = arrivals.sum_over(everywhere);
    let as_if_passed = summed.times(weights.piece_moves.tally_to_count().plus(L::splat(BIAS)));
    let mut nodes = as_if_passed.plus(summed.minus(disturbing).times(king_moves)).plus(departures);
    if weights.victims.any() {
        nodes = nodes.plus(weights.defenders.dot(&arrivals));
    }
    nodes.minus(arrivals.dot(&weights.by_square))
}
