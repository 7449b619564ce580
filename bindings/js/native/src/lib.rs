//! The two wasm modules of the JavaScript package.
//!
//! Each answers questions through one buffer, and keeps nothing that it could not be told again. So
//! JavaScript has nothing to free, and can start a fresh instance at any time.

#[cfg(not(feature = "full"))]
mod chess;
#[cfg(feature = "full")]
mod full;

use std::{cell::RefCell, fmt::Display};

#[cfg(not(feature = "full"))]
use chess::answer;
#[cfg(feature = "full")]
use full::answer;

thread_local! {
    static QUESTION: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// What JavaScript makes an `Error` of.
struct Refusal(String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Where to write a question of up to `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    QUESTION.with_borrow_mut(|question| {
        question.resize(length.max(question.len()), 0);
        question.as_mut_ptr()
    })
}

/// Answers the question of `length` bytes. Returns the length of the reply, or of a refusal with its
/// bits inverted.
#[unsafe(no_mangle)]
pub extern "C" fn ask(topic: u32, length: usize) -> isize {
    REPLY.with_borrow_mut(|reply| {
        reply.clear();
        match QUESTION.with_borrow(|question| answer(topic, &question[..length], reply)) {
            Ok(()) => reply.len().cast_signed(),
            Err(Refusal(message)) => {
                *reply = message.into_bytes();
                !reply.len().cast_signed()
            }
        }
    })
}

/// Where the last reply is.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}
