//! The bytes of a path or of a Python file object.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyBytes, PyString},
};

use crate::errors::file_error;

/// A stream that is read without the GIL, and takes it back to run Python's code.
pub struct Source {
    kind: Kind,
    failure: Failure,
}

enum Kind {
    File(PathBuf, File),
    /// The object, and what is left of its last answer: text can be more bytes than were asked for.
    Object(Py<PyAny>, Cursor<Vec<u8>>),
}

/// The exception that ended a [`Source`]. It is kept aside, since decoders wrap the errors that
/// pass through them, and a reader holds them back.
#[derive(Clone, Default)]
pub struct Failure(Arc<OnceLock<PyErr>>);

impl Failure {
    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

impl Source {
    pub fn open(source: &Bound<'_, PyAny>, failure: Failure) -> PyResult<Self> {
        // A `pathlib.Path` has no `read`.
        let kind = if source.hasattr(intern!(source.py(), "read"))? {
            Kind::Object(source.clone().unbind(), Cursor::default())
        } else {
            let path: PathBuf = source.extract().map_err(|_| {
                PyTypeError::new_err("PGN is read from a path or a file object, such as io.BytesIO")
            })?;
            let file = source.py().detach(|| File::open(&path));
            let file = file.map_err(|error| file_error(&path, &error))?;
            Kind::File(path, file)
        };
        Ok(Self { kind, failure })
    }

    fn try_read(&mut self, buffer: &mut [u8]) -> PyResult<usize> {
        match &mut self.kind {
            Kind::File(path, file) => loop {
                Python::attach(|py| py.check_signals())?;
                match file.read(buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    read => return read.map_err(|error| file_error(path, &error)),
                }
            },
            Kind::Object(object, rest) => {
                if rest.position() == rest.get_ref().len() as u64 {
                    let more = Python::attach(|py| read_object(object.bind(py), buffer.len()))?;
                    *rest = Cursor::new(more);
                }
                Ok(rest.read(buffer)?)
            }
        }
    }
}

fn read_object(object: &Bound<'_, PyAny>, size: usize) -> PyResult<Vec<u8>> {
    object.py().check_signals()?;
    let answer = object.call_method1(intern!(object.py(), "read"), (size,))?;
    match answer.cast::<PyString>() {
        Ok(text) => Ok(text.to_str()?.into()),
        Err(_) => Ok(answer.cast::<PyBytes>()?.as_bytes().into()),
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        self.try_read(buffer).map_err(|error| {
            self.failure.0.get_or_init(|| error);
            io::ErrorKind::Other.into()
        })
    }
}
