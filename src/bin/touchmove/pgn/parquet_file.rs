//! Writing a table as Parquet, as its rows come.
//!
//! A file holds each column of a row group in one piece. So every column is encoded into a buffer of its
//! own, and the buffers are written when the group is full.

use std::{
    fs::File,
    io, mem,
    sync::{Arc, Mutex, PoisonError},
};

use bytes::Bytes;
use parquet::{
    basic::{Compression, ConvertedType, Repetition, Type as Physical},
    column::{
        page::{CompressedPage, PageWriteSpec, PageWriter},
        writer::{ColumnWriter, get_column_writer},
    },
    data_type::ByteArray,
    errors::{ParquetError, Result},
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::types::{ColumnPath, Type},
};
use touchmove::pgn::{Column, Table, Values};

/// A row group ends at either size. Until the file ends, each group keeps some kilobytes in memory.
const ROWS_A_GROUP: usize = 1 << 20;
const BYTES_A_GROUP: usize = 32 << 20;

pub struct ParquetFile<'a> {
    file: SerializedFileWriter<&'a mut File>,
    /// The columns of the open row group, if there is one.
    columns: Vec<(ColumnWriter<'static>, Pages)>,
    rows: usize,
}

/// The encoded pages of one column.
#[derive(Clone)]
struct Pages(Arc<Mutex<TrackedWrite<Vec<u8>>>>);

impl Pages {
    fn with<T>(&self, work: impl FnOnce(&mut TrackedWrite<Vec<u8>>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl PageWriter for Pages {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        self.with(|buffer| SerializedPageWriter::new(buffer).write_page(page))
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

impl<'a> ParquetFile<'a> {
    /// Starts a file with the columns of the `empty` table.
    pub fn new(file: &'a mut File, empty: Table) -> io::Result<Self> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        let mut fields = Vec::new();
        for Column { name, values, .. } in empty.into_columns() {
            let (physical, meaning) = match values {
                Values::Int32(_) => (Physical::INT32, ConvertedType::NONE),
                Values::Int64(_) => (Physical::INT64, ConvertedType::NONE),
                Values::UInt64(_) => (Physical::INT64, ConvertedType::UINT_64),
                Values::Float64(_) => (Physical::DOUBLE, ConvertedType::NONE),
                Values::Date(_) => (Physical::INT32, ConvertedType::DATE),
                Values::Text(..) | Values::Json(..) => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
            };
            let (path, is_key) = (ColumnPath::from(&*name), matches!(values, Values::UInt64(_)));
            // The range of a key or a text rules out no row group, and positions seldom repeat.
            if is_key || physical == Physical::BYTE_ARRAY {
                properties =
                    properties.set_column_statistics_enabled(path.clone(), EnabledStatistics::None);
            }
            if is_key {
                properties =
                    properties.set_column_compression(path.clone(), Compression::UNCOMPRESSED);
            }
            if is_key || name.eq_ignore_ascii_case("fen") {
                properties = properties.set_column_dictionary_enabled(path, false);
            }
            let field = Type::primitive_type_builder(&name, physical).with_converted_type(meaning);
            fields.push(Arc::new(
                field.with_repetition(Repetition::OPTIONAL).build().map_err(cause)?,
            ));
        }
        let schema =
            Type::group_type_builder("schema").with_fields(fields).build().map_err(cause)?;
        let file = SerializedFileWriter::new(file, schema.into(), properties.build().into());
        Ok(Self { file: file.map_err(cause)?, columns: Vec::new(), rows: 0 })
    }

    pub fn add(&mut self, rows: Table) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        if self.columns.is_empty() {
            for column in self.file.schema_descr().columns() {
                let pages = Pages(Arc::new(Mutex::new(TrackedWrite::new(Vec::new()))));
                let properties = self.file.properties().clone();
                self.columns.push((
                    get_column_writer(column.clone(), properties, Box::new(pages.clone())),
                    pages,
                ));
            }
        }
        self.rows += rows.len();
        let mut bytes = 0;
        for ((writer, pages), column) in self.columns.iter_mut().zip(rows.into_columns()) {
            write(writer, column).map_err(cause)?;
            bytes += pages.with(|buffer| buffer.bytes_written());
        }
        if self.rows >= ROWS_A_GROUP || bytes >= BYTES_A_GROUP {
            self.end_group().map_err(cause)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.end_group().and_then(|()| self.file.close()).map(drop).map_err(cause)
    }

    fn end_group(&mut self) -> Result<()> {
        if mem::take(&mut self.rows) == 0 {
            return Ok(());
        }
        let mut group = self.file.next_row_group()?;
        for (writer, pages) in self.columns.drain(..) {
            let closed = writer.close()?;
            let buffer = pages.with(|buffer| mem::replace(buffer, TrackedWrite::new(Vec::new())));
            group.append_column(&Bytes::from(buffer.into_inner()?), closed)?;
        }
        group.close().map(drop)
    }
}

/// Parquet takes only the values that are there, and for each row a level that says whether it has one.
fn write(writer: &mut ColumnWriter<'_>, Column { values, has_value, .. }: Column) -> Result<usize> {
    fn present<T>(mut values: Vec<T>, has_value: &[bool]) -> Vec<T> {
        if has_value.contains(&false) {
            let mut has_value = has_value.iter();
            values.retain(|_| has_value.next() == Some(&true));
        }
        values
    }
    let levels: Vec<i16> = has_value.iter().map(|&it| it.into()).collect();
    let levels = Some(&levels[..]);
    match (writer, values) {
        (ColumnWriter::Int32ColumnWriter(it), Values::Int32(values) | Values::Date(values)) => {
            it.write_batch(&present(values, &has_value), levels, None)
        }
        (ColumnWriter::Int64ColumnWriter(it), Values::Int64(values)) => {
            it.write_batch(&present(values, &has_value), levels, None)
        }
        (ColumnWriter::Int64ColumnWriter(it), Values::UInt64(keys)) => {
            let keys = keys.into_iter().map(u64::cast_signed).collect();
            it.write_batch(&present(keys, &has_value), levels, None)
        }
        (ColumnWriter::DoubleColumnWriter(it), Values::Float64(values)) => {
            it.write_batch(&present(values, &has_value), levels, None)
        }
        (
            ColumnWriter::ByteArrayColumnWriter(it),
            Values::Text(bytes, bounds) | Values::Json(bytes, bounds),
        ) => {
            let (bytes, rows) = (Bytes::from(bytes), bounds.windows(2).zip(has_value));
            let text = |(bounds, _): (&[i32], _)| {
                bytes.slice(bounds[0] as usize..bounds[1] as usize).into()
            };
            let texts: Vec<ByteArray> =
                rows.filter(|(_, has_value)| *has_value).map(text).collect();
            it.write_batch(&texts, levels, None)
        }
        _ => Err(ParquetError::General("a column has changed its type".into())),
    }
}

/// The file's own error, if that is what went wrong.
fn cause(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => io::Error::other(cause),
        error => io::Error::other(error),
    }
}
