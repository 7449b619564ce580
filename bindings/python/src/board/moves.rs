//! A board's moves: listing, playing, taking back, reading and writing them.

use pyo3::{exceptions::PyIndexError, prelude::*, pybacked::PyBackedStr, types::PyList};
use touchmove::{Attempt, Playable, variant::VariantMove};

use super::{Board, ask};
use crate::{
    errors::{move_error, null_move_error},
    line::{Line, Ply},
    moves::{Move, MoveOrText},
    rules::{Any, Rules, each},
    uci_move::UciMove,
};

/// The legal move or the null move that `mv` stands for.
fn ply_of<P: Rules>(position: &P, mv: &MoveOrText) -> PyResult<Ply<P>> {
    if mv.is_null() {
        return position.after_null().map(|_| None).map_err(null_move_error);
    }
    mv.judged(position).map(Some)
}

fn ply_of_uci<P: Rules>(position: &P, uci: &str) -> PyResult<Ply<P>> {
    if uci == "0000" {
        return ply_of(position, &MoveOrText::Move(UciMove::NULL));
    }
    position.judge(Attempt::Uci(uci)).map(Some).map_err(|reason| move_error(uci, reason))
}

pub fn san_of<P: Playable>(position: &P, ply: Ply<P>) -> String {
    ply.map_or("--".into(), |mv| position.san_unchecked(mv).as_str().into())
}

#[cold]
fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played on this board")
}

impl Board {
    #[inline(never)]
    fn push_any(&mut self, mv: &MoveOrText) -> PyResult<UciMove> {
        let played = each!(&mut self.line, line => {
            let ply = ply_of(line.now(), mv)?;
            line.play(ply)?;
            line.now().describe(ply)
        });
        self.just_pushed = None;
        Ok(played)
    }

    #[inline(never)]
    fn pop_any(&mut self) -> PyResult<UciMove> {
        let last = self.peek()?;
        each!(&mut self.line, line => drop(line.take_back()));
        Ok(last)
    }

    pub(super) fn last_move(&self) -> Option<UciMove> {
        each!(&self.line, line => line.plies().next_back().map(|ply| line.now().describe(ply)))
    }

    /// The legal move that `mv` stands for, in the form that tells its kind.
    fn kind_of(&self, mv: &Move) -> Option<VariantMove> {
        match &self.line {
            Any::Standard(line) => line.find(mv.uci).map(Into::into),
            Any::Variant(line) => line.now().find(mv.uci),
        }
    }
}

