//! Legal move generation for chess, on bare bitboards.
//!
//! A check mask and the set of pinned pieces ([`safety`]) make every generated move legal, so no
//! move is tried and taken back. En passant alone is tested by simulation ([`en_passant`]).
//!
//! Nothing here panics or reads out of bounds, even if an unchecked illegal move has corrupted the
//! [`State`].

mod captures;
pub(crate) mod castling;
pub(crate) mod en_passant;
mod generate;
mod legality;
mod list;
mod play;
mod safety;
mod siblings;
mod state;

pub(crate) use generate::Generator;
pub(crate) use safety::KingSafety;
pub(crate) use siblings::Siblings;
pub(crate) use state::{Kinds, State};
