//! The engine's position, settings and answers. The session handles waiting and threads.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    num::NonZeroUsize,
    sync::Arc,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    command::Go,
    counting::Count,
    options::Setting,
    output::{note, send},
};
use crate::{
    notation::FenStyle,
    perft::HashTable,
    playable::{AnyPosition, Internal, Playable},
    position::EnPassantMode,
    rules::{Attempt, Reason},
    text::excerpt,
    types::CastlingMode,
    variant::{Variant, VariantMove},
};

const NULL_MOVE: &str = "0000";

/// The two lines that answer `go`.
pub(super) struct Choice {
    pub(super) info: String,
    pub(super) best_move: String,
}

impl Choice {
    fn none(score: &str) -> Self {
        Self { info: format!("info depth 0 score {score} 0"), best_move: "bestmove (none)".into() }
    }
}

pub(super) struct Engine {
    /// `None` after a bad `position`, until a good one comes.
    position: Option<AnyPosition>,
    variant: Variant,
    /// The value of `UCI_Variant`, while that is not known. Nothing is played then.
    unknown_variant: Option<String>,
    /// The client has not chosen the variant, and may take it for chess. It is told once.
    is_variant_unasked: bool,
    /// Chess960 if `UCI_Chess960` or the name in `UCI_Variant` says so.
    mode: CastlingMode,
    mode_by_option: CastlingMode,
    mode_by_name: CastlingMode,
    suggests_reply: bool,
    threads: NonZeroUsize,
    hash_megabytes: usize,
    /// Allocated by the first count, since match runners set `Hash` and never count.
    table: Option<Arc<HashTable>>,
    rng: Xoshiro256PlusPlus,
}

impl Engine {
    pub(super) fn new(variant: Variant) -> Self {
        Self {
            position: Some(variant.start().into()),
            unknown_variant: None,
            is_variant_unasked: !variant.is_standard(),
            variant,
            mode: CastlingMode::Standard,
            mode_by_option: CastlingMode::Standard,
            mode_by_name: CastlingMode::Standard,
            suggests_reply: false,
            threads: NonZeroUsize::MIN,
            hash_megabytes: 0,
            table: None,
            rng: seeded(0),
        }
    }

