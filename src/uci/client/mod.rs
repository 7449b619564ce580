//! Running another engine and asking it for counts, over UCI or as a perftree script.

mod dialogue;
mod error;
mod launch;
mod listing;
mod offers;
mod process;
mod question;
mod trial;

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use dialogue::Dialogue;
pub use error::{ClientError, ClientErrorKind};
pub use launch::Launch;
use launch::Protocol;
pub(crate) use listing::Listing;
use process::Process;
pub(crate) use question::Question;

use crate::{perft::to_any, playable::Playable};

const A_DIVIDE_LIST: &str = "a line such as `e2e4: 20` for each move, and then the total";
/// Seconds for each node that we allow an engine whose speed is not known yet.
const SLOWEST_PACE: f64 = 1e-4;
/// The shortest timeout, for questions that are expected to hang.
const SHORT_WAIT: Duration = Duration::from_secs(1);

/// Another engine, ready to count. Dropping this ends it, and on Unix all that it has started.
///
/// On Unix the engine has a process group of its own, so a terminal's Ctrl-C does not reach it.
/// Catch the signal, set the [stop flag](Launch::stop_flag) and drop the client.
///
/// ```no_run
/// use touchmove::{Position, uci::Launch};
///
/// let mut engine = Launch::new("stockfish").start()?;
/// assert_eq!(engine.count(&Position::start(), 3, 8902)?, 8902);
/// # Ok::<(), touchmove::uci::ClientError>(())
/// ```
#[derive(Debug)]
pub struct Client {
    launch: Launch,
    /// `None` for a script.
    dialogue: Option<Dialogue>,
    /// A script's last run.
    script: Option<Process>,
    /// The nodes and time of the largest count so far, which tell the engine's speed best.
    largest: (u128, Duration),
    quickest: Option<Duration>,
    has_listed_moves: bool,
    /// How long an answer may take, beyond what its size explains.
    timeout: Duration,
    /// `None` if the last question was answered. Otherwise, whether the engine hung.
    failure: Option<bool>,
}

impl Client {
    fn new(launch: Launch, dialogue: Option<Dialogue>) -> Self {
        let (timeout, largest) = (launch.timeout, (0, Duration::ZERO));
        let has_listed_moves = dialogue.as_ref().is_some_and(|it| it.dialect.lists_moves);
        Self {
            launch,
            dialogue,
            script: None,
            largest,
            quickest: None,
            has_listed_moves,
            timeout,
            failure: None,
        }
    }

    /// The engine's total for `depth` plies from `position`. `expected` is a rough size, which
    /// sets how long to wait. Engines have no depth 0, which is always 1.
    ///
    /// # Errors
    ///
    /// If the engine crashes, hangs or prints nonsense. The next count starts it again.
    pub fn count(
        &mut self,
        position: &impl Playable,
        depth: u32,
        expected: u128,
    ) -> Result<u128, ClientError> {
        if depth == 0 {
            return Ok(1);
        }
        Ok(self.ask(&Question::new(&to_any(position), &[], depth), expected)?.nodes())
    }

