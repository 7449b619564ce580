//! Decompressing gzip, bzip2 and Zstandard, which are recognised by their first bytes.
//!
//! A compressed file may be several streams end to end, as parallel compressors write it, and tapes
//! and `dd` pad it with zeros.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
#[cfg(not(target_family = "wasm"))]
use zstd::Decoder as ZstdDecoder;

use super::peek::Peeked;
#[cfg(target_family = "wasm")]
use super::zstd_wasm::ZstdDecoder;

/// The bytes of a file, decompressed if they are compressed.
pub(super) enum Unpacked<R> {
    Plain(Peeked<R>),
    /// There is no decoder once the last stream has ended.
    Packed(Format, Box<Option<Decoder<BufReader<Peeked<R>>>>>),
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Gzip,
    Bzip2,
    Zstd,
}

/// The decoder of one stream.
pub(super) enum Decoder<R> {
    NotStarted(R),
    Gzip(GzDecoder<R>),
    Bzip2(BzDecoder<R>),
    Zstd(ZstdDecoder<'static, R>),
}

impl<R: Read> Unpacked<R> {
    pub(super) fn new(file: Peeked<R>) -> Self {
        let format = match file.head() {
            [0x1f, 0x8b, ..] => Format::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9'] => Format::Bzip2,
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Format::Zstd,
            _ => return Self::Plain(file),
        };
        Self::packed(format, file)
    }

    /// The rest of a Zstandard file, after some of its frames.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn zstd(rest: Peeked<R>) -> Self {
        Self::packed(Format::Zstd, rest)
    }

    fn packed(format: Format, file: Peeked<R>) -> Self {
        let input = BufReader::with_capacity(64 << 10, file);
        Self::Packed(format, Box::new(Some(Decoder::NotStarted(input))))
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Packed(format, decoder) => {
                format.read(decoder, buffer).map_err(|error| damaged(format.name(), &error))
            }
        }
    }
}

/// A decoder's error, with the name of its format.
pub(super) fn damaged(format: &str, error: &io::Error) -> io::Error {
    let message = format!("the {format} data is cut off or cannot be unpacked: {error}");
    io::Error::new(error.kind(), message)
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zstd => "zstd",
        }
    }

    /// Reads from the current stream, and starts the next one when it ends.
    fn read<R: BufRead>(
        self,
        decoder: &mut Option<Decoder<R>>,
        buffer: &mut [u8],
    ) -> io::Result<usize> {
        loop {
            let length = match decoder {
                None | Some(Decoder::NotStarted(_)) => 0,
                Some(Decoder::Gzip(stream)) => stream.read(buffer)?,
                Some(Decoder::Bzip2(stream)) => stream.read(buffer)?,
                Some(Decoder::Zstd(stream)) => stream.read(buffer)?,
            };
            let Some(ended) = decoder.take_if(|_| length == 0 && !buffer.is_empty()) else {
                return Ok(length);
            };
            let mut input = match ended {
                Decoder::NotStarted(input) => input,
                Decoder::Gzip(stream) => stream.into_inner(),
                Decoder::Bzip2(stream) => stream.into_inner(),
                Decoder::Zstd(stream) => stream.finish(),
            };
            if skip_padding(&mut input)? {
                *decoder = Some(match self {
                    Self::Gzip => Decoder::Gzip(GzDecoder::new(input)),
                    Self::Bzip2 => Decoder::Bzip2(BzDecoder::new(input)),
                    Self::Zstd => Decoder::Zstd(ZstdDecoder::with_buffer(input)?.single_frame()),
                });
            }
        }
    }
}

/// Skips zero bytes, and says whether anything else follows.
fn skip_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = input.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
