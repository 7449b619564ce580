//! The arguments that say how to count, and the timing line that repeats them.

use std::{num::NonZeroUsize, thread, time::Duration};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use touchmove::{
    AnyPosition, Position,
    perft::{HashTable, Method, Perft},
};

use crate::failure::Failure;

const METHODS: [(Method, &str); 4] = [
    (Method::Fast, "the quickest: most of the last two plies are summed, not played"),
    (Method::Bulk, "the last ply's moves are counted, not played"),
    (Method::CopyMake, "every leaf is made as a copy"),
    (Method::MakeUnmake, "every leaf is made in place, and unmade from an undo record"),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub struct CountArgs {
    /// What to do at the leaves
    #[arg(long, default_value_t = Method::Fast, value_parser = method_parser())]
    pub method: Method,
    /// How many threads to count on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// The memory for merging transpositions [default: none, or 128 for --stats, --distinct and work units]
    #[arg(long, value_name = "MB", default_value_t = 0, hide_default_value = true)]
    hash: usize,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(
        METHODS.map(|(method, help)| PossibleValue::new(method.name()).help(help)),
    )
    .try_map(|name| name.parse::<Method>())
}

impl CountArgs {
    pub fn threads(&self) -> NonZeroUsize {
        threads_or_every_core(self.threads)
    }

    pub fn table(&self) -> Result<Option<HashTable>, Failure> {
        match (self.hash, self.method) {
            (0, _) => Ok(None),
            (_, method) if method.plays_every_leaf() => Err(Failure::unreadable(format_args!(
                "{method} makes every leaf, so it takes no --hash"
            ))),
            (megabytes, _) => Ok(Some(HashTable::new(megabytes)?)),
        }
    }

    pub fn perft<'a>(&self, table: Option<&'a HashTable>) -> Perft<'a> {
        let perft = Perft::new().method(self.method).threads(self.threads());
        table.map_or(perft, |table| perft.hash_table(table))
    }

    /// The end of the timing line. `method` names what was done, which may not be what was asked for.
    pub fn settings(&self, method: &str) -> String {
        let (threads, hash, cpu) = (self.threads(), self.hash, touchmove::cpu_backend());
        format!("method {method}, threads {threads}, hash {hash} MB, cpu {cpu}")
    }
}

/// The position, or an error if it is a variant's, which `feature` does not support.
pub fn standard_only<'a>(
    position: &'a AnyPosition,
    feature: &str,
) -> Result<&'a Position, Failure> {
    position.as_standard().ok_or_else(|| {
        Failure::unreadable(format_args!(
            "{feature} is only for standard chess and Chess960, so it takes no --variant"
        ))
    })
}

pub fn speed(nodes: u128, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let speed = nodes as f64 / seconds.max(1e-9) / 1e6;
    // An engine in a slow language would otherwise be shown as standing still.
    let decimals = if speed < 10.0 { 2 } else { 0 };
    format!("{seconds:.3} s, {speed:.decimals$} million nodes/s")
}

/// The number of threads that a `--threads` option asks for.
pub fn threads_or_every_core(asked: Option<u16>) -> NonZeroUsize {
    let asked = asked.and_then(|threads| NonZeroUsize::new(threads.into()));
    asked.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}
