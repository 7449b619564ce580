//! The methods of native classes that are written in Python.

use pyo3::prelude::*;

/// What the `function` of this `module` makes of `object`.
pub fn call<'py>(
    module: &str,
    function: &str,
    object: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    object.py().import(module)?.call_method1(function, (object,))
}

/// The same for `touchmove/_pickles.py`, which has the format of pickles.
pub fn pickle<'py>(function: &str, object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    call("touchmove._pickles", function, object)
}
