//! `Piece`.

use pyo3::{prelude::*, types::PyType};

use crate::{
    errors::{excerpt, value_error},
    values::PieceType,
};

/// A piece of one colour. It is immutable and hashable.
#[pyclass(module = "touchmove", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub piece_type: PieceType,
    /// WHITE or BLACK.
    #[pyo3(get)]
    pub color: bool,
}

#[pymethods]
impl Piece {
    #[new]
    fn new(piece_type: i64, color: bool) -> PyResult<Self> {
        Ok(Self { piece_type: PieceType::new(piece_type)?, color })
    }

    /// The piece that has this letter in FEN.
    #[staticmethod]
    fn from_symbol(symbol: &str) -> PyResult<Self> {
        let piece_type = symbol.parse().ok().and_then(PieceType::from_letter).ok_or_else(|| {
            value_error(format_args!("{} is not the letter of a piece", excerpt(symbol)))
        })?;
        Ok(Self { piece_type, color: symbol.starts_with(char::is_uppercase) })
    }

    /// PAWN to KING, or a greater number for a fairy piece.
    #[getter]
    fn piece_type(&self) -> u8 {
        self.piece_type.number()
    }

    /// Its letter in FEN: upper case for White.
    fn symbol(&self) -> char {
        let letter = self.piece_type.letter();
        if self.color { letter.to_ascii_uppercase() } else { letter }
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u8, bool)) {
        (py.get_type::<Self>(), (self.piece_type(), self.color))
    }
}
