//! Opening the files that a user names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// Opens `path`, where `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") { Ok(Box::new(io::stdin())) } else { Ok(Box::new(File::open(path)?)) }
}
