//! One column of a table, laid out as Arrow has it.

use std::io::{self, Write};

use chrono::NaiveDate;

/// A column's name and values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Column {
    /// Its name.
    pub name: String,
    /// One for each row. Where the row has none, it is zero or empty.
    pub values: Values,
    /// Whether each row has a value.
    pub has_value: Vec<bool>,
}

/// The values of a [`Column`].
#[derive(Clone, Debug)]
pub enum Values {
    /// Small whole numbers.
    Int32(Vec<i32>),
    /// The numbers of games.
    Int64(Vec<i64>),
    /// Hash keys.
    UInt64(Vec<u64>),
    /// Seconds.
    Float64(Vec<f64>),
    /// Days since 1 January 1970.
    Date(Vec<i32>),
    /// Texts end to end, and their bounds: a zero, and then where each one ends.
    Text(Vec<u8>, Vec<i32>),
    /// Like `Text`, where each is a JSON object.
    Json(Vec<u8>, Vec<i32>),
}

impl Values {
    pub(super) fn text() -> Self {
        Self::Text(Vec::new(), vec![0])
    }
}

impl Column {
    /// Adds a row with a number, which must be of this column's kind.
    #[inline(always)]
    pub(super) fn push_number(&mut self, number: Option<impl Number>) {
        self.has_value.push(number.is_some());
        number.unwrap_or_default().push_to(&mut self.values);
    }

    /// Adds a row to a column of text.
    #[inline(always)]
    pub(super) fn push_text(&mut self, text: Option<&[u8]>) {
        self.has_value.push(text.is_some());
        if let Values::Text(bytes, bounds) | Values::Json(bytes, bounds) = &mut self.values {
            bytes.extend_from_slice(text.unwrap_or_default());
            bounds.push(bytes.len() as i32);
        }
    }

    pub(super) fn truncate(&mut self, rows: usize) {
        self.has_value.truncate(rows);
        match &mut self.values {
            Values::Int32(values) | Values::Date(values) => values.truncate(rows),
            Values::Int64(values) => values.truncate(rows),
            Values::UInt64(values) => values.truncate(rows),
            Values::Float64(values) => values.truncate(rows),
            Values::Text(bytes, bounds) | Values::Json(bytes, bounds) => {
                bounds.truncate(rows + 1);
                bytes.truncate(bounds[rows] as usize);
            }
        }
    }

    /// A key is a decimal string, since JSON's numbers often have only 53 bits.
    pub(super) fn write_json(&self, row: usize, output: &mut Vec<u8>) -> io::Result<()> {
        match &self.values {
            _ if !self.has_value[row] => output.write_all(b"null")?,
            Values::Int32(values) => serde_json::to_writer(output, &values[row])?,
            Values::Int64(values) => serde_json::to_writer(output, &values[row])?,
            Values::UInt64(values) => write!(output, "\"{}\"", values[row])?,
            Values::Float64(values) => serde_json::to_writer(output, &values[row])?,
            Values::Date(values) => {
                write!(
                    output,
                    "\"{}\"",
                    NaiveDate::from_epoch_days(values[row]).unwrap_or_default()
                )?;
            }
            Values::Text(bytes, bounds) => {
                let text = &bytes[bounds[row] as usize..bounds[row + 1] as usize];
                serde_json::to_writer(output, str::from_utf8(text).unwrap_or_default())?;
            }
            Values::Json(bytes, bounds) => {
                output.write_all(&bytes[bounds[row] as usize..bounds[row + 1] as usize])?;
            }
        }
        Ok(())
    }
}

pub(super) trait Number: Default {
    fn push_to(self, values: &mut Values);
}

macro_rules! numbers {
    ($($Type:ty: $($Variant:ident)|+;)+) => {$(
        impl Number for $Type {
            #[inline(always)]
            fn push_to(self, values: &mut Values) {
                if let $(Values::$Variant(values))|+ = values {
                    values.push(self);
                }
            }
        }
    )+};
}

numbers! {
    i32: Int32 | Date;
    i64: Int64;
    u64: UInt64;
    f64: Float64;
}
