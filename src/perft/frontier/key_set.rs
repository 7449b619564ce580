//! A hash set that numbers positions in the order in which they are first seen.

use std::hint::select_unpredictable;

use crate::cpu::prefetch;

#[derive(Default)]
pub(super) struct KeySet {
    /// Each holds a position's number plus one, or zero. Half or more are empty.
    slots: Vec<u32>,
    /// Each position's key at its number plus one, and then room for more.
    keys: Vec<u128>,
    len: usize,
}

impl KeySet {
    /// Empties the set, and makes `room` for this many positions.
    pub(super) fn reset(&mut self, room: usize) {
        self.slots.clear();
        self.slots.reserve_exact(2 * room + 2);
        self.slots.resize(2 * room + 2, 0);
        self.keys.reserve_exact((room + 2).saturating_sub(self.keys.len()));
        self.keys.resize(self.keys.len().max(room + 2), 0);
        self.len = 0;
    }

    pub(super) fn keys(&self) -> &[u128] {
        &self.keys[1..=self.len]
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Prefetches the slot of a `key` that is soon to be inserted.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u128) {
        prefetch(self.slots.as_ptr().wrapping_add(home(key, self.slots.len())));
    }

    /// Inserts the `keys`, for which there must be room, and writes their `numbers`. `note` is called
    /// with each key's place and the set's length so far. The last call for a length is for the key
    /// that gets that number, if any does.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        keys: &[u128],
        numbers: &mut [u32],
        mut note: impl FnMut(usize, usize),
    ) {
        let (slots, known, mut len) = (&mut *self.slots, &mut *self.keys, self.len);
        for (index, (number, &key)) in numbers.iter_mut().zip(keys).enumerate() {
            let mut place = home(key, slots.len());
            // A branch on whether the position is new would be unpredictable. So a new key is given
            // the next number for now, and an empty slot is read as holding that number.
            known[len + 1] = key;
            let held = |slot: u32| select_unpredictable(slot == 0, len as u32 + 1, slot);
            while known[held(slots[place]) as usize] != key {
                place = if place + 1 == slots.len() { 0 } else { place + 1 };
            }
            let found = held(slots[place]);
            note(index, len);
            len += usize::from(slots[place] == 0);
            (slots[place], *number) = (found, found - 1);
        }
        self.len = len;
    }
}

/// The first slot to probe for `key`, by its lowest 32 bits.
#[inline(always)]
fn home(key: u128, slots: usize) -> usize {
    ((u64::from(key as u32) * slots as u64) >> 32) as usize
}
