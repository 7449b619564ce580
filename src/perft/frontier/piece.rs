//! As much of one ply's positions as fits in memory: their blocks, and then all their bundles in the
//! order of their groups.

use std::{collections::VecDeque, ops::Range};

use super::{
    block::{Bundle, GROUP_BITS, NewBlock},
    packed::Packed,
};
use crate::types::Color;

/// Small groups are handed out together, until they have this many moves.
const FEW_MOVES: usize = 256;

/// Where a piece's parts end in the memory that holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    blocks: usize,
    pub(super) words: usize,
    positions: usize,
}

impl Layout {
    pub(super) fn is_mostly_multiplicities(self) -> bool {
        size_of::<u64>() * self.blocks > 2 * size_of::<Packed>() * self.positions
    }
}

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) blocks: &'a [u64],
    pub(super) bundles: &'a [[u64; 2]],
    pub(super) turn: Color,
}

impl<'a> Piece<'a> {
    pub(super) fn in_memory(memory: &'a [u64], layout: Layout, turn: Color) -> Self {
        let (blocks, bundles) = memory[..layout.words].split_at(layout.blocks);
        Self { blocks, bundles: bundles.as_chunks().0, turn }
    }

    /// The bundles of unit number `unit`, if the groups are cut into so many `units`.
    pub(super) fn unit(&self, unit: usize, units: usize) -> Range<usize> {
        let unit_of = |bundle: &[u64; 2]| (Bundle(*bundle).group() * units as u64) >> GROUP_BITS;
        let start = |unit| self.bundles.partition_point(|bundle| unit_of(bundle) < unit);
        start(unit as u64)..start(unit as u64 + 1)
    }
}

/// Fills memory with blocks from its start, and with their bundles from its end.
pub(super) struct PieceWriter<'a> {
    memory: &'a mut [u64],
    free: Range<usize>,
    positions: usize,
}

impl<'a> PieceWriter<'a> {
    pub(super) fn new(memory: &'a mut [u64]) -> Self {
        Self { free: 0..memory.len(), memory, positions: 0 }
    }

    /// Moves as many of the `blocks` into the piece as fit.
    pub(super) fn take(&mut self, blocks: &mut Vec<NewBlock>) {
        while let Some(NewBlock { words, mut bundles, positions }) =
            blocks.pop_if(|it| it.words.len() + 2 * it.bundles.len() <= self.free.len())
        {
            let Range { start, end } = self.free;
            self.positions += positions;
            self.free = start + words.len()..end - 2 * bundles.len();
            bundles.iter_mut().for_each(|bundle| bundle[0] |= start as u64);
            self.memory[start..self.free.start].copy_from_slice(&words);
            self.memory[self.free.end..end].copy_from_slice(bundles.as_flattened());
        }
    }

    pub(super) fn finish(self) -> Layout {
        let Self { memory, free, positions } = self;
        let layout = Layout { blocks: free.start, words: memory.len() - free.len(), positions };
        memory.copy_within(free.end.., free.start);
        let bundles = memory[free.start..layout.words].as_chunks_mut::<2>().0;
        bundles.sort_unstable_by_key(|bundle| bundle[0]);
        layout
    }
}

/// Hands out some ranges of a piece's bundles, a group at a time.
pub(super) struct Cursor<'a> {
    pub(super) piece: Piece<'a>,
    /// What is left of each range, with the range's number.
    left: VecDeque<(usize, Range<usize>)>,
    taken: usize,
    pub(super) bundles: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(piece: Piece<'a>, ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        let left: VecDeque<_> =
            ranges.into_iter().enumerate().filter(|(_, it)| !it.is_empty()).collect();
        Self { piece, bundles: left.iter().map(|(_, it)| it.len()).sum(), left, taken: 0 }
    }

    pub(super) fn over_all(piece: Piece<'a>) -> Self {
        Self::new(piece, Some(0..piece.bundles.len()))
    }

    pub(super) fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// The part of the bundles that has been handed out, from 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        self.taken as f64 / self.bundles.max(1) as f64
    }

    /// The number of a range, and its next group. A group is cut if it has over `most` moves.
    pub(super) fn next(&mut self, most: usize) -> Option<(usize, &'a [[u64; 2]])> {
        let (number, range) = self.left.front_mut()?;
        let (number, rest) = (*number, &self.piece.bundles[range.clone()]);
        let (mut moves, mut group) = (0, 0);
        let is_taken = |bundle: &Bundle| {
            let is_enough = moves >= if bundle.group() == group { most } else { FEW_MOVES };
            (moves, group) = (moves + bundle.places().len(), bundle.group());
            !is_enough
        };
        let taken = rest.iter().copied().map(Bundle).take_while(is_taken).count();
        (range.start, self.taken) = (range.start + taken, self.taken + taken);
        if taken == rest.len() {
            self.left.pop_front();
        }
        Some((number, &rest[..taken]))
    }
}
