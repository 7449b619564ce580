//! The members of a zip archive, one after another.
//!
//! An archive's directory is at its end, and the input may be a pipe. So the archive is first copied
//! to memory or, if it is large, to a temporary file.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read, Seek},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bzip2::read::BzDecoder;
use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, RangeReader, ReaderAt, ZipArchive,
    ZipArchiveEntryWayfinder, ZipLocator,
};
use tempfile::{SpooledData, SpooledTempFile};

use super::{Counted, decoded, unpack::damaged};

/// The largest archive that is copied to memory. A browser has no temporary files.
const IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 16 << 20 };
/// The names that are held at once, in bytes. A longer directory is read in several parts.
const NAMES_AT_ONCE: usize = 4 << 20;

/// The decompressed bytes of a member.
pub(super) type Member = Box<dyn Read + Send + Sync>;

/// An iterator over the name and the bytes of each file in an archive.
pub(super) struct Archive {
    zip: ZipArchive<Arc<dyn ReaderAt + Send + Sync>>,
    /// The entries that have been read from the directory, and not yet opened.
    waiting: VecDeque<Entry>,
    /// How many entries have been read from the directory, until it ends.
    listed: Option<usize>,
    length: u64,
    /// How many of its bytes the members have read.
    unpacked: Arc<AtomicU64>,
}

struct Entry {
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Archive {
    pub(super) fn open(input: &mut dyn Read) -> io::Result<Self> {
        let mut copy = SpooledTempFile::new(IN_MEMORY);
        io::copy(&mut BufReader::with_capacity(1 << 20, input), &mut copy).map_err(|error| {
            io::Error::other(format!(
                "the zip archive cannot be copied to a temporary file: {error}"
            ))
        })?;
        let (length, mut buffer) = (copy.stream_position()?, vec![0; RECOMMENDED_BUFFER_SIZE]);
        let copy: Arc<dyn ReaderAt + Send + Sync> = match copy.into_inner() {
            SpooledData::InMemory(bytes) => Arc::new(bytes),
            SpooledData::OnDisk(file) => Arc::new(FileReader::from(file)),
        };
        let zip = ZipLocator::new().locate_in_reader(copy, &mut buffer, length);
        let zip = zip.map_err(|(_, error)| bad_zip(error))?;
        Ok(Self {
            zip,
            waiting: VecDeque::new(),
            listed: Some(0),
            length,
            unpacked: Arc::default(),
        })
    }

    pub(super) fn bytes_left(&self) -> u64 {
        self.length.saturating_sub(self.unpacked.load(Relaxed))
    }

    /// Reads the next part of the directory.
    fn list(&mut self, listed: usize) -> Result<(), rawzip::Error> {
        let mut buffer = vec![0; 4 * RECOMMENDED_BUFFER_SIZE];
        let (mut entries, mut count, mut held) = (self.zip.entries(&mut buffer), 0, 0);
        while let Some(entry) = entries.next_entry()? {
            count += 1;
            let path = entry.file_path().as_bytes();
            // macOS adds a file of metadata for each real one.
            if count <= listed || entry.is_dir() || path.starts_with(b"__MACOSX/") {
                continue;
            }
            self.waiting.push_back(Entry {
                name: decoded(path).into(),
                place: entry.wayfinder(),
                method: entry.compression_method(),
                is_encrypted: entry.flags().is_encrypted(),
            });
            held += path.len() + size_of::<Entry>();
            if held > NAMES_AT_ONCE {
                self.listed = Some(count);
                break;
            }
        }
        Ok(())
    }

    fn member(&self, entry: &Entry) -> io::Result<Member> {
        let refuse = |cause| Err(io::Error::other(format!("it is {cause}: unpack it first")));
        let found = self.zip.get_entry(entry.place).map_err(bad_zip)?;
        let (start, end) = found.compressed_data_range();
        let packed = RangeReader::new(self.zip.get_ref().clone(), start..end);
        let packed = Counted { input: packed, bytes: self.unpacked.clone() };
        let bytes: Member = match entry.method {
            _ if entry.is_encrypted => return refuse("encrypted"),
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Box::new(BzDecoder::new(packed)),
            _ => return refuse("compressed by another method than deflate or bzip2"),
        };
        Ok(Box::new(NamesDamage(found.verifying_reader(bytes))))
    }
}

impl Iterator for Archive {
    /// A fault of the directory has no name.
    type Item = (Option<String>, io::Result<Member>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_empty()
            && let Some(listed) = self.listed.take()
            && let Err(error) = self.list(listed)
        {
            return Some((None, Err(bad_zip(error))));
        }
        let entry = self.waiting.pop_front()?;
        let member = self.member(&entry);
        Some((Some(entry.name), member))
    }
}

fn bad_zip(error: rawzip::Error) -> io::Error {
    damaged("zip", &io::Error::other(error))
}

/// Adds the name of the format to a decoder's errors.
struct NamesDamage<R>(R);

impl<R: Read> Read for NamesDamage<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| damaged("zip", &error))
    }
}
