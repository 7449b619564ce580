//! From a file to its text: out of an archive, decompressed, and decoded.
//!
//! A file's first bytes say what it is. Its name plays no part.

use std::{
    io::{self, Read},
    mem,
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{
    Encoding,
    guess::{Decoding, Guesser},
    peek::Peeked,
    unpack::Unpacked,
    zip::{Archive, Member},
};

/// The text of a file as UTF-8, with no byte-order mark at its start, whatever its compression and its
/// encoding. The members of a zip archive follow one another, with a line break between them.
pub fn open(file: impl Read) -> impl Read {
    let mut texts = Texts::new(file, None, Decoding::Always);
    Joined(texts.next(), texts)
}

/// An iterator over the texts of a file: the file itself, or each member of a zip archive.
pub(crate) struct Texts<R> {
    rest: Rest<R>,
    /// The encoding that the user named.
    encoding: Option<Encoding>,
    decoding: Decoding,
}

enum Rest<R> {
    File(R),
    Archive(Box<Archive>),
    Nothing,
}

/// One text. If it could not be opened, reading it gives the error.
pub(crate) struct Text<R> {
    /// Its name, if it is a member of an archive.
    pub(crate) member: Option<String>,
    bytes: Result<Box<Decoded<R>>, Option<io::Error>>,
}

type Decoded<R> = Guesser<DecodeReaderBytes<Peeked<Unpacked<Source<R>>>, Vec<u8>>>;

enum Source<R> {
    File(R),
    Member(Member),
}

impl<R: Read> Texts<R> {
    pub(crate) fn new(file: R, encoding: Option<Encoding>, decoding: Decoding) -> Self {
        Self { rest: Rest::File(file), encoding, decoding }
    }

    /// How many bytes of an archive have been taken from the file, and not yet unpacked.
    pub(crate) fn bytes_set_aside(&self) -> u64 {
        if let Rest::Archive(archive) = &self.rest { archive.bytes_left() } else { 0 }
    }

    fn text(&self, member: Option<String>, source: io::Result<Peeked<Source<R>>>) -> Text<R> {
        Text { member, bytes: source.and_then(|source| self.decoded(source)).map_err(Some) }
    }

    fn decoded(&self, source: Peeked<Source<R>>) -> io::Result<Box<Decoded<R>>> {
        let refuse = |what: &str, remedy: &str| {
            let message = format!("this is {what}, which is not read: {remedy}");
            Err(io::Error::new(io::ErrorKind::InvalidData, message))
        };
        let unpacked = Peeked::new(Unpacked::new(source));
        let encoding = match unpacked.head() {
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return refuse("UTF-32", "save it as UTF-8"),
            b"7z\xbc\xaf" => return refuse("a 7z archive", "unpack it first"),
            b"Rar!" => return refuse("a RAR archive", "unpack it first"),
            b"\xfd7zX" => return refuse("an xz file", "unpack it first"),
            head if is_zip(head) => return refuse("a zip within an archive", "unpack it first"),
            _ if self.encoding.is_some() => self.encoding.map(|it| it.0),
            [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(self.decoding == Decoding::Always)
            .build(unpacked);
        Ok(Box::new(Guesser::new(decoder, self.decoding)))
    }
}

fn is_zip(head: &[u8]) -> bool {
    matches!(head, b"PK\x03\x04" | b"PK\x05\x06")
}

impl<R: Read> Iterator for Texts<R> {
    type Item = Text<R>;

    fn next(&mut self) -> Option<Text<R>> {
        let mut archive = match mem::replace(&mut self.rest, Rest::Nothing) {
            Rest::Nothing => return None,
            Rest::Archive(archive) => archive,
            Rest::File(file) => {
                let mut file = Peeked::new(Source::File(file));
                if !is_zip(file.head()) {
                    return Some(self.text(None, Ok(file)));
                }
                match Archive::open(&mut file) {
                    Ok(archive) => Box::new(archive),
                    Err(error) => return Some(self.text(None, Err(error))),
                }
            }
        };
        let (name, member) = archive.next()?;
        self.rest = Rest::Archive(archive);
        Some(self.text(name, member.map(|member| Peeked::new(Source::Member(member)))))
    }
}

impl<R> Text<R> {
    /// The encoding that was guessed, once bytes that are not UTF-8 have been read.
    pub(crate) fn guess(&self) -> Option<Encoding> {
        self.bytes.as_ref().ok()?.guess
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match &mut self.bytes {
            Ok(bytes) => bytes.read(buffer),
            Err(error) => error.take().map_or(Ok(0), Err),
        };
        read.map_err(|error| match &self.member {
            Some(name) => io::Error::new(error.kind(), format!("in {name:?}: {error}")),
            None => error,
        })
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(input) => input.read(buffer),
            Self::Member(input) => input.read(buffer),
        }
    }
}

/// The current text, and those after it.
struct Joined<R>(Option<Text<R>>, Texts<R>);

impl<R: Read> Read for Joined<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(text) = &mut self.0 else { return Ok(0) };
        match text.read(buffer)? {
            0 if !buffer.is_empty() => {
                self.0 = self.1.next();
                buffer[0] = b'\n';
                Ok(self.0.iter().len())
            }
            length => Ok(length),
        }
    }
}