    pub(super) fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Hash(megabytes) => (self.hash_megabytes, self.table) = (megabytes, None),
            Setting::Threads(threads) => self.threads = threads,
            Setting::Ponder(ponder) => self.suggests_reply = ponder,
            Setting::Seed(seed) => self.rng = seeded(seed),
            Setting::Castling(mode) => self.set_modes(mode, self.mode_by_name),
            Setting::Variant(Ok((variant, mode))) => {
                if self.unknown_variant.take().is_some() || variant != self.variant {
                    (self.position, self.variant) =
                        (Some(variant.start_in(self.mode).into()), variant);
                }
                self.is_variant_unasked = false;
                if mode != self.mode_by_name {
                    self.set_modes(self.mode_by_option, mode);
                }
            }
            Setting::Variant(Err(name)) => {
                (self.position, self.unknown_variant) = (None, Some(name));
                return Err(self.why_no_position());
            }
        }
        Ok(())
    }

    fn set_modes(&mut self, by_option: CastlingMode, by_name: CastlingMode) {
        (self.mode_by_option, self.mode_by_name) = (by_option, by_name);
        self.mode = if by_name == CastlingMode::Chess960 { by_name } else { by_option };
        // The current position changes mode too, unless its rights exist only in Chess960.
        let style = FenStyle::new().x_fen().en_passant(EnPassantMode::Always);
        self.position = self.position.take().map(|position| {
            match self.variant.start_in(self.mode).with_fen(&position.fen_with(style)) {
                Ok((changed, dropped)) if dropped.is_empty() => changed.into(),
                _ => position,
            }
        });
    }

    fn why_no_position(&self) -> String {
        match &self.unknown_variant {
            Some(name) => format!(
                "there is no variant {name}: `uci` lists them, and nothing is played until one is set"
            ),
            None => "there is no position, since the last one was refused: send another".into(),
        }
    }

    pub(super) fn set_position(
        &mut self,
        line: Result<(Option<String>, String), String>,
    ) -> io::Result<()> {
        if self.unknown_variant.is_some() {
            return Ok(());
        }
        let mut warnings = Vec::new();
        let position = line.and_then(|(fen, moves)| {
            play(self.variant.start_in(self.mode).into(), fen.as_deref(), &moves, &mut warnings)
        });
        warnings.iter().try_for_each(note)?;
        self.position = position.as_ref().ok().cloned();
        position.map_or_else(|cause| note(format_args!("position refused: {cause}")), |_| Ok(()))
    }

    /// The answer to `go`.
    pub(super) fn choose(&mut self, go: &Go) -> io::Result<Choice> {
        let Some(position) = self.position.clone() else {
            return note(self.why_no_position()).map(|()| Choice::none("cp"));
        };
        if std::mem::take(&mut self.is_variant_unasked) {
            note(format_args!(
                "playing {}, not chess, because --variant made it the default: to default to chess, use --offer-variant",
                self.variant
            ))?;
        }
        let mut moves = position.legal_moves();
        if let Some(listed) = &go.search_moves {
            restrict(&position, &mut moves, listed)?;
        }
        let Some(&best) = moves.choose(&mut self.rng) else {
            let has_lost = position.ending().is_some_and(|it| it.winner == Some(!position.turn()));
            return Ok(Choice::none(if has_lost { "mate" } else { "cp" }));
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
        let position = self.position.clone().ok_or_else(|| self.why_no_position())?;
        if self.hash_megabytes > 0 && self.table.is_none() {
            let table = HashTable::new(self.hash_megabytes).map_err(|error| error.to_string())?;
            self.table = Some(Arc::new(table));
        }
        Ok(Count { position, depth, threads: self.threads, table: self.table.clone() })
    }

    pub(super) fn display(&self) -> io::Result<()> {
        let Some(position) = &self.position else { return note(self.why_no_position()) };
        let checkers: Vec<_> =
            position.checkers().into_iter().map(|square| square.to_string()).collect();
        let (diagram, key, checkers) = (position.diagram(), position.key(), checkers.join(" "));
        send(format_args!("\n{diagram}\n\nFen: {position}\nKey: {key:016X}\nCheckers: {checkers}"))
    }
}

/// Seed 0 stands for a different one each time.
fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    let fresh = || RandomState::new().hash_one(());
    Xoshiro256PlusPlus::seed_from_u64(if seed == 0 { fresh() } else { seed })
}

/// The position after `moves`, from `fen` or else from the `usual` start.
fn play(
    usual: AnyPosition,
    fen: Option<&str>,
    moves: &str,
    warnings: &mut Vec<String>,
) -> Result<AnyPosition, String> {
    // `UCI_Chess960` always says how to read the castling rights.
    let read = fen.map(|fen| usual.with_fen_in_this_mode(fen));
    let read = read.transpose().map_err(|error| error.to_string())?;
    let (start, dropped) = read.unwrap_or((usual, Default::default()));
    warnings.extend(dropped.iter().map(|fault| format!("dropped from the FEN: {fault}")));
    moves.split_whitespace().zip(1..).try_fold(start, |position, (text, number): (_, u32)| {
        let next = match text {
            NULL_MOVE => position.after_null(),
            _ => find_move(&position, text).map(|mv| position.after_unchecked(mv)),
        };
        next.map_err(|cause| format!("move {number}, {}, in {position}: {cause}", excerpt(text)))
    })
}

/// Reads UCI notation, or else SAN, which people type at a terminal.
fn find_move(position: &AnyPosition, text: &str) -> Result<VariantMove, Reason> {
    match position.judge(Attempt::Uci(text)) {
        Err(Reason::InvalidNotation) => position.judge(text),
        judged => judged,
    }
}

/// Keeps those of `moves` that are `listed`, and says which listed ones are not legal.
fn restrict(position: &AnyPosition, moves: &mut Vec<VariantMove>, listed: &str) -> io::Result<()> {
    let mut wanted = Vec::new();
    for text in listed.split_whitespace().filter(|&text| text != NULL_MOVE) {
        match find_move(position, text) {
            Ok(mv) => wanted.push(mv),
            Err(error) => {
                note(format_args!("left out of searchmoves: {}: {error}", excerpt(text)))?
            }
        }
    }
    moves.retain(|mv| wanted.contains(mv));
    Ok(())
}
