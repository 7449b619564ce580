//! `touchmove pgn`.

mod budget;
mod check;
mod convert;
mod files;
mod filter;
mod parquet_file;
mod report;
mod selection_args;
mod table;

use crate::failure::{Answer, Failure};

/// Check, filter, convert and tabulate game collections
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove pgn check games.pgn\n  touchmove pgn filter games.pgn --player Carlsen"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Check(check::Arguments),
    Filter(filter::Arguments),
    Convert(convert::Arguments),
    Table(table::Arguments),
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    match &arguments.command {
        Command::Check(arguments) => check::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Filter(arguments) => filter::run(arguments),
        Command::Table(arguments) => table::run(arguments),
    }
}
