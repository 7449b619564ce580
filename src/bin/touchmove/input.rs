//! Opening the files that a user names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use same_file::Handle;

/// All input has this one type, so that the decoders of encodings and archives are compiled once.
pub fn boxed<'a>(input: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    Box::new(input)
}

/// Opens `path`, where `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") { Ok(Box::new(io::stdin())) } else { Ok(Box::new(File::open(path)?)) }
}

/// Whether `input` is the same regular file as `output`.
fn is_file_of(input: &Path, output: io::Result<Handle>) -> bool {
    // Opening a named pipe only to look at it would disturb its writer.
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let input = match input == Path::new("-") {
        true => Handle::stdin().ok().filter(is_file),
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    input.is_some() && input == output.ok()
}

pub fn is_same_file(input: &Path, output: &Path) -> bool {
    output.is_file() && is_file_of(input, Handle::from_path(output))
}

/// As [`open`], for a command that writes while it reads, and would never end on its own output.
pub fn open_while_writing(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_file_of(path, Handle::stdout()) {
        return Err(io::Error::other("this input is also the output, so it is not read"));
    }
    open(path)
}
