//! The C binding. cbindgen turns this crate into `include/touchmove.h`.
//!
//! A pointer to one value arrives as an `Option` of a reference, so that a null cannot be missed.
//! Every function that can fail runs inside [`error::guard`], which lets no panic out.

mod board;
mod error;
mod game;
mod memory;
mod moves;
mod perft;
mod position;
mod status;

use std::ffi::c_char;

/// Room for any FEN, SAN or UCI move, with its NUL.
pub const TOUCHMOVE_MAX_TEXT: usize = 128;
/// Room for the legal moves of any position.
pub const TOUCHMOVE_MAX_MOVES: usize = 708;

/// The library's version, such as "0.1.0". The text is static.
#[no_mangle]
pub extern "C" fn touchmove_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
