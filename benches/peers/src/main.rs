//! Races touchmove against its peers. `docs/performance.md` has the command and the figures.

mod binary;
mod libraries;
mod operations;
mod perft;
mod pgn;
mod referee;
mod search;
mod timing;
mod variants;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

/// Races touchmove against other move generators, in turn and in one run.
#[derive(Parser)]
struct Arguments {
    /// The races to run [default: all that have their files]
    races: Vec<Race>,
    /// Real games, for the races of single operations, the search and `status`
    #[arg(long, value_name = "FILE.pgn")]
    games: Option<PathBuf>,
    /// A perft suite to sample positions from; may be repeated
    #[arg(long = "suite", value_name = "FILE")]
    suites: Vec<PathBuf>,
    /// Games to repeat to 200 MB, for the PGN races; may be repeated
    #[arg(long = "pgn", value_name = "FILE.pgn")]
    collections: Vec<PathBuf>,
    /// Positions labelled with who cannot mate, in chasolver's form; may be repeated
    #[arg(long, value_name = "FILE")]
    labelled: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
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
    /// An alpha-beta search, against cozy-chess and shakmaty
    Search,
    /// Reading PGN on one thread, against pgn-reader with shakmaty
    Pgn,
    /// `touchmove pgn check` on two threads against one
    PgnScaling,
    /// Proving that a side cannot mate, against chasolver
    CannotMate,
    /// The `status` stream
    Status,
    /// Perft, single calls and PGN in lichess's variants, against shakmaty
    Variants,
    /// Perft in the other variants, against Fairy-Stockfish
    Fairy,
    /// No race: a million positions of each of lichess's variants, compared with shakmaty
    Agreement,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let build = if cfg!(target_feature = "bmi2") { "native" } else { "default" };
    let (pext, cpu) = (cfg!(feature = "pext"), touchmove::cpu_backend());
    println!("peers: {build} build, pext {pext}; touchmove: cpu {cpu}");

    // Not every race needs the binary, and building it again costs nothing.
    let ours = binary::Touchmove::build;
    let Arguments { races, games, suites, collections, labelled } = &arguments;
    for race in if races.is_empty() { Race::value_variants() } else { races } {
        let not_run = |option| println!("\nnot run: {race:?}, which needs {option}");
        match (race, games) {
            (Race::Perft, _) => perft::four_positions(&ours()?)?,
            (Race::Sample, _) if suites.is_empty() => not_run("--suite"),
            (Race::Sample, _) => suites.iter().try_for_each(|it| perft::sample(&ours()?, it))?,
            (Race::Leaves, _) => perft::every_leaf(&ours()?)?,
            (Race::Scaling, _) => perft::scaling(&ours()?)?,
            (Race::Variants, _) => variants::race()?,
            (Race::Fairy, _) => variants::race_fairy()?,
            (Race::Agreement, _) => variants::check()?,
            (Race::Operations | Race::Search | Race::Status, None) => not_run("--games"),
            (Race::Operations, Some(games)) => operations::race(games)?,
            (Race::Search, Some(games)) => {
                let samples = operations::samples(games)?.into_iter();
                search::race(&samples.map(|it| it.fen).collect::<Vec<_>>())?;
            }
            (Race::Status, Some(games)) => referee::status_stream(&ours()?, games)?,
            (Race::Pgn | Race::PgnScaling, _) if collections.is_empty() => not_run("--pgn"),
            (Race::Pgn, _) => pgn::race(collections)?,
            (Race::PgnScaling, _) => pgn::scaling(&ours()?, collections)?,
            (Race::CannotMate, _) if labelled.is_empty() => not_run("--labelled"),
            (Race::CannotMate, _) => labelled.iter().try_for_each(|it| referee::cannot_mate(it))?,
        }
    }
    Ok(())
}
