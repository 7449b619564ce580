//! Finding where another engine's moves differ from ours. `docs/debugging.md` is the manual.
//!
//! ```no_run
//! use touchmove::{Position, diff::Diff, uci::Launch};
//!
//! let mut engine = Launch::new("./my-engine").start()?;
//! let report = Diff::new().hunt(&mut engine, &Position::start())?;
//! match report.disagreement {
//!     Some(disagreement) => println!("{disagreement}"),
//!     None if report.is_conclusive => println!("no bug was found"),
//!     None => println!("too little was tried"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod disagreement;
mod examiner;
mod failures;
mod finding;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hunt;
mod locate;
mod suspects;
mod totals;

use std::{sync::Arc, time::Duration};

pub use disagreement::Disagreement;
use examiner::Examiner;

use crate::{
    perft::{check_depth, to_any},
    playable::{AnyPosition, Playable},
    rules::Attempt,
    uci::{Client, ClientError, Question},
    variant::VariantMove,
};

/// With no depth given, no count is larger than this. It allows depth 5 from the start position.
const MOST_NODES: u128 = 5_000_000;

/// The least depth at which an engine has to make a move.
const MAKE_DEPTH: u32 = 2;

/// What a comparison found, and how far it looked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The first disagreement, or `None` if no answer was wrong.
    pub disagreement: Option<Disagreement>,
    /// The first disagreement for each [reason](Disagreement::reason), in the order they were met.
    pub findings: Vec<Disagreement>,
    /// The same for the reasons that were to be [ignored](Diff::ignore), and were met.
    pub ignored: Vec<Disagreement>,
    /// Whether enough was asked to show a bug in make. If not, finding no disagreement means little.
    pub is_conclusive: bool,
    /// The first crash and the first hang of a hunt that [keeps going](Diff::keep_going).
    pub failures: Vec<Arc<ClientError>>,
    /// The positions that counts were started from.
    pub positions: u64,
    /// The greatest depth of a count on which the engine agreed.
    pub depth: u32,
    /// The nodes of all counts on which it agreed.
    pub nodes: u128,
}

/// How to compare another engine with this one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diff {
    depth: Option<u32>,
    time: Duration,
    seed: u64,
    /// The user set the `time`, so it holds even if the run is then inconclusive.
    is_time_strict: bool,
    keeps_going: bool,
    ignored: Vec<String>,
}

impl Diff {
    /// The defaults: automatic depths, the seed 0, and ten seconds or as much longer as it takes to be
    /// [conclusive](Report::is_conclusive).
    pub fn new() -> Self {
        Self {
            depth: None,
            time: Duration::from_secs(10),
            is_time_strict: false,
            seed: 0,
            keeps_going: false,
            ignored: Vec::new(),
        }
    }

    /// Sets the depth to compare a position to, and the greatest depth of a hunt.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Sets how long to search. A count that would probably end later is skipped. The limit does not
    /// apply to locating a bug, or to [`Diff::compare`] with a depth that was set.
    pub fn time(self, time: Duration) -> Self {
        Self { time, is_time_strict: true, ..self }
    }

    /// Sets the seed of a hunt's random positions.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Continues after a disagreement, a crash or a hang, until the time is up.
    pub fn keep_going(self) -> Self {
        Self { keeps_going: true, ..self }
    }

    /// Looks past each disagreement that has this [reason](Disagreement::reason), in any case.
    pub fn ignore(mut self, reason: &str) -> Self {
        self.ignored.push(reason.trim().to_lowercase());
        self
    }

    /// Compares the counts of the position that `moves` lead to from `start`, shallowest first.
    /// The engine is sent the moves too, so that its way of making them is tested.
    ///
    /// # Errors
    ///
    /// If a move is illegal, the depth is over the limit, or the engine fails.
    pub fn compare<P: Playable>(
        &self,
        engine: &mut Client,
        start: &P,
        moves: &[P::Move],
    ) -> Result<Report, ClientError> {
        self.depth.map_or(Ok(()), check_depth)?;
        let (mut position, mut line) = (start.clone(), Vec::new());
        for &mv in moves {
            let mv = position.judge(Attempt::Move(mv)).map_err(Box::new)?;
            line.push(to_any(&position).judge(position.uci_move(mv)).map_err(Box::new)?);
            position = position.after_unchecked(mv);
        }
        self.compare_line(engine, &to_any(start), &line)
    }

    fn compare_line(
        &self,
        engine: &mut Client,
        start: &AnyPosition,
        moves: &[VariantMove],
    ) -> Result<Report, ClientError> {
        let mut examiner = Examiner::new(self, engine);
        examiner.report.positions = 1;
        // A position with very few moves never reaches the limit on nodes, so depth 12 ends it.
        let only_searches = examiner.engine.only_searches();
        let deepest = if only_searches { 1 } else { self.depth.unwrap_or(12) };
        for depth in 1..=deepest {
            let question = Question::new(start, moves, depth);
            if self.depth.is_none() && depth > 1 {
                let nodes = examiner.our_count(&question)?.nodes;
                let is_needed = depth == MAKE_DEPTH && !self.is_time_strict;
                let has_time = is_needed || examiner.has_time_for(nodes, self.time);
                if depth > 3 && nodes > MOST_NODES || !has_time {
                    break;
                }
            }
            if examiner.examine(&question)?.is_break() {
                break;
            }
            examiner.report.is_conclusive =
                depth >= MAKE_DEPTH || !moves.is_empty() || only_searches;
            if depth >= MAKE_DEPTH && !examiner.report.ignored.is_empty() {
                break;
            }
        }
        Ok(examiner.report)
    }

    /// Looks for a disagreement in built-in positions that try each rule, and then in random ones.
    /// `start` gives the variant and the castling mode, and is where random games begin.
    ///
    /// An engine that was started with [`Launch::best_move`](crate::uci::Launch::best_move) is asked
    /// to choose a move in each, and is wrong if that is not legal.
    ///
    /// # Errors
    ///
    /// If the depth is over the limit, or the engine fails.
    pub fn hunt(&self, engine: &mut Client, start: &impl Playable) -> Result<Report, ClientError> {
        self.depth.map_or(Ok(()), check_depth)?;
        let mut examiner = Examiner::new(self, engine);
        hunt::hunt(&mut examiner, &to_any(start))?;
        Ok(examiner.report)
    }
}

impl Default for Diff {
    fn default() -> Self {
        Self::new()
    }
}
