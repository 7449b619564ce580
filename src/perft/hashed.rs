//! Hashed counts of chess, which all go by a [frontier](super::frontier).

use std::{
    num::NonZeroUsize,
    sync::{Mutex, OnceLock},
};

use super::{
    Perft, PerftError, check_depth,
    frontier::{Count, DEPTH, MOST_ROOTS, Memory, Tally},
    lock,
    progress::Span,
    walk::{castlers, oriented},
};
use crate::{movegen::State, playable::AnyPosition, position::Position};

impl Perft<'_> {
    pub(super) fn uses_frontier(&self, roots: &[AnyPosition], depth: u32) -> bool {
        let can_merge = self.table.is_some() && !self.method.plays_every_leaf() && depth >= DEPTH;
        can_merge && roots.iter().all(|root| root.as_standard().is_some())
    }

    /// For each of the `positions`, the part of [`Perft::count`] that lies in slice number `index` out
    /// of `slices`. A slice that does not exist is empty.
    ///
    /// The slices are the work units of `docs/long-counts.md`, without the files. They add up to the
    /// whole count on every machine, and lose no transpositions. These are merged in the hash table,
    /// or in 128 MB if there is none.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn count_slice(
        &self,
        positions: &[Position],
        depth: u32,
        index: u32,
        slices: u32,
    ) -> Result<Vec<u128>, PerftError> {
        check_depth(depth)?;
        if index >= slices || depth < DEPTH && index > 0 {
            return Ok(vec![0; positions.len()]);
        } else if depth < DEPTH {
            let roots: Vec<_> = positions.iter().copied().map(AnyPosition::from).collect();
            return self.totals(&roots, depth);
        }
        let roots: Vec<_> = positions.iter().map(|it| oriented(it.state(), depth)).collect();
        let together = if castlers(&roots).is_some() { MOST_ROOTS } else { 1 };
        let (slice, mut totals) = ([index as usize, slices as usize], Vec::new());
        self.with_table(|table| {
            table.with_memory(self.stop, |memory| {
                for some in roots.chunks(together) {
                    let [start, end] = [0, some.len()]
                        .map(|more| (totals.len() + more) as f64 / roots.len() as f64);
                    let perft = self.within(Span::WHOLE.part(start, end));
                    totals.extend(perft.slice_in(memory, some, depth, Tally::Nodes, slice)?);
                }
                Ok(totals)
            })
        })
    }

    /// The columns of each of the `roots` in one `unit` of so many. [`Count`] says what they must be.
    pub(super) fn slice_in(
        &self,
        memory: &mut Memory<impl AsMut<[u64]>>,
        roots: &[State],
        depth: u32,
        tally: Tally,
        [unit, units]: [usize; 2],
    ) -> Result<Vec<u128>, PerftError> {
        let (count, totals) =
            (Count { roots, depth, tally, units, wanted: &[unit] }, OnceLock::new());
        count.run(*self, memory, &|_, numbers| {
            totals.get_or_init(|| numbers.to_vec());
            Ok(())
        })?;
        Ok(totals.into_inner().unwrap_or_default())
    }

    /// Counts each of the `jobs` on one thread, which has its own part of the table.
    pub(super) fn count_each_hashed(
        &self,
        jobs: &[&(AnyPosition, u32, OnceLock<u128>)],
    ) -> Result<(), PerftError> {
        let Some(table) = self.table.filter(|_| !jobs.is_empty()) else { return Ok(()) };
        table.with_memory(self.stop, |memory| {
            let words = memory.clear();
            let threads = self.threads.get().min(jobs.len()).min(size_of_val(&**words) >> 20);
            let length = words.len() / threads;
            let parts =
                Mutex::new(words.chunks_exact_mut(length).map(Memory::new).collect::<Vec<_>>());
            let alone = self.threads(NonZeroUsize::MIN).without_progress();
            let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
            self.threads(threads).share_out(jobs, |(root, depth, nodes)| {
                let root = root.as_standard().map(|root| oriented(root.state(), *depth));
                let mut part = lock(&parts).pop().ok_or(PerftError::TooLittleMemory)?;
                let totals =
                    alone.slice_in(&mut part, root.as_slice(), *depth, Tally::Nodes, [0, 1]);
                lock(&parts).push(part);
                totals.map(|totals| _ = nodes.set(totals[0]))
            })
        })
    }
}
