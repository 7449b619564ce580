//! Starting another engine, and running one that is a script.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use super::{
    A_DIVIDE_LIST, Client, ClientError, ClientErrorKind, Listing, Question,
    dialogue::Dialogue,
    process::{Heard, Process},
    trial,
};
use crate::position::Position;

/// How an engine is asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Protocol {
    Detect,
    Uci,
    Script,
    BestMove,
}

/// How to start an engine. By default it is asked over UCI, or as a script if it ends without
/// answering `uci`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Launch {
    pub(super) words: Vec<String>,
    pub(super) protocol: Protocol,
    pub(super) perft_command: Option<String>,
    pub(super) timeout: Duration,
    pub(super) stop: Arc<AtomicBool>,
}

impl Launch {
    /// `command` is a program and its arguments, with quotes around words that hold spaces, or just
    /// the path of a program. No shell is run, so nothing in it is expanded.
    pub fn new(command: &str) -> Self {
        let words = if std::path::Path::new(command).is_file() {
            std::vec![command.to_string()]
        } else if cfg!(windows) {
            // There a backslash belongs to a path, and escapes nothing.
            shlex::split(&command.replace('\\', r"\\")).unwrap_or_default()
        } else {
            shlex::split(command).unwrap_or_default()
        };
        let (protocol, timeout) = (Protocol::Detect, Duration::from_secs(10));
        Self { words, protocol, perft_command: None, timeout, stop: Arc::default() }
    }

    /// Asks only over UCI.
    pub fn uci(self) -> Self {
        Self { protocol: Protocol::Uci, ..self }
    }

    /// Asks only over UCI, and counts with this command, in which the word `N` stands for the depth.
    /// Without it, `go perft N`, `perft N`, `divide N`, `perft depth N` and `go perft depth N` are tried.
    pub fn perft_command(self, command: &str) -> Self {
        Self { perft_command: Some(command.into()), ..self.uci() }
    }

    /// Runs the program once for each count, with the arguments `DEPTH FEN [MOVES]`, as perftree does.
    pub fn script(self) -> Self {
        Self { protocol: Protocol::Script, ..self }
    }

    /// For a UCI engine that has no perft: asks only for its move at `go depth 1`.
    pub fn best_move(self) -> Self {
        Self { protocol: Protocol::BestMove, ..self }
    }

    /// Sets how long an answer may take, which is ten seconds at first. A count also gets ten times
    /// as long as the engine's speed so far predicts.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Makes any wait for the engine end within a moment once `flag` is set.
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: flag, ..self }
    }

    /// Starts the engine, and finds out how it counts.
    ///
    /// # Errors
    ///
    /// If it will not start, crashes, hangs, prints nonsense or has no command that counts.
    pub fn start(self) -> Result<Client, ClientError> {
        let dialogue = match self.protocol {
            Protocol::Script => None,
            Protocol::BestMove => Some(Dialogue::new(trial::greet(&self)?, Default::default())),
            Protocol::Uci | Protocol::Detect => match trial::greet(&self) {
                Ok(process) => Some(trial::open(&self, process)?),
                Err(ClientError { kind: ClientErrorKind::Crash(_), exchange, .. })
                    if self.protocol == Protocol::Detect =>
                {
                    self.try_script().map_err(|error| ClientError {
                        exchange: [exchange, error.exchange].concat(),
                        ..error
                    })?;
                    None
                }
                Err(error) => return Err(error),
            },
        };
        Ok(Client::new(self, dialogue))
    }

    fn try_script(&self) -> Result<(), ClientError> {
        let question = Question::new(&Position::start().into(), &[], 1);
        let (listing, process) = self.run_script(&question, trial::MOVES, self.timeout)?;
        if trial::is_a_count(&listing) {
            return Ok(());
        }
        Err(process.failure(ClientErrorKind::Nonsense(A_DIVIDE_LIST)))
    }

    /// Returns the finished process as well, for its record of the exchange.
    pub(super) fn run_script(
        &self,
        question: &Question<'_>,
        expected: u128,
        patience: Duration,
    ) -> Result<(Listing, Process), ClientError> {
        if self.words.is_empty() {
            return Err(ClientErrorKind::Command.into());
        }
        let mut words = self.words.clone();
        words.extend([question.depth.to_string(), question.fen()]);
        words.extend(Some(question.moves_text()).filter(|moves| !moves.is_empty()));
        let mut process = Process::start(&words, &self.stop)?;
        process.close_input();
        let (since, mut listing) = (Instant::now(), Listing::new(question.depth, expected));
        let failure = loop {
            match process.listen(since, patience)? {
                Heard::Line(line) => listing.take_line(&line),
                Heard::Ended(status) if status.is_some_and(|status| !status.success()) => {
                    break ClientErrorKind::Crash(status);
                }
                Heard::Ended(_) if listing.total.is_some() || !listing.moves.is_empty() => {
                    return Ok((listing, process));
                }
                _ if listing.has_other_lines() => break ClientErrorKind::Nonsense(A_DIVIDE_LIST),
                Heard::Ended(status) => break ClientErrorKind::Crash(status),
                Heard::Nothing => break ClientErrorKind::Hang(patience),
            }
        };
        Err(process.failure(failure))
    }
}
