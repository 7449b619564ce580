//! Perft in the built-in variants, against Fairy-Stockfish.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use touchmove::{Playable, variant::Variant};

use crate::{
    binary::Touchmove,
    timing::{Runner, best_in_turn, geometric_mean, seconds},
};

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

/// The position after twenty plies that a fixed rule picks.
fn middle_game(variant: &Variant) -> String {
    let mut position = variant.start();
    for ply in 0..20 {
        let moves = position.legal_moves();
        let mut next: Vec<_> = moves.into_iter().map(|mv| position.after_unchecked(mv)).collect();
        next.retain(|it| it.ending().is_none());
        next.sort_by_key(|it| it.fen());
        position = next.swap_remove(ply * 7 % next.len());
    }
    position.fen()
}

/// The peer's speed and ours, in million nodes a second.
fn speeds(ours: &Touchmove, peer: &mut Peer, variant: &str, fen: &str) -> Result<[f64; 2]> {
    let choice = format!("setoption name UCI_Variant value {variant}");
    peer.ask(&format!("{choice}\nposition fen {fen}\nisready"), "readyok")?;
    let (mut depth, mut nodes) = (0, 1);
    while nodes < LEAST_NODES {
        depth += 1;
        nodes = peer.perft(depth)?;
    }
    let options = format!("--threads 1 --variant {variant}");
    let by_peer = || {
        let (count, time) = seconds(|| peer.perft(depth));
        ensure!(count? == nodes, "the peer changed its count");
        Ok(time)
    };
    let runners: Vec<Runner<'_>> =
        vec![Box::new(by_peer), Box::new(|| ours.perft(fen, depth, nodes, &options))];
    let times = best_in_turn(2, runners)?;
    Ok([0, 1].map(|runner| nodes as f64 / times[runner] / 1e6))
}

pub fn race(ours: &Touchmove) -> Result<()> {
    let mut command = Command::new("fairy-stockfish");
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut process = started.context("fairy-stockfish must be on the PATH")?;
    let (commands, output) = process.stdin.take().zip(process.stdout.take()).context("no pipe")?;
    let mut peer = Peer { commands, answers: BufReader::new(output).lines() };

    println!("\nvariants, one thread: million nodes a second by Fairy-Stockfish and touchmove");
    println!("{:16}{:>24}{:>24}", "", "start", "after 20 plies");
    let mut ratios = Vec::new();
    // Fairy-Stockfish 11.1 has no Atomic.
    let names = Variant::names().filter(|name| !["chess", "atomic"].contains(name));
    for variant in names.filter_map(Variant::named) {
        print!("{variant:16}");
        for fen in [variant.start().fen(), middle_game(&variant)] {
            let [theirs, own] = speeds(ours, &mut peer, variant.name(), &fen)?;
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
