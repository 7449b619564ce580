//! Races touchmove against its peers. `docs/performance.md` has the command and the figures.

mod binary;
mod chart;
mod libraries;
mod operations;
mod perft;
mod pgn;
mod referee;
mod search;
mod timing;
mod variants;

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};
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
    /// Draw the results of perft, leaves, operations, search, pgn and variants
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Race {
    /// `fast` and `bulk` on four positions, against the reference
    Perft,
    /// `fast` on samples of the suites, against the reference
    Sample,
    /// Perft that makes every leaf, by copy-make and by make-unmake
    Leaves,
    /// Two threads against one, and a hashed perft(9) against the reference
    Scaling,
    /// The calls that an embedding program makes
    Operations,
    /// An alpha-beta search, in Rust and in C++, against cozy-chess, shakmaty and gigachess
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
    let Arguments { races, games, suites, collections, labelled, chart } = &arguments;
    let mut bars = Vec::new();
    let mut bar = |work, peer, times| bars.push(chart::Bar { work, peer, times });
    let best = "the best other crate";
    for race in if races.is_empty() { Race::value_variants() } else { races } {
        let not_run = |option| println!("\nnot run: {race:?}, which needs {option}");
        match (race, games) {
            (Race::Perft, _) => {
                let (bulk, fast) = perft::four_positions(&ours()?)?;
                bar("Perft, summing the last two plies", "cozy-chess", fast);
                bar("Perft, bulk counting", "cozy-chess", bulk);
            }
            (Race::Sample, _) if suites.is_empty() => not_run("--suite"),
            (Race::Sample, _) => suites.iter().try_for_each(|it| perft::sample(&ours()?, it))?,
            (Race::Leaves, _) => {
                bar("Perft, copy-make at every leaf", best, perft::every_leaf(&ours()?)?)
            }
            (Race::Scaling, _) => perft::scaling(&ours()?)?,
            (Race::Variants, _) => {
                bar("Perft in lichess's variants", "shakmaty", variants::race()?)
            }
            (Race::Fairy, _) => variants::race_fairy()?,
            (Race::Agreement, _) => variants::check()?,
            (Race::Operations | Race::Search | Race::Status, None) => not_run("--games"),
            (Race::Operations, Some(games)) => {
                bar("Single calls: moves, FEN, SAN", best, operations::race(games)?)
            }
            (Race::Search, Some(games)) => {
                let samples = operations::samples(games)?.into_iter();
                let fens: Vec<_> = samples.map(|it| it.fen).collect();
                bar("Alpha-beta search", best, search::race(&fens)?);
            }
            (Race::Status, Some(games)) => referee::status_stream(&ours()?, games)?,
            (Race::Pgn | Race::PgnScaling, _) if collections.is_empty() => not_run("--pgn"),
            (Race::Pgn, _) => {
                bar("Reading and checking PGN", "pgn-reader", pgn::race(collections)?)
            }
            (Race::PgnScaling, _) => pgn::scaling(&ours()?, collections)?,
            (Race::CannotMate, _) if labelled.is_empty() => not_run("--labelled"),
            (Race::CannotMate, _) => labelled.iter().try_for_each(|it| referee::cannot_mate(it))?,
        }
    }
    if let Some(file) = chart {
        ensure!(!bars.is_empty(), "none of these races has a bar in the chart");
        fs::write(file, chart::svg(&bars, cpu))?;
    }
    Ok(())
}
