//! The main lines of PGN as rows of bytes, which `touchmove/batch.py` views as NumPy arrays.

use std::{
    collections::VecDeque,
    io,
    sync::{Mutex, PoisonError},
};

use pyo3::{prelude::*, types::PyByteArray};
use touchmove::{
    Position,
    pgn::{Eval, Event, GameResult, RawGame, Selection},
};

use crate::{
    batch::score,
    errors::{GameError, game_error},
    pgn::{Batches, Conditions, each_picked},
};

/// The arrays of a `Plies` in its order, each in this machine's byte order.
type Columns = [Vec<u8>; 8];

/// What the comments after a move say: the clock, the centipawns and the moves to mate.
type Notes = [f32; 3];

/// The index in a row that has a position and no move.
const NO_MOVE: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Wanted {
    with_annotations: bool,
    with_last_positions: bool,
}

fn columns_of(game: &RawGame<'_, Position>, wanted: Wanted) -> PyResult<Columns> {
    let Wanted { with_annotations, with_last_positions } = wanted;
    let (mut positions, mut moves, number) = (Vec::new(), Vec::new(), game.number());
    let (mut notes, mut has_row): (Vec<Notes>, _) = (Vec::new(), false);
    let mut replay = game.replay().map_err(game_error)?;
    let mut add_row = |position: &Position, index: Option<u16>, notes: &mut Vec<Notes>| {
        let packed = position.pack().map_err(|cause| {
            let line = game.line();
            GameError::new_err((format!("line {line}, game {number}: {cause}"), number, line))
        })?;
        positions.extend(packed.to_bytes());
        moves.extend(index.unwrap_or(NO_MOVE).to_ne_bytes());
        notes.push([f32::NAN; 3]);
        PyResult::Ok(())
    };
    while let Some(event) = replay.next() {
        match (event.map_err(game_error)?, replay.depth()) {
            (Event::Move(mv), 0) => {
                add_row(replay.previous(), replay.previous().uci_move(mv).index(), &mut notes)?;
                has_row = true;
            }
            (Event::NullMove, 0) => {
                if with_last_positions {
                    add_row(replay.previous(), None, &mut notes)?;
                }
                has_row = false;
            }
            (Event::Comment(comment), 0) if with_annotations && has_row => {
                let Some([clock, centipawns, mate]) = notes.last_mut() else { continue };
                *clock = comment.clock().map_or(*clock, |time| time.as_secs_f32());
                match comment.eval() {
                    Some(Eval::Centipawns(score)) => *centipawns = score as f32,
                    Some(Eval::Mate(moves)) => *mate = moves as f32,
                    _ => {}
                }
            }
            _ => {}
        }
    }
    if with_last_positions {
        add_row(replay.current(), None, &mut notes)?;
    }
    let result = match replay.result() {
        GameResult::Win(winner) => score(Some(winner)),
        GameResult::Draw => score(None),
        GameResult::Unknown => f32::NAN,
    };
    let (results, games) =
        (result.to_ne_bytes().repeat(notes.len()), number.to_ne_bytes().repeat(notes.len()));
    notes.retain(|_| with_annotations);
    let [clocks, centipawns, mates] =
        [0, 1, 2].map(|column| notes.iter().flat_map(|row| row[column].to_ne_bytes()).collect());
    let rating =
        |tag| game.tag(tag).and_then(|it| it.trim().parse::<u16>().ok()).filter(|&it| it > 0);
    let ratings =
        ["WhiteElo", "BlackElo"].map(|tag| rating(tag).map_or(f32::NAN, f32::from).to_ne_bytes());
    let ratings = ratings.as_flattened().repeat(notes.len());
    Ok([positions, moves, results, games, clocks, centipawns, mates, ratings])
}

type Plies = ([Py<PyByteArray>; 8], Vec<PyErr>);

/// The rows of the games that some conditions pick.
#[pyclass(module = "touchmove._native")]
pub struct PlyArrays {
    batches: Py<Batches>,
    selection: Selection,
    wanted: Wanted,
    /// The lock only makes this `Sync`: it is never contended.
    ready: Mutex<VecDeque<io::Result<Rows>>>,
}

type Rows = (Columns, Vec<PyErr>);

#[pymethods]
impl PlyArrays {
    #[new]
    fn new(
        batches: Py<Batches>,
        conditions: &Conditions,
        with_annotations: bool,
        with_last_positions: bool,
    ) -> Self {
        let wanted = Wanted { with_annotations, with_last_positions };
        Self { batches, selection: conditions.0.clone(), wanted, ready: Mutex::default() }
    }

    /// The arrays and the errors of the next games, or None after the last.
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Plies>> {
        let Self { batches, selection, wanted, ready } = self;
        let ready = ready.get_mut().unwrap_or_else(PoisonError::into_inner);
        let rows = batches.bind(py).try_borrow_mut()?.next(py, ready, |batch, own| {
            let mut columns = Columns::default();
            let errors = each_picked(&batch, own, selection, |game| {
                let rows = columns_of(&game.read_as(), *wanted)?;
                columns.iter_mut().zip(rows).for_each(|(all, more)| all.extend(more));
                Ok(())
            });
            (columns, errors)
        })?;
        let arrays = |columns: Columns| columns.map(|it| PyByteArray::new(py, &it).unbind());
        Ok(rows.map(|(columns, errors)| (arrays(columns), errors)))
    }
}
