//! The library, through its public interface.

#[path = "../support/naive.rs"]
mod naive;
#[path = "../support/positions.rs"]
mod positions;

mod against_naive;
mod board;
mod epd;
mod fen;
mod keys;
mod move_text;
mod moves;
mod perft;
mod suite_files;
mod validation;

use touchmove::Position;

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

/// The position after `moves`, which are SAN or UCI.
fn after(start: Position, moves: &str) -> Position {
    moves.split_whitespace().fold(start, |position, text| {
        position
            .after(position.parse_san(text).unwrap_or_else(|error| panic!("{text}: {error}")))
            .unwrap()
    })
}
