//! Counting the bytes that are read, for a progress bar.

use std::{
    io::{self, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// A stream that adds to `bytes` all that is read from it.
#[derive(Debug)]
pub struct Counted<R> {
    /// The stream.
    pub input: R,
    /// The count, which another thread may watch.
    pub bytes: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.bytes.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
