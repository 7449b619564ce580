//! A transposition table of a variant's counts, which threads share without locks.
//!
//! An entry is two words: the data, and the fingerprint's check word XORed with that data. If two
//! threads' writes tear an entry, it fails its check, as another position's entry would.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{PerftError, table::allocate};
use crate::variant::Scene;

/// A data word holds the depth less one from this bit up, and the count in its lowest bits.
const DEPTH_SHIFT: u32 = 58;

/// A count gets this many bits for each ply. Shallow entries are probed most often, and the bits
/// that their counts do not need hold more of the hash.
const COUNT_BITS_A_PLY: u32 = 14;

/// Four entries fill a cache line.
const BUCKET_ENTRIES: usize = 4;

type Entry = [AtomicU64; 2];

const LINE: usize = size_of::<[Entry; BUCKET_ENTRIES]>();

/// 128 bits of hash of a position and a depth. The top of one half picks the bucket and the other
/// half checks the entry, so all 64 checking bits tell apart the positions of one bucket.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    index: u64,
    check: u64,
    depth: u32,
}

impl Fingerprint {
    pub(super) fn of(variant: u64, scene: &Scene<'_>, depth: u32) -> Self {
        let seed = variant << 8 | u64::from(depth);
        Self::new(xxh3_128_with_seed(bytemuck::bytes_of(&scene.words()), seed), depth)
    }

    fn new(hash: u128, depth: u32) -> Self {
        Self { index: hash as u64, check: (hash >> 64) as u64, depth }
    }

    /// The data word for a count of zero, and the first count that does not fit into it. Between
    /// the depth and the count are the lowest bits of the index, which do not pick the bucket.
    #[inline]
    fn label_and_limit(self) -> (u64, u64) {
        let count_bits = (COUNT_BITS_A_PLY * self.depth).min(DEPTH_SHIFT);
        let spare = (self.index << count_bits) % (1 << DEPTH_SHIFT);
        (u64::from(self.depth - 1) << DEPTH_SHIFT | spare, 1 << count_bits)
    }
}

/// The counts that a [`HashTable`](super::HashTable) holds for variants.
pub(super) struct Entries {
    entries: Box<[Entry]>,
    /// The first entry that starts a cache line. If asked for that alignment, the allocator would
    /// write zeros to every page. Untouched zero pages cost neither time nor memory.
    first: usize,
    buckets: usize,
}

impl Entries {
    /// An empty table of this many bytes, or of one bucket if that is more.
    pub(super) fn new(bytes: usize) -> Result<Self, PerftError> {
        let buckets = (bytes / LINE).max(1);
        let entries: Box<[Entry]> = allocate((buckets + 1) * LINE)?;
        let first = entries.as_ptr().addr().wrapping_neg() % LINE / size_of::<Entry>();
        Ok(Self { entries, first, buckets })
    }

    #[inline]
    fn bucket(&self, fingerprint: Fingerprint) -> &[Entry] {
        let bucket = ((u128::from(fingerprint.index) * self.buckets as u128) >> 64) as usize;
        &self.entries[self.first + bucket * BUCKET_ENTRIES..][..BUCKET_ENTRIES]
    }

    #[inline]
    pub(super) fn get(&self, fingerprint: Fingerprint) -> Option<u128> {
        let (label, limit) = fingerprint.label_and_limit();
        // A branch on which entry matches would be unpredictable, so all four are read.
        let mut count = limit;
        for [seal, data] in self.bucket(fingerprint) {
            let data = data.load(Relaxed);
            let is_sealed = seal.load(Relaxed) ^ data == fingerprint.check;
            count = select_unpredictable(is_sealed, data ^ label, count);
        }
        (count < limit).then_some(count.into())
    }

    /// Stores a count in place of one of the bucket's shallowest, unless it is too large to fit.
    #[inline]
    pub(super) fn put(&self, fingerprint: Fingerprint, count: u128) {
        let (label, limit) = fingerprint.label_and_limit();
        // Among entries of equal depth the choice is pseudo-random, so that no entry stays for ever.
        let shuffle = fingerprint.check % (1 << DEPTH_SHIFT);
        let entries = self.bucket(fingerprint).iter();
        let shallowest = entries.min_by_key(|[_, data]| data.load(Relaxed) ^ shuffle);
        if let (Some([seal, slot]), true) = (shallowest, count < limit.into()) {
            let data = label | count as u64;
            seal.store(fingerprint.check ^ data, Relaxed);
            slot.store(data, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_comes_back_whole_or_not_at_all() {
        for (depth, bits) in [(2, 28), (3, 42), (4, 56), (5, 58), (64, 58)] {
            let fingerprint = Fingerprint::new(u128::MAX / 7, depth);
            for (count, fits) in [(0, true), ((1 << bits) - 1, true), (1 << bits, false)] {
                let table = Entries::new(0).unwrap();
                assert_eq!(table.get(fingerprint), None);
                table.put(fingerprint, count);
                assert_eq!(table.get(fingerprint), fits.then_some(count), "depth {depth}");
            }
        }
    }

    #[test]
    fn every_checking_bit_and_the_depth_tell_entries_apart() {
        for (depth, spare_bits) in [(2, 30), (3, 16), (4, 2), (5, 0)] {
            let (table, hash) = (Entries::new(0).unwrap(), u128::MAX / 7);
            table.put(Fingerprint::new(hash, depth), 400);
            for bit in (0..spare_bits).chain(64..128) {
                assert_eq!(table.get(Fingerprint::new(hash ^ 1 << bit, depth)), None, "bit {bit}");
            }
            assert_eq!(table.get(Fingerprint::new(hash, depth + 1)), None);
        }
    }
}