#[pymethods]
impl Board {
    /// A new list of the legal moves, in no specified order.
    #[getter]
    fn legal_moves<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        // Making objects can let another thread run, so the board is given back first.
        let (py, mut board) = (this.py(), this.try_borrow_mut()?);
        let Self { line, listing, .. } = &mut *board;
        match line {
            Any::Standard(line) => {
                let (moves, mode) = (line.legal_moves(), line.castling_mode());
                listing.set(line.history().len(), &moves);
                drop(board);
                PyList::new(py, moves.iter().map(|&mv| Listed { mv, mode }))
            }
            Any::Variant(line) => {
                let (moves, mode) = (line.now().legal_moves(), line.now().castling_mode());
                drop(board);
                PyList::new(py, moves.into_iter().map(|mv| UciMove::of(Some(mv), mode)))
            }
        }
    }

    /// Plays a move, or passes with `Move.null()`.
    ///
    /// If it is not legal, `IllegalMoveError` has the reason, and the board is unchanged.
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &Bound<'_, Move>) -> PyResult<()> {
        let mv = r#move.get();
        if let Any::Standard(line) = &mut self.line {
            let ply = line.history().len();
            let known = mv.origin.filter(|&it| self.listing.has(ply, it) || line.is_legal(it));
            if let Some(legal) = known.or_else(|| line.find(mv.uci)) {
                line.make_unchecked(legal);
                // Castling can be given in two ways, and comes back as the board writes it.
                self.just_pushed = legal.castling().is_none().then(|| r#move.clone().unbind());
                return Ok(());
            }
        }
        self.push_any(&MoveOrText::Move(mv.uci)).map(drop)
    }

    /// Takes back the last move, and returns it. With none, raises `IndexError`.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let Any::Standard(line) = &mut self.line else { return self.pop_any()?.into_pyobject(py) };
        let (ply, mode) = (line.take_back().ok_or_else(no_moves)?, line.castling_mode());
        self.listing.take_back_to(line.history().len());
        match (self.just_pushed.take(), ply) {
            (Some(object), _) => Ok(object.into_bound(py)),
            (None, Some(mv)) => Move::of_chess(py, mv, mode),
            (None, None) => UciMove::NULL.into_pyobject(py),
        }
    }

    /// The last move. With none, raises `IndexError`.
    fn peek(&self) -> PyResult<UciMove> {
        self.last_move().ok_or_else(no_moves)
    }

    /// A new list of the moves that have been played, the first one first.
    #[getter]
    pub fn move_stack(&self) -> Vec<UciMove> {
        each!(&self.line, line => line.plies().map(|ply| line.now().describe(ply)).collect())
    }

    /// Plays the move that `san` names, and returns it. Raises as `parse_san`.
    fn push_san(&mut self, san: PyBackedStr) -> PyResult<UciMove> {
        self.push_any(&MoveOrText::Text(san))
    }

    /// Plays the move that `uci` names, and returns it. Raises as `parse_uci`.
    pub fn push_uci(&mut self, uci: &str) -> PyResult<UciMove> {
        self.push_any(&MoveOrText::Move(self.parse_uci(uci)?))
    }

    /// The legal move that `san` names in SAN or in UCI notation, or the null move for `--`.
    ///
    /// Raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san(&self, san: PyBackedStr) -> PyResult<UciMove> {
        ask!(self, position => Ok(position.describe(ply_of(position, &MoveOrText::Text(san))?)))
    }

    /// The legal move that `uci` names, or the null move for `0000`.
    ///
    /// Raises `InvalidMoveError` or `IllegalMoveError`.
    fn parse_uci(&self, uci: &str) -> PyResult<UciMove> {
        ask!(self, position => Ok(position.describe(ply_of_uci(position, uci)?)))
    }

    /// A legal move in Standard Algebraic Notation. Raises `IllegalMoveError` for any other.
    fn san(&self, r#move: &Move) -> PyResult<String> {
        let mv = MoveOrText::Move(r#move.uci);
        ask!(self, position => Ok(san_of(position, ply_of(position, &mv)?)))
    }

    /// Whether the move is legal. This is quicker than looking in `legal_moves`.
    fn is_legal(&self, r#move: &Move) -> bool {
        self.kind_of(r#move).is_some()
    }

    /// Whether the move is legal and captures.
    fn is_capture(&self, r#move: &Move) -> bool {
        ask!(self, position => {
            position.find(r#move.uci).and_then(|mv| position.captured_by(mv)).is_some()
        })
    }

    /// Whether the move is legal and castles.
    fn is_castling(&self, r#move: &Move) -> bool {
        self.kind_of(r#move).is_some_and(|mv| mv.castling().is_some())
    }

    /// Whether the move is legal and captures en passant.
    fn is_en_passant(&self, r#move: &Move) -> bool {
        self.kind_of(r#move).is_some_and(VariantMove::is_en_passant)
    }

    /// Whether the move is legal and gives check.
    fn gives_check(&self, r#move: &Move) -> bool {
        ask!(self, position => {
            position.find(r#move.uci).is_some_and(|mv| position.after_unchecked(mv).is_check())
        })
    }
}

/// A move of standard chess on its way into a list.
struct Listed {
    mv: touchmove::Move,
    mode: touchmove::CastlingMode,
}

impl<'py> IntoPyObject<'py> for Listed {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        Move::of_chess(py, self.mv, self.mode)
    }
}
