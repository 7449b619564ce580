//! `Board`: making, copying, storing and showing one. Its other methods are in the files beside.

mod endings;
mod listing;
mod moves;
mod pieces;

pub use moves::san_of;

use pyo3::{
    prelude::*,
    types::{PyBytes, PyType},
};
use touchmove::{
    Bitboard, CastlingMode, CastlingNotation, EnPassantMode, FenStyle, Playable, Position, Square,
    variant::VariantPosition,
};

use self::listing::Listing;
use crate::{
    batch::unpack,
    errors::{excerpt, value_error},
    line::{Line, VariantLine},
    moves::Move,
    pickle,
    rules::{Any, Rules, VoidRights, castling_mode, map_each, read_fen, start},
    uci_move::UciMove,
    values::{color, items, square},
    variant::{Variant, VariantOrName},
};

pub type AnyLine = Any<touchmove::Board, VariantLine>;

/// A playable position and the moves that led to it.
///
/// With no `fen` it is the start position. In `chess960`, KQkq mean the outermost rooks; file
/// letters in their place always mean Chess960. A castling right or en passant square that lacks
/// its piece raises `FenError`, unless it is to be dropped.
#[pyclass(module = "touchmove")]
pub struct Board {
    pub line: AnyLine,
    /// The last move's object, if `push` was given it. Most moves that a search pushes are popped
    /// at once, and handing this back is quicker than looking it up.
    just_pushed: Option<Py<Move>>,
    listing: Listing,
}

/// The value of `$body` for a board's position, whichever its type.
macro_rules! ask {
    ($board:expr, $position:ident => $body:expr) => {
        $crate::rules::each!(&$board.line, line => {
            let $position = $crate::line::Line::now(line);
            $body
        })
    };
}

pub(crate) use ask;

impl From<AnyLine> for Board {
    fn from(line: AnyLine) -> Self {
        Self { line, just_pushed: None, listing: Listing::default() }
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        self.line.clone().into()
    }
}

/// The variant, the first position's FEN, whether it is Chess960, and the moves in UCI notation.
type State = (Py<Variant>, String, bool, String);

impl Board {
    fn at(position: Any<Position, VariantPosition>) -> Self {
        map_each!(position, position => position.into()).into()
    }

    /// The position, to keep while the GIL is released and others may use the board.
    pub fn snapshot(board: &Bound<'_, Self>) -> PyResult<Any<Position, VariantPosition>> {
        Ok(map_each!(&board.try_borrow()?.line, line => Clone::clone(line.now())))
    }

