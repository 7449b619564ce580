//! `GameTree`.

use std::collections::{HashMap, VecDeque};

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyMappingProxy, PyType},
};
use touchmove::{
    Attempt, Color,
    pgn::{self, GameResult, Nag, NodeId, NodeMut},
    variant::VariantPosition,
};

use super::{Node, raw::tree_of};
use crate::{
    board::Board,
    errors::{excerpt, null_move_error, value_error},
    line::{Line, Ply, replayed},
    moves::MoveOrText,
    pickle,
    rules::{Any, Rules, each, map_each},
    uci_move::UciMove,
    variant::VariantOrName,
};

const RESULTS: [GameResult; 4] = [
    GameResult::Win(Color::White),
    GameResult::Win(Color::Black),
    GameResult::Draw,
    GameResult::Unknown,
];

/// A game with its tags, comments and variations. Every move in it is legal.
///
/// It starts with the moves of `board`, or else empty. Its string is PGN in the export format.
#[pyclass(module = "touchmove.pgn")]
#[derive(Clone)]
pub struct GameTree(pub Any<pgn::GameTree, pgn::GameTree<VariantPosition>>);

pub(super) fn node_at<P: Rules>(tree: &pgn::GameTree<P>, id: NodeId) -> PyResult<&pgn::Node<P>> {
    tree.node(id).ok_or_else(|| value_error(pgn::EditError::NoSuchNode))
}

fn add_ply<P: Rules>(
    tree: &mut pgn::GameTree<P>,
    parent: NodeId,
    ply: Ply<P>,
) -> PyResult<NodeMut<'_, P>> {
    match ply {
        Some(mv) => tree.add(parent, Attempt::Move(mv)).map_err(value_error),
        None => tree.add_null(parent).map_err(null_move_error),
    }
}

fn add<'a, P: Rules>(
    tree: &'a mut pgn::GameTree<P>,
    parent: NodeId,
    mv: &MoveOrText,
) -> PyResult<NodeMut<'a, P>> {
    let position = node_at(tree, parent)?.position();
    let ply = if mv.is_null() { None } else { Some(mv.judged(position)?) };
    add_ply(tree, parent, ply)
}

fn tree_along<L: Line>(line: &L) -> PyResult<pgn::GameTree<L::Position>> {
    let mut tree = pgn::GameTree::new(line.root());
    for ply in line.plies() {
        let end = tree.end().id();
        add_ply(&mut tree, end, ply)?;
    }
    Ok(tree)
}

