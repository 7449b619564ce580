//! The engine's position and settings, and its answers. It knows nothing of waiting or threads.

use std::{
    borrow::ToOwned,
    format, io,
    num::NonZeroUsize,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    command::Go,
    counting::Count,
    options::Setting,
    output::{note, send},
};
use crate::{
    perft::HashTable,
    position::{Position, Setup},
    rules::Attempt,
    text::excerpt,
    types::{CastlingMode, Move, MoveList},
};

const NO_POSITION: &str = "there is no position, since the last one was refused: send another";
const NULL_MOVE: &str = "0000";

/// The two lines that answer `go`.
pub(super) struct Choice {
    pub(super) info: String,
    pub(super) best_move: String,
}

pub(super) struct Engine {
    /// `None` after a bad `position`, until a good one comes.
    position: Option<Position>,
    mode: CastlingMode,
    suggests_reply: bool,
    threads: NonZeroUsize,
    hash_megabytes: usize,
    /// Allocated by the first count, since match runners set `Hash` and never count.
    table: Option<Arc<HashTable>>,
    rng: Xoshiro256PlusPlus,
}

impl Engine {
    pub(super) fn new() -> Self {
        Self {
            position: Some(Position::start()),
            mode: CastlingMode::Standard,
            suggests_reply: false,
            threads: NonZeroUsize::MIN,
            hash_megabytes: 0,
            table: None,
            rng: seeded(0),
        }
    }

    pub(super) fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Hash(megabytes) => (self.hash_megabytes, self.table) = (megabytes, None),
            Setting::Threads(threads) => self.threads = threads,
            Setting::Ponder(ponder) => self.suggests_reply = ponder,
            Setting::Seed(seed) => self.rng = seeded(seed),
            Setting::Castling(mode) => {
                self.mode = mode;
                // The position at hand follows, unless its rights exist only in Chess960.
                self.position = self.position.map(|position| {
                    let mut setup = position.to_setup();
                    setup.castling_mode = mode;
                    setup.to_position().unwrap_or(position)
                });
            }
        }
    }

    pub(super) fn set_position(
        &mut self,
        line: Result<(Option<String>, String), String>,
    ) -> io::Result<()> {
        let mut warnings = Vec::new();
        let position = line
            .and_then(|(fen, moves)| play(self.read_start(fen.as_deref(), &mut warnings)?, &moves));
        warnings.iter().try_for_each(note)?;
        self.position = position.as_ref().ok().copied();
        position.map_or_else(|cause| note(format_args!("position refused: {cause}")), |_| Ok(()))
    }

    fn read_start(
        &self,
        fen: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Position, String> {
        let start = Setup::start().fen();
        let mut setup =
            Setup::from_fen(fen.unwrap_or(&start), self.mode).map_err(|error| error.to_string())?;
        warnings.extend(
            setup.drop_void_rights().iter().map(|fault| format!("dropped from the FEN: {fault}")),
        );
        setup.to_position().map_err(|faults| faults.to_string())
    }

    /// The answer to `go`.
    pub(super) fn choose(&mut self, go: &Go) -> io::Result<Choice> {
        let no_move = |score| {
            Ok(Choice {
                info: format!("info depth 0 score {score} 0"),
                best_move: "bestmove (none)".to_owned(),
            })
        };
        let Some(position) = self.position else {
            note(NO_POSITION)?;
            return no_move("cp");
        };
        let mut moves = position.legal_moves();
        if let Some(listed) = &go.search_moves {
            restrict(&position, &mut moves, listed)?;
        }
        let Some(&best) = moves.choose(&mut self.rng) else {
            return no_move(if position.is_checkmate() { "mate" } else { "cp" });
        };

        let (best, next) = (position.uci(best), position.after_unchecked(best));
        // The score is a placeholder, which clients insist on.
        let info = format!("info depth 1 score cp 0 nodes {} time 0 pv {best}", moves.len());
        let reply = self.suggests_reply.then(|| next.legal_moves().choose(&mut self.rng).copied());
        let best_move = match reply.flatten() {
            Some(reply) => format!("bestmove {best} ponder {}", next.uci(reply)),
            None => format!("bestmove {best}"),
        };
        Ok(Choice { info, best_move })
    }

    /// The count that `go perft` asks for, or the reason why there is none.
    pub(super) fn count(&mut self, depth: u32) -> Result<Count, String> {
        let position = self.position.ok_or(NO_POSITION)?;
        if self.hash_megabytes > 0 && self.table.is_none() {
            self.table = Some(Arc::new(
                HashTable::new(self.hash_megabytes).map_err(|error| error.to_string())?,
            ));
        }
        Ok(Count { position, depth, threads: self.threads, table: self.table.clone() })
    }

    pub(super) fn display(&self) -> io::Result<()> {
        let Some(position) = self.position else { return note(NO_POSITION) };
        let checkers: Vec<_> =
            position.checkers().into_iter().map(|square| square.to_string()).collect();
        let (diagram, key) = (position.diagram(), position.key());
        send(format_args!(
            "\n{diagram}\n\nFen: {position}\nKey: {key:016X}\nCheckers: {}",
            checkers.join(" ")
        ))
    }
}

/// Seed 0 stands for a different one each time.
fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(if seed == 0 { rand::random() } else { seed })
}

fn play(start: Position, moves: &str) -> Result<Position, String> {
    moves.split_whitespace().zip(1..).try_fold(start, |position, (text, number): (_, u32)| {
        let next = match text {
            NULL_MOVE => position.after_null().map_err(|error| error.to_string()),
            _ => position
                .judge(Attempt::Uci(text))
                .map(|mv| position.after_unchecked(mv))
                .map_err(|error| error.to_string()),
        };
        next.map_err(|cause| format!("move {number}, {}, in {position}: {cause}", excerpt(text)))
    })
}

/// Keeps those of `moves` that are `listed`, and says which listed ones are not legal.
fn restrict(position: &Position, moves: &mut MoveList, listed: &str) -> io::Result<()> {
    let mut wanted: Vec<Move> = Vec::new();
    for text in listed.split_whitespace().filter(|&text| text != NULL_MOVE) {
        match position.judge(Attempt::Uci(text)) {
            Ok(mv) => wanted.push(mv),
            Err(error) => {
                note(format_args!("left out of searchmoves: {}: {error}", excerpt(text)))?
            }
        }
    }
    moves.retain(|mv| wanted.contains(&mv));
    Ok(())
}
