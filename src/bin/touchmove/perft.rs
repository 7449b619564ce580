//! `touchmove perft`.

mod stats;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::json;
use touchmove::{
    Playable, Position,
    perft::{
        Divide, MAX_DEPTH, Perft, PerftError, Stats,
        units::{Checkpoint, UnitsError},
    },
};

use crate::{
    count_args::{CountArgs, speed},
    failure::{Answer, Failure, tell},
    position_args::PositionArgs,
    progress::Progress,
    rules_args::Start,
    units,
};

/// Count every line of play to a depth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove perft 5 --moves \"e4 c5\" --divide")]
pub struct Arguments {
    /// The number of plies, up to 64
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Show the count below each legal move
    #[arg(long)]
    divide: bool,
    /// Show the captures, checks, mates and so on at each depth
    #[arg(long, conflicts_with_all = ["checkpoint", "method", "hash"])]
    stats: bool,
    /// Keep the work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    count: CountArgs,
}

/// What was counted.
#[derive(Default)]
struct Counted {
    nodes: u128,
    /// The part of `nodes` that a checkpoint held already.
    resumed: u128,
    /// In UCI notation.
    moves: Vec<(String, u128)>,
    stats: Vec<Stats>,
}

fn in_uci<P: Playable>(position: &P, moves: Vec<(P::Move, u128)>) -> Vec<(String, u128)> {
    moves.into_iter().map(|(mv, nodes)| (position.uci(mv).to_string(), nodes)).collect()
}

/// Does `work` with a progress bar.
fn watched<T>(perft: Perft<'_>, work: impl FnOnce(Perft<'_>) -> T) -> T {
    let progress = Progress::new();
    work(perft.on_progress(&|shares| progress.update(shares.done as u64, shares.total as u64)))
}

impl Arguments {
    fn count(&self, position: &impl Playable, perft: Perft<'_>) -> Result<Counted, PerftError> {
        if !self.divide {
            return Ok(Counted { nodes: perft.count(position, self.depth)?, ..Counted::default() });
        }
        let Divide { nodes, moves, .. } = perft.divide(position, self.depth)?;
        Ok(Counted { nodes, moves: in_uci(position, moves), ..Counted::default() })
    }

    fn count_nodes(&self, position: &impl Playable, perft: Perft<'_>) -> Result<Counted, Failure> {
        match &self.checkpoint {
            Some(path) => self.resume(path, position, perft).map_err(units::in_file(path)),
            None => Ok(watched(perft, |perft| self.count(position, perft))?),
        }
    }

    fn count_stats(&self, position: &Position, perft: Perft<'_>) -> Result<Counted, Failure> {
        let stats = watched(perft, |perft| perft.stats(position, self.depth))?;
        // A divide is over in a moment by comparison.
        let counted = match stats.last() {
            Some(last) if !self.divide => Counted { nodes: last.nodes, ..Counted::default() },
            _ => self.count(position, perft)?,
        };
        Ok(Counted { stats, ..counted })
    }

    fn resume(
        &self,
        path: &Path,
        position: &impl Playable,
        perft: Perft<'_>,
    ) -> Result<Counted, UnitsError> {
        let mut checkpoint = Checkpoint::open_any(path, position, self.depth)?;
        let plan = checkpoint.results().plan().clone();
        let added = units::resume(&mut checkpoint, plan.units(), perft)?;
        let nodes = checkpoint.results().total()?;
        let moves = if self.divide { checkpoint.results().divide()?.moves } else { Vec::new() };
        Ok(Counted {
            nodes,
            resumed: nodes - added,
            moves: in_uci(position, moves),
            stats: Vec::new(),
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    match arguments.position.rules.start() {
        start if arguments.stats => report(arguments, &start.standard("--stats")?, |it, perft| {
            arguments.count_stats(it, perft)
        }),
        Start::Standard(usual) => {
            report(arguments, &usual, |it, perft| arguments.count_nodes(it, perft))
        }
        Start::Variant(usual) => {
            report(arguments, &usual, |it, perft| arguments.count_nodes(it, perft))
        }
    }
}

fn report<P: Playable>(
    arguments: &Arguments,
    usual: &P,
    counted: impl FnOnce(&P, Perft<'_>) -> Result<Counted, Failure>,
) -> Result<Answer, Failure> {
    let Arguments { depth, count, .. } = arguments;
    let position = arguments.position.position(usual)?;
    let table = count.table()?;

    let started = Instant::now();
    let Counted { nodes, resumed, moves, stats } = counted(&position, count.perft(table.as_ref()))?;
    let elapsed = started.elapsed();
    let method = if arguments.stats { "stats" } else { count.method.name() };
    tell(format_args!("{} ({})", speed(nodes - resumed, elapsed), count.settings_of(method)));

    let mut output = io::stdout().lock();
    let moves = moves.into_iter().map(|(mv, nodes)| (mv, nodes.to_string()));
    if arguments.json {
        let mut object = json!({
            "fen": position.to_string(),
            "depth": depth,
            "nodes": nodes.to_string(),
            "seconds": elapsed.as_secs_f64(),
            "method": method,
            "threads": count.threads(),
        });
        if arguments.divide {
            object["moves"] = moves.collect();
        }
        if arguments.stats {
            object["stats"] = stats::to_json(&stats);
        }
        writeln!(output, "{object}")?;
    } else {
        if arguments.stats {
            stats::write_table(&mut output, &stats)?;
        }
        for (mv, nodes) in moves {
            writeln!(output, "{mv}: {nodes}")?;
        }
        writeln!(output, "{}Nodes searched: {nodes}", if arguments.divide { "\n" } else { "" })?;
    }
    Ok(Answer::Yes)
}
