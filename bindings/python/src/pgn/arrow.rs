//! A table's rows as an Arrow stream, for `touchmove.pgn.Table`.

use std::{collections::VecDeque, io, sync::Arc};

use arrow_array::{
    ArrayRef, Date32Array, Float64Array, Int32Array, Int64Array, RecordBatch, RecordBatchReader,
    StringArray, UInt64Array, ffi_stream::FFI_ArrowArrayStream,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::{intern, prelude::*, types::PyCapsule};
use touchmove::pgn::{Batch, Column, Selection, Table, Values};

use super::{Batches, Conditions, batches::each_picked};
use crate::errors::{game_error, value_error};

/// A capsule with a stream of `rows`, which are `games` or `moves`.
///
/// Some readers ask for a stream only to learn its columns. So `reading.open()` is called for the
/// batches only when the first rows are wanted. `reading.note(errors)` is told of bad games, and
/// `reading.end(tags)` of the columns that no game had.
#[pyfunction]
pub fn arrow_stream<'py>(
    rows: &str,
    columns: Vec<String>,
    conditions: &Conditions,
    reading: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let columns: Vec<_> = columns.iter().map(String::as_str).collect();
    let empty = match rows {
        "games" => Table::of_games(&columns),
        "moves" => Table::of_moves(&columns),
        _ => return Err(value_error(format_args!("the rows are games or moves, not {rows:?}"))),
    };
    let (empty, py) = (empty.map_err(value_error)?, reading.py());
    let stream = Stream {
        schema: record_batch(empty.clone()).map_err(value_error)?.schema(),
        empty,
        selection: conditions.0.clone(),
        reading: Some(reading.unbind()),
        batches: None,
        ready: VecDeque::new(),
        has_rows: false,
    };
    PyCapsule::new_with_value(
        py,
        FFI_ArrowArrayStream::new(Box::new(stream)),
        c"arrow_array_stream",
    )
}

struct Stream {
    schema: SchemaRef,
    empty: Table,
    selection: Selection,
    /// `None` once the stream has ended.
    reading: Option<Py<PyAny>>,
    batches: Option<Py<Batches>>,
    ready: VecDeque<io::Result<(Table, Vec<PyErr>)>>,
    has_rows: bool,
}

impl Stream {
    fn next_rows(&mut self, py: Python<'_>) -> PyResult<Option<Table>> {
        let Some(reading) = self.reading.as_ref().map(|it| it.bind(py).clone()) else {
            return Ok(None);
        };
        let batches = match &self.batches {
            Some(batches) => batches,
            None => self.batches.insert(reading.call_method0(intern!(py, "open"))?.extract()?),
        };
        let mut batches = batches.bind(py).try_borrow_mut()?;
        let (empty, selection) = (&self.empty, &self.selection);
        while let Some((rows, errors)) =
            batches.next(py, &mut self.ready, |batch: Batch, own| {
                let mut rows = empty.clone();
                let errors = each_picked(&batch, own, selection, |game| {
                    rows.add(game, game.number()).map(drop).map_err(game_error)
                });
                (rows, errors)
            })?
        {
            if !errors.is_empty() {
                reading.call_method1(intern!(py, "note"), (errors,))?;
            }
            if !rows.is_empty() {
                self.has_rows = true;
                return Ok(Some(rows));
            }
        }
        self.reading = None;
        let unseen: Vec<_> = empty.unseen_tags().filter(|_| self.has_rows).collect();
        reading.call_method1(intern!(py, "end"), (unseen,)).map(|_| None)
    }
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    /// The reader may call this on any thread, with or without the GIL.
    fn next(&mut self) -> Option<Self::Item> {
        // The message becomes a C string.
        let rows = Python::try_attach(|py| {
            self.next_rows(py).map_err(|it| it.to_string().replace('\0', ""))
        });
        let rows = rows.unwrap_or_else(|| Err("Python is shutting down".into())).transpose()?;
        Some(
            rows.map_err(|message| ArrowError::ExternalError(message.into()))
                .and_then(record_batch),
        )
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

/// The arrays take over the table's memory.
fn record_batch(table: Table) -> Result<RecordBatch, ArrowError> {
    let field = |Column { name, values, has_value, .. }| {
        let nulls = has_value.contains(&false).then(|| NullBuffer::from(has_value));
        let array: ArrayRef = match values {
            Values::Int32(values) => Arc::new(Int32Array::new(values.into(), nulls)),
            Values::Int64(values) => Arc::new(Int64Array::new(values.into(), nulls)),
            Values::UInt64(values) => Arc::new(UInt64Array::new(values.into(), nulls)),
            Values::Float64(values) => Arc::new(Float64Array::new(values.into(), nulls)),
            Values::Date(values) => Arc::new(Date32Array::new(values.into(), nulls)),
            Values::Text(bytes, bounds) | Values::Json(bytes, bounds) => Arc::new(
                StringArray::try_new(OffsetBuffer::new(bounds.into()), bytes.into(), nulls)?,
            ),
        };
        Ok((name, array, true))
    };
    let fields = table.into_columns().into_iter().map(field);
    RecordBatch::try_from_iter_with_nullable(fields.collect::<Result<Vec<_>, ArrowError>>()?)
}
