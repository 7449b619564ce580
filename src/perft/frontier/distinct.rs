//! The number of distinct positions at each ply.
//!
//! A descent finds each position at least once. Its key then goes into one large set. If the set
//! cannot hold all keys, each pass of the descent keeps those in one range.

use std::{
    ops::{ControlFlow::Continue, Range},
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{descent::Descent, group::Workspace, piece::Cursor};
use crate::{
    cpu::prefetch,
    perft::{Perft, PerftError, check_depth, progress::Span, table::allocate},
    position::Position,
};

/// The top 32 bits of a key pick its pass and its slot, and the next 64 are compared.
const ALL_KEYS: u64 = 1 << 32;

/// How full the set is planned to get, and how full it may get.
const PLANNED_LOAD: f64 = 0.85;
const GREATEST_LOAD: f64 = 0.95;

/// Number of keys to prefetch at once.
const BATCH: usize = 64;

/// A hash set of the keys in one range, which threads share without locks.
struct SharedSet {
    slots: Box<[AtomicU64]>,
    range: Range<u64>,
    /// The keys in the set, and those that are being inserted.
    len: AtomicUsize,
}

impl SharedSet {
    /// Fails with [`PerftError::TooLittleMemory`] if the set is full.
    fn insert(&self, keys: &[u128]) -> Result<(), PerftError> {
        let (Range { start, end }, slots) = (self.range.clone(), &*self.slots);
        let spacing = slots.len() as f64 / (end - start) as f64;
        let mut keys = keys
            .iter()
            .map(|key| key >> 32)
            .filter(|key| self.range.contains(&((key >> 64) as u64)))
            .map(|key| {
                let home = (((key >> 64) as u64 - start) as f64 * spacing) as usize;
                prefetch(slots.as_ptr().wrapping_add(home));
                // Zero marks an empty slot.
                (home.min(slots.len() - 1), (key as u64).max(1))
            });
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.extend(keys.by_ref().take(BATCH));
            if batch.is_empty() {
                return Ok(());
            }
            let len = self.len.fetch_add(batch.len(), Relaxed) + batch.len();
            if len as f64 > GREATEST_LOAD * slots.len() as f64 {
                return Err(PerftError::TooLittleMemory);
            }
            let known = batch.drain(..).filter(|&(home, key)| !self.is_new(home, key)).count();
            self.len.fetch_sub(known, Relaxed);
        }
    }

    /// Inserts `key` at the first empty slot from `place` on, unless it is found on the way.
    fn is_new(&self, mut place: usize, key: u64) -> bool {
        loop {
            let slot = &self.slots[place];
            let found = match slot.load(Relaxed) {
                0 => slot.compare_exchange(0, key, Relaxed, Relaxed).unwrap_or_else(|it| it),
                found => found,
            };
            if found == 0 || found == key {
                return found == 0;
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
    }
}

impl Perft<'_> {
    /// The number of distinct positions after each number of plies from 1 to `depth`.
    ///
    /// Two positions are the same if they [repeat](Position::repeats) each other, so an en passant
    /// square matters only if the capture is legal. This takes the memory of the hash table, or 128 MB
    /// if there is none. With too little to hold all of a ply, it makes several passes.
    ///
    /// ```
    /// use touchmove::{Position, perft::Perft};
    ///
    /// assert_eq!(Perft::new().distinct(&Position::start(), 4)?, [20, 400, 5362, 72_078]);
    /// # Ok::<(), touchmove::perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the depth is over the limit, the count is stopped, or the memory cannot be allocated.
    pub fn distinct(&self, position: &Position, depth: u32) -> Result<Vec<u64>, PerftError> {
        check_depth(depth)?;
        self.with_table(|table| {
            table.with_memory_freed(self.stop, |bytes| {
                // No two moves lead to the same position.
                let mut counts = vec![1, position.count_legal_moves() as u64];
                for ply in 2..=depth {
                    // One side's moves multiply the positions about as much as they did last time.
                    let back = |plies: usize| counts[counts.len() - plies].max(1) as f64;
                    let expected = back(1) * if ply == 2 { 64.0 } else { back(2) / back(3) };
                    let perft = self.within(Span::of_ply(ply, depth));
                    counts.push(perft.distinct_at(position, ply, expected, bytes)?);
                }
                self.report(1.0);
                Ok(counts[1..][..depth as usize].to_vec())
            })
        })
    }

    /// The distinct positions at one `ply`, where about `expected` are.
    fn distinct_at(
        &self,
        position: &Position,
        ply: u32,
        mut expected: f64,
        bytes: usize,
    ) -> Result<u64, PerftError> {
        let roots = [*position.state()];
        let mut descent = Descent::new(*self, &roots, ply - 2, bytes / 32)?;
        let mut frontier = allocate::<u64>((bytes / 8).max(1 << 20))?;
        let most_slots = (bytes - bytes / 8 - bytes / 32) / size_of::<u64>();
        // Each thread may hold room for a batch that turns out to be known.
        let spare_slots = 32 * BATCH * self.threads.get();
        let (mut start, mut found) = (0, 0);
        while start < ALL_KEYS {
            let share = |end: u64| end as f64 / ALL_KEYS as f64;
            let left = expected * share(ALL_KEYS - start);
            let passes = (left / (PLANNED_LOAD * most_slots as f64)).ceil().max(1.0);
            let end = start + (ALL_KEYS - start).div_ceil(passes as u64);
            let slots = ((3.0 * left) as usize).min(most_slots).max(spare_slots);
            let slots = allocate(slots * size_of::<u64>())?;
            let set = SharedSet { slots, range: start..end, len: 0.into() };
            descent.perft = self.within(Span::WHOLE.part(share(start), share(end)));
            let pass = descent.run(&mut frontier, &mut |piece, span, _| {
                descent.each_group(&mut Cursor::over_all(piece), 64, span, &|space, group, _| {
                    space.first.fill(group);
                    let Workspace { first, second } = space;
                    second
                        .for_children(&first.states, group.held, |it, _| set.insert(it.set.keys()))
                        .map(Continue)
                })
            });
            let (len, slots) = (set.len.into_inner() as u64, set.slots.len() as f64);
            match pass {
                Ok(_) => {
                    (start, found) = (end, found + len);
                    expected = found as f64 / share(end);
                }
                Err(_) if len as f64 > GREATEST_LOAD * slots && end - start > 1 => {
                    expected = 2.0 * expected.max(slots / share(end - start));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(found)
    }
}
