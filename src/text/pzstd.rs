//! Unpacking the output of `pzstd` on several threads.
//!
//! Its frames are independent, and each comes after a skippable frame that gives its length. So the
//! next few frames can be read and handed to threads of their own. Whatever else is met, such as a frame
//! that is cut short or needs much memory, is left with all that follows it to the usual decoder.

use std::{
    collections::VecDeque,
    io::{self, Cursor, Read},
    mem,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use zstd::stream::raw::{DParameter, Decoder, Operation};

use super::{
    peek::Peeked,
    unpack::{Unpacked, damaged},
};

/// The magic number of a skippable frame, and the length of its content.
const HEADER: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];
const FRAME_START: usize = HEADER.len() + 4;

const MOST_FRAMES: usize = 3;
const LONGEST_FRAME: u32 = 8 << 20;
const LARGEST_WINDOW_LOG: u32 = 23;

/// A thread hands on its text in blocks of this size, and waits when it is so many blocks ahead.
const BLOCK: usize = 256 << 10;
const BLOCKS_AHEAD: usize = 64;

/// What can be used again, which is far cheaper than touching fresh memory.
#[derive(Default)]
struct Spares {
    blocks: Vec<Vec<u8>>,
    /// Each with the buffer that held its frame.
    decoders: Vec<(Decoder<'static>, Vec<u8>)>,
}

type Blocks = Receiver<io::Result<Vec<u8>>>;
type Input<'a> = Box<dyn Read + Send + 'a>;

/// The bytes of `input`, unpacked if it is `pzstd`'s and a file is to be read on several `threads`.
pub fn unpack_on_threads<'a>(input: Input<'a>, threads: NonZeroUsize) -> Input<'a> {
    let input = Peeked::new(input);
    if threads == NonZeroUsize::MIN || input.head() != &HEADER[..4] {
        return Box::new(input);
    }
    let (block, frames) = (Cursor::default(), VecDeque::new());
    Box::new(Frames {
        block,
        frames,
        spares: Arc::default(),
        input: Some(Box::new(input)),
        rest: None,
    })
}

struct Frames<'a> {
    block: Cursor<Vec<u8>>,
    /// The blocks of each frame that has a thread.
    frames: VecDeque<Blocks>,
    spares: Arc<Mutex<Spares>>,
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
                match start_frame(&mut input, self.spares.clone()) {
                    Ok(frame) => {
                        self.frames.push_back(frame);
                        self.input = Some(input);
                    }
                    Err(taken) => {
                        let rest: Input<'_> = Box::new(Cursor::new(taken).chain(input));
                        self.rest = Some(Unpacked::zstd(Peeked::new(rest)));
                    }
                }
            }
            match self.frames.front().map(Receiver::recv) {
                Some(Ok(block)) => {
                    let spent = mem::replace(&mut self.block, Cursor::new(block?)).into_inner();
                    if let Ok(mut spares) = self.spares.lock() {
                        spares.blocks.push(spent);
                    }
                }
                Some(Err(_)) => drop(self.frames.pop_front()),
                None => return self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer)),
            }
        }
    }
}

/// Reads a whole frame, with the header that gives its length, into `taken`.
fn read_frame(input: &mut dyn Read, taken: &mut Vec<u8>) -> Option<()> {
    taken.clear();
    input.take(FRAME_START as u64).read_to_end(taken).ok()?;
    let length = u32::from_le_bytes(taken.strip_prefix(&HEADER)?.try_into().ok()?);
    (length <= LONGEST_FRAME).then_some(())?;
    input.take(length.into()).read_to_end(taken).ok()?;
    let found = zstd::zstd_safe::find_frame_compressed_size(&taken[FRAME_START..]);
    (found == Ok(length as usize)).then_some(())
}

/// Hands the next frame to a thread. If that cannot be done, returns the bytes that have been read.
fn start_frame(input: &mut dyn Read, spares: Arc<Mutex<Spares>>) -> Result<Blocks, Vec<u8>> {
    let fresh = || {
        let mut decoder = Decoder::new().ok()?;
        decoder.set_parameter(DParameter::WindowLogMax(LARGEST_WINDOW_LOG)).ok()?;
        Some((decoder, Vec::new()))
    };
    let spare = spares.lock().ok().and_then(|mut it| it.decoders.pop());
    let (decoder, mut packed) = spare.or_else(fresh).ok_or_else(Vec::new)?;
    if read_frame(input, &mut packed).is_none() {
        return Err(packed);
    }
    let mut frame = Frame { decoder, packed, at: FRAME_START, is_finished: false, spares };
    // The first block shows whether the window is small enough.
    let Ok(first) = frame.next_block() else { return Err(frame.packed) };

    // The frame is sent after the thread has started, so that it is not lost if none will.
    let ((hand_over, handed), (sender, blocks)) = (sync_channel(1), sync_channel(BLOCKS_AHEAD));
    let unpack = move || handed.recv().map(|frame: Frame| frame.unpack(first, &sender));
    match thread::Builder::new().spawn(unpack) {
        Ok(_) => hand_over.send(frame).map(|()| blocks).map_err(|unsent| unsent.0.packed),
        Err(_) => Err(frame.packed),
    }
}

/// One frame on its way through a decoder.
struct Frame {
    decoder: Decoder<'static>,
    packed: Vec<u8>,
    at: usize,
    is_finished: bool,
    spares: Arc<Mutex<Spares>>,
}

impl Frame {
    fn next_block(&mut self) -> io::Result<Vec<u8>> {
        let mut block =
            self.spares.lock().ok().and_then(|mut it| it.blocks.pop()).unwrap_or_default();
        block.resize(BLOCK, 0);
        let status = self.decoder.run_on_buffers(&self.packed[self.at..], &mut block);
        // The decoder itself fails if it is called many times and gets no further.
        let status = status.map_err(|error| damaged("zstd", &error))?;
        (self.at, self.is_finished) = (self.at + status.bytes_read, status.remaining == 0);
        block.truncate(status.bytes_written);
        Ok(block)
    }

    fn unpack(mut self, first: Vec<u8>, sender: &SyncSender<io::Result<Vec<u8>>>) {
        let mut is_going = sender.send(Ok(first)).is_ok();
        while is_going && !self.is_finished {
            let block = self.next_block();
            is_going = block.is_ok() & sender.send(block).is_ok();
        }
        if let (true, Ok(mut spares)) = (is_going, self.spares.lock()) {
            spares.decoders.push((self.decoder, self.packed));
        }
    }
}
