//! `touchmove perft`.

mod distinct;
mod stats;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::{Value, json};
use touchmove::{
    AnyPosition, Playable,
    perft::{
        Divide, MAX_DEPTH, Perft, Stats,
        units::{Checkpoint, UnitsError},
    },
};

use crate::{
    count_args::{CountArgs, speed, standard_only},
    failure::{Answer, Failure, tell},
    position_args::PositionArgs,
    progress::Progress,
    units,
};

/// Count the leaf nodes of the move tree to a depth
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
    #[arg(long, conflicts_with = "method")]
    stats: bool,
    /// Count the distinct positions at each depth instead
    #[arg(long, conflicts_with_all = ["divide", "stats", "checkpoint", "method"])]
    distinct: bool,
    /// Save progress in this file, and resume from it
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

/// The last row of the statistics takes about this part of their time.
const LAST_ROW: f64 = 0.9;

/// What was counted.
#[derive(Default)]
struct Counted {
    nodes: u128,
    /// The part of `nodes` that a checkpoint held already.
    resumed: u128,
    /// Each legal move in UCI notation, with its nodes.
    moves: Vec<(String, u128)>,
    /// A row for each depth, and one for each of the `moves`.
    stats: Vec<Stats>,
    move_stats: Vec<Stats>,
}

impl Counted {
    fn of<P: Playable>(position: &P, divide: &Divide<P::Move>) -> Self {
        let moves = divide.moves.iter().map(|&(mv, nodes)| (position.uci(mv).to_string(), nodes));
        Self { nodes: divide.nodes, moves: moves.collect(), ..Self::default() }
    }
}

impl Arguments {
    fn count(&self, position: &AnyPosition, perft: Perft<'_>) -> Result<Counted, Failure> {
        let (progress, depth) = (Progress::new(), self.depth);
        if let Some(path) = &self.checkpoint {
            let resume = || {
                let mut checkpoint = Checkpoint::open(path, position, depth)?;
                let resumed = finish(&mut checkpoint, perft, 1.0, &progress)?;
                Ok(Counted { resumed, ..Counted::of(position, &checkpoint.results().divide()?) })
            };
            return resume().map_err(units::in_file(path));
        }
        progress.during(0.0..1.0, perft, |perft| {
            Ok(match self.divide {
                true => Counted::of(position, &perft.divide(position, depth)?),
                false => Counted { nodes: perft.count(position, depth)?, ..Counted::default() },
            })
        })
    }

    /// Counts the deepest row first, since only that goes to a checkpoint.
    fn count_stats(&self, position: &AnyPosition, perft: Perft<'_>) -> Result<Counted, Failure> {
        let (standard, progress) = (standard_only(position, "--stats")?, Progress::new());
        let Some(shallower) = self.depth.checked_sub(1) else { return self.count(position, perft) };
        let resume = |path: &Path| {
            let mut checkpoint = Checkpoint::open_stats(path, standard, self.depth)?;
            let resumed = finish(&mut checkpoint, perft, LAST_ROW, &progress)?;
            Ok(checkpoint.results().divide_stats()?.map(|last| (last, resumed)))
        };
        let saved = self.checkpoint.as_deref().map(|it| resume(it).map_err(units::in_file(it)));
        let (last, resumed) = match saved.transpose()?.flatten() {
            Some(saved) => saved,
            None => (
                progress
                    .during(0.0..LAST_ROW, perft, |it| it.divide_stats(standard, self.depth))?,
                0,
            ),
        };
        let mut stats =
            progress.during(LAST_ROW..1.0, perft, |it| it.stats(standard, shallower))?;
        stats.push(last.nodes);
        let row = |&(mv, row): &(_, Stats)| ((standard.uci(mv).to_string(), row.nodes), row);
        let (moves, move_stats) = last.moves.iter().map(row).unzip();
        Ok(Counted { nodes: last.nodes.nodes, resumed, moves, stats, move_stats })
    }
}

/// Counts all that the checkpoint lacks, and returns the nodes that it had.
fn finish<P: Playable>(
    checkpoint: &mut Checkpoint<P>,
    perft: Perft<'_>,
    end: f64,
    progress: &Progress,
) -> Result<u128, UnitsError> {
    let (had, all) = (checkpoint.results().counted()?, checkpoint.results().plan().share(0, 1));
    units::resume(checkpoint, &all, perft, end, progress).map(|()| had)
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let Arguments { depth, divide, count, .. } = arguments;
    let position = arguments.position.position()?;
    let table = count.table()?;
    let perft = count.perft(table.as_ref());
    if arguments.distinct {
        return distinct::run(arguments, standard_only(&position, "--distinct")?, perft);
    }

    let started = Instant::now();
    let Counted { nodes, resumed, moves, stats, move_stats } = match arguments.stats {
        true => arguments.count_stats(&position, perft)?,
        false => arguments.count(&position, perft)?,
    };
    let elapsed = started.elapsed();
    let method = if arguments.stats { "stats" } else { count.method.used_in(&position).name() };
    tell(format_args!("{} ({})", speed(nodes - resumed, elapsed), count.settings(method)));

    let move_stats = moves.iter().map(|(mv, _)| mv.clone()).zip(move_stats);
    if arguments.json {
        let mut object = json!({
            "fen": position.to_string(),
            "depth": depth,
            "nodes": nodes.to_string(),
            "seconds": elapsed.as_secs_f64(),
            "method": method,
            "threads": count.threads(),
        });
        if *divide {
            object["moves"] = moves_to_json(&moves);
        }
        if arguments.stats {
            object["stats"] = stats::depths_to_json(&stats);
        }
        if arguments.stats && *divide {
            object["move_stats"] = move_stats.map(|(mv, row)| (mv, stats::to_json(&row))).collect();
        }
        writeln!(io::stdout(), "{object}")?;
    } else {
        if arguments.stats {
            stats::write_table("Depth", (1..).map(|depth: u32| depth.to_string()).zip(stats))?;
        }
        if arguments.stats && *divide {
            stats::write_table("Move", move_stats)?;
        }
        write_total(divide.then_some(&moves), nodes)?;
    }
    Ok(Answer::Yes)
}

pub fn moves_to_json(moves: &[(String, u128)]) -> Value {
    moves.iter().map(|(mv, nodes)| (mv, nodes.to_string())).collect()
}

/// Writes the total, after the `moves` of a divide.
pub fn write_total(moves: Option<&[(String, u128)]>, nodes: u128) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if let Some(moves) = moves {
        moves.iter().try_for_each(|(mv, nodes)| writeln!(output, "{mv}: {nodes}"))?;
        writeln!(output)?;
    }
    writeln!(output, "Nodes searched: {nodes}")
}
