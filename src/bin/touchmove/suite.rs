//! `touchmove suite`.

mod check;
mod fill;
mod tally;

use std::{
    fmt, io, mem,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use check::{Check, count_all};
use tally::Tally;
use touchmove::{
    AnyPosition,
    perft::{Case, Expectation, MAX_DEPTH, Perft, SuiteReader},
    uci::{Client, Launch},
};

use crate::{
    count_args::{CountArgs, speed},
    diff::engine::EngineArgs,
    failure::{Answer, Failure, tell},
    input,
    progress::Progress,
    rules_args::RulesArgs,
};

/// Check the counts in EPD (";D1 20 ;D2 400") and .perft files, or fill them in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  touchmove suite perft-suite/*.epd --max-nodes 1000000
  touchmove suite perft-suite/well-known.epd --fill 3")]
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
    /// Check nothing, but print each position with its counts up to this depth
    #[arg(
        long,
        value_name = "DEPTH",
        conflicts_with_all = ["max_depth", "engine", "json"],
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)),
    )]
    fill: Option<u32>,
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

/// Counts are checked in batches of this size, so that a suite of any length fits in memory.
const CHECKS_AT_ONCE: usize = 1 << 16;

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let usual = &arguments.rules.start();
    let table = arguments.count.table()?;
    let perft = arguments.count.perft(table.as_ref());
    let run = |engine: Option<&mut Client>| {
        let tally = Tally::new(arguments.json, engine.is_some());
        let mut run =
            Run { arguments, perft, engine, checks: Vec::new(), unfilled: Vec::new(), tally };
        arguments.files.iter().try_for_each(|file| run.read(file, usual))?;
        run.make_checks().map(|()| run.tally)
    };
    let tally = match &arguments.engine {
        Some(command) => arguments
            .launch
            .with_engine(Launch::new(command), usual, |engine| Ok(run(Some(engine))))
            .map_err(Failure::unreadable)?,
        None => run(None),
    }?;

    let settings = arguments.count.settings(arguments.count.method.used_in(usual).name());
    let ours = format!("{} ({settings})", speed(tally.nodes, tally.our_time));
    if let Some(their_time) = tally.their_time {
        tell(format_args!("engine:    {}", speed(tally.nodes, their_time)));
        tell(format_args!("touchmove: {ours}"));
    } else {
        tell(ours);
    }
    if arguments.fill.is_some() {
        return tally.answer_to_filling();
    }
    let answer = tally.answer();
    // A closed pipe must not turn a failed suite into a passed one.
    match tally.write().map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => answer,
        Err(failure) => Err(failure),
    }
}

struct Run<'a, 'e> {
    arguments: &'a Arguments,
    perft: Perft<'a>,
    /// The engine whose counts are checked, until it fails.
    engine: Option<&'e mut Client>,
    /// What has been read and not yet checked.
    checks: Vec<Check<'a>>,
    /// With `--fill`, what has been read and not yet written.
    unfilled: Vec<Case<AnyPosition>>,
    tally: Tally,
}

impl<'a> Run<'a, '_> {
    fn read(&mut self, file: &'a Path, usual: &AnyPosition) -> Result<(), Failure> {
        let input = match input::open(file) {
            Ok(input) => input,
            Err(error) => return Ok(self.tally.refuse(file, None, &error)?),
        };
        let reader = SuiteReader::with_rules(input, usual.clone());
        for case in if self.arguments.fill.is_some() { reader.allowing_no_counts() } else { reader }
        {
            match case {
                Ok(case) => self.take(file, case),
                Err(error) => self.tally.refuse(file, Some(error.line()), error.kind())?,
            }
            if self.checks.len() + self.unfilled.len() >= CHECKS_AT_ONCE {
                self.make_checks()?;
            }
        }
        Ok(())
    }

    fn take(&mut self, file: &'a Path, case: Case<AnyPosition>) {
        let warn = |text: fmt::Arguments<'_>| {
            tell(format_args!("warning: {}:{}: {text}", file.display(), case.line))
        };
        case.dropped.iter().for_each(|fault| warn(format_args!("dropped from the FEN: {fault}")));
        let Arguments { max_depth, max_nodes, fill, engine, .. } = self.arguments;
        self.tally.positions += 1;
        if fill.is_some() {
            return self.unfilled.push(case);
        }
        let is_wanted = |expected: &&Expectation| {
            max_depth.is_none_or(|most| expected.depth <= most)
                // An engine would take depth 0 for a search with no limit.
                && (expected.depth > 0 || engine.is_none())
                && max_nodes.is_none_or(|most| expected.nodes <= most)
        };
        self.tally.counts += case.expectations.len() as u64;
        let wanted = case.expectations.iter().filter(is_wanted).enumerate();
        self.checks.extend(wanted.map(|(place, &expected)| Check {
            file,
            position: case.position.clone(),
            expected,
            is_first_of_position: place == 0,
        }));
    }

    fn make_checks(&mut self) -> Result<(), Failure> {
        let theirs = self.arguments.engine.is_some().then(|| self.ask_engine()).transpose()?;
        let started = Instant::now();
        if let Some(depth) = self.arguments.fill {
            let most_nodes = self.arguments.max_nodes.unwrap_or(u128::MAX);
            let nodes = fill::fill(self.perft, mem::take(&mut self.unfilled), depth, most_nodes)?;
            self.tally.nodes = self.tally.nodes.saturating_add(nodes);
        }
        let ours = count_all(self.perft, &self.checks.iter().map(Check::job).collect::<Vec<_>>())?;
        self.tally.our_time += started.elapsed();
        self.tally.nodes = ours.iter().fold(self.tally.nodes, |sum, &it| sum.saturating_add(it));
        for (check, found) in self.checks.drain(..).zip(theirs.unwrap_or(ours)) {
            self.tally.take(&check, found)?;
        }
        Ok(())
    }

    /// The engine's count for each check. Once it fails, the rest are skipped.
    fn ask_engine(&mut self) -> io::Result<Vec<u128>> {
        let all_work = self.checks.iter().map(Check::work).fold(0, u64::saturating_add);
        let (progress, started) = (Progress::new(), Instant::now());
        let (mut found, mut done, mut elapsed) = (Vec::new(), 0_u64, Duration::ZERO);
        while let (Some(engine), Some(check)) = (&mut self.engine, self.checks.get(found.len())) {
            match engine.count(&check.position, check.expected.depth, check.expected.nodes) {
                Ok(nodes) => found.push(nodes),
                Err(error) => {
                    drop(progress);
                    self.tally.refuse(check.file, Some(check.expected.line), &error)?;
                    self.engine = None;
                    break;
                }
            }
            (done, elapsed) = (done.saturating_add(check.work()), started.elapsed());
            progress.update(done, all_work);
        }
        self.checks.truncate(found.len());
        self.tally.their_time = self.tally.their_time.map(|time| time + elapsed);
        Ok(found)
    }
}
