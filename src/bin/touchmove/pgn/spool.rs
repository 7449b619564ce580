//! Output that waits for its turn: in memory, or on disk if there is much of it.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::{SpooledData, SpooledTempFile};

/// More than a batch of ordinary games comes to in any format.
const MOST_IN_MEMORY: usize = 6 << 20;

pub struct Spool(BufWriter<Store>);

/// Its errors say that they are not those of the output.
struct Store(SpooledTempFile);

impl Write for Store {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|error| {
            let folder = std::env::temp_dir();
            io::Error::other(format!("no temporary file in {}: {error}", folder.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Default for Spool {
    fn default() -> Self {
        Self(BufWriter::new(Store(SpooledTempFile::new(MOST_IN_MEMORY))))
    }
}

impl Spool {
    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.0
    }

    pub fn copy_to(self, output: &mut impl Write) -> io::Result<()> {
        match self.0.into_inner()?.0.into_inner() {
            SpooledData::InMemory(bytes) => output.write_all(bytes.get_ref()),
            SpooledData::OnDisk(mut file) => {
                file.rewind()?;
                io::copy(&mut file, output).map(drop)
            }
        }
    }
}
