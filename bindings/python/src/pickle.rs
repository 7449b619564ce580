//! The state in a pickle: a version, and then whatever that version has.

use pyo3::{conversion::FromPyObjectOwned, prelude::*};

use crate::errors::value_error;

pub const VERSION: u32 = 1;

/// The contents of a state of this release's version.
pub fn contents<'py, T: FromPyObjectOwned<'py>>(state: &Bound<'py, PyAny>) -> PyResult<T> {
    match state.get_item(0)?.extract()? {
        VERSION => state.get_item(1)?.extract().map_err(Into::into),
        other => Err(value_error(format_args!(
            "the pickle is of version {other}, and this release reads only version {VERSION}"
        ))),
    }
}
