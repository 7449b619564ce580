//! An engine for `diff` to examine: `ENGINE BUG MANNER`, where the manner is how it talks.
//!
//! The tests compile it with `rustc`, so that it is a real program and no part of the package.

#![allow(dead_code, clippy::duplicate_mod)]

mod bugs;
#[path = "../../support/naive.rs"]
pub mod naive;

use std::{env, io, process, sync::Once, thread, time::Duration};

use naive::{Naive, NaiveMove};

#[derive(Clone)]
struct Engine {
    bug: String,
    manner: String,
    is_chess960: bool,
    board: Naive,
}

impl Engine {
    fn text(&self, board: &Naive, mv: NaiveMove) -> String {
        board.uci(mv, self.is_chess960)
    }

    fn set_up(&mut self, fen: &str, moves: &str) {
        let mut fields: Vec<_> = fen.split(' ').map(String::from).collect();
        for (wing, file) in [('K', "H"), ('Q', "A"), ('k', "h"), ('q', "a")] {
            fields[2] = fields[2].replace(wing, file);
        }
        self.board = Naive::from_fen(&fields.join(" "));
        let is_deaf = self.manner.ends_with("deaf");
        for text in moves.split_whitespace().filter(|_| !is_deaf) {
            let find = |bug: &str| {
                let mut children = bugs::moves(bug, &self.board).into_iter();
                children.find(|(mv, _)| self.text(&self.board, *mv) == text).map(|it| it.1)
            };
            self.board = match (find(&self.bug), self.manner.as_str()) {
                (Some(next), _) => next,
                (None, "total-ignoring") => return,
                (None, "total-trusting") => find("none").unwrap_or_else(|| self.shoved(text)),
                _ => panic!("there is no move {text}"),
            };
        }
    }

    /// The board after any two squares, as an engine has it that checks nothing.
    fn shoved(&self, text: &str) -> Naive {
        let square = |at: usize| {
            usize::from(text.as_bytes()[at] - b'a' + 8 * (text.as_bytes()[at + 1] - b'1'))
        };
        let mut next = self.board.clone();
        next.squares[square(2)] = next.squares[square(0)].take();
        (next.white_to_move, next.en_passant) = (!next.white_to_move, None);
        next
    }

    /// It takes whatever it can, and has no move that it lacks.
    fn search(&self) {
        let moves = bugs::moves(&self.bug, &self.board);
        let pieces = |board: &Naive| board.squares.iter().flatten().count();
        let (best, _) = moves.iter().min_by_key(|(_, next)| pieces(next)).unwrap();
        println!("info depth 1 score cp 0\nbestmove {}", self.text(&self.board, *best));
    }

    fn total(&self, depth: u32) -> u64 {
        bugs::divide(&self.bug, &self.board, depth).iter().map(|(_, nodes)| nodes).sum()
    }

    fn count(&self, depth: u32) {
        match self.manner.as_str() {
            "crashes" if depth > 1 => panic!("the move list is full"),
            "hangs" if depth > 1 => hang(),
            "babbles" => return println!("all your base"),
            "echoes" => return println!("Unknown command: perft {depth}\n{depth}"),
            "silent" => return,
            "searches" => return self.search(),
            "searches-late" => {
                return drop(thread::spawn(|| {
                    thread::sleep(Duration::from_millis(50));
                    println!("info depth 1 nodes 20\nbestmove e2e4");
                }));
            }
            "slow" => thread::sleep(Duration::from_millis(100)),
            "warming" | "warming-aside" => WARM.call_once(|| thread::sleep(Duration::from_secs(3))),
            "divides-deeper" if depth == 1 => return println!("Nodes searched: {}", self.total(1)),
            "iterative" => (1..depth).for_each(|it| println!("perft({it}) = {}", self.total(it))),
            _ => {}
        }
        if self.manner.starts_with("total") || self.manner == "iterative" {
            return println!("perft({depth}) = {}", self.total(depth));
        }
        let counts = bugs::divide(&self.bug, &self.board, depth);
        for &(mv, nodes) in &counts {
            let text = self.text(&self.board, mv);
            match self.manner.as_str() {
                "script" | "no-total" => println!("{text} {nodes}"),
                "bare-perft" => println!("{}-{} = {nodes}", &text[..2], &text[2..]),
                "odd-promotions" if text.len() == 5 => {
                    println!("{} promotes to {}: {nodes}", &text[..4], &text[4..]);
                }
                _ => println!("{text}: {nodes}"),
            }
        }
        let total: u64 = counts.iter().map(|(_, nodes)| nodes).sum();
        match self.manner.as_str() {
            "script" => println!("\n{total}"),
            "bare-perft" => println!("Total nodes: {total}\nTime: 3 ms"),
            "no-total" => {}
            "milliseconds" => println!("Total: 0"),
            _ => println!("\nNodes searched: {total}\n"),
        }
    }
}

static WARM: Once = Once::new();

fn hang() -> ! {
    loop {
        thread::park();
    }
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1";

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (bug, manner) = (arguments[0].clone(), arguments[1].clone());
    let mut engine = Engine { bug, manner, is_chess960: false, board: Naive::from_fen(START) };
    if engine.manner == "script" {
        let [_, _, depth, fen, moves @ ..] = &arguments[..] else { process::exit(2) };
        engine.set_up(fen, &moves.concat());
        return engine.count(depth.parse().unwrap());
    }
    let command = match engine.manner.as_str() {
        "bare-perft" | "echoes" | "total" => "perft ",
        "wordy" => "perft depth ",
        "peculiar" => "count plies ",
        _ => "go perft ",
    };
    for line in io::stdin().lines().map(Result::unwrap) {
        if let Some(depth) = line.strip_prefix(command).and_then(|it| it.parse().ok()) {
            if engine.manner == "warming-aside" {
                let engine = engine.clone();
                thread::spawn(move || engine.count(depth));
            } else {
                engine.count(depth);
            }
        } else if let Some(rest) = line.strip_prefix("position fen ") {
            let (fen, moves) = rest.split_once(" moves ").unwrap_or((rest, ""));
            engine.set_up(fen, moves);
        } else if let Some(value) = line.strip_prefix("setoption name UCI_Chess960 value ") {
            engine.is_chess960 = value == "true";
        } else {
            match line.as_str() {
                "uci" => println!("id name Planted\nuciok"),
                "isready" => println!("readyok"),
                "position startpos" => engine.set_up(START, ""),
                "quit" => return,
                "go depth 1" => engine.search(),
                _ if engine.manner == "silent" => {}
                _ => println!("bestmove e2e4"),
            }
        }
    }
}
