//! `Node`: a tree, and a place in it.

use std::hash::{Hash, Hasher};

use pyo3::{prelude::*, types::PyTuple};
use touchmove::pgn::{EditError, Eval, Nag, NodeId};

use super::{GameTree, tree::node_at};
use crate::{
    board::{Board, san_of},
    errors::value_error,
    moves::MoveOrText,
    rules::{Rules, each},
    uci_move::UciMove,
    values::{duration, items},
};

/// A position in a `GameTree`, with the move that led to it and what was said of that move.
#[pyclass(module = "touchmove.pgn", frozen, eq, hash)]
pub struct Node {
    tree: Py<GameTree>,
    id: NodeId,
}

impl Node {
    pub(super) fn new(tree: &Bound<'_, GameTree>, id: NodeId) -> Self {
        Self { tree: tree.clone().unbind(), id }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.tree.is(&other.tree) && self.id == other.id
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

/// The value of `$body` for the core's node.
macro_rules! read {
    ($this:ident, $py:ident, $node:ident => $body:expr) => {
        each!(&$this.tree.try_borrow($py)?.0, tree => {
            let $node = node_at(tree, $this.id)?;
            $body
        })
    };
}

/// Does `$body` to the core's node.
macro_rules! change {
    ($this:ident, $py:ident, $node:ident => $body:expr) => {
        each!(&mut $this.tree.try_borrow_mut($py)?.0, tree => {
            let change = |mut $node: touchmove::pgn::NodeMut<'_, _>| $body;
            tree.node_mut($this.id).map(change).ok_or_else(|| value_error(EditError::NoSuchNode))
        })
    };
}

#[pymethods]
impl Node {
    /// The move that led here, or None at the root.
    #[getter(r#move)]
    fn played(&self, py: Python<'_>) -> PyResult<Option<UciMove>> {
        Ok(read!(self, py, node => node.parent().map(|_| node.position().describe(node.played()))))
    }

    /// That move in SAN, or None at the root.
    #[getter]
    fn san(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(each!(&self.tree.try_borrow(py)?.0, tree => {
            let node = node_at(tree, self.id)?;
            let before = node.parent().and_then(|parent| tree.node(parent));
            before.map(|before| san_of(before.position(), node.played()))
        }))
    }

    /// A new board with this position, and the moves that led to it.
    fn board(&self, py: Python<'_>) -> PyResult<Board> {
        self.tree.try_borrow(py)?.board_at(self.id)
    }

    /// The node from which the move was played, or None at the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        Ok(read!(self, py, node => node.parent()).map(|id| Self::new(self.tree.bind(py), id)))
    }

    /// The nodes one move on: the one that continues this line, and then the variations.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let ids: Vec<_> = each!(&self.tree.try_borrow(py)?.0, tree => {
            tree.children(self.id).map(|child| child.id()).collect()
        });
        PyTuple::new(py, ids.into_iter().map(|id| Self::new(self.tree.bind(py), id)))
    }

    /// Plays a `Move`, or text in SAN or UCI notation, from here, and returns the new node.
    ///
    /// It continues the line if that ends here, and is otherwise the last variation.
    fn add(&self, py: Python<'_>, r#move: MoveOrText) -> PyResult<Self> {
        let id = self.tree.try_borrow_mut(py)?.add(self.id, &r#move)?;
        Ok(Self::new(self.tree.bind(py), id))
    }

    /// The move's NAGs, such as 1 for a good move. Assign an iterable to change them.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        read!(self, py, node => PyTuple::new(py, node.nags().iter().map(|nag| nag.0)))
    }

    #[setter]
    fn set_nags(&self, py: Python<'_>, nags: &Bound<'_, PyAny>) -> PyResult<()> {
        let nag = |number: i64| {
            let too_large = |_| value_error(format_args!("a NAG is from 0 to 255, not {number}"));
            u8::try_from(number).map(Nag).map_err(too_large)
        };
        let nags = items(nags, nag)?;
        change!(self, py, node => *node.nags_mut() = nags)
    }

    /// The comments after the move, with their commands. Assign an iterable to change them.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        read!(self, py, node => PyTuple::new(py, node.comments()))
    }

    #[setter]
    fn set_comments(&self, py: Python<'_>, comments: &Bound<'_, PyAny>) -> PyResult<()> {
        let comments = items::<String, _, _>(comments, Ok)?;
        change!(self, py, node => *node.comments_mut() = comments)
    }

    /// The comments that lead up to the move. Assign an iterable to change them.
    #[getter]
    fn comments_before<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        read!(self, py, node => PyTuple::new(py, node.comments_before()))
    }

    #[setter]
    fn set_comments_before(&self, py: Python<'_>, comments: &Bound<'_, PyAny>) -> PyResult<()> {
        let comments = items::<String, _, _>(comments, Ok)?;
        change!(self, py, node => *node.comments_before_mut() = comments)
    }

    /// The seconds on the mover's clock, from `[%clk]`, or None.
    fn clock(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        Ok(read!(self, py, node => node.clock()).map(|time| time.as_secs_f64()))
    }

    /// Adds or replaces `[%clk]`.
    fn set_clock(&self, py: Python<'_>, seconds: f64) -> PyResult<()> {
        let time = duration(seconds)?;
        change!(self, py, node => node.set_clock(time))
    }

    /// `("centipawns", N)` or `("mate", N)` from `[%eval]`, or None. Positive N favours White.
    fn eval(&self, py: Python<'_>) -> PyResult<Option<(&'static str, i32)>> {
        Ok(match read!(self, py, node => node.eval()) {
            Some(Eval::Centipawns(score)) => Some(("centipawns", score)),
            Some(Eval::Mate(moves)) => Some(("mate", moves)),
            _ => None,
        })
    }

    /// Adds or replaces `[%eval]`. The `unit` is `centipawns` or `mate`.
    fn set_eval(&self, py: Python<'_>, unit: &str, score: i32) -> PyResult<()> {
        let eval = match unit {
            "centipawns" => Eval::Centipawns(score),
            "mate" => Eval::Mate(score),
            _ => return Err(value_error("an evaluation's unit is centipawns or mate")),
        };
        change!(self, py, node => node.set_eval(eval))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Node {}>", self.san(py)?.as_deref().unwrap_or("at the start")))
    }
}
