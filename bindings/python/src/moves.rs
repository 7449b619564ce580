//! `Move`, and the objects that are made once so that a move list allocates nothing but the list.

use std::hash::{Hash, Hasher};

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    pybacked::PyBackedStr,
    sync::PyOnceLock,
    types::{PyString, PyType},
};
use touchmove::{Attempt, CastlingMode, PieceKind, Reason};

use crate::{
    errors::{move_error, value_error},
    rules::Rules,
    uci_move::UciMove,
    values::{PieceType, square},
};

/// A move, as its UCI notation tells it. It is immutable, hashable, and tied to no board.
///
/// Castling is the king's own move in standard chess, and king takes rook in Chess960.
#[pyclass(module = "touchmove", frozen, eq, hash)]
pub struct Move {
    pub uci: UciMove,
    /// The move of standard chess that this was made from, which need not be looked for again.
    pub origin: Option<touchmove::Move>,
}

const SQUARE_PAIRS: usize = 64 * 64;
const KINDS: usize = PieceKind::ALL.len();

/// For each pair of squares, a plain move of each kind of piece, and then one with no origin.
static INTERNED: [PyOnceLock<Py<Move>>; (KINDS + 1) * SQUARE_PAIRS] =
    [const { PyOnceLock::new() }; _];

impl Move {
    fn without_origin(uci: UciMove) -> Self {
        Self { uci, origin: None }
    }

    /// The object for a move of standard chess.
    #[inline]
    pub fn of_chess(
        py: Python<'_>,
        mv: touchmove::Move,
        mode: CastlingMode,
    ) -> PyResult<Bound<'_, Self>> {
        let slot = &INTERNED[(mv.piece().index() * 64 + mv.from().index()) * 64 + mv.to().index()];
        match slot.get(py).filter(|known| known.get().origin == Some(mv)) {
            Some(known) => Ok(known.bind(py).clone()),
            None => Self::new_of_chess(py, mv, mode, slot),
        }
    }

    #[inline(never)]
    fn new_of_chess<'py>(
        py: Python<'py>,
        mv: touchmove::Move,
        mode: CastlingMode,
        slot: &PyOnceLock<Py<Self>>,
    ) -> PyResult<Bound<'py, Self>> {
        let uci = UciMove::of(Some(mv), mode);
        let object = Bound::new(py, Self { uci, origin: Some(mv) })?;
        if mv.promotion().is_none() && mv.castling().is_none() && !mv.is_en_passant() {
            let _ = slot.set(py, object.clone().unbind());
        }
        Ok(object)
    }
}

impl<'py> IntoPyObject<'py> for UciMove {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        if self.promotion.is_some() || self.drop.is_some() {
            return Bound::new(py, Move::without_origin(self));
        }
        let slot = &INTERNED[KINDS * SQUARE_PAIRS + self.from.index() * 64 + self.to.index()];
        Ok(slot.get_or_try_init(py, || Py::new(py, Move::without_origin(self)))?.bind(py).clone())
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.uci == other.uci
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.uci.hash(hasher);
    }
}

/// An argument that is a `Move`, or text in SAN or UCI notation.
pub enum MoveOrText {
    Move(UciMove),
    Text(PyBackedStr),
}

impl FromPyObject<'_, '_> for MoveOrText {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(mv) = object.cast::<Move>() {
            Ok(Self::Move(mv.get().uci))
        } else if object.is_instance_of::<PyString>() {
            Ok(Self::Text(object.extract()?))
        } else {
            let kind = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("a move is a Move or a str, not {kind}")))
        }
    }
}

impl MoveOrText {
    pub fn is_null(&self) -> bool {
        match self {
            Self::Move(mv) => *mv == UciMove::NULL,
            Self::Text(text) => ["0000", "--", "Z0"].contains(&&**text),
        }
    }

    /// Hands the move to the core, whose refusal becomes an exception.
    pub fn attempt<M, T>(
        &self,
        take: impl FnOnce(Attempt<'_, M>) -> Result<T, Reason>,
    ) -> PyResult<T> {
        let text = match self {
            Self::Move(mv) => &mv.to_string(),
            Self::Text(text) => &**text,
        };
        let attempt = match self {
            Self::Move(_) => Attempt::Uci(text),
            Self::Text(_) => Attempt::Text(text),
        };
        take(attempt).map_err(|reason| move_error(text, reason))
    }

    /// The legal move that this stands for.
    pub fn judged<P: Rules>(&self, position: &P) -> PyResult<P::Move> {
        match self {
            Self::Move(mv) => position.judged(*mv),
            Self::Text(_) => self.attempt(|attempt| position.judge(attempt)),
        }
    }
}

type Fields = (usize, usize, Option<u8>, Option<u8>);

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<Self> {
        if drop.is_some() && (from_square != to_square || promotion.is_some()) {
            return Err(value_error("a drop has one square, given twice, and no promotion"));
        }
        Ok(Self::without_origin(UciMove {
            from: square(from_square)?,
            to: square(to_square)?,
            promotion: promotion.map(PieceType::new).transpose()?,
            drop: drop.map(PieceType::new).transpose()?,
        }))
    }

    /// The move that `uci` writes, such as `e2e4`, `e7e8q`, `N@f3` or `0000`, legal or not.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<UciMove> {
        UciMove::read(uci).ok_or_else(|| move_error(uci, Reason::InvalidNotation))
    }

    /// The move that passes the turn. It is the only one that is false.
    #[staticmethod]
    fn null() -> UciMove {
        UciMove::NULL
    }

    /// The square that the piece leaves. In a drop it is `to_square`.
    #[getter(from_square)]
    fn leaves(&self) -> usize {
        self.uci.from.index()
    }

    /// The square that the piece goes to.
    #[getter(to_square)]
    fn reaches(&self) -> usize {
        self.uci.to.index()
    }

    /// The piece type that the pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<u8> {
        self.uci.promotion.map(PieceType::number)
    }

    /// The piece type that is dropped, or None.
    #[getter(drop)]
    fn dropped(&self) -> Option<u8> {
        self.uci.drop.map(PieceType::number)
    }

    /// The move in UCI notation.
    fn uci(&self) -> String {
        self.uci.to_string()
    }

    fn __bool__(&self) -> bool {
        self.uci != UciMove::NULL
    }

    fn __str__(&self) -> String {
        self.uci.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Fields) {
        (py.get_type::<Self>(), (self.leaves(), self.reaches(), self.promotion(), self.dropped()))
    }
}
