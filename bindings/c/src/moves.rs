//! Listing, judging, making and writing moves.

use std::{ffi::c_char, mem::MaybeUninit};

use touchmove::{Attempt, Move, PieceKind, Position};

use crate::{
    board::{TouchmoveBoard, position, read_square},
    error::{Failure, TouchmoveCode, TouchmoveError, give, guard, required},
    memory::{read_text, write_all, write_text},
};

/// A move in 16 bits, with its flags. Read it with `touchmove_move_from` and the like. Two moves are
/// equal when the same kind of piece goes between the same squares in the same way. 0 is no move. The
/// bits may differ in another release, so do not store them in files.
pub type TouchmoveMove = u16;

/// The move with these bits, which may be illegal.
#[inline(always)]
pub fn read_move(bits: TouchmoveMove) -> Result<Move, Failure> {
    #[cold]
    fn refusal(bits: TouchmoveMove) -> Failure {
        Failure::new(TouchmoveCode::InvalidMove, format_args!("the bits {bits:#06x} are no move"))
    }
    Move::from_bits(bits).ok_or_else(|| refusal(bits))
}

/// The move with these bits, if it is legal.
pub fn judged(position: &Position, bits: TouchmoveMove) -> Result<Move, Failure> {
    Ok(position.judge(read_move(bits)?)?)
}

/// Gives the legal move between two squares, which go from 0 for a1, and 1 for b1, to 63 for h8.
/// `promotion` is 'q', 'r', 'b' or 'n', or else 0. To castle, the king goes to its rook's square, or
/// to its destination if that is more than a step away.
#[no_mangle]
pub extern "C" fn touchmove_find_move(
    board: Option<&TouchmoveBoard>,
    from: u8,
    to: u8,
    promotion: c_char,
    out: Option<&mut MaybeUninit<TouchmoveMove>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let promotion = match promotion as u8 {
            0 => None,
            letter => Some(PieceKind::from_letter(letter.into()).ok_or_else(|| {
                let message = format!("the promotion is {letter}, not 0, 'q', 'r', 'b' or 'n'");
                Failure::new(TouchmoveCode::InvalidArgument, message)
            })?),
        };
        give(out, parse(board, Attempt::Squares(read_square(from)?, read_square(to)?, promotion))?)
    })
}

/// Writes the legal moves, in no specified order, and their number. If the buffer is too small,
/// it gives only the number.
///
/// # Safety
///
/// `buffer` has room for `capacity` moves.
#[no_mangle]
pub unsafe extern "C" fn touchmove_legal_moves(
    board: Option<&TouchmoveBoard>,
    buffer: *mut TouchmoveMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let moves = position(board)?.legal_moves();
        required(count, "count")?.write(moves.len());
        // SAFETY: the caller promises the room.
        unsafe { write_all(moves.iter().map(|mv| mv.to_bits()), buffer, capacity) }
    })
}

/// Succeeds if the move is legal. Otherwise the error has the reason.
#[no_mangle]
pub extern "C" fn touchmove_judge(
    board: Option<&TouchmoveBoard>,
    mv: TouchmoveMove,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || judged(position(board)?, mv).map(drop))
}

/// Plays the move if it is legal, even when a draw has ended the game.
#[no_mangle]
pub extern "C" fn touchmove_make(
    board: Option<&mut TouchmoveBoard>,
    mv: TouchmoveMove,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let TouchmoveBoard(history) = required(board, "board")?;
        judged(history.position(), mv).map(|mv| history.make_unchecked(mv))
    })
}

/// Takes back the last move.
#[no_mangle]
pub extern "C" fn touchmove_unmake(
    board: Option<&mut TouchmoveBoard>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || match required(board, "board")?.0.unmake() {
        Some(_) => Ok(()),
        None => Err(Failure::new(TouchmoveCode::NothingToUnmake, "no move has been made")),
    })
}

fn parse(board: Option<&TouchmoveBoard>, text: Attempt<'_>) -> Result<TouchmoveMove, Failure> {
    Ok(position(board)?.judge(text)?.to_bits())
}

/// Gives the legal move that `text` names in SAN or in UCI notation.
///
/// # Safety
///
/// `text` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_parse_san(
    board: Option<&TouchmoveBoard>,
    text: *const c_char,
    out: Option<&mut MaybeUninit<TouchmoveMove>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    // SAFETY: the caller promises the NUL, and the text is not kept.
    guard(error, || give(out, parse(board, Attempt::Text(&unsafe { read_text(text, "text") }?))?))
}

/// Gives the legal move that `text` names in UCI notation.
///
/// # Safety
///
/// `text` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_parse_uci(
    board: Option<&TouchmoveBoard>,
    text: *const c_char,
    out: Option<&mut MaybeUninit<TouchmoveMove>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    // SAFETY: the caller promises the NUL, and the text is not kept.
    guard(error, || give(out, parse(board, Attempt::Uci(&unsafe { read_text(text, "text") }?))?))
}

/// Writes a legal move in SAN.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_san(
    board: Option<&TouchmoveBoard>,
    mv: TouchmoveMove,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let san = position(board)?.san_unchecked(judged(position(board)?, mv)?);
        // SAFETY: the caller promises the room.
        unsafe { write_text(&san, buffer, capacity) }
    })
}

/// Writes a legal move in UCI notation.
///
/// # Safety
///
/// `buffer` has room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn touchmove_uci(
    board: Option<&TouchmoveBoard>,
    mv: TouchmoveMove,
    buffer: *mut c_char,
    capacity: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let uci = position(board)?.uci(judged(position(board)?, mv)?);
        // SAFETY: the caller promises the room.
        unsafe { write_text(&uci, buffer, capacity) }
    })
}
