//! Perft: counting every line of play to a depth, to test and time move generators.
//!
//! ```
//! use touchmove::{Position, perft::Perft};
//!
//! assert_eq!(Perft::new().count(&Position::start(), 5)?, 4_865_609);
//! # Ok::<(), touchmove::perft::PerftError>(())
//! ```

mod entries;
mod every_leaf;
mod fast;
mod frontier;
mod hashed;
mod method;
mod progress;
#[cfg(test)]
mod seeded;
mod split;
mod stats;
#[cfg(feature = "perft-files")]
mod suite;
mod table;
#[cfg(feature = "perft-files")]
pub mod units;
mod variant;
mod walk;

use std::{
    fmt,
    num::NonZeroUsize,
    slice,
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use entries::Entries;
pub use method::Method;
use progress::Span;
use split::{Share, Transpositions};
pub use stats::Stats;
// Only the command line, the benchmarks and the fuzzer read suites.
#[cfg(feature = "perft-files")]
#[doc(hidden)]
pub use suite::{Case, Expectation, SuiteError, SuiteErrorKind, SuiteReader};
pub use table::HashTable;

use crate::{
    playable::{AnyPosition, Playable, View},
    types::Move,
};

/// The greatest depth that can be asked for.
pub const MAX_DEPTH: u32 = 64;

/// The most threads that a binding may ask for.
const MAX_THREADS: usize = 4096;

/// Why a count gave no total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is over [`MAX_DEPTH`].
    #[error("the depth is over the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The flag given to [`Perft::stop_flag`] was set.
    #[error("the count was stopped")]
    Stopped,
    /// The total does not fit in 128 bits.
    #[error("the total is over the limit of 128 bits")]
    Overflow,
    /// A [`HashTable`] could not be allocated.
    #[error("a hash table of {megabytes} MB cannot be allocated: ask for less")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size that was asked for.
        megabytes: usize,
    },
    /// The [`HashTable`] cannot hold even the smallest part of the count.
    #[error("the hash table is too small for this count: ask for more")]
    TooLittleMemory,
    /// A binding asked for more than 4,096 threads.
    #[error("threads must be from 0 to the limit of {MAX_THREADS}")]
    TooManyThreads,
    /// The distinct positions that a count is split into could not be allocated.
    #[error("the split is over the limit of the memory to be had: split at fewer plies")]
    SplitTooLarge,
}

/// A total, and the count below each legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divide<M = Move, N = u128> {
    /// The total.
    pub nodes: N,
    /// Each legal move with its nodes, in the order of their UCI notation; none at depth 0.
    pub moves: Vec<(M, N)>,
}

/// How to count. It starts with [`Method::Fast`], one thread and no hash table.
#[derive(Clone, Copy)]
#[must_use]
pub struct Perft<'a> {
    method: Method,
    threads: NonZeroUsize,
    table: Option<&'a HashTable>,
    stop: &'a AtomicBool,
    progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
    /// The part of the reported work that is being done.
    span: Span,
}

