//! Codes and messages, and the guard that turns every failure into them.

use std::{
    ffi::c_char,
    fmt::Display,
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
};

use touchmove::{ActionError, MoveError, Reason};

use crate::memory::inline_text;

/// How a call ended. Later releases may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchmoveCode {
    /// The call succeeded.
    Ok = 0,
    /// A pointer was NULL.
    NullPointer = 1,
    /// A number was out of range, or a flag unknown.
    InvalidArgument = 2,
    /// The buffer cannot hold the answer.
    BufferTooSmall = 3,
    /// The FEN is malformed, or its position is not playable.
    InvalidFen = 4,
    /// This is no move in any position.
    InvalidMove = 5,
    /// The move is not legal in this position.
    IllegalMove = 6,
    /// Several legal moves fit the text.
    AmbiguousMove = 7,
    /// The board has no move to take back.
    NothingToUnmake = 8,
    /// The hash table cannot be allocated.
    OutOfMemory = 9,
    /// A bug in the library was caught. Free the board, and use it no further.
    Internal = 10,
    /// The referee does not allow this now.
    Refused = 11,
    /// The saved game or the PGN cannot be read.
    InvalidGame = 12,
}

/// Why a call failed. Its texts are UTF-8 and end with a NUL.
#[repr(C)]
pub struct TouchmoveError {
    /// What the call returned.
    pub code: TouchmoveCode,
    /// For a refused move, the squares to point the player to: bit 0 is a1, and bit 63 is h8.
    pub squares: u64,
    /// For a refused move, the reason's name, such as "pinned". Otherwise empty.
    pub reason: [c_char; 32],
    /// A sentence that names the cause.
    pub message: [c_char; 512],
}

/// A failure on its way to the caller. It is boxed so that a call that succeeds moves only a word.
pub struct Failure(Box<Cause>);

struct Cause {
    code: TouchmoveCode,
    message: String,
    reason: String,
    squares: u64,
}

impl Failure {
    #[cold]
    pub fn new(code: TouchmoveCode, message: impl Display) -> Self {
        Self(Box::new(Cause {
            code,
            message: message.to_string(),
            reason: String::new(),
            squares: 0,
        }))
    }

    #[cold]
    pub fn null(argument: &str) -> Self {
        Self::new(TouchmoveCode::NullPointer, format_args!("the argument `{argument}` is NULL"))
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        let code = match reason.kind() {
            MoveError::Invalid => TouchmoveCode::InvalidMove,
            MoveError::Ambiguous => TouchmoveCode::AmbiguousMove,
            _ => TouchmoveCode::IllegalMove,
        };
        let (message, squares) = (reason.to_string(), reason.squares().bits());
        Self(Box::new(Cause { code, message, reason: reason.name().into(), squares }))
    }
}

impl From<ActionError> for Failure {
    fn from(error: ActionError) -> Self {
        let code = TouchmoveCode::Refused;
        match error {
            ActionError::Refused(reason) => Self(Box::new(Cause { code, ..*Self::from(reason).0 })),
            ActionError::Replay(_, reason) => reason.into(),
            _ => Self::new(code, error),
        }
    }
}

/// What a pointer points to, unless it is null.
pub fn required<T>(pointer: Option<T>, argument: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::null(argument))
}

/// Writes the answer to the argument `out`, unless that is null.
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, answer: T) -> Result<(), Failure> {
    required(out, "out").map(|out| _ = out.write(answer))
}

/// Hands the caller something to free, through the argument `out`, unless that is null.
pub fn hand_over<T>(out: Option<&mut MaybeUninit<*mut T>>, owned: T) -> Result<(), Failure> {
    required(out, "out").map(|out| _ = out.write(Box::into_raw(Box::new(owned))))
}

/// Runs the body of an exported function, and reports its failure or panic.
#[inline(always)]
pub fn guard(
    error: Option<&mut MaybeUninit<TouchmoveError>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> TouchmoveCode {
    // The caller is told to give up a board that a panic may have left half changed.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TouchmoveCode::Ok,
        Ok(Err(failure)) => report(error, failure),
        Err(_) => {
            report(error, Failure::new(TouchmoveCode::Internal, "a bug in touchmove was caught"))
        }
    }
}

#[cold]
#[inline(never)]
fn report(error: Option<&mut MaybeUninit<TouchmoveError>>, failure: Failure) -> TouchmoveCode {
    let Cause { code, message, reason, squares } = *failure.0;
    if let Some(error) = error {
        let (reason, message) = (inline_text(&reason), inline_text(&message));
        error.write(TouchmoveError { code, squares, reason, message });
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code() {
        assert_eq!(guard(None, || panic!("on purpose")), TouchmoveCode::Internal);
    }
}
