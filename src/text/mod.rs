//! Text as people's programs really save and send it. The binary and the bindings read theirs with it.

#[cfg(feature = "streams")]
mod counted;
mod decode;
#[cfg(feature = "streams")]
mod encoding;
#[cfg(feature = "streams")]
mod guess;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "streams")]
mod peek;
#[cfg(all(feature = "streams", not(target_family = "wasm")))]
mod pzstd;
#[cfg(feature = "alloc")]
pub(crate) mod scan;
#[cfg(feature = "streams")]
mod stream;
#[cfg(feature = "streams")]
mod unpack;
#[cfg(feature = "streams")]
mod zip;
#[cfg(all(feature = "streams", target_family = "wasm"))]
mod zstd_wasm;

#[cfg(feature = "alloc")]
use alloc::{format, string::String};

#[cfg(all(feature = "alloc", not(feature = "streams")))]
pub(crate) use decode::Encoding;
pub(crate) use decode::is_invisible;
pub use decode::without_bom;
#[cfg(feature = "alloc")]
pub(crate) use decode::{decoded, decoded_as};
#[cfg(feature = "std")]
pub use lines::{LineError, Lines};
#[cfg(all(feature = "streams", not(target_family = "wasm")))]
pub use pzstd::unpack_on_threads;
#[cfg(feature = "streams")]
pub use {counted::Counted, encoding::Encoding, stream::open};
#[cfg(feature = "streams")]
pub(crate) use {
    guess::Decoding,
    stream::{Text, Texts},
};

/// The start of a user's text, in quotes and escaped, so that it is safe to put in a message.
#[cfg(feature = "alloc")]
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Whether a write has failed because nobody reads the output any more.
#[cfg(feature = "std")]
pub fn is_closed_pipe(error: &std::io::Error) -> bool {
    /// Windows says this of a named pipe, and Rust gives it no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == std::io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

/// Whether two names are the same but for case, spaces and punctuation.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
