//! `Reader`.

use std::{
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::prelude::*;
use touchmove::{
    pgn::{self, Batch},
    variant::Variant,
};

use super::{
    RawGame,
    source::{Failure, Source},
};
use crate::{errors::value_error, variant::VariantOrName};

/// An iterator over the games of a path or a file object, sound or not, in bounded memory.
///
/// gzip, Zstandard, UTF-16 and Latin-1 are recognised, so open a file in binary mode. `variant` is
/// that of games with no `Variant` tag, and may be one's own. A file object is read ahead of the
/// games, and is not closed.
#[pyclass(module = "touchmove.pgn")]
pub struct Reader {
    /// The lock only makes the reader `Sync`: it is never contended.
    stream: Mutex<Stream>,
    failure: Failure,
    variant: Option<Variant>,
    /// A batch, and the places of its games that are still to come.
    pending: Option<(Arc<Batch>, Range<usize>)>,
}

enum Stream {
    Open(Box<pgn::Reader<Source>>),
    Ended,
    /// It is an error to read on, lest part of a file pass for the whole.
    Closed,
}

impl Reader {
    pub fn next_batch(&mut self, py: Python<'_>) -> PyResult<Option<Batch>> {
        let stream = self.stream.get_mut().unwrap_or_else(PoisonError::into_inner);
        let reader = match stream {
            Stream::Open(reader) => reader,
            Stream::Ended => return Ok(None),
            Stream::Closed => return Err(value_error("the reader is closed, or has failed")),
        };
        let batch = py.detach(|| reader.next_batch());
        let batch = self.failure.check(py).and_then(|()| Ok(batch?));
        match batch {
            Ok(Some(_)) => {}
            Ok(None) => *stream = Stream::Ended,
            Err(_) => *stream = Stream::Closed,
        }
        batch
    }
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (source, *, variant=None))]
    fn new(source: &Bound<'_, PyAny>, variant: Option<VariantOrName>) -> PyResult<Self> {
        let (py, failure) = (source.py(), Failure::default());
        let source = Source::open(source, failure.clone())?;
        let reader = py.detach(|| Box::new(pgn::Reader::new(source)));
        failure.check(py)?;
        let (stream, variant) = (Mutex::new(Stream::Open(reader)), variant.map(|it| it.0));
        Ok(Self { stream, failure, variant, pending: None })
    }

    /// Lets go of the file. A reader that has reached the end has done so already.
    fn close(&mut self) {
        (self.stream, self.pending) = (Mutex::new(Stream::Closed), None);
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<RawGame>> {
        loop {
            if let Some((batch, places)) = &mut self.pending
                && let Some(place) = places.next()
            {
                let (batch, variant) = (Arc::clone(batch), self.variant.clone());
                return Ok(Some(RawGame { batch, place, variant }));
            }
            let Some(batch) = self.next_batch(py)? else { return Ok(None) };
            let places = 0..batch.games().len();
            self.pending = Some((Arc::new(batch), places));
        }
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&mut self, _exception: &Bound<'_, PyAny>) {
        self.close();
    }
}
