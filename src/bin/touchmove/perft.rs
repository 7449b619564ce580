//! `touchmove perft`.

mod stats;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::json;
use touchmove::{
    Move, Position,
    perft::{
        MAX_DEPTH, Perft, Stats,
        units::{Checkpoint, UnitsError},
    },
};

use crate::{
    count_args::{CountArgs, speed},
    failure::{Answer, Failure, tell},
    position_args::PositionArgs,
    progress::Progress,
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
    moves: Vec<(Move, u128)>,
    stats: Vec<Stats>,
}

impl Arguments {
    fn count(&self, position: &Position, perft: Perft<'_>) -> Result<Counted, Failure> {
        let progress = Progress::new();
        let report = |shares: touchmove::perft::Progress| {
            progress.update(shares.done as u64, shares.total as u64)
        };
        let (mut counted, mut watched) = (Counted::default(), perft.on_progress(&report));
        if self.stats {
            counted.stats = watched.stats(position, self.depth)?;
            // What follows is over in a moment by comparison.
            watched = perft;
        }
        if self.divide {
            let divide = watched.divide(position, self.depth)?;
            (counted.nodes, counted.moves) = (divide.nodes, divide.moves);
        } else if let Some(last) = counted.stats.last() {
            counted.nodes = last.nodes;
        } else {
            counted.nodes = watched.count(position, self.depth)?;
        }
        Ok(counted)
    }

    fn resume(
        &self,
        path: &Path,
        position: &Position,
        perft: Perft<'_>,
    ) -> Result<Counted, UnitsError> {
        let mut checkpoint = Checkpoint::open(path, position, self.depth)?;
        let plan = checkpoint.results().plan().clone();
        let added = units::resume(&mut checkpoint, plan.units(), perft)?;
        let nodes = checkpoint.results().total()?;
        let moves = if self.divide { checkpoint.results().divide()?.moves } else { Vec::new() };
        Ok(Counted { nodes, resumed: nodes - added, moves, stats: Vec::new() })
    }
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let Arguments { depth, count, .. } = arguments;
    let position = arguments.position.position()?;
    let table = count.table()?;

    let (started, perft) = (Instant::now(), count.perft(table.as_ref()));
    let Counted { nodes, resumed, moves, stats } = match &arguments.checkpoint {
        Some(path) => arguments.resume(path, &position, perft).map_err(units::in_file(path))?,
        None => arguments.count(&position, perft)?,
    };
    let elapsed = started.elapsed();
    let method = if arguments.stats { "stats" } else { count.method.name() };
    tell(format_args!("{} ({})", speed(nodes - resumed, elapsed), count.settings_of(method)));

    let mut output = io::stdout().lock();
    let moves =
        moves.into_iter().map(|(mv, nodes)| (position.uci(mv).to_string(), nodes.to_string()));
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
