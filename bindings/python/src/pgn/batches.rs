//! The games of a source, a few hundred at a time. `touchmove/_reader.py` hands them out.

use std::{
    collections::VecDeque,
    io::{self, Read},
    iter,
    num::NonZeroUsize,
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::prelude::*;
use touchmove::{
    pgn::{self, Batch, Reader, map_in_order},
    text::{excerpt, unpack_on_threads},
    variant::Variant,
};

use super::{
    RawGame,
    source::{Failure, Source},
};
use crate::{
    errors::{game_error, value_error},
    variant::VariantOrName,
};

/// The games of a path or a file object.
#[pyclass(module = "touchmove._native")]
pub struct Batches {
    /// The lock only makes the reader `Sync`: it is never contended.
    reader: Mutex<Reader<Box<dyn Read + Send>>>,
    threads: NonZeroUsize,
    failure: Failure,
    variant: Option<Variant>,
}

/// Several threads work on this many batches each, and then wait until those have been taken.
const BATCHES_A_THREAD: usize = 8;
const MOST_BATCHES: usize = 64;

impl Batches {
    /// What `work` makes of the next batch and the user's variant. Results that come early wait in
    /// `ready`.
    pub fn next<T: Send>(
        &mut self,
        py: Python<'_>,
        ready: &mut VecDeque<io::Result<T>>,
        work: impl Fn(Batch, Option<&Variant>) -> T + Sync,
    ) -> PyResult<Option<T>> {
        if ready.is_empty() {
            let reader = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
            let is_empty =
                |batch: &io::Result<Batch>| batch.as_ref().is_ok_and(|it| it.size() == 0);
            let batches =
                iter::from_fn(|| reader.next_batch().transpose()).filter(|it| !is_empty(it));
            let most = match self.threads.get() {
                1 => 1,
                threads => MOST_BATCHES.min(BATCHES_A_THREAD * threads),
            };
            let work = |batch: io::Result<Batch>| batch.map(|it| work(it, self.variant.as_ref()));
            let keep = |result| {
                ready.push_back(result);
                io::Result::Ok(())
            };
            py.detach(|| map_in_order(batches.take(most), self.threads, work, keep))?;
            self.failure.check(py)?;
            py.check_signals()?;
        }
        Ok(ready.pop_front().transpose()?)
    }
}

/// Calls `take` with each game of the batch that the `selection` picks. Returns the errors of both.
pub fn each_picked(
    batch: &Batch,
    own: Option<&Variant>,
    selection: &pgn::Selection,
    mut take: impl FnMut(&pgn::RawGame<'_>) -> PyResult<()>,
) -> Vec<PyErr> {
    let failure = |game: pgn::RawGame<'_>| {
        let game = game.with_variants(own);
        let is_picked = selection.picks(&game).map_err(game_error);
        is_picked.and_then(|is_picked| if is_picked { take(&game) } else { Ok(()) }).err()
    };
    batch.games().filter_map(failure).collect()
}

#[pymethods]
impl Batches {
    #[new]
    fn new(
        source: &Bound<'_, PyAny>,
        variant: Option<VariantOrName>,
        encoding: Option<&str>,
        threads: NonZeroUsize,
    ) -> PyResult<Self> {
        let encoding = encoding.map(|label| {
            label.parse().map_err(|why| value_error(format_args!("{}: {why}", excerpt(label))))
        });
        let encoding = encoding.transpose()?;
        let (py, failure) = (source.py(), Failure::default());
        let source = Source::open(source, failure.clone())?;
        let reader = Mutex::new(py.detach(|| {
            let source = unpack_on_threads(Box::new(source), threads);
            match encoding {
                Some(encoding) => Reader::with_encoding(source, encoding),
                None => Reader::new(source),
            }
        }));
        failure.check(py).map(|()| Self {
            reader,
            threads,
            failure,
            variant: variant.map(|it| it.0),
        })
    }

    /// The next games, or none after the last. It is for a source that was opened for one thread.
    fn next_games(&mut self, py: Python<'_>) -> PyResult<Vec<RawGame>> {
        let batch = self.next(py, &mut VecDeque::new(), |batch, _| Arc::new(batch))?;
        let Some(batch) = batch else { return Ok(Vec::new()) };
        let game = |place| RawGame { batch: batch.clone(), place, variant: self.variant.clone() };
        Ok((0..batch.games().len()).map(game).collect())
    }
}
