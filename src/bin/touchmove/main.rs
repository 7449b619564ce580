//! The `touchmove` command: arguments in, text out, and no chess rules.

mod count_args;
mod diff;
mod failure;
mod input;
mod perft;
mod position_args;
mod progress;
mod suite;
mod units;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::{Answer, Failure};

/// A chess rules engine with no search. With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 for yes, 1 for no, 2 for bad usage or unreadable input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
    Suite(suite::Arguments),
    Diff(diff::Arguments),
    Units(units::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => touchmove::uci::serve().map(|()| Answer::Yes).map_err(Failure::from),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Suite(arguments)) => suite::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Units(arguments)) => units::run(&arguments),
    };
    outcome.unwrap_or_else(Failure::report).into()
}
