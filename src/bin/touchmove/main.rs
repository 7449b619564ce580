//! The `touchmove` command: arguments in, text out, and no chess rules.

mod completions;
mod count_args;
mod diff;
mod failure;
mod input;
mod output_file;
mod perft;
mod pgn;
mod play;
mod position_args;
mod progress;
mod rules_args;
mod spool;
mod status;
mod suite;
mod units;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use failure::{Answer, Failure, printable, tell};
use rules_args::VariantArg;
use touchmove::{uci, variant::Variant};

/// A chess rules engine with no search. With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  touchmove perft 6 --divide\n  touchmove diff --engine ./my-engine\n\n\
                  Exit status: 0 for success, 1 for a failed check, 2 for bad usage or unreadable input,\n\
                  3 for an inconclusive diff."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    uci: VariantArg,
    /// List this .toml file's variant under UCI_Variant, keeping chess as the default; may be repeated
    #[arg(long, value_name = "FILE", value_parser = rules_args::variant)]
    offer_variant: Vec<Variant>,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
    Suite(suite::Arguments),
    Diff(diff::Arguments),
    Units(units::Arguments),
    Status(status::Arguments),
    Play(play::Arguments),
    Pgn(pgn::Arguments),
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    // On Windows it is the program that expands `*.epd`, and not the shell.
    let outcome = match Arguments::try_parse_from(wild::args_os()) {
        Ok(arguments) => run(arguments),
        Err(bad_usage) if bad_usage.use_stderr() && are_arguments_printable() => bad_usage.exit(),
        Err(bad_usage) if bad_usage.use_stderr() => {
            tell(bad_usage.render().to_string().trim_end());
            Ok(Answer::Unreadable)
        }
        Err(help) => help.print().map(|()| Answer::Yes).map_err(Failure::from),
    };
    outcome.unwrap_or_else(Failure::report).into()
}

/// clap quotes an argument as it is, among its own colours.
fn are_arguments_printable() -> bool {
    let mut arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    arguments.all(|argument| printable(&argument) == argument)
}

fn speak_uci(variant: Option<Variant>, offered: &[Variant]) -> Result<Answer, Failure> {
    if io::stdin().is_terminal() {
        tell(
            "Waiting for a chess GUI's UCI commands: type quit to leave, or run `touchmove --help` for help.",
        );
    }
    uci::serve(&variant.unwrap_or_else(Variant::standard), offered)?;
    Ok(Answer::Yes)
}

fn run(Arguments { command, uci, offer_variant }: Arguments) -> Result<Answer, Failure> {
    match command {
        None => speak_uci(uci.variant, &offer_variant),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Suite(arguments)) => suite::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Units(arguments)) => units::run(&arguments),
        Some(Command::Status(arguments)) => status::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Pgn(arguments)) => pgn::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command()),
    }
}
