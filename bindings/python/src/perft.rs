//! `perft` and `divide`.

use std::{num::NonZeroUsize, sync::atomic::AtomicBool, thread};

use pyo3::{prelude::*, types::PyDict};
use touchmove::perft::{HashTable, MAX_DEPTH, Method, Perft, PerftError};

use crate::{
    board::Board,
    errors::{excerpt, perft_error, value_error},
    interrupt::interruptible,
    rules::{Rules, each},
};

const MOST_THREADS: usize = 4096;
/// Up to this depth a count is over before a thread could be started for it.
const DEEPEST_AT_ONCE: u32 = 2;

pub fn checked_depth(depth: i64) -> PyResult<u32> {
    u32::try_from(depth).ok().filter(|&depth| depth <= MAX_DEPTH).ok_or_else(|| {
        value_error(format_args!("the depth is {depth}, and must be from 0 to {MAX_DEPTH}"))
    })
}

struct Settings {
    depth: u32,
    threads: NonZeroUsize,
    hash_mb: usize,
    method: Method,
}

impl Settings {
    fn new(depth: i64, threads: i64, hash_mb: i64, method: &str) -> PyResult<Self> {
        let methods = [Method::Fast, Method::Bulk, Method::MakeUnmake];
        let Some(method) = methods.into_iter().find(|known| known.name() == method) else {
            let method = excerpt(method);
            return Err(value_error(format_args!("{method} is not fast, bulk or make-unmake")));
        };
        let threads = match usize::try_from(threads).map(NonZeroUsize::new) {
            Ok(None) => thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            Ok(Some(threads)) if threads.get() <= MOST_THREADS => threads,
            _ => return Err(value_error(format_args!("threads must be 0 to {MOST_THREADS}"))),
        };
        let hash_mb = usize::try_from(hash_mb)
            .map_err(|_| value_error(format_args!("a hash table cannot have {hash_mb} MB")))?;
        if hash_mb > 0 && method == Method::MakeUnmake {
            return Err(value_error("make-unmake makes every leaf, so it takes no hash table"));
        }
        Ok(Self { depth: checked_depth(depth)?, threads, hash_mb, method })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        count: impl FnOnce(Perft<'_>, u32) -> Result<T, PerftError> + Send,
    ) -> PyResult<T> {
        let work = |stop: &AtomicBool| {
            let table = (self.hash_mb > 0).then(|| HashTable::new(self.hash_mb)).transpose()?;
            let perft = Perft::new().method(self.method).threads(self.threads).stop_flag(stop);
            count(table.as_ref().map_or(perft, |table| perft.hash_table(table)), self.depth)
        };
        let counted = match self.depth {
            ..=DEEPEST_AT_ONCE => work(&AtomicBool::new(false)),
            _ => interruptible(py, work)?,
        };
        counted.map_err(perft_error)
    }
}

/// The number of lines of exactly `depth` legal moves. Draws do not end a line.
///
/// `threads=0` is one for each core, and `hash_mb=0` is no hash table. The methods are `fast`,
/// `bulk` and `make-unmake`. The count releases the GIL, and answers Ctrl-C.
#[pyfunction]
#[pyo3(signature = (board, depth, *, threads=1, hash_mb=0, method="fast"))]
pub fn perft(
    board: &Bound<'_, Board>,
    depth: i64,
    threads: i64,
    hash_mb: i64,
    method: &str,
) -> PyResult<u128> {
    let (settings, root) =
        (Settings::new(depth, threads, hash_mb, method)?, Board::snapshot(board)?);
    each!(root, root => settings.run(board.py(), |perft, depth| perft.count(&root, depth)))
}

/// The part of `perft` below each legal move, as a dict in the order of their UCI notation.
#[pyfunction]
#[pyo3(signature = (board, depth, *, threads=1, hash_mb=0, method="fast"))]
pub fn divide<'py>(
    board: &Bound<'py, Board>,
    depth: i64,
    threads: i64,
    hash_mb: i64,
    method: &str,
) -> PyResult<Bound<'py, PyDict>> {
    let (settings, root) =
        (Settings::new(depth, threads, hash_mb, method)?, Board::snapshot(board)?);
    let parts = PyDict::new(board.py());
    each!(root, root => {
        let divide = settings.run(board.py(), |perft, depth| perft.divide(&root, depth))?;
        for (mv, nodes) in divide.moves {
            parts.set_item(root.describe(Some(mv)), nodes)?;
        }
    });
    Ok(parts)
}
