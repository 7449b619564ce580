//! Reading the caller's strings, and writing to the caller's buffers.

use std::{
    borrow::Cow,
    ffi::{CStr, c_char},
};

use crate::error::{Failure, TouchmoveCode};

/// The string at `text`. Bytes that are not UTF-8 become a character that no parser accepts.
///
/// # Safety
///
/// `text` is null, or ends with a NUL and outlives the result.
pub unsafe fn read_text<'a>(text: *const c_char, argument: &str) -> Result<Cow<'a, str>, Failure> {
    if text.is_null() {
        return Err(Failure::null(argument));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

/// Writes all of `items` to `buffer`, or none of them.
///
/// # Safety
///
/// `buffer` is null, or has room for `capacity` items.
pub unsafe fn write_all<T>(
    items: impl ExactSizeIterator<Item = T>,
    buffer: *mut T,
    capacity: usize,
) -> Result<(), Failure> {
    if buffer.is_null() {
        return Err(Failure::null("buffer"));
    }
    if items.len() > capacity {
        let message = format!("the buffer has room for {capacity}, and needs {}", items.len());
        return Err(Failure::new(TouchmoveCode::BufferTooSmall, message));
    }
    for (place, item) in (0..capacity).zip(items) {
        // SAFETY: the buffer is not null, and `place` is below its capacity.
        unsafe { buffer.add(place).write(item) };
    }
    Ok(())
}

/// Writes `text` and a NUL to `buffer`, or nothing.
///
/// # Safety
///
/// As [`write_all`].
pub unsafe fn write_text(text: &str, buffer: *mut c_char, capacity: usize) -> Result<(), Failure> {
    let bytes = (0..text.len() + 1).map(|at| *text.as_bytes().get(at).unwrap_or(&0) as c_char);
    // SAFETY: the caller makes the same promise.
    unsafe { write_all(bytes, buffer, capacity) }
}

/// As many whole characters of `text` as leave room for a NUL.
pub fn inline_text<const N: usize>(text: &str) -> [c_char; N] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(N - 1)];
    std::array::from_fn(|at| *kept.get(at).unwrap_or(&0) as c_char)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(inline_text::<4>("abé").map(|byte| byte as u8), *b"ab\0\0");
    }
}
