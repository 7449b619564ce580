//! The rows of a table of moves: each position of a main line, with the move that was played from it.

use core::time::Duration;

use super::{Column, MOST_PLIES, Values};
use crate::{
    history::Ply,
    pgn::{Eval, Event, GameError, GameErrorKind, RawGame, Warning},
    playable::{Playable, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Game,
    Ply,
    San,
    Uci,
    Fen,
    Key,
    Clock,
    Centipawns,
    Mate,
}

pub(super) const FIELDS: [(&str, Field); 9] = [
    ("game", Field::Game),
    ("ply", Field::Ply),
    ("san", Field::San),
    ("uci", Field::Uci),
    ("fen", Field::Fen),
    ("key", Field::Key),
    ("clock", Field::Clock),
    ("centipawns", Field::Centipawns),
    ("mate", Field::Mate),
];

impl Field {
    pub(super) fn values(self) -> Values {
        match self {
            Self::Game => Values::Int64(Vec::new()),
            Self::Ply | Self::Centipawns | Self::Mate => Values::Int32(Vec::new()),
            Self::San | Self::Uci | Self::Fen => Values::text(),
            Self::Key => Values::UInt64(Vec::new()),
            Self::Clock => Values::Float64(Vec::new()),
        }
    }
}

/// The column of each field that the table has.
struct Rows<'a>([Option<&'a mut Column>; FIELDS.len()]);

/// Adds a row for each position of `game`. After an error the columns may differ in length.
pub(super) fn add<P: Playable>(
    fields: &[Field],
    columns: &mut [Column],
    game: &RawGame<'_, P>,
    number: i64,
) -> Result<Vec<Warning>, GameError> {
    let mut rows = Rows(Default::default());
    fields.iter().zip(columns).for_each(|(&field, column)| rows.0[field as usize] = Some(column));
    let wants_clocks = fields.contains(&Field::Clock);
    let wants_evals = fields.contains(&Field::Centipawns) || fields.contains(&Field::Mate);

    let (mut replay, mut plies) = (game.replay()?, 0);
    let (mut clock, mut eval) = (None, None);
    while let Some(event) = replay.next() {
        let played = match (event?, replay.depth()) {
            (Event::Move(mv), 0) => Some(mv),
            (Event::NullMove, 0) => None,
            (Event::Comment(comment), 0) if plies > 0 => {
                clock = wants_clocks.then(|| comment.clock()).flatten().or(clock);
                eval = wants_evals.then(|| comment.eval()).flatten().or(eval);
                continue;
            }
            _ => continue,
        };
        if plies == MOST_PLIES {
            return Err(game.error(0, GameErrorKind::TooManyPlies));
        } else if plies > 0 {
            rows.add_notes(clock.take(), eval.take());
        }
        rows.add(number, plies, replay.previous(), Some(Ply::new(replay.previous(), played)));
        plies += 1;
    }
    if plies > 0 {
        rows.add_notes(clock, eval);
    }
    rows.add(number, plies, replay.current(), None);
    rows.add_notes(None, None);
    Ok(replay.into_summary().warnings)
}

impl Rows<'_> {
    #[inline(always)]
    fn with(&mut self, field: Field, push: impl FnOnce(&mut Column)) {
        if let Some(column) = &mut self.0[field as usize] {
            push(column);
        }
    }

    fn add<P: Playable>(&mut self, game: i64, plies: usize, position: &P, ply: Option<Ply<'_, P>>) {
        self.with(Field::Game, |it| it.push_number(Some(game)));
        self.with(Field::Ply, |it| it.push_number(Some(plies as i32)));
        self.with(Field::San, |it| {
            it.push_text(ply.as_ref().map(Ply::san).as_ref().map(|san| san.as_bytes()));
        });
        self.with(Field::Uci, |it| {
            it.push_text(ply.as_ref().map(|ply| ply.uci().text()).as_ref().map(|it| it.as_bytes()));
        });
        self.with(Field::Fen, |it| match position.view() {
            View::Standard(position) => it.push_text(Some(position.fen().as_bytes())),
            View::Variant(position) => it.push_text(Some(position.to_string().as_bytes())),
        });
        self.with(Field::Key, |it| it.push_number(Some(position.key())));
    }

    /// Completes a row with what the comments after its move say.
    fn add_notes(&mut self, clock: Option<Duration>, eval: Option<Eval>) {
        let (centipawns, mate) = match eval {
            Some(Eval::Centipawns(score)) => (Some(score), None),
            Some(Eval::Mate(moves)) => (None, Some(moves)),
            None => (None, None),
        };
        self.with(Field::Clock, |it| it.push_number(clock.map(|time| time.as_secs_f64())));
        self.with(Field::Centipawns, |it| it.push_number(centipawns));
        self.with(Field::Mate, |it| it.push_number(mate));
    }
}
