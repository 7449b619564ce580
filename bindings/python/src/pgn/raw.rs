//! `RawGame`.

use std::{borrow::Cow, sync::Arc};

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use touchmove::{
    pgn::{self, Batch},
    variant::Variant,
};

use super::GameTree;
use crate::{board::Board, errors::game_error, records::SUMMARY};

/// A shorter game is read sooner than the GIL could be had back from a busy thread.
const LONG_GAME: usize = 64 << 10;

/// A game as it stands in the file. Its moves have not been read yet.
///
/// It holds on to the text of its neighbours, about 256 KB, so keep its tree and not the game.
#[pyclass(module = "touchmove.pgn", frozen)]
pub struct RawGame {
    pub(super) batch: Arc<Batch>,
    pub(super) place: usize,
    pub(super) variant: Option<Variant>,
}

impl RawGame {
    fn game(&self) -> pgn::RawGame<'_> {
        let game = self.batch.games().nth(self.place).expect("the place is within the batch");
        game.with_variants(self.variant.as_ref())
    }

    pub(super) fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(pgn::RawGame<'_>) -> Result<T, pgn::GameError> + Send,
    ) -> PyResult<T> {
        let game = self.game();
        let is_short = game.text().len() < LONG_GAME;
        if is_short { work(game) } else { py.detach(|| work(game)) }.map_err(game_error)
    }
}

#[pymethods]
impl RawGame {
    /// The game's place among the games of its file, from 1.
    #[getter]
    fn number(&self) -> u64 {
        self.game().number()
    }

    /// The line on which the game starts, from 1.
    #[getter]
    fn line(&self) -> u64 {
        self.game().line()
    }

    /// How many bytes come before the game, counted as in `text`. If `text` has the bytes of the file
    /// itself, a `Reader` that starts there has this game first.
    #[getter]
    fn offset(&self) -> u64 {
        self.game().offset()
    }

    /// The game's bytes, as the file has them once it is unpacked. UTF-16, the encodings of East
    /// Asia and an encoding that was named become UTF-8.
    #[getter]
    fn text(&self) -> &[u8] {
        self.game().text()
    }

    /// The name of the zip archive's member that the game is in, or None.
    #[getter]
    fn member(&self) -> Option<&str> {
        self.game().member()
    }

    /// The encoding that was guessed for the file, or None if it is UTF-8 so far.
    #[getter]
    fn guessed_encoding(&self) -> Option<String> {
        self.game().guessed_encoding().map(|guess| guess.to_string())
    }

    /// A new dict of the tags, in the order of the file.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.game().tags().into_py_dict(py)
    }

    /// The value of one tag, or None.
    fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.game().tag(name)
    }

    /// Plays every move of the game and of its variations. Raises `GameError` at the first fault.
    fn check<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (history, summary) = self.read(py, |game| {
            let mut replay = game.replay()?;
            let mut history = touchmove::Board::new(replay.current().clone());
            while let Some(ply) = replay.next_ply()? {
                match ply.played {
                    Some(mv) => history.make_unchecked(mv),
                    None => drop(history.make_null()),
                }
            }
            // A replay only warns of a move that an earlier release allowed, where a check refuses it.
            let is_clean = replay.warnings().is_empty();
            Ok((history, if is_clean { replay.into_summary() } else { game.check()? }))
        })?;
        let warnings: Vec<_> = summary.warnings.iter().map(ToString::to_string).collect();
        SUMMARY.class(py)?.call1((
            summary.plies,
            Board::from(history),
            summary.result.as_str(),
            warnings,
        ))
    }

    /// The whole game, checked, with its comments and variations. Raises as `check`.
    fn to_tree(&self, py: Python<'_>) -> PyResult<GameTree> {
        self.read(py, |game| game.to_tree()).map(GameTree)
    }

    fn __repr__(&self) -> String {
        format!("<RawGame {} at line {}>", self.number(), self.line())
    }
}
