//! `touchmove suite`.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::prelude::*;
use serde_json::json;
use touchmove::{
    Playable,
    perft::{Expectation, Perft, PerftError, SuiteReader},
    uci::{Client, ClientError},
};

use crate::{
    count_args::{CountArgs, speed},
    diff::engine::EngineArgs,
    failure::{Answer, Failure, tell},
    input,
    progress::Progress,
    rules_args::{RulesArgs, Start},
};

/// Check the counts in EPD (";D1 20 ;D2 400") and .perft files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove suite perft-suite/*.epd --max-nodes 1000000")]
pub struct Arguments {
    /// The files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Skip counts deeper than this
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
    /// Skip counts that expect more nodes than this
    #[arg(long, value_name = "N")]
    max_nodes: Option<u128>,
    /// Check this engine's counts instead, and show its speed beside ours; no shell is run
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    count: CountArgs,
    #[command(flatten)]
    launch: EngineArgs,
}

/// One count to verify.
struct Check<'a, P> {
    file: &'a Path,
    position: P,
    expected: Expectation,
}

impl<P> Check<'_, P> {
    /// Its part of the progress bar.
    fn work(&self) -> u64 {
        u64::try_from(self.expected.nodes).unwrap_or(u64::MAX)
    }
}

/// What the files ask for, within the limits.
struct Plan<'a, P> {
    checks: Vec<Check<'a, P>>,
    skipped: usize,
    positions: usize,
    /// The positions whose every count is skipped.
    skipped_positions: usize,
    errors: Vec<serde_json::Value>,
    /// The time that another engine took, and our time for the same counts.
    times: Option<(Duration, Duration)>,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    match arguments.rules.start() {
        Start::Standard(usual) => check(arguments, &usual),
        Start::Variant(usual) => check(arguments, &usual),
    }
}

fn check(arguments: &Arguments, usual: &impl Playable) -> Result<Answer, Failure> {
    let mut plan = Plan::new();
    arguments.files.iter().for_each(|file| plan.read(file, usual, arguments));
    let table = arguments.count.table()?;

    let theirs = match &arguments.engine {
        Some(command) => Some(
            arguments
                .launch
                .with_engine(command, usual, |engine| Ok::<_, ClientError>(plan.ask(engine)))
                .map_err(Failure::unreadable)?,
        ),
        None => None,
    };

    let started = Instant::now();
    let mut found =
        count_all(&plan.checks, arguments.count.perft(table.as_ref()), arguments.count.threads())?;
    let elapsed = started.elapsed();
    let nodes = found.iter().fold(0_u128, |sum, &nodes| sum.saturating_add(nodes));
    if let Some((counts, their_time)) = theirs {
        tell(format_args!("engine:    {}", speed(nodes, their_time)));
        tell(format_args!("touchmove: {}", arguments.count.timing(nodes, elapsed)));
        (found, plan.times) = (counts, Some((their_time, elapsed)));
    } else {
        tell(arguments.count.timing(nodes, elapsed));
    }

    let failures: Vec<_> = plan
        .checks
        .iter()
        .zip(found)
        .filter(|(check, found)| check.expected.nodes != *found)
        .collect();
    // A closed pipe must not turn a failed suite into a passed one.
    match plan.report(&failures, arguments).map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    if !plan.errors.is_empty() {
        Ok(Answer::Unreadable)
    } else if plan.checks.is_empty() {
        let cause = if plan.skipped > 0 {
            "the limits skip every count"
        } else {
            "the files hold no counts"
        };
        Err(Failure::Because(Answer::No, format!("nothing was checked: {cause}")))
    } else {
        Ok(if failures.is_empty() { Answer::Yes } else { Answer::No })
    }
}

impl<'a, P: Playable> Plan<'a, P> {
    fn new() -> Self {
        let (checks, errors) = (Vec::new(), Vec::new());
        Self { checks, skipped: 0, positions: 0, skipped_positions: 0, errors, times: None }
    }

    fn read(&mut self, file: &'a Path, usual: &P, arguments: &Arguments) {
        let input = match input::open(file) {
            Ok(input) => input,
            Err(error) => return self.refuse(file, None, &error),
        };
        for case in SuiteReader::with_rules(input, usual.clone()) {
            let case = match case {
                Ok(case) => case,
                Err(error) => {
                    self.refuse(file, Some(error.line()), error.kind());
                    continue;
                }
            };
            for fault in &case.dropped {
                tell(format_args!(
                    "warning: {}:{}: dropped from the FEN: {fault}",
                    file.display(),
                    case.line
                ));
            }
            let (wanted, skipped): (Vec<_>, Vec<_>) =
                case.expectations.into_iter().partition(|expected| {
                    arguments.max_depth.is_none_or(|most| expected.depth <= most)
                        // An engine would take depth 0 for a search with no limit.
                        && (expected.depth > 0 || arguments.engine.is_none())
                        && arguments.max_nodes.is_none_or(|most| expected.nodes <= most)
                });
            self.positions += 1;
            self.skipped += skipped.len();
            self.skipped_positions += usize::from(wanted.is_empty());
            self.checks.extend(wanted.into_iter().map(|expected| Check {
                file,
                position: case.position.clone(),
                expected,
            }));
        }
    }

