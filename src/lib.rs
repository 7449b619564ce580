#![cfg_attr(feature = "std", doc = include_str!("../README.md"))]
#![cfg_attr(
    not(feature = "std"),
    doc = "A chess rules engine: positions, legal moves, FEN and SAN."
)]
#![no_std]

#[cfg(any(feature = "std", test))]
#[cfg_attr(all(feature = "std", target_arch = "x86_64"), macro_use(is_x86_feature_detected))]
extern crate std;

pub mod attacks;
mod cpu;
#[cfg(feature = "std")]
pub mod diff;
mod movegen;
mod notation;
#[cfg(feature = "std")]
pub mod perft;
mod position;
mod rules;
#[cfg(feature = "std")]
mod text;
mod types;
#[cfg(feature = "std")]
pub mod uci;

pub use cpu::cpu_backend;
pub use notation::{
    CastlingNotation, Diagram, Fen, FenError, FenErrorKind, FenStyle, MoveError, MoveErrorKind,
    San, Uci,
};
#[cfg(feature = "std")]
pub use notation::{Epd, EpdError, EpdErrorKind, Operation};
#[cfg(feature = "std")]
pub use position::{Board, Undo};
pub use position::{
    EnPassantMode, Fault, Faults, IllegalMove, IllegalNullMove, MoveFilter, PieceMoves, Position,
    Setup,
};
pub use rules::{Attempt, Outcome, Reason, Termination};
pub use types::{
    Bitboard, CastlingMode, Color, File, Move, MoveList, Moves, ParseSquareError, Piece, PieceKind,
    Rank, Square, Squares, Wing,
};
