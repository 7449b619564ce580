//! The core's answers as the records of `touchmove/_records.py`.

use pyo3::{prelude::*, sync::PyOnceLock, types::PyType};

use crate::values::is_white;

/// One of those classes, imported when it is first needed.
pub struct Record(&'static str, PyOnceLock<Py<PyType>>);

pub static PLAYED: Record = Record("Played", PyOnceLock::new());
pub static SUMMARY: Record = Record("Summary", PyOnceLock::new());
static OUTCOME: Record = Record("Outcome", PyOnceLock::new());

impl Record {
    pub fn class<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyType>> {
        self.1.import(py, "touchmove._records", self.0)
    }
}

pub struct Outcome(pub touchmove::Outcome);

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Self(outcome) = self;
        let fields = (outcome.winner.map(is_white), outcome.reason.name(), outcome.to_string());
        OUTCOME.class(py)?.call1(fields)
    }
}
