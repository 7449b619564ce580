//! Setting up a position, and the text of positions and moves.

use std::{ffi::c_char, mem::MaybeUninit};

use touchmove::Position;

use super::{TouchmovePosition, inner};
use crate::{
    board::read_fen,
    error::{TouchmoveCode, TouchmoveError, give, guard},
    memory::{read_text, write_text},
    moves::{TouchmoveMove, judged, read_move},
};

/// Gives the start position.
#[no_mangle]
pub extern "C" fn touchmove_position_start(
    out: Option<&mut MaybeUninit<TouchmovePosition>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || give(out, TouchmovePosition::of(Position::start())))
}

/// Reads a FEN, with the `flags` of `touchmove_board_from_fen`.
///
/// # Safety
///
/// `fen` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_from_fen(
    fen: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<TouchmovePosition>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        // SAFETY: the caller promises the NUL, and the text is not kept.
        let fen = unsafe { read_text(fen, "fen") }?;
        give(out, TouchmovePosition::of(read_fen(&fen, flags)?))
    })
}

/// Gives the legal move that `text` names in UCI notation or in SAN.
///
/// # Safety
///
/// `text` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_parse(
    position: Option<&TouchmovePosition>,
    text: *const c_char,
    out: Option<&mut MaybeUninit<TouchmoveMove>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        // SAFETY: the caller promises the NUL, and the text is not kept.
        let text = unsafe { read_text(text, "text") }?;
        give(out, inner(position)?.judge(&*text)?.to_bits())
    })
}

/// Writes the position's FEN.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_fen(
    position: Option<&TouchmovePosition>,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        let text = position.fen();
        // SAFETY: the caller promises the room.
        unsafe { write_text(&text, buffer, capacity) }
    })
}

/// Writes a legal move in UCI notation.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_uci(
    position: Option<&TouchmovePosition>,
    mv: TouchmoveMove,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        let text = position.uci(judged(position, mv)?);
        // SAFETY: the caller promises the room.
        unsafe { write_text(&text, buffer, capacity) }
    })
}

/// Writes a legal move in SAN.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_san(
    position: Option<&TouchmovePosition>,
    mv: TouchmoveMove,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        let text = position.san(read_move(mv)?)?;
        // SAFETY: the caller promises the room.
        unsafe { write_text(&text, buffer, capacity) }
    })
}
