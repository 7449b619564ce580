//! Perft in the variants that shakmaty lacks, against Fairy-Stockfish.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use touchmove::variant::VariantPosition;

use super::{count, middle_game, named};
use crate::timing::{Runner, best_in_turn, geometric_mean, seconds};

/// Chigorin is left out, since Fairy-Stockfish 11.1 has its former rule.
const NAMES: [&str; 5] = ["amazon", "almost", "knightmate", "giveaway", "suicide"];

/// A count goes to the first depth that has this many nodes.
const LEAST_NODES: u64 = 4_000_000;

/// A running Fairy-Stockfish, so that its start-up is not timed. It ends when its input closes.
struct Peer {
    commands: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    /// Sends `commands`, and gives the rest of the first answer that starts with `awaited`.
    fn ask(&mut self, commands: &str, awaited: &str) -> Result<String> {
        writeln!(self.commands, "{commands}")?;
        let mut answers = self.answers.by_ref().map_while(Result::ok);
        answers.find_map(|it| Some(it.strip_prefix(awaited)?.into())).context("the peer has ended")
    }

    fn perft(&mut self, depth: u32) -> Result<u64> {
        Ok(self.ask(&format!("go perft {depth}"), "Nodes searched: ")?.parse()?)
    }
}

/// The peer's speed and ours, in million nodes a second.
fn speeds(peer: &mut Peer, variant: &str, position: &VariantPosition) -> Result<[f64; 2]> {
    let choice = format!("setoption name UCI_Variant value {variant}");
    peer.ask(&format!("{choice}\nposition fen {position}\nisready"), "readyok")?;
    let (mut depth, mut nodes) = (0, 1);
    while nodes < LEAST_NODES {
        depth += 1;
        nodes = peer.perft(depth)?;
    }
    let by_peer = || {
        let (count, time) = seconds(|| peer.perft(depth));
        ensure!(count? == nodes, "the peer changed its count");
        Ok(time)
    };
    let runners: Vec<Runner<'_>> =
        vec![Box::new(by_peer), Box::new(|| count(position, depth, nodes))];
    let times = best_in_turn(2, runners)?;
    Ok([0, 1].map(|runner| nodes as f64 / times[runner] / 1e6))
}

pub fn race() -> Result<()> {
    let mut command = Command::new("fairy-stockfish");
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut process = started.context("fairy-stockfish must be on the PATH")?;
    let (commands, output) = process.stdin.take().zip(process.stdout.take()).context("no pipe")?;
    let mut peer = Peer { commands, answers: BufReader::new(output).lines() };

    println!("\nvariants, one thread: million nodes a second by Fairy-Stockfish and touchmove");
    println!("{:16}{:>24}{:>24}", "", "start", "after 20 plies");
    let mut ratios = Vec::new();
    for name in NAMES {
        let variant = named(name)?;
        print!("{variant:16}");
        for position in [variant.start(), middle_game(&variant)] {
            let [theirs, own] = speeds(&mut peer, name, &position)?;
            print!("{theirs:8.1}{own:8.1} ({:5.1})", own / theirs);
            ratios.push(own / theirs);
        }
        println!();
    }
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("ratio: {:.1}, and at least {least:.1}", geometric_mean(&ratios));
    drop(peer);
    process.wait()?;
    Ok(())
}