impl<'a> Perft<'a> {
    /// The default way to count.
    pub fn new() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            method: Method::Fast,
            threads: NonZeroUsize::MIN,
            table: None,
            stop: &NEVER,
            progress: None,
            span: Span::WHOLE,
        }
    }

    /// Sets what is done at the leaves.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the maximum number of threads, including the caller's.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// For the bindings: like [`Perft::threads`], where 0 means one thread for each core.
    #[doc(hidden)]
    pub fn threads_or_every_core(self, threads: usize) -> Result<Self, PerftError> {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let perft = self.threads(NonZeroUsize::new(threads).unwrap_or_else(cores));
        if threads > MAX_THREADS { Err(PerftError::TooManyThreads) } else { Ok(perft) }
    }

    /// Merges transpositions in `table`, unless the method [plays every leaf](Method::plays_every_leaf).
    pub fn hash_table(self, table: &'a HashTable) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Stops a count soon after `flag` is set.
    pub fn stop_flag(self, flag: &'a AtomicBool) -> Self {
        Self { stop: flag, ..self }
    }

    /// Calls `report(done, total)` after each share of a count, on the thread that counted it. Their
    /// ratio estimates the part of the work that is done. Calls may come slightly out of order.
    pub fn on_progress(self, report: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// The number of lines of exactly `depth` legal moves from `position`. Draws do not end a line.
    ///
    /// # Errors
    ///
    /// If the depth is over the limit, the count is stopped, or the total needs over 128 bits.
    pub fn count(&self, position: &impl Playable, depth: u32) -> Result<u128, PerftError> {
        check_depth(depth)?;
        Ok(self.totals(&[to_any(position)], depth)?[0])
    }

    /// Like [`Perft::count`], and also gives the count below each legal move.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn divide<P: Playable>(
        &self,
        position: &P,
        depth: u32,
    ) -> Result<Divide<P::Move>, PerftError> {
        check_depth(depth)?;
        if depth == 0 {
            return Ok(Divide { nodes: 1, moves: Vec::new() });
        }
        let (moves, children) = children_of(position);
        let totals = self.totals(&children, depth - 1)?;
        let nodes = totals.iter().try_fold(0_u128, |sum, &nodes| sum.checked_add(nodes));
        Ok(Divide {
            nodes: nodes.ok_or(PerftError::Overflow)?,
            moves: moves.into_iter().zip(totals).collect(),
        })
    }

    /// Counts each position to its depth. Each gets one thread, so this suits many small counts.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn count_each<P: Playable>(&self, jobs: &[(&P, u32)]) -> Result<Vec<u128>, PerftError> {
        jobs.iter().try_for_each(|&(_, depth)| check_depth(depth))?;
        let jobs: Vec<_> = jobs
            .iter()
            .map(|&(position, depth)| (to_any(position), depth, OnceLock::new()))
            .collect();
        let (deep, others): (Vec<_>, Vec<_>) = jobs
            .iter()
            .partition(|(root, depth, _)| self.uses_frontier(slice::from_ref(root), *depth));
        let middle = others.len() as f64 / jobs.len().max(1) as f64;
        let alone = self.threads(NonZeroUsize::MIN).without_progress();
        self.within(Span::WHOLE.part(0.0, middle)).share_out(&others, |(root, depth, nodes)| {
            alone.totals(slice::from_ref(root), *depth).map(|totals| _ = nodes.set(totals[0]))
        })?;
        self.within(Span::WHOLE.part(middle, 1.0)).count_each_hashed(&deep)?;
        Ok(jobs.into_iter().filter_map(|(.., nodes)| nodes.into_inner()).collect())
    }

    /// The nodes `depth` plies below each of the `roots`.
    fn totals(&self, roots: &[AnyPosition], depth: u32) -> Result<Vec<u128>, PerftError> {
        if self.uses_frontier(roots, depth) {
            let roots: Vec<_> = roots.iter().filter_map(|it| it.as_standard().copied()).collect();
            return self.count_slice(&roots, depth, 0, 1);
        }
        let is_variant = roots.iter().any(|root| root.as_standard().is_none());
        match self.table.filter(|_| is_variant && !self.method.plays_every_leaf()) {
            Some(table) => {
                table.with_entries(self.stop, |it| self.walk_from(roots, depth, Some(it)))
            }
            None => self.walk_from(roots, depth, None),
        }
    }

    /// Like [`Perft::totals`], by walking the tree depth first.
    fn walk_from(
        &self,
        roots: &[AnyPosition],
        depth: u32,
        entries: Option<&Entries>,
    ) -> Result<Vec<u128>, PerftError> {
        // This gives each of 64 threads over a hundred shares. With a table we cut deeper, because
        // merging transpositions among the shares saves work.
        let (wanted, transpositions) = match entries {
            Some(_) => (1 << 15, Transpositions::Merge),
            None => (1 << 13, Transpositions::CountEach),
        };
        let whole = roots.iter().enumerate().map(|(total, position)| Share {
            position: position.clone(),
            depth,
            multiplicity: 1,
            total,
        });
        let shares = split::split(whole.collect(), wanted, self.threads.get(), transpositions)?;

        let totals = Mutex::new(vec![0_u128; roots.len()]);
        // Starting a thread takes longer than counting two plies.
        let threaded = if depth > 2 { *self } else { self.threads(NonZeroUsize::MIN) };
        threaded.share_out(&shares, |share| {
            let nodes = self.count_here(&share.position, share.depth, entries);
            let nodes = nodes.ok_or(PerftError::Stopped)?.checked_mul(share.multiplicity);
            let total = &mut lock(&totals)[share.total];
            *total =
                nodes.and_then(|nodes| total.checked_add(nodes)).ok_or(PerftError::Overflow)?;
            Ok(())
        })?;
        Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn check_stop(&self) -> Result<(), PerftError> {
        if self.stop.load(Relaxed) { Err(PerftError::Stopped) } else { Ok(()) }
    }

    /// Does `work` on each share, on all threads and with progress reports, until the first error.
    fn share_out<S: Sync, E: Send + Sync>(
        &self,
        shares: &[S],
        work: impl Fn(&S) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let failure = OnceLock::new();
        self.run_on_threads(shares.len(), &|index| {
            failure.get().is_none()
                && work(&shares[index]).map_err(|error| failure.set(error)).is_ok()
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Calls `work` with each index below `total`. A thread stops when `work` returns false. This is
    /// not generic, so the code that starts threads is compiled only once.
    fn run_on_threads(&self, total: usize, work: &(dyn Fn(usize) -> bool + Sync)) {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let take_shares = || {
            while let index = next.fetch_add(1, Relaxed)
                && index < total
                && work(index)
            {
                self.report((done.fetch_add(1, Relaxed) + 1) as f64 / total as f64);
            }
        };
        thread::scope(|scope| {
            // If a thread cannot be started, the others take its shares.
            for _ in 1..self.threads.get().min(total) {
                let _ = thread::Builder::new().spawn_scoped(scope, take_shares);
            }
            take_shares();
        });
    }
}

/// Counting and `diff` work on this one type, so that their code is compiled only once.
pub(crate) fn to_any(position: &impl Playable) -> AnyPosition {
    match position.view() {
        View::Standard(position) => (*position).into(),
        View::Variant(position) => position.clone().into(),
    }
}

/// The legal moves in the order of their UCI notation, and the positions that they lead to.
fn children_of<P: Playable>(position: &P) -> (Vec<P::Move>, Vec<AnyPosition>) {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| position.uci(mv));
    let children = moves.iter().map(|&mv| to_any(&position.after_unchecked(mv))).collect();
    (moves, children)
}

/// Locks `mutex`, even if a caller's function has panicked on another thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::TooDeep) } else { Ok(()) }
}

impl Default for Perft<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Perft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { method, threads, table, .. } = self;
        f.debug_struct("Perft")
            .field("method", method)
            .field("threads", threads)
            .field("table", table)
            .finish_non_exhaustive()
    }
}
