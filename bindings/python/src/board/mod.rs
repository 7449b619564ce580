//! `Board`: making, copying, storing and showing one. Its other methods are in the files beside.

mod endings;
mod moves;
mod pieces;

use pyo3::prelude::*;
use touchmove::{
    AnyPosition, Bitboard, CastlingMode, CastlingNotation, EnPassantMode, FenStyle, History,
    Playable, Position, UciMove, text::excerpt,
};

use crate::{
    batch::unpack,
    errors::value_error,
    pickle,
    values::{color, items, read_fen, square, start},
    variant::{Variant, VariantOrName},
};

/// A playable position and the moves that led to it.
///
/// With no `fen` it is the start position. In `chess960`, KQkq mean the outermost rooks; file
/// letters in their place always mean Chess960. A castling right or en passant square that lacks
/// its piece raises `FenError`, unless it is to be dropped.
#[pyclass(module = "touchmove")]
#[derive(Clone)]
pub struct Board(pub History<AnyPosition>);

impl Board {
    fn at(position: impl Into<AnyPosition>) -> Self {
        Self(History::new(position.into()))
    }

    pub fn now(&self) -> &AnyPosition {
        self.0.position()
    }

    /// The position, for a `purpose` that no variant can serve.
    pub fn standard(&self, purpose: &str) -> PyResult<&Position> {
        self.now().as_standard().ok_or_else(|| {
            let variant = self.now().variant();
            value_error(format_args!(
                "{purpose} is for standard chess and Chess960, not for {variant}"
            ))
        })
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
        let chess = start(chess960);
        let start: AnyPosition =
            variant.map_or(chess.into(), |it| it.0.start_in(chess.castling_mode()).into());
        Ok(Self::at(match fen {
            Some(fen) => read_fen(&start, fen, drop_void_rights)?,
            None => start,
        }))
    }

    /// The start position of Chess960 that has this number, from 0 to 959, in chess or in a
    /// `variant` that has castling.
    #[staticmethod]
    #[pyo3(signature = (scharnagl, *, variant=None))]
    fn from_chess960_pos(scharnagl: i64, variant: Option<VariantOrName>) -> PyResult<Self> {
        let number = u16::try_from(scharnagl).ok().filter(|&it| it < 960).ok_or_else(|| {
            value_error(format_args!("Chess960 has no position {scharnagl}: they are 0 to 959"))
        })?;
        let variant = variant.map_or_else(touchmove::variant::Variant::standard, |it| it.0);
        variant.chess960(number).map(Self::at).ok_or_else(|| {
            value_error(format_args!("{variant} does not castle, so it has no Chess960 start"))
        })
    }

    /// The board that `pack` gave these bytes for.
    #[staticmethod]
    fn unpack(packed: &[u8]) -> PyResult<Self> {
        unpack(packed).map(Self::at)
    }

    /// The position in 32 bytes, without its moves. It is not for variants.
    fn pack(&self) -> PyResult<[u8; 32]> {
        Ok(self.standard("packing")?.pack().map_err(value_error)?.to_bytes())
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
        if stack { self.clone() } else { Self::at(self.now().clone()) }
    }

    /// A board with the position from before the first move.
    fn root(&self) -> Self {
        Self::at(self.0.start().clone())
    }

    /// The rules that the board plays by.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.now().variant())
    }

    /// Whether castling is as in Chess960.
    #[getter]
    fn chess960(&self) -> bool {
        self.now().castling_mode() == CastlingMode::Chess960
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
            other => return Err(value_error(excerpt(other) + " is not legal, xfen or fen")),
        };
        let castling = if shredder { CastlingNotation::Shredder } else { CastlingNotation::XFen };
        let style = FenStyle::new().castling(castling).en_passant(en_passant);
        Ok(self.now().fen_with(style))
    }

    /// The first field of the FEN.
    fn board_fen(&self) -> String {
        let fen = self.now().to_string();
        fen.split([' ', '[']).next().unwrap_or_default().into()
    }

    /// A 64-bit key that is equal for positions that repeat each other.
    fn key(&self) -> u64 {
        self.now().key()
    }

    /// The position's key in Polyglot opening books.
    fn polyglot_key(&self) -> PyResult<u64> {
        Ok(self.standard("a Polyglot key")?.polyglot_key())
    }

    /// An SVG picture with the last move and a check, and a frame around each square of `mark`.
    #[pyo3(signature = (*, seen_by=true, mark=None))]
    pub fn svg(&self, seen_by: bool, mark: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let marked = mark.map_or(Ok(Bitboard::EMPTY), |mark| items(mark, square))?;
        let last =
            self.0.plies().next_back().map(|ply| ply.uci()).filter(|&it| it != UciMove::NULL);
        let tinted = last.into_iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
        Ok(self.now().svg().tint(tinted).mark(marked).seen_by(color(seen_by)).to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(true, None)
    }

    fn __str__(&self) -> String {
        self.now().diagram().to_string()
    }

    fn __repr__(&self) -> PyResult<String> {
        let chess960 = if self.chess960() { ", chess960=True" } else { "" };
        let variant = match self.now().as_standard() {
            Some(_) => String::new(),
            None => format!(", variant='{}'", self.now().variant()),
        };
        Ok(format!("Board('{}'{chess960}{variant})", self.fen(false, "legal")?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.now() == other.now()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        pickle::call("reduce_board", this)
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        std::mem::swap(self, &mut *pickle::call("restore_board", state)?.cast()?.try_borrow_mut()?);
        Ok(())
    }
}
