//! `touchmove units`, and the counting into a checkpoint that `perft` shares with it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Instant,
};

use serde_json::json;
use touchmove::Playable;
use touchmove::perft::{
    MAX_DEPTH, Perft,
    units::{Checkpoint, Merge, Plan, UnitsError, UnitsErrorKind},
};

use crate::{
    count_args::{CountArgs, standard_only},
    failure::{Answer, Failure, tell},
    input,
    perft::{moves_to_json, write_total},
    position_args::PositionArgs,
    progress::Progress,
};

/// Split a count into work units, count shares of them anywhere, and merge the results
#[derive(clap::Args)]
#[command(after_help = "Example:
  touchmove units split 9 > plan.jsonl
  touchmove units count plan.jsonl --share 1/2 > first.jsonl
  touchmove units count plan.jsonl --share 2/2 > second.jsonl
  touchmove units merge plan.jsonl first.jsonl second.jsonl")]
pub struct Arguments {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write the plan of a count
    #[command(after_help = "Example:\n  touchmove units split 9 > plan.jsonl")]
    Split {
        /// The number of plies of the whole count, up to 64
        #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
        depth: u32,
        /// Make each unit a position at this ply, which any program can count; that is slower
        #[arg(long, value_name = "N")]
        plies: Option<u32>,
        #[command(flatten)]
        position: PositionArgs,
    },
    /// Count a share of a plan's units, and write the results
    #[command(
        after_help = "Example:\n  touchmove units count plan.jsonl --share 1/2 > first.jsonl"
    )]
    Count {
        /// The plan; - is standard input
        plan: PathBuf,
        /// Count the Kth of N shares, where K is from 1 to N
        #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = share)]
        share: (usize, usize),
        /// Save the results in this file instead of printing them, and resume from it
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
        #[command(flatten)]
        count: CountArgs,
    },
    /// Verify results against their plan, and sum them
    #[command(after_help = "Example:\n  touchmove units merge plan.jsonl first.jsonl second.jsonl")]
    Merge {
        /// The plan; - is standard input
        plan: PathBuf,
        /// The files of results, or checkpoints; - is standard input
        #[arg(required = true)]
        results: Vec<PathBuf>,
        /// Show the count below each legal move
        #[arg(long)]
        divide: bool,
        /// Write one JSON object
        #[arg(long)]
        json: bool,
    },
}

fn share(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let numbers = numbers.filter(|&(k, n)| (1..=n).contains(&k));
    numbers.ok_or("expected K/N with K from 1 to N, such as 3/10")
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    match &arguments.step {
        Step::Split { depth, plies, position } => {
            let position = position.position()?;
            let position = standard_only(&position, "a plan of work units")?;
            let plan = match plies {
                Some(plies) => Plan::with_plies(position, *depth, *plies),
                None => Plan::new(position, *depth),
            };
            let plan = plan.map_err(Failure::unreadable)?;
            let ply = plan.plies().map(|ply| format!(", split at ply {ply}")).unwrap_or_default();
            tell(format_args!("{} units{ply}", plan.units()));
            plan.write(io::stdout().lock())?;
        }
        Step::Count { plan, share: (k, n), checkpoint, count } => {
            let (plan, table) = (read_plan(plan)?, count.table()?);
            let (units, perft) = (plan.share(k - 1, *n), count.perft(table.as_ref()));
            let started = Instant::now();
            if let Some(path) = checkpoint {
                let mut checkpoint = Checkpoint::open_plan(path, &plan).map_err(in_file(path))?;
                resume(&mut checkpoint, &units, perft, 1.0, &Progress::new())
                    .map_err(in_file(path))?;
            } else {
                plan.write_results_header(io::stdout())?;
                Progress::new().during(0.0..1.0, perft, |perft| {
                    perft.count_units(&plan, &units, |unit, nodes| {
                        plan.write_result(io::stdout(), unit, nodes).map_err(Failure::from)
                    })
                })?;
            }
            let (seconds, settings) =
                (started.elapsed().as_secs_f64(), count.settings(count.method.name()));
            tell(format_args!("{seconds:.3} s, {} units ({settings})", units.len()));
        }
        Step::Merge { plan, results, divide, json } => {
            let mut merge = Merged { results: Merge::new(read_plan(plan)?), errors: Vec::new() };
            results.iter().for_each(|file| merge.read(file));
            return merge.report(*divide, *json);
        }
    }
    Ok(Answer::Yes)
}

