//! The native side of `touchmove.pgn.Selection`.

use pyo3::prelude::*;
use touchmove::pgn::{Selection, SelectionError};

use super::RawGame;
use crate::errors::value_error;

/// The conditions of one reading, which notes the tags that it meets.
#[pyclass(module = "touchmove._native", frozen)]
pub struct Conditions(pub Selection);

type Add = fn(Selection, &str) -> Result<Selection, SelectionError>;

#[pymethods]
impl Conditions {
    /// `conditions` has those on tags, players, plies, positions and materials, in that order.
    #[new]
    fn new(conditions: [Vec<String>; 5]) -> PyResult<Self> {
        let adds: [Add; 5] = [
            Selection::tag,
            Selection::player,
            Selection::plies,
            Selection::position,
            Selection::material,
        ];
        let add = |selection, (conditions, add): (&Vec<String>, Add)| {
            conditions.iter().try_fold(selection, |it, condition| add(it, condition))
        };
        conditions.iter().zip(adds).try_fold(Selection::new(), add).map(Self).map_err(value_error)
    }

    /// Whether the game meets every condition.
    fn picks(&self, py: Python<'_>, game: &RawGame) -> PyResult<bool> {
        game.read(py, |game| self.0.picks(&game))
    }

    /// The tags of the conditions that no game has had.
    fn unseen_tags(&self) -> Vec<&str> {
        self.0.unseen_tags().collect()
    }
}