    /// The engine's count for each check, and its time. If it fails, the rest are skipped.
    fn ask(&mut self, engine: &mut Client) -> (Vec<u128>, Duration) {
        let all_work = self.checks.iter().map(Check::work).fold(0, u64::saturating_add);
        let (progress, started) = (Progress::new(), Instant::now());
        let (mut found, mut done, mut elapsed) = (Vec::new(), 0_u64, Duration::ZERO);
        while let Some(check @ &Check { file, ref position, expected }) =
            self.checks.get(found.len())
        {
            match engine.count(position, expected.depth, expected.nodes) {
                Ok(nodes) => found.push(nodes),
                Err(error) => {
                    drop(progress);
                    self.refuse(file, Some(expected.line), &error);
                    self.skip_from(found.len());
                    break;
                }
            }
            (done, elapsed) = (done.saturating_add(check.work()), started.elapsed());
            progress.update(done, all_work);
        }
        (found, elapsed)
    }

    fn skip_from(&mut self, first: usize) {
        self.skipped += self.checks.drain(first..).count();
        let checked = self.checks.chunk_by(|a, b| a.position == b.position).count();
        self.skipped_positions = self.positions - checked;
    }

    fn refuse(&mut self, file: &Path, line: Option<u64>, cause: &dyn std::error::Error) {
        let place = line.map(|line| format!(":{line}")).unwrap_or_default();
        tell(format_args!("error: {}{place}: {cause}", file.display()));
        self.errors.push(
            json!({ "file": file.to_string_lossy(), "line": line, "message": cause.to_string() }),
        );
    }

    fn report(&self, failures: &[(&Check<'_, P>, u128)], arguments: &Arguments) -> io::Result<()> {
        let Self { skipped, positions, skipped_positions, errors, .. } = self;
        let (passed, failed) = (self.checks.len() - failures.len(), failures.len());
        let mut output = io::stdout().lock();
        if arguments.json {
            let failures = failures.iter().map(|(Check { file, position, expected }, found)| {
                json!({
                    "file": file.to_string_lossy(),
                    "line": expected.line,
                    "depth": expected.depth,
                    "expected": expected.nodes.to_string(),
                    "found": found.to_string(),
                    "fen": position.to_string(),
                })
            });
            let mut object = json!({
                "passed": passed,
                "failed": failed,
                "skipped": skipped,
                "positions": positions,
                "skipped_positions": skipped_positions,
                "failures": failures.collect::<Vec<_>>(),
                "errors": errors,
            });
            if let Some((theirs, ours)) = self.times {
                object["engine_seconds"] = theirs.as_secs_f64().into();
                object["seconds"] = ours.as_secs_f64().into();
            }
            return writeln!(output, "{object}");
        }
        for (Check { file, position, expected: Expectation { line, depth, nodes, .. } }, found) in
            failures
        {
            writeln!(
                output,
                "{}:{line}: depth {depth}: expected {nodes}, found {found} in {position}",
                file.display()
            )?;
        }
        let checked = positions - skipped_positions;
        let unread = if errors.is_empty() {
            String::new()
        } else {
            format!("; unreadable lines or files: {}", errors.len())
        };
        writeln!(
            output,
            "{passed} passed, {failed} failed, {skipped} skipped; {checked} of {positions} positions checked{unread}"
        )
    }
}

/// The count for each check. Small counts get a thread each, and large ones all threads in turn.
fn count_all<P: Playable>(
    checks: &[Check<'_, P>],
    perft: Perft<'_>,
    threads: NonZeroUsize,
) -> Result<Vec<u128>, Failure> {
    const LARGE: u128 = 1_000_000_000;
    let all_work = checks.iter().map(Check::work).fold(0, u64::saturating_add);
    let (progress, done) = (Progress::new(), AtomicU64::new(0));
    let count = |check: &Check<'_, P>, perft: Perft<'_>| {
        let nodes = perft.count(&check.position, check.expected.depth);
        progress
            .update(done.fetch_add(check.work(), Relaxed).saturating_add(check.work()), all_work);
        nodes
    };

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    let pool = pool.map_err(|error| {
        Failure::unreadable(format_args!("cannot start {threads} threads: {error}"))
    })?;
    let alone = perft.threads(NonZeroUsize::MIN);
    let small: Vec<_> = pool.install(|| {
        checks
            .par_iter()
            .with_max_len(1)
            .map(|check| (check.expected.nodes < LARGE).then(|| count(check, alone)))
            .collect()
    });
    let all = small
        .into_iter()
        .zip(checks)
        .map(|(nodes, check)| nodes.unwrap_or_else(|| count(check, perft)));
    Ok(all.collect::<Result<_, PerftError>>()?)
}