/// Names the file that an error is about.
pub fn in_file(path: &Path) -> impl Fn(UnitsError) -> Failure {
    move |error| Failure::unreadable(format_args!("{}: {error}", path.display()))
}

fn read_plan(path: &Path) -> Result<Plan, Failure> {
    input::open(path).map_err(UnitsError::from).and_then(Plan::read).map_err(in_file(path))
}

/// Counts those of the sorted `units` that the checkpoint lacks. That moves the bar up to `end`.
pub fn resume<P: Playable>(
    checkpoint: &mut Checkpoint<P>,
    units: &[usize],
    perft: Perft<'_>,
    end: f64,
    progress: &Progress,
) -> Result<(), UnitsError> {
    let (plan, missing) = (checkpoint.results().plan().clone(), checkpoint.results().missing());
    let left: Vec<_> = missing.filter(|unit| units.binary_search(unit).is_ok()).collect();
    let done = units.len() - left.len();
    if done > 0 {
        tell(format_args!("resuming: {done} of {} units are counted", units.len()));
    }
    let checkpoint = Mutex::new(checkpoint);
    progress.during(end * done as f64 / units.len() as f64..end, perft, |perft| {
        perft.count_units(&plan, &left, |unit, nodes| {
            checkpoint.lock().unwrap_or_else(PoisonError::into_inner).record(unit, nodes)
        })
    })
}

/// The results of several files, and what was wrong with them.
struct Merged<'a> {
    results: Merge,
    errors: Vec<(&'a Path, UnitsError)>,
}

impl<'a> Merged<'a> {
    fn read(&mut self, file: &'a Path) {
        let before = self.results.repeated().len();
        let input = input::open(file).map_err(UnitsError::from);
        if let Err(error) = input.and_then(|input| self.results.read(input)) {
            tell(format_args!("error: {}: {error}", file.display()));
            self.errors.push((file, error));
        }
        if let repeated @ [first, ..] = &self.results.repeated()[before..] {
            tell(format_args!(
                "warning: {}: repeated results, which agree and count once: {}, starting with unit {first}",
                file.display(),
                repeated.len()
            ));
        }
    }

    fn report(&self, divides: bool, as_json: bool) -> Result<Answer, Failure> {
        let Self { results, errors } = self;
        let total = results.total().inspect_err(|error| tell(format_args!("error: {error}")));
        let answers = errors.iter().map(|(_, error)| error).chain(total.as_ref().err());
        let answer = answers.map(|error| classify(error).1).max().unwrap_or(Answer::Yes);
        let total = total.ok().filter(|_| errors.is_empty());
        let divide = total.filter(|_| divides).map(|_| results.divide()).transpose();
        let moves = divide.map_err(Failure::unreadable)?.map(|divide| {
            let uci = |mv| results.plan().position().uci(mv).to_string();
            divide.moves.iter().map(|&(mv, nodes)| (uci(mv), nodes)).collect::<Vec<_>>()
        });
        let written = if as_json {
            let errors = errors.iter().map(|(file, error)| {
                json!({
                    "file": file.to_string_lossy(),
                    "line": error.line(),
                    "kind": classify(error).0,
                    "message": error.kind().to_string(),
                })
            });
            let mut object = json!({
                "fen": results.plan().position().to_string(),
                "depth": results.plan().depth(),
                "nodes": total.map(|total| total.to_string()),
                "units": results.plan().units(),
                "missing": results.missing().collect::<Vec<_>>(),
                "repeated": results.repeated(),
                "errors": errors.collect::<Vec<_>>(),
            });
            if divides {
                object["moves"] = moves.as_deref().map(moves_to_json).into();
            }
            writeln!(io::stdout(), "{object}")
        } else {
            total.map_or(Ok(()), |total| write_total(moves.as_deref(), total))
        };
        if answer == Answer::Yes {
            written?;
        }
        Ok(answer)
    }
}

/// An error's name in JSON, and its exit status.
fn classify(error: &UnitsError) -> (&'static str, Answer) {
    match error.kind() {
        UnitsErrorKind::Missing { .. } => ("missing", Answer::No),
        UnitsErrorKind::Conflict { .. } => ("conflicting", Answer::No),
        UnitsErrorKind::Foreign { .. }
        | UnitsErrorKind::NoSuchUnit(_)
        | UnitsErrorKind::Width { .. } => ("foreign", Answer::No),
        UnitsErrorKind::Checksum(_) => ("checksum", Answer::No),
        _ => ("unreadable", Answer::Unreadable),
    }
}
