//! `RawGame`.

use std::{borrow::Cow, sync::Arc};

use pyo3::{
    marker::Ungil,
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use touchmove::{
    pgn::{self, Batch, Event},
    variant::{Variant, VariantPosition},
};

use super::GameTree;
use crate::{
    board::Board,
    errors::game_error,
    line::Line,
    records::SUMMARY,
    rules::{Any, Rules, each, map_each},
};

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

type AnyGame<'a> = Any<pgn::RawGame<'a>, pgn::RawGame<'a, VariantPosition>>;

fn with_its_rules<'a>(game: pgn::RawGame<'a>, own: Option<&'a Variant>) -> AnyGame<'a> {
    let of_any_variant = game.with_variants(own);
    if of_any_variant.is_standard() { Any::Standard(game) } else { Any::Variant(of_any_variant) }
}

pub(super) fn tree_of(game: pgn::RawGame<'_>, own: Option<&Variant>) -> PyResult<GameTree> {
    Ok(GameTree(map_each!(with_its_rules(game, own), game => game.to_tree().map_err(game_error)?)))
}

/// The main line, the result and the warnings.
fn replay<P: Rules>(game: &pgn::RawGame<'_, P>) -> PyResult<(P::Line, &'static str, Vec<String>)> {
    let mut replay = game.replay().map_err(game_error)?;
    let mut line = P::Line::from(replay.current().clone());
    while let Some(event) = replay.next() {
        match (event.map_err(game_error)?, replay.depth()) {
            (Event::Move(mv), 0) => line.play_unchecked(mv),
            (Event::NullMove, 0) => line.play(None)?,
            _ => {}
        }
    }
    let warnings = replay.warnings().iter().map(ToString::to_string).collect();
    Ok((line, replay.result().as_str(), warnings))
}

impl RawGame {
    fn game(&self) -> pgn::RawGame<'_> {
        self.batch.games().nth(self.place).expect("the reader gives only places in the batch")
    }

    fn read<T: Ungil + Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(pgn::RawGame<'_>) -> T + Send,
    ) -> T {
        let game = self.game();
        if game.text().len() < LONG_GAME { work(game) } else { py.detach(|| work(game)) }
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

    /// The game's bytes, as the file has them once it is unpacked. UTF-16 becomes UTF-8.
    #[getter]
    fn text(&self) -> &[u8] {
        self.game().text()
    }

    /// A new dict of the tags, in the order of the file.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.game().tags().map(|tag| (tag.name(), tag.value())).into_py_dict(py)
    }

    /// The value of one tag, or None.
    fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.game().tag(name)
    }

    /// Plays every move of the game and of its variations. Raises `GameError` at the first fault.
    fn check<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = self.read(py, |game| -> PyResult<_> {
            let (result, warnings);
            let line = map_each!(with_its_rules(game, self.variant.as_ref()), game => {
                let line;
                (line, result, warnings) = replay(&game)?;
                line
            });
            Ok((each!(&line, line => line.plies().count()), Board::from(line), result, warnings))
        })?;
        SUMMARY.class(py)?.call1(fields)
    }

    /// The whole game, checked, with its comments and variations. Raises as `check`.
    fn to_tree(&self, py: Python<'_>) -> PyResult<GameTree> {
        self.read(py, |game| tree_of(game, self.variant.as_ref()))
    }

    fn __repr__(&self) -> String {
        format!("<RawGame {} at line {}>", self.number(), self.line())
    }
}
