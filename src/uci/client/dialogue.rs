//! Asking a UCI engine for a count or a move.

use std::time::{Duration, Instant};

use super::{
    A_DIVIDE_LIST, ClientError, ClientErrorKind, Listing, Question,
    process::{Heard, Process},
    trial::GRACE,
};
use crate::{playable::Playable, types::CastlingMode, variant::Variant};

/// How an engine answered its [trial](super::trial).
#[derive(Clone, Debug, Default)]
pub(super) struct Dialect {
    /// The command that counts, with `N` for the depth.
    pub(super) command: String,
    /// How long a new process took over its first count, which may include compiling itself.
    pub(super) warm_up: Duration,
    pub(super) lists_moves: bool,
    /// If false, a line that looks like a total is ignored, and `readyok` ends an answer.
    pub(super) gives_total: bool,
    /// It counts on a thread of its own, so `readyok` comes before the end of the list.
    pub(super) is_overtaken: bool,
}

/// The `command` with `depth` in place of its word `N`, or at its end if it has none.
pub(super) fn with_depth(command: &str, depth: u32) -> String {
    let mut words: Vec<_> = command.split_whitespace().map(String::from).collect();
    match words.iter_mut().find(|word| *word == "N") {
        Some(word) => *word = depth.to_string(),
        None => words.push(depth.to_string()),
    }
    words.join(" ")
}

/// A running engine.
#[derive(Debug)]
pub(super) struct Dialogue {
    pub(super) process: Process,
    pub(super) dialect: Dialect,
    mode: CastlingMode,
    variant: Variant,
}

impl Dialogue {
    pub(super) fn new(process: Process, dialect: Dialect) -> Self {
        Self { process, dialect, mode: CastlingMode::Standard, variant: Variant::standard() }
    }

    fn set_up(&mut self, question: &Question<'_>) {
        let Self { process, mode, variant, .. } = self;
        process.ask(&[]);
        if std::mem::replace(variant, question.start.variant()) != *variant {
            process.send(&format!("setoption name UCI_Variant value {variant}"));
        }
        if std::mem::replace(mode, question.start.castling_mode()) != *mode {
            let value = *mode == CastlingMode::Chess960;
            process.send(&format!("setoption name UCI_Chess960 value {value}"));
        }
        process.send(&question.position_command());
    }

    pub(super) fn best_move(
        &mut self,
        question: &Question<'_>,
        patience: Duration,
    ) -> Result<String, ClientError> {
        self.set_up(question);
        self.process.send("go depth 1");
        let since = Instant::now();
        let failure = loop {
            match self.process.listen(since, patience)? {
                Heard::Line(line) => {
                    let mut words = line.split_whitespace();
                    if words.next() == Some("bestmove") {
                        return Ok(words.next().unwrap_or_default().into());
                    }
                }
                Heard::Ended(status) => break ClientErrorKind::Crash(status),
                Heard::Nothing => break ClientErrorKind::Hang(patience),
            }
        };
        Err(self.process.failure(failure))
    }

    pub(super) fn count(
        &mut self,
        question: &Question<'_>,
        expected: u128,
        patience: Duration,
    ) -> Result<Listing, ClientError> {
        self.set_up(question);
        let (process, Dialect { gives_total, is_overtaken, .. }) =
            (&mut self.process, &self.dialect);
        let (gives_total, is_overtaken) = (*gives_total, *is_overtaken);
        process.send(&with_depth(&self.dialect.command, question.depth));
        // An engine that counts on a thread of its own answers `isready` at once. Asking after the
        // total instead flushes out whatever else it has to say about this count.
        if !gives_total {
            process.send("isready");
        }
        let (mut since, mut patience) = (Instant::now(), patience);
        let mut listing = Listing::new(question.depth, expected);
        let (mut has_asked, mut is_ready) = (!gives_total, false);
        let failure = loop {
            match process.listen(since, patience)? {
                Heard::Line(line) if line == "readyok" => is_ready = true,
                Heard::Line(line) => listing.take_line(&line),
                Heard::Ended(status) => break ClientErrorKind::Crash(status),
                Heard::Nothing if is_ready && !gives_total => return Ok(listing),
                Heard::Nothing if listing.has_other_lines() && listing.moves.is_empty() => {
                    break ClientErrorKind::Nonsense(A_DIVIDE_LIST);
                }
                Heard::Nothing => break ClientErrorKind::Hang(patience),
            }
            listing.total = listing.total.filter(|_| gives_total);
            if listing.total.is_some() && !std::mem::replace(&mut has_asked, true) {
                process.send("isready");
            }
            if !is_ready || gives_total && listing.total.is_none() {
                continue;
            }
            if gives_total || !is_overtaken || listing.nodes() == expected {
                return Ok(listing);
            }
            // Such a list has no end marker, so wait for a silence longer than any before it.
            if !listing.moves.is_empty() {
                (since, patience) = (Instant::now(), GRACE + since.elapsed().saturating_mul(10));
            }
        };
        Err(process.failure(failure))
    }
}

impl Drop for Dialogue {
    /// Gives the engine a moment to quit by itself.
    fn drop(&mut self) {
        self.process.send("quit");
        self.process.close_input();
        self.process.await_end(Duration::from_millis(200));
    }
}
