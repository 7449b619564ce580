//! `touchmove perft`.

use std::{
    io::{self, Write},
    time::Instant,
};

use serde_json::json;
use touchmove::perft::MAX_DEPTH;

use crate::{
    count_args::CountArgs,
    failure::{Answer, Failure, tell},
    position_args::PositionArgs,
    progress::Progress,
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
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    count: CountArgs,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let Arguments { depth, count, .. } = arguments;
    let position = arguments.position.position()?;
    let table = count.table()?;

    let (started, progress) = (Instant::now(), Progress::new());
    let report = |shares: touchmove::perft::Progress| {
        progress.update(shares.done as u64, shares.total as u64)
    };
    let perft = count.perft(table.as_ref()).on_progress(&report);
    let (nodes, moves) = if arguments.divide {
        perft.divide(&position, *depth).map(|divide| (divide.nodes, divide.moves))?
    } else {
        (perft.count(&position, *depth)?, Vec::new())
    };
    let elapsed = started.elapsed();
    drop(progress);
    tell(count.timing(nodes, elapsed));

    let mut output = io::stdout().lock();
    let moves =
        moves.into_iter().map(|(mv, nodes)| (position.uci(mv).to_string(), nodes.to_string()));
    if arguments.json {
        let mut object = json!({
            "fen": position.to_string(),
            "depth": depth,
            "nodes": nodes.to_string(),
            "seconds": elapsed.as_secs_f64(),
            "method": count.method.name(),
            "threads": count.threads(),
        });
        if arguments.divide {
            object["moves"] = moves.collect();
        }
        writeln!(output, "{object}")?;
    } else {
        for (mv, nodes) in moves {
            writeln!(output, "{mv}: {nodes}")?;
        }
        writeln!(output, "{}Nodes searched: {nodes}", if arguments.divide { "\n" } else { "" })?;
    }
    Ok(Answer::Yes)
}