    /// The option that the rules of `position` need, such as `UCI_Variant atomic`, if a UCI engine
    /// has not listed it. Such an engine is still asked, since it may know no other rules.
    pub fn unlisted_option(&self, position: &impl Playable) -> Option<String> {
        self.dialogue.as_ref()?.process.offers.lacking_for(position)
    }

    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.launch.stop)
    }

    pub(crate) fn only_searches(&self) -> bool {
        self.launch.protocol == Protocol::BestMove
    }

    /// Whether the engine printed only a total, as opposed to an empty list of moves.
    pub(crate) fn is_total_alone(&self, listing: &Listing) -> bool {
        listing.moves.is_empty() && (listing.nodes() > 0 || !self.has_listed_moves)
    }

    pub(crate) fn has_listed_moves(&self) -> bool {
        self.has_listed_moves
    }

    /// The command that counts to `depth`, as a report shows it.
    pub(crate) fn perft_command(&self, depth: u32) -> String {
        let command = self.dialogue.as_ref().map_or("go perft", |it| &it.dialect.command);
        if self.only_searches() {
            "go depth 1".into()
        } else {
            dialogue::with_depth(command, depth)
        }
    }

    pub(crate) fn has_hung(&self) -> bool {
        self.failure == Some(true)
    }

    /// The error for a last answer that has a move on a line that could not be read.
    pub(crate) fn unreadable(&self) -> ClientError {
        let kind = ClientErrorKind::Nonsense(A_DIVIDE_LIST);
        match self.dialogue.as_ref().map(|dialogue| &dialogue.process).or(self.script.as_ref()) {
            Some(process) => process.failure(kind),
            None => kind.into(),
        }
    }

    /// How long a count of `nodes` nodes will take, estimated from the counts so far.
    pub(crate) fn likely_time(&self, nodes: u128) -> Duration {
        let ((most, time), least) = (self.largest, self.quickest.unwrap_or_default());
        let counting = time.saturating_sub(least).max(time / 10).as_secs_f64();
        least.saturating_add(seconds(counting * nodes as f64 / most.max(1) as f64))
    }

    /// Does `work` with a short timeout, for questions of which several may hang.
    pub(crate) fn impatiently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let short = self.quickest.map_or(Duration::MAX, |it| SHORT_WAIT + it.saturating_mul(10));
        self.timeout = self.launch.timeout.min(short);
        let outcome = work(self);
        self.timeout = self.launch.timeout;
        outcome
    }

    pub(crate) fn best_move(&mut self, question: &Question<'_>) -> Result<String, ClientError> {
        self.timed(0, |client, patience| match &mut client.dialogue {
            Some(dialogue) => dialogue.best_move(question, patience),
            None => Err(ClientErrorKind::Nonsense("`bestmove`").into()),
        })
    }

    pub(crate) fn ask(
        &mut self,
        question: &Question<'_>,
        expected: u128,
    ) -> Result<Listing, ClientError> {
        let listing = self.timed(expected, |client, patience| match &mut client.dialogue {
            Some(_) if client.launch.protocol == Protocol::BestMove => {
                Err(ClientErrorKind::NoPerft.into())
            }
            Some(dialogue) => dialogue.count(question, expected, patience),
            None => {
                client.script = None;
                let (listing, process) = client.launch.run_script(question, expected, patience)?;
                client.script = Some(process);
                Ok(listing)
            }
        })?;
        self.has_listed_moves |= !listing.moves.is_empty();
        Ok(listing)
    }

    /// Calls `asking` with the timeout for `nodes` nodes. An engine that has failed is restarted first.
    fn timed<T>(
        &mut self,
        nodes: u128,
        asking: impl FnOnce(&mut Self, Duration) -> Result<T, ClientError>,
    ) -> Result<T, ClientError> {
        let mut patience = self.timeout;
        if let (Some(dialogue), Some(_)) = (&mut self.dialogue, self.failure) {
            dialogue.process.kill();
            *dialogue = Dialogue::new(trial::greet(&self.launch)?, dialogue.dialect.clone());
            patience = patience.saturating_add(2 * dialogue.dialect.warm_up);
        }
        let pace = match self.largest {
            (0, _) => SLOWEST_PACE,
            (nodes, time) => SLOWEST_PACE.min(10.0 * time.as_secs_f64() / nodes as f64),
        };
        let started = Instant::now();
        let answer = asking(self, patience.saturating_add(seconds(pace * nodes as f64)));
        let time = started.elapsed();
        self.failure = answer.as_ref().err().map(|it| matches!(it.kind, ClientErrorKind::Hang(_)));
        if answer.is_ok() {
            self.largest = self.largest.max((nodes, time));
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        }
        answer
    }
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
