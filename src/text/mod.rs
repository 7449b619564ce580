//! Text as people's programs really save and send it. This layer knows no chess.

mod lines;

use std::{io::Read, string::String};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub(crate) use lines::{LineError, Lines};

/// The bytes of a file, turned into UTF-8 if a byte-order mark says that they are UTF-16.
pub(crate) fn transcoded(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// The start of a user's text, in quotes and escaped, so that it is safe to put in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => std::format!("{:?}...", &text[..cut]),
        None => std::format!("{text:?}"),
    }
}
