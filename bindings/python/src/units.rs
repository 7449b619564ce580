//! The two ends of a count on a cluster: the client's ledger of work units, and a worker's counter.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use touchmove::perft::{
    HashTable, Perft, PerftError,
    units::{Checkpoint, Merge, Plan, UnitsError, UnitsErrorKind},
};

use crate::{
    board::Board,
    errors::{file_error, perft_error, value_error},
    perft::checked_depth,
};

/// The results of a count, in a checkpoint or only in memory.
#[pyclass(module = "touchmove._native")]
pub struct Ledger {
    results: Merge,
    checkpoint: Option<(PathBuf, Checkpoint)>,
}

fn units_error(path: Option<&Path>, error: &UnitsError) -> PyErr {
    match (error.kind(), path) {
        (UnitsErrorKind::Perft(error), _) => perft_error(*error),
        (UnitsErrorKind::Io(error), Some(path)) => file_error(path, error),
        (_, Some(path)) => value_error(format_args!("{}: {error}", path.display())),
        (_, None) => value_error(error),
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python<'_>, board: &Board, depth: i64, path: Option<PathBuf>) -> PyResult<Self> {
        let (position, depth) = (*board.standard("a cluster")?, checked_depth(depth)?);
        let open = || match &path {
            None => {
                Ok(Self { results: Merge::new(Plan::new(&position, depth)?), checkpoint: None })
            }
            Some(path) => Checkpoint::open(path, &position, depth).map(|checkpoint| Self {
                results: checkpoint.results().clone(),
                checkpoint: Some((path.clone(), checkpoint)),
            }),
        };
        py.detach(open).map_err(|error| units_error(path.as_deref(), &error))
    }

    /// The plan as the bytes of its file, for the workers.
    fn plan(&self) -> PyResult<Vec<u8>> {
        let mut file = Vec::new();
        self.results.plan().write(&mut file)?;
        Ok(file)
    }

    /// How many units the whole count has.
    #[getter]
    fn units(&self) -> usize {
        self.results.plan().units()
    }

    /// The units that have no result.
    fn missing(&self) -> Vec<usize> {
        self.results.missing().collect()
    }

    /// Notes a unit's result.
    fn record(&mut self, unit: usize, nodes: Vec<u128>) -> PyResult<()> {
        if let Some((path, checkpoint)) = &mut self.checkpoint {
            checkpoint.record(unit, &nodes).map_err(|error| units_error(Some(path), &error))?;
        }
        self.results.add(unit, &nodes).map_err(value_error)
    }

    /// The total of the whole count.
    fn total(&self) -> PyResult<u128> {
        self.results.total().map_err(|error| units_error(None, &error))
    }

    /// Closes the checkpoint, which lets another count open it.
    fn close(&mut self) {
        self.checkpoint = None;
    }
}

/// Counts units of one plan until it is stopped. Its table keeps the frontier between calls.
#[pyclass(module = "touchmove._native", frozen)]
pub struct Counter {
    plan: Plan,
    table: Option<HashTable>,
    stop: AtomicBool,
}

#[pymethods]
impl Counter {
    #[new]
    fn new(py: Python<'_>, plan: &[u8], hash_mb: usize) -> PyResult<Self> {
        let plan = py.detach(|| Plan::read(plan)).map_err(|error| units_error(None, &error))?;
        let table = (hash_mb > 0).then(|| HashTable::new(hash_mb)).transpose();
        Ok(Self { plan, table: table.map_err(perft_error)?, stop: AtomicBool::new(false) })
    }

    /// Each of the `units` with its result.
    fn count(
        &self,
        py: Python<'_>,
        units: Vec<usize>,
        threads: NonZeroUsize,
    ) -> PyResult<Vec<(usize, Vec<u128>)>> {
        let (perft, results) =
            (Perft::new().stop_flag(&self.stop).threads(threads), Mutex::new(Vec::new()));
        let perft = self.table.as_ref().map_or(perft, |table| perft.hash_table(table));
        let keep = |unit, nodes: &[u128]| {
            results.lock().unwrap_or_else(PoisonError::into_inner).push((unit, nodes.to_vec()));
            Ok(())
        };
        py.detach(|| perft.count_units(&self.plan, &units, keep)).map_err(|error| match error {
            PerftError::Stopped => PyRuntimeError::new_err(error.to_string()),
            _ => perft_error(error),
        })?;
        Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Makes every call of `count` fail within a moment.
    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
