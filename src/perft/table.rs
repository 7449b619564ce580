//! The memory of hashed counts.

use std::{
    fmt,
    sync::{
        RwLock, RwLockWriteGuard, TryLockError, TryLockResult,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use bytemuck::Zeroable;

use super::{Perft, PerftError, entries::Entries, frontier::Memory};

/// The size of the table that a count gets if it needs one and was given none.
const DEFAULT_MEGABYTES: usize = 128;

/// Memory in which counts merge transpositions, so that a position reached twice is counted once.
///
/// Any number of counts may use a table, at once or one after another. Counts of variants share it
/// as a transposition table. A count of chess needs it alone for its frontier, and waits for its turn.
pub struct HashTable {
    bytes: usize,
    contents: RwLock<Contents>,
}

enum Contents {
    Nothing,
    Entries(Entries),
    Frontier(Memory<Box<[u64]>>),
}

impl HashTable {
    /// An empty table of this many mebibytes, and at least one. Memory that no count needs is never
    /// touched.
    ///
    /// # Errors
    ///
    /// If that much memory cannot be allocated.
    pub fn new(megabytes: usize) -> Result<Self, PerftError> {
        let too_large = PerftError::OutOfMemory { megabytes };
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(too_large)?;
        Ok(Self { bytes, contents: Contents::Frontier(Memory::new(allocate(bytes)?)).into() })
    }

    /// Does `work` with the memory as a transposition table, which other counts may share meanwhile.
    pub(super) fn with_entries<T>(
        &self,
        stop: &AtomicBool,
        work: impl FnOnce(&Entries) -> Result<T, PerftError>,
    ) -> Result<T, PerftError> {
        loop {
            if let Contents::Entries(entries) = &*wait(stop, || self.contents.try_read())? {
                return work(entries);
            }
            // If another count has made the entries meanwhile, do not wait until it is finished.
            self.contents.clear_poison();
            if let Ok(mut contents) = self.contents.try_write()
                && !matches!(*contents, Contents::Entries(_))
            {
                *contents = Contents::Nothing;
                *contents = Contents::Entries(Entries::new(self.bytes)?);
            }
        }
    }

    /// Does `work` with all of the memory, for frontiers.
    pub(super) fn with_memory<T>(
        &self,
        stop: &AtomicBool,
        work: impl FnOnce(&mut Memory<Box<[u64]>>) -> Result<T, PerftError>,
    ) -> Result<T, PerftError> {
        let mut contents = self.alone(stop)?;
        loop {
            if let Contents::Frontier(memory) = &mut *contents {
                return work(memory);
            }
            *contents = Contents::Nothing;
            *contents = Contents::Frontier(Memory::new(allocate(self.bytes)?));
        }
    }

    /// Frees the memory, and does `work`, which may allocate as many bytes.
    pub(super) fn with_memory_freed<T>(
        &self,
        stop: &AtomicBool,
        work: impl FnOnce(usize) -> Result<T, PerftError>,
    ) -> Result<T, PerftError> {
        let mut contents = self.alone(stop)?;
        *contents = Contents::Nothing;
        work(self.bytes)
    }

    fn alone(&self, stop: &AtomicBool) -> Result<RwLockWriteGuard<'_, Contents>, PerftError> {
        wait(stop, || self.contents.try_write())
    }
}

/// Tries a lock until it is free, or until the count is stopped.
fn wait<G>(stop: &AtomicBool, try_lock: impl Fn() -> TryLockResult<G>) -> Result<G, PerftError> {
    loop {
        match try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) if stop.load(Relaxed) => return Err(PerftError::Stopped),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_micros(200)),
        }
    }
}

impl Perft<'_> {
    /// Does `work` with the hash table, or with a small one of its own if there is none.
    pub(super) fn with_table<T>(
        &self,
        work: impl FnOnce(&HashTable) -> Result<T, PerftError>,
    ) -> Result<T, PerftError> {
        match self.table {
            Some(table) => work(table),
            None => work(&HashTable::new(DEFAULT_MEGABYTES)?),
        }
    }
}

/// Zeroed memory of at most so many `bytes`.
pub(super) fn allocate<T: Zeroable>(bytes: usize) -> Result<Box<[T]>, PerftError> {
    let memory = bytemuck::try_zeroed_slice_box(bytes / size_of::<T>())
        .map_err(|()| PerftError::OutOfMemory { megabytes: bytes >> 20 })?;
    ask_for_huge_pages(&memory);
    Ok(memory)
}

/// With small pages, a large table spends more time in page faults than it saves in counting.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a system call on the table's memory")]
fn ask_for_huge_pages<T>(memory: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    let (start, advice) =
        (start.wrapping_add(skipped).cast_mut().cast(), rustix::mm::Advice::LinuxHugepage);
    // SAFETY: the range lies within `memory`, and this advice changes none of its contents. If it
    // is refused, the table is only slower.
    let _ = unsafe { rustix::mm::madvise(start, length, advice) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &[T]) {}

impl fmt::Debug for HashTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashTable").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
