//! Races touchmove against its peers. `docs/performance.md` has the command and the figures.

mod binary;
mod libraries;
mod operations;
mod perft;
mod pgn;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

/// Races touchmove against other move generators, in turn and in one run.
#[derive(Parser)]
struct Arguments {
    /// The races to run [default: all that have their files]
    races: Vec<Race>,
    /// Real games, for the race of single operations
    #[arg(long, value_name = "FILE.pgn")]
    games: Option<PathBuf>,
    /// A perft suite to sample positions from; may be repeated
    #[arg(long = "suite", value_name = "FILE")]
    suites: Vec<PathBuf>,
    /// Games to repeat to 200 MB, for the PGN races; may be repeated
    #[arg(long = "pgn", value_name = "FILE.pgn")]
    collections: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Race {
    /// `fast` and `bulk` on four positions, against the reference
    Perft,
    /// `fast` on samples of the suites, against the reference
    Sample,
    /// Perft that makes every leaf
    Leaves,
    /// Two threads against one, and a hashed perft(9) against the reference
    Scaling,
    /// The calls that an embedding program makes
    Operations,
    /// Reading PGN on one thread, against pgn-reader with shakmaty
    Pgn,
    /// `touchmove pgn check` on two threads against one
    PgnScaling,
}

fn main() -> Result<()> {
    let Arguments { races, games, suites, collections } = Arguments::parse();
    let wants = |race| races.is_empty() || races.contains(&race);
    let build = if cfg!(target_feature = "bmi2") { "native" } else { "default" };
    println!(
        "peers: {build} build, pext {}; touchmove: cpu {}",
        cfg!(feature = "pext"),
        touchmove::cpu_backend()
    );

    let needs_binary = [Race::Perft, Race::Sample, Race::Leaves, Race::Scaling, Race::PgnScaling];
    if needs_binary.into_iter().any(wants) {
        let ours = binary::Touchmove::build()?;
        if wants(Race::Perft) {
            perft::four_positions(&ours)?;
        }
        if wants(Race::Sample) {
            suites.iter().try_for_each(|suite| perft::sample(&ours, suite))?;
        }
        if wants(Race::Leaves) {
            perft::every_leaf(&ours)?;
        }
        if wants(Race::Scaling) {
            perft::scaling(&ours)?;
        }
        if wants(Race::PgnScaling) && !collections.is_empty() {
            pgn::scaling(&ours, &collections)?;
        }
    }
    if wants(Race::Pgn) && !collections.is_empty() {
        pgn::race(&collections)?;
    }
    match games {
        Some(games) if wants(Race::Operations) => operations::race(&games)?,
        None if wants(Race::Operations) => println!("\nnot run: operations, which needs --games"),
        _ => {}
    }
    if suites.is_empty() && wants(Race::Sample) {
        println!("\nnot run: sample, which needs --suite");
    }
    if collections.is_empty() && (wants(Race::Pgn) || wants(Race::PgnScaling)) {
        println!("\nnot run: pgn and pgn-scaling, which need --pgn");
    }
    Ok(())
}
