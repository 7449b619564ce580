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
#[cfg(feature = "std")]
mod game;
mod movegen;
mod notation;
#[cfg(feature = "std")]
pub mod perft;
#[cfg(feature = "std")]
pub mod pgn;
mod position;
mod rules;
#[cfg(feature = "std")]
mod text;
mod types;
#[cfg(feature = "std")]
pub mod uci;
#[cfg(feature = "std")]
pub mod variant;

pub use cpu::cpu_backend;
#[cfg(feature = "std")]
pub use game::{
    ActionError, DrawPolicy, Game, GameOptions, Played, ReplayError, Status, TimeControl,
    TimeControlError,
};
pub use notation::{
    CastlingNotation, Diagram, Fen, FenError, FenErrorKind, FenStyle, MoveError, MoveErrorKind,
    San, Svg, Uci,
};
#[cfg(feature = "std")]
pub use notation::{Epd, EpdError, EpdErrorKind, EpdOperation};
pub use notation::{PackError, PackedPosition, UnpackError, UnpackErrorKind};
#[cfg(feature = "std")]
pub use position::{Board, Undo};
pub use position::{
    EnPassantMode, Fault, Faults, IllegalMove, IllegalNullMove, MoveFilter, PieceMoves, Position,
    Setup,
};
#[cfg(feature = "std")]
pub use rules::Claim;
pub use rules::{Attempt, Outcome, Reason, Termination};
pub use types::{
    Bitboard, CastlingMode, Color, File, Label, Move, MoveList, Moves, ParseSquareError, Piece,
    PieceKind, Rank, Role, Square, Squares, Wing,
};
#[cfg(feature = "std")]
pub use variant::Playable;

/// The Rust in the manual is run with the doctests.
#[cfg(all(doctest, feature = "std"))]
mod manual {
    #[doc = include_str!("../docs/packed-positions.md")]
    mod packed_positions {}
    #[doc = include_str!("../docs/pgn.md")]
    mod pgn {}
    #[doc = include_str!("../docs/variants.md")]
    mod variants {}
}
