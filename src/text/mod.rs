//! Text as people's programs really save and send it. This layer knows no chess.

mod decode;
mod lines;
pub(crate) mod scan;
mod zstd;

use std::{borrow::Cow, string::String};

pub(crate) use decode::{Transcoded, transcoded};
pub(crate) use lines::{LineError, Lines};

/// `bytes` as UTF-8 if they are that, and otherwise as Windows-1252, which includes Latin-1.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

/// The start of a user's text, in quotes and escaped, so that it is safe to put in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => std::format!("{:?}...", &text[..cut]),
        None => std::format!("{text:?}"),
    }
}

/// Whether two names are the same but for case, spaces and punctuation.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
