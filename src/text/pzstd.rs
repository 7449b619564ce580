//! Unpacking the output of `pzstd` on several threads.
//!
//! Its frames are independent, and each comes after a skippable frame that gives its length. So the
//! next few frames can be read and handed to threads of their own. Whatever else is met, such as a frame
//! that is cut short or needs much memory, is left with all that follows it to the usual decoder.

use std::{
    collections::VecDeque,
    io::{self, Cursor, Read},
    num::NonZeroUsize,
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use super::{
    peek::Peeked,
    unpack::{Unpacked, damaged},
};

/// The magic number of a skippable frame, and the length of its content.
const HEADER: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];

const MOST_FRAMES: usize = 3;
const LONGEST_FRAME: u32 = 8 << 20;
const LARGEST_WINDOW_LOG: u32 = 23;

/// A thread hands on its text in blocks of this size, and waits when it is so many blocks ahead.
const BLOCK: u64 = 256 << 10;
const BLOCKS_AHEAD: usize = 64;

type Input<'a> = Box<dyn Read + Send + 'a>;

/// The bytes of `input`, unpacked if it is `pzstd`'s and a file is to be read on several `threads`.
pub fn unpack_on_threads<'a>(input: Input<'a>, threads: NonZeroUsize) -> Input<'a> {
    let input = Peeked::new(input);
    if threads == NonZeroUsize::MIN || input.head() != &HEADER[..4] {
        return Box::new(input);
    }
    let (block, frames) = (Cursor::default(), VecDeque::new());
    Box::new(Frames { block, frames, input: Some(Box::new(input)), rest: None })
}

struct Frames<'a> {
    block: Cursor<Vec<u8>>,
    /// The blocks of each frame that has a thread.
    frames: VecDeque<Receiver<io::Result<Vec<u8>>>>,
    /// The input while it has frames for threads, and after that the text of the rest.
    input: Option<Input<'a>>,
    rest: Option<Unpacked<Input<'a>>>,
}

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.block.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            while self.frames.len() < MOST_FRAMES
                && let Some(mut input) = self.input.take()
            {
                let mut taken = Vec::new();
                if let Some(frame) = start_frame(&mut input, &mut taken) {
                    self.frames.push_back(frame);
                    self.input = Some(input);
                } else {
                    let rest: Input<'_> = Box::new(Cursor::new(taken).chain(input));
                    self.rest = Some(Unpacked::zstd(Peeked::new(rest)));
                }
            }
            match self.frames.front().map(Receiver::recv) {
                Some(Ok(block)) => self.block = Cursor::new(block?),
                Some(Err(_)) => drop(self.frames.pop_front()),
                None => return self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer)),
            }
        }
    }
}

/// Hands the next frame to a thread. If that cannot be done, what has been read is left in `taken`.
fn start_frame(input: &mut dyn Read, taken: &mut Vec<u8>) -> Option<Receiver<io::Result<Vec<u8>>>> {
    input.take(12).read_to_end(taken).ok()?;
    let length = u32::from_le_bytes(taken.strip_prefix(&HEADER)?.try_into().ok()?);
    (length <= LONGEST_FRAME).then_some(())?;
    input.take(length.into()).read_to_end(taken).ok()?;
    let frame = &taken[12..];
    (zstd::zstd_safe::find_frame_compressed_size(frame) == Ok(length as usize)).then_some(())?;

    let mut decoder = zstd::Decoder::with_buffer(Cursor::new(frame.to_vec())).ok()?;
    decoder.window_log_max(LARGEST_WINDOW_LOG).ok()?;
    let mut next_block = move || {
        let mut block = Vec::with_capacity(BLOCK as usize);
        let read = decoder.by_ref().take(BLOCK).read_to_end(&mut block);
        read.map(|_| block).map_err(|error| damaged("zstd", &error))
    };
    // The first block shows whether the window is small enough.
    let (mut block, (sender, blocks)) = (Ok(next_block().ok()?), sync_channel(BLOCKS_AHEAD));
    let unpack = move || {
        loop {
            let is_last = !block.as_ref().is_ok_and(|block: &Vec<u8>| !block.is_empty());
            if sender.send(block).is_err() || is_last {
                return;
            }
            block = next_block();
        }
    };
    thread::Builder::new().spawn(unpack).ok().map(|_| blocks)
}
