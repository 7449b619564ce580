//! Where positions wait until there are enough of them to fill the lanes.

use super::boards::{Boards, COLUMNS, subtotal_in};
use crate::cpu::{Lanes, MAX_LANES};

/// How many positions are counted at a time. That keeps each loop busy, and its data in the cache.
const BATCH: usize = 64;

/// The last push can overshoot the batch by a vector, and a write to its last place takes another.
const CAPACITY: usize = BATCH + 2 * MAX_LANES;

/// Positions as a structure of arrays: each bitboard has its own column, ready to load into lanes.
#[repr(align(64))]
pub(in crate::perft) struct Queue {
    columns: [[u64; CAPACITY]; COLUMNS],
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { columns: [[0; CAPACITY]; COLUMNS], len: 0 }
    }
}

/// The words for one vector, starting at `index`.
#[cfg_attr(optimized, inline(always))]
fn window(column: &mut [u64; CAPACITY], index: usize) -> &mut [u64; MAX_LANES] {
    let index = index.min(CAPACITY - MAX_LANES);
    column[index..].first_chunk_mut().expect("the index leaves room for a vector")
}

impl Queue {
    /// Whether a batch must be taken before the next push.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_full(&self) -> bool {
        self.len >= BATCH
    }

    /// Appends the positions in the first `lanes` lanes, and returns the place of the first.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_first<L: Lanes>(&mut self, boards: &Boards<L>, lanes: usize) -> usize {
        let place = self.len;
        self.write(place, boards);
        self.len = place + lanes;
        place
    }

    /// Overwrites the positions from `place` on.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn write<L: Lanes>(&mut self, place: usize, boards: &Boards<L>) {
        for (column, lanes) in self.columns.iter_mut().zip(boards.columns()) {
            lanes.store(window(column, place));
        }
    }

    /// Appends the positions in the lanes where `wanted` is not zero.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push<L: Lanes>(&mut self, boards: &Boards<L>, wanted: L) {
        let (len, kept) = (self.len, wanted.nonzero_lanes());
        for (column, lanes) in self.columns.iter_mut().zip(boards.columns()) {
            lanes.store_packed(kept, window(column, len));
        }
        self.len = len + kept.count_ones() as usize;
    }

    /// Pads the first batch with empty boards if it is short, and returns its number of vectors.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn begin_batch<L: Lanes>(&mut self) -> usize {
        if !self.is_full() {
            self.write(self.len, &Boards::<L>::default());
        }
        self.len.min(BATCH).div_ceil(L::WIDTH)
    }

    /// The positions of the vector with this number.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn vector<L: Lanes>(&mut self, number: usize) -> Boards<L> {
        let mut columns = [L::zero(); COLUMNS];
        for (lanes, column) in columns.iter_mut().zip(&mut self.columns) {
            *lanes = L::load(window(column, number * L::WIDTH));
        }
        Boards::from_columns(columns)
    }

    /// Notes the `nodes` below the vector with this number. They overwrite its first column.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn set_nodes<L: Lanes>(&mut self, number: usize, nodes: L) {
        nodes.store(window(&mut self.columns[0], number * L::WIDTH));
    }

    /// Removes the first batch, and adds the nodes of each of its positions to its subtotal.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn end_batch<L: Lanes>(&mut self, subtotals: &mut [u64]) {
        if let [only] = subtotals {
            *only += self.counts().map(|(_, nodes)| nodes).sum::<u64>();
        } else {
            self.counts().for_each(|(subtotal, nodes)| subtotals[subtotal] += nodes);
        }
        self.drop_batch::<L>();
    }

    /// The subtotal and the nodes of each position of the first batch.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn counts(&self) -> impl Iterator<Item = (usize, u64)> {
        let [counts, .., rest] = &self.columns;
        rest.iter()
            .map(|&word| subtotal_in(word))
            .zip(counts[..self.len.min(BATCH)].iter().copied())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn drop_batch<L: Lanes>(&mut self) {
        let surplus = self.vector::<L>(BATCH / L::WIDTH);
        self.write(0, &surplus);
        self.len = self.len.saturating_sub(BATCH);
    }
}