    /// The position, for a `purpose` that no variant can serve.
    pub fn standard(&self, purpose: &str) -> PyResult<&Position> {
        match &self.line {
            Any::Standard(line) => Ok(line.now()),
            Any::Variant(line) => Err(value_error(format_args!(
                "{purpose} is for standard chess and Chess960, not for {}",
                line.now().variant()
            ))),
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=None, chess960=false, *, variant=None, drop_void_rights=false))]
    fn new(
        fen: Option<&str>,
        chess960: bool,
        variant: Option<VariantOrName>,
        drop_void_rights: bool,
    ) -> PyResult<Self> {
        let start = match variant.filter(|variant| !variant.0.is_standard()) {
            Some(variant) => Any::Variant(variant.0.start_in(castling_mode(chess960))),
            None => Any::Standard(start(chess960)),
        };
        let void_rights = if drop_void_rights { VoidRights::Drop } else { VoidRights::Refuse };
        Ok(Self::at(match fen {
            Some(fen) => map_each!(start, start => read_fen(&start, fen, void_rights)?),
            None => start,
        }))
    }

    /// The start position of Chess960 that has this number, from 0 to 959.
    #[staticmethod]
    fn from_chess960_pos(scharnagl: i64) -> PyResult<Self> {
        let position = u16::try_from(scharnagl).ok().and_then(Position::chess960);
        position.map(|position| Self::at(Any::Standard(position))).ok_or_else(|| {
            value_error(format_args!("Chess960 has no position {scharnagl}: they are 0 to 959"))
        })
    }

    /// The board that `pack` gave these bytes for.
    #[staticmethod]
    fn unpack(packed: &[u8]) -> PyResult<Self> {
        Ok(Self::at(Any::Standard(unpack(packed)?)))
    }

    /// The position in 32 bytes, without its moves. It is not for variants.
    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let packed = self.standard("packing")?.pack().map_err(value_error)?;
        Ok(PyBytes::new(py, packed.as_ref()))
    }

    /// Sets up another position of the same variant, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        let variant = Some(VariantOrName(self.variant().0));
        *self = Self::new(Some(fen), self.chess960(), variant, false)?;
        Ok(())
    }

    /// Goes to the start position of the same variant, and forgets the moves.
    fn reset(&mut self) -> PyResult<()> {
        *self = Self::new(None, self.chess960(), Some(VariantOrName(self.variant().0)), false)?;
        Ok(())
    }

    /// An independent board, with the moves or without.
    #[pyo3(signature = (*, stack=true))]
    fn copy(&self, stack: bool) -> Self {
        if stack {
            return self.clone();
        }
        Self::at(map_each!(&self.line, line => Clone::clone(line.now())))
    }

    /// A board with the position from before the first move.
    fn root(&self) -> Self {
        Self::at(map_each!(&self.line, line => line.root()))
    }

    /// The rules that the board plays by.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(ask!(self, position => position.variant()))
    }

    /// Whether castling is as in Chess960.
    #[getter]
    fn chess960(&self) -> bool {
        ask!(self, position => position.castling_mode()) == CastlingMode::Chess960
    }

    /// The position's FEN.
    ///
    /// Castling rights are as in X-FEN, or file letters with `shredder`. The en passant square is
    /// written when the capture is `legal`, when a pawn attacks it (`xfen`), or always (`fen`).
    #[pyo3(signature = (*, shredder=false, en_passant="legal"))]
    fn fen(&self, shredder: bool, en_passant: &str) -> PyResult<String> {
        let en_passant = match en_passant {
            "legal" => EnPassantMode::Legal,
            "xfen" => EnPassantMode::Attacked,
            "fen" => EnPassantMode::Always,
            other => {
                return Err(value_error(format_args!(
                    "{} is not legal, xfen or fen",
                    excerpt(other)
                )));
            }
        };
        let castling = if shredder { CastlingNotation::Shredder } else { CastlingNotation::XFen };
        let style = FenStyle::new().castling(castling).en_passant(en_passant);
        Ok(ask!(self, position => position.fen_in(style)))
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        let fen = ask!(self, position => position.to_string());
        fen.split([' ', '[']).next().unwrap_or_default().into()
    }

    /// A 64-bit key that is equal for positions that repeat each other. It is not for variants.
    fn key(&self) -> PyResult<u64> {
        Ok(self.standard("a key")?.key())
    }

    /// The position's key in Polyglot opening books.
    fn polyglot_key(&self) -> PyResult<u64> {
        Ok(self.standard("a key")?.polyglot_key())
    }

    /// An SVG picture with the last move and a check, and a frame around each square of `mark`.
    #[pyo3(signature = (*, seen_by=true, mark=None))]
    pub fn svg(&self, seen_by: bool, mark: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let marked = mark.map_or(Ok(Bitboard::EMPTY), |mark| items(mark, square))?;
        let last = self.last_move().filter(|&mv| mv != UciMove::NULL);
        let tinted = last.into_iter().flat_map(|mv| -> [Square; 2] { [mv.from, mv.to] }).collect();
        let picture = ask!(self, position => position.svg());
        Ok(picture.tint(tinted).mark(marked).seen_by(color(seen_by)).to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(true, None)
    }

    fn __str__(&self) -> String {
        ask!(self, position => position.diagram().to_string())
    }

    fn __repr__(&self) -> PyResult<String> {
        let chess960 = if self.chess960() { ", chess960=True" } else { "" };
        let variant = match &self.line {
            Any::Standard(_) => String::new(),
            Any::Variant(line) => format!(", variant='{}'", line.now().variant()),
        };
        Ok(format!("Board('{}'{chess960}{variant})", self.fen(false, "legal")?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        map_each!(&self.line, line => line.now()) == map_each!(&other.line, line => line.now())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), (u32, State))> {
        let moves: Vec<_> = self.move_stack().iter().map(UciMove::to_string).collect();
        let first = self.root().fen(self.chess960(), "fen")?;
        let state = (Py::new(py, self.variant())?, first, self.chess960(), moves.join(" "));
        Ok((py.get_type::<Self>(), (), (pickle::VERSION, state)))
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let (variant, fen, chess960, moves): (_, String, _, String) = pickle::contents(state)?;
        let mut board = Self::new(Some(&fen), chess960, Some(variant), false)?;
        moves.split_whitespace().try_for_each(|uci| board.push_uci(uci).map(drop))?;
        *self = board;
        Ok(())
    }
}
