//! Making and freeing boards, and reading their positions.

use std::{ffi::c_char, mem::MaybeUninit};

use touchmove::{Board, CastlingMode, FenError, Playable, Position, Square};

use crate::{
    error::{Failure, TouchmoveCode, TouchmoveError, give, guard, hand_over, required},
    memory::{read_text, write_text},
    position::{TouchmovePosition, inner},
};

/// A flag: KQkq mean the outermost rooks, and UCI writes castling as king takes rook.
pub const TOUCHMOVE_CHESS960: u32 = 1;
/// A flag: drop a castling right or en passant square that lacks its piece, and do not fail.
pub const TOUCHMOVE_DROP_VOID_RIGHTS: u32 = 2;

/// A position, and the moves that led to it. Threads may share one while none changes it.
pub struct TouchmoveBoard(pub(crate) Board);

/// The position on the board, unless the pointer is null.
pub fn position(board: Option<&TouchmoveBoard>) -> Result<&Position, Failure> {
    Ok(required(board, "board")?.0.position())
}

/// Makes a board with the start position. Free it with `touchmove_board_free`.
#[no_mangle]
pub extern "C" fn touchmove_board_new(
    out: Option<&mut MaybeUninit<*mut TouchmoveBoard>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || hand_over(out, TouchmoveBoard(Board::default())))
}

/// Makes a board from a FEN. `flags` is 0, or any of `TOUCHMOVE_CHESS960` and
/// `TOUCHMOVE_DROP_VOID_RIGHTS` joined with `|`. Free it with `touchmove_board_free`.
///
/// # Safety
///
/// `fen` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_board_from_fen(
    fen: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut TouchmoveBoard>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        // SAFETY: the caller promises the NUL, and the text is not kept.
        let fen = unsafe { read_text(fen, "fen") }?;
        hand_over(out, TouchmoveBoard(Board::new(read_fen(&fen, flags)?)))
    })
}

/// Makes a board that starts from this position. Free it with `touchmove_board_free`.
#[no_mangle]
pub extern "C" fn touchmove_board_from_position(
    position: Option<&TouchmovePosition>,
    out: Option<&mut MaybeUninit<*mut TouchmoveBoard>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || hand_over(out, TouchmoveBoard(Board::new(*inner(position)?))))
}

/// Gives the position on the board, as a value.
#[no_mangle]
pub extern "C" fn touchmove_board_position(
    board: Option<&TouchmoveBoard>,
    out: Option<&mut MaybeUninit<TouchmovePosition>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || give(out, TouchmovePosition::of(*position(board)?)))
}

pub fn read_fen(fen: &str, flags: u32) -> Result<Position, Failure> {
    check_flags(flags, TOUCHMOVE_CHESS960 | TOUCHMOVE_DROP_VOID_RIGHTS)?;
    let invalid = |why: FenError| Failure::new(TouchmoveCode::InvalidFen, why);
    let is_chess960 = flags & TOUCHMOVE_CHESS960 != 0;
    let mode = if is_chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard };
    match Position::start_in(mode).with_fen(fen).map_err(invalid)? {
        (_, void) if !void.is_empty() && flags & TOUCHMOVE_DROP_VOID_RIGHTS == 0 => {
            Err(invalid(void.into()))
        }
        (position, _) => Ok(position),
    }
}

/// Copies a board with its moves, on the heap. Free the copy with `touchmove_board_free`.
#[no_mangle]
pub extern "C" fn touchmove_board_clone(
    board: Option<&TouchmoveBoard>,
    out: Option<&mut MaybeUninit<*mut TouchmoveBoard>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || hand_over(out, TouchmoveBoard(required(board, "board")?.0.clone())))
}

/// Frees a board. Like `free`, it does nothing with NULL.
#[no_mangle]
pub extern "C" fn touchmove_board_free(board: Option<Box<TouchmoveBoard>>) {
    drop(board);
}

/// Writes the position's FEN.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_fen(
    board: Option<&TouchmoveBoard>,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let fen = position(board)?.fen();
        // SAFETY: the caller promises the room.
        unsafe { write_text(&fen, buffer, capacity) }
    })
}

/// Gives the FEN letter of the piece on `square`, or 0 if it is empty.
#[no_mangle]
pub extern "C" fn touchmove_piece_at(
    board: Option<&TouchmoveBoard>,
    square: u8,
    out: Option<&mut MaybeUninit<c_char>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let piece = position(board)?.piece_at(read_square(square)?);
        give(out, piece.map_or(0, |piece| piece.letter() as c_char))
    })
}

/// Gives the position's key, which is equal for positions that repeat each other.
#[no_mangle]
pub extern "C" fn touchmove_key(
    board: Option<&TouchmoveBoard>,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || give(out, position(board)?.key()))
}

pub fn read_square(index: u8) -> Result<Square, Failure> {
    Square::from_index(index.into()).ok_or_else(|| {
        let message = format!("{index} is no square: they go from 0 for a1 to 63 for h8");
        Failure::new(TouchmoveCode::InvalidArgument, message)
    })
}

pub fn check_flags(flags: u32, known: u32) -> Result<(), Failure> {
    if flags & !known == 0 {
        return Ok(());
    }
    let message = format!("the flags {flags:#x} have a bit that means nothing");
    Err(Failure::new(TouchmoveCode::InvalidArgument, message))
}
