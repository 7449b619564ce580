//! The basic types: squares, pieces, bitboards and moves.

mod bitboard;
mod castling;
mod color;
mod label;
mod move_list;
mod move_offsets;
mod moves;
mod names;
mod piece;
mod role;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use castling::{CastlingMode, Wing};
pub use color::Color;
pub use label::Label;
pub(crate) use move_list::MoveWriter;
pub use move_list::{MoveList, Moves};
pub(crate) use move_offsets::{BaseMove, MoveOffsets};
pub use moves::Move;
pub(crate) use moves::{ACTION_SHIFT, Action, FROM_SHIFT};
pub use names::ParseNameError;
pub(crate) use names::from_str;
pub use piece::{Piece, PieceKind};
pub use role::Role;
pub use square::{File, Rank, Square};
