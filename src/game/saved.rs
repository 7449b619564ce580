//! A game's saved form, which `docs/saved-games.md` specifies.
//!
//! Positions and clocks are not stored, but worked out again from the moves. The outcome is
//! stored, so that a release that proves more positions dead still opens the game as it was.

use std::{
    format,
    string::{String, ToString},
    time::Duration,
    vec::Vec,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{DrawPolicy, Game, GameOptions, TimeControl, Turn};
use crate::{position::Position, rules::Attempt, text::excerpt, types::Color};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", expecting = "a saved game", deny_unknown_fields)]
struct Saved {
    /// First, so that a later version is refused as such and not for its unknown fields.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    start: Position,
    time_control: Option<TimeControl>,
    draw_policy: DrawPolicy,
    moves: Vec<SavedMove>,
    /// The turn after the last move.
    last_turn: Turn,
    /// Where the game stands, if moves have been undone.
    undone_to: Option<Undone>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMove {
    uci: String,
    elapsed: Duration,
    draw_offer: Option<Color>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Undone {
    ply: usize,
    elapsed: Duration,
    draw_offer: Option<Color>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format!(
            "the game is saved in version {other}, and this release reads only version {VERSION}"
        ))),
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.nodes.iter().zip(&self.nodes[1..]).filter_map(|(before, after)| {
            let Turn { elapsed, draw_offer, .. } = before.turn;
            Some(SavedMove {
                uci: before.position.uci(after.arrival?).to_string(),
                elapsed,
                draw_offer,
            })
        });
        let Turn { elapsed, draw_offer, .. } = self.turn;
        Saved {
            version: VERSION,
            start: *self.start(),
            time_control: self.time_control().cloned(),
            draw_policy: self.draw_policy(),
            moves: moves.collect(),
            last_turn: self.last_turn(),
            undone_to: (self.ply < self.last_ply()).then_some(Undone {
                ply: self.ply,
                elapsed,
                draw_offer,
            }),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.load().map_err(D::Error::custom)
    }
}

impl Saved {
    fn load(self) -> Result<Game, String> {
        let Self { start, time_control, draw_policy, moves, last_turn, undone_to, .. } = self;
        let mut game = Game::unjudged(start, GameOptions { time_control, draw_policy });
        for SavedMove { uci, elapsed, draw_offer } in moves {
            game.turn.draw_offer = draw_offer;
            game.replay_one(Attempt::Uci(&uci), elapsed)
                .map_err(|error| format!("{error} ({})", excerpt(&uci)))?;
        }
        game.turn = last_turn;
        if !game.is_outcome_plausible() {
            let outcome = last_turn
                .outcome
                .map_or("that play goes on".into(), |outcome| format!("\"{outcome}\""));
            return Err(format!(
                "the saved outcome, {outcome}, does not fit the last position and its clocks"
            ));
        }
        if let Some(Undone { ply, elapsed, draw_offer }) = undone_to {
            if ply >= game.last_ply() {
                return Err(format!(
                    "the game is undone to ply {ply}, but has only {} moves",
                    game.last_ply()
                ));
            }
            game.go_to(ply);
            game.turn = Turn { elapsed, draw_offer, outcome: None };
            if game.is_out_of_time() {
                return Err(format!(
                    "the game is undone to ply {ply}, but the flag has fallen there"
                ));
            }
        }
        Ok(game)
    }
}

/// A time control is its text.
impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for TimeControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
