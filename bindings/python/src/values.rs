//! Squares, colours, kinds of piece and times, as Python has them: numbers and booleans.

use std::time::Duration;

use pyo3::{conversion::FromPyObjectOwned, exceptions::PyTypeError, prelude::*, types::PyString};
use touchmove::{Bitboard, Color, PieceKind, Role, Square};

use crate::errors::value_error;

/// The letter of each piece type from 1: the six of chess, and then the rest for fairy pieces.
const LETTERS: &[u8; 26] = b"pnbrqkacdefghijlmostuvwxyz";

pub fn square(number: i64) -> PyResult<Square> {
    usize::try_from(number).ok().and_then(Square::from_index).ok_or_else(|| {
        value_error(format_args!("{number} is no square: they go from 0 for a1 to 63 for h8"))
    })
}

pub fn squares(set: Bitboard) -> Vec<usize> {
    set.into_iter().map(Square::index).collect()
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        value_error(format_args!("{seconds:?} is no time: give seconds, from 0 to under 2**64"))
    })
}

/// Each item of an iterable, converted as it comes. Extracting a `Vec` would first reserve whatever
/// length the object claims, and abort if that is too much.
pub fn items<'py, T: FromPyObjectOwned<'py>, U, C: FromIterator<U>>(
    iterable: &Bound<'py, PyAny>,
    convert: impl Fn(T) -> PyResult<U>,
) -> PyResult<C> {
    if iterable.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("this takes many values: put a single one in a list"));
    }
    let next = |item: PyResult<Bound<'py, PyAny>>| {
        iterable.py().check_signals()?;
        convert(item?.extract().map_err(Into::into)?)
    };
    iterable.try_iter()?.map(next).collect()
}

/// A kind of piece in any variant. Its number stands for its letter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceType(u8);

impl PieceType {
    pub fn new(number: i64) -> PyResult<Self> {
        let known = u8::try_from(number).ok().filter(|number| (1..=26).contains(number));
        known.map(Self).ok_or_else(|| {
            value_error(format_args!("{number} is no piece type: PAWN is 1, and KING is 6"))
        })
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let place = LETTERS.iter().position(|&it| char::from(it) == letter.to_ascii_lowercase())?;
        Some(Self(place as u8 + 1))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Its letter, in lower case.
    pub fn letter(self) -> char {
        LETTERS[usize::from(self.0) - 1].into()
    }

    /// The piece of standard chess that has its letter.
    pub fn kind(self) -> Option<PieceKind> {
        PieceKind::ALL.get(usize::from(self.0) - 1).copied()
    }
}

impl From<PieceKind> for PieceType {
    fn from(kind: PieceKind) -> Self {
        Self(kind.index() as u8 + 1)
    }
}

impl From<Role> for PieceType {
    fn from(role: Role) -> Self {
        Self::from_letter(role.letter()).expect("every letter has a piece type")
    }
}
