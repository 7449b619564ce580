//! Copy-make. The caller may pass one position as both arguments, so they arrive as raw pointers.

use std::{mem::MaybeUninit, ptr::NonNull};

use touchmove::Position;

use super::{TouchmovePosition, inner};
use crate::{
    error::{Failure, TouchmoveCode, TouchmoveError, guard, required},
    moves::{TouchmoveMove, read_move},
};

/// Writes to `out` the position that `next` makes of `position`.
///
/// # Safety
///
/// Each pointer is null or valid.
#[inline(always)]
unsafe fn advance(
    position: *const TouchmovePosition,
    out: *mut TouchmovePosition,
    next: impl FnOnce(&Position) -> Result<Position, Failure>,
) -> Result<(), Failure> {
    // Choosing a CPU back end for so little work costs more than it gains.
    // SAFETY: the pointer is null or valid, and the reference ends before `out` is written.
    let next = next(inner(unsafe { position.as_ref() })?)?;
    let out = required(NonNull::new(out), "out")?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    unsafe { out.write(TouchmovePosition::of(next)) };
    Ok(())
}

/// Gives the position after a move that is known to be legal. An illegal move gives a meaningless
/// position, and no undefined behaviour. To take a move back, keep the position before it.
///
/// # Safety
///
/// Each pointer is NULL or valid. They may be the same.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_after_unchecked(
    position: *const TouchmovePosition,
    mv: TouchmoveMove,
    out: *mut TouchmovePosition,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let mv = read_move(mv)?;
        // SAFETY: the caller makes the same promise.
        unsafe {
            advance(
                position,
                out,
                #[inline(always)]
                move |it| Ok(it.after_unchecked(mv)),
            )
        }
    })
}

/// Gives the position after a move, if that is legal. Otherwise the error has the reason.
///
/// # Safety
///
/// Each pointer is NULL or valid. They may be the same.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_after(
    position: *const TouchmovePosition,
    mv: TouchmoveMove,
    out: *mut TouchmovePosition,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let mv = read_move(mv)?;
        // SAFETY: the caller makes the same promise.
        unsafe { advance(position, out, |it| Ok(it.after(mv)?)) }
    })
}

/// Gives the position after a null move, unless the side to move is in check.
///
/// # Safety
///
/// Each pointer is NULL or valid. They may be the same.
#[no_mangle]
pub unsafe extern "C" fn touchmove_position_after_null(
    position: *const TouchmovePosition,
    out: *mut TouchmovePosition,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        // SAFETY: the caller makes the same promise.
        unsafe { advance(position, out, |it| Ok(it.after_null()?)) }
    })
}