/// A node in a pickle: its parent's place in the list, its move, its NAGs, and its comments after
/// and before the move. The root comes first, and its parent and move mean nothing.
type NodeState = (usize, String, Vec<u8>, Vec<String>, Vec<String>);
/// A tree in a pickle: its start, tags, result and nodes. PGN itself would not be exact.
type State = (Board, Vec<(String, String)>, &'static str, Vec<NodeState>);

fn node_states<P: Rules>(tree: &pgn::GameTree<P>) -> Vec<NodeState> {
    let (mut states, mut places) = (Vec::new(), HashMap::new());
    let mut waiting = VecDeque::from([tree.root()]);
    while let Some(node) = waiting.pop_front() {
        places.insert(node.id(), states.len());
        states.push((
            node.parent().map_or(0, |parent| places[&parent]),
            node.position().describe(node.played()).to_string(),
            node.nags().iter().map(|nag| nag.0).collect(),
            node.comments().to_vec(),
            node.comments_before().to_vec(),
        ));
        waiting.extend(tree.children(node.id()));
    }
    states
}

fn restore_nodes<P: Rules>(tree: &mut pgn::GameTree<P>, states: Vec<NodeState>) -> PyResult<()> {
    let damaged = || value_error("the pickle of a GameTree is damaged");
    let mut ids = Vec::new();
    for (parent, uci, nags, comments, comments_before) in states {
        let mut node = if ids.is_empty() {
            tree.node_mut(NodeId::ROOT).ok_or_else(damaged)?
        } else {
            let (&parent, mv) = ids.get(parent).zip(UciMove::read(&uci)).ok_or_else(damaged)?;
            add(tree, parent, &MoveOrText::Move(mv))?
        };
        *node.nags_mut() = nags.into_iter().map(Nag).collect();
        *node.comments_mut() = comments;
        *node.comments_before_mut() = comments_before;
        ids.push(node.id());
    }
    Ok(())
}

impl GameTree {
    pub(super) fn add(&mut self, parent: NodeId, mv: &MoveOrText) -> PyResult<NodeId> {
        each!(&mut self.0, tree => Ok(add(tree, parent, mv)?.id()))
    }

    pub(super) fn board_at(&self, id: NodeId) -> PyResult<Board> {
        let line = map_each!(&self.0, tree => {
            let (mut node, mut plies) = (node_at(tree, id)?, Vec::new());
            while let Some(parent) = node.parent() {
                plies.push(node.played());
                node = node_at(tree, parent)?;
            }
            replayed(node.position(), plies.into_iter().rev())?
        });
        Ok(line.into())
    }

    fn end_id(&self) -> NodeId {
        each!(&self.0, tree => tree.end().id())
    }
}

#[pymethods]
impl GameTree {
    #[new]
    #[pyo3(signature = (board=None))]
    fn new(board: Option<&Board>) -> PyResult<Self> {
        Ok(Self(match board {
            Some(board) => map_each!(&board.line, line => tree_along(line)?),
            None => Any::Standard(pgn::GameTree::new(touchmove::Position::start())),
        }))
    }

    /// The one game in `text`. `variant` is as for a `Reader`.
    #[staticmethod]
    #[pyo3(signature = (text, *, variant=None))]
    fn from_pgn(py: Python<'_>, text: &str, variant: Option<VariantOrName>) -> PyResult<Self> {
        py.detach(|| {
            let mut reader = pgn::Reader::new(text.as_bytes());
            let game = reader.next_game()?.ok_or_else(|| value_error("the text has no game"))?;
            let tree = tree_of(game, variant.as_ref().map(|variant| &variant.0))?;
            match reader.next_game()? {
                None => Ok(tree),
                Some(second) => Err(value_error(format_args!(
                    "a second game starts on line {}: use a Reader",
                    second.line()
                ))),
            }
        })
    }

    /// A read-only copy of the tags, in the order of their names.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let tags = each!(&self.0, tree => tree.tags().into_py_dict(py))?;
        Ok(PyMappingProxy::new(py, tags.as_mapping()))
    }

    /// The value of one tag, or None.
    fn tag(&self, name: &str) -> Option<&str> {
        each!(&self.0, tree => tree.tag(name))
    }

    /// Adds or replaces a tag. `Result`, `FEN`, `SetUp` and `Variant` are written from the game's
    /// `result` and start, whatever is set here.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        each!(&mut self.0, tree => tree.set_tag(name, value)).map_err(value_error)
    }

    /// Removes a tag, and returns its value or None.
    fn remove_tag(&mut self, name: &str) -> Option<String> {
        each!(&mut self.0, tree => tree.remove_tag(name))
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`. It can be set.
    #[getter]
    fn result(&self) -> &'static str {
        each!(&self.0, tree => tree.result()).as_str()
    }

    #[setter]
    fn set_result(&mut self, text: &str) -> PyResult<()> {
        let result = RESULTS.into_iter().find(|it| it.as_str() == text).ok_or_else(|| {
            value_error(format_args!("{} is not 1-0, 0-1, 1/2-1/2 or *", excerpt(text)))
        })?;
        each!(&mut self.0, tree => tree.set_result(result));
        Ok(())
    }

    /// The start position, whose comments are those on the game as a whole.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> Node {
        Node::new(this, NodeId::ROOT)
    }

    /// The last node of the main line.
    #[getter]
    fn end(this: &Bound<'_, Self>) -> PyResult<Node> {
        Ok(Node::new(this, this.try_borrow()?.end_id()))
    }

    /// The nodes of the main line, one for each ply. The root is not among them.
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        Ok(each!(&this.try_borrow()?.0, tree => {
            tree.main_line().map(|node| Node::new(this, node.id())).collect()
        }))
    }

    /// The moves of the main line.
    fn moves(&self) -> Vec<UciMove> {
        each!(&self.0, tree => {
            tree.main_line().map(|node| node.position().describe(node.played())).collect()
        })
    }

    /// Plays a `Move`, or text in SAN or UCI notation, at the end of the main line.
    fn push(this: &Bound<'_, Self>, r#move: MoveOrText) -> PyResult<Node> {
        let mut tree = this.try_borrow_mut()?;
        let end = tree.end_id();
        Ok(Node::new(this, tree.add(end, &r#move)?))
    }

    fn __str__(&self) -> String {
        each!(&self.0, tree => tree.to_string())
    }

    fn __repr__(&self) -> String {
        let player = |tag| self.tag(tag).unwrap_or("?");
        format!("<GameTree {} - {}: {}>", player("White"), player("Black"), self.result())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), (u32, State))> {
        let (tags, nodes) = each!(&self.0, tree => {
            let tags = tree.tags().map(|(name, value)| (name.into(), value.into()));
            (tags.collect(), node_states(tree))
        });
        let state = (self.board_at(NodeId::ROOT)?, tags, self.result(), nodes);
        Ok((py.get_type::<Self>(), (), (pickle::VERSION, state)))
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let (start, tags, result, nodes): (Py<Board>, Vec<(String, String)>, String, _) =
            pickle::contents(state)?;
        let mut restored = Self::new(Some(&*start.try_borrow(state.py())?))?;
        tags.iter().try_for_each(|(name, value)| restored.set_tag(name, value))?;
        restored.set_result(&result)?;
        each!(&mut restored.0, tree => restore_nodes(tree, nodes))?;
        *self = restored;
        Ok(())
    }
}
