//! Writing a file whole or not at all.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// Writes `text` to `path`. Whatever goes wrong, a file that was there stays as it was.
pub fn replace(path: &Path, text: &str) -> Result<(), String> {
    let write =
        |mut draft: Draft| draft.file.write_all(text.as_bytes()).and_then(|()| draft.finish());
    Draft::new(path).and_then(write).map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

/// A file that takes its name only when it is finished, and is deleted if it is dropped before.
pub struct Draft {
    pub file: File,
    /// Its name until then and afterwards. A device has no other.
    names: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        // A device, a pipe or a dangling link must not be replaced, and holds nothing to lose.
        if fs::metadata(path).map_or(path.is_symlink(), |it| !it.is_file()) {
            return Ok(Self { file: File::create(path)?, names: None });
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // If the program is killed the draft stays, so its name says what it is.
        let name = path.file_name().filter(|name| name.len() < 200).unwrap_or_default();
        let (file, draft) = tempfile::Builder::new()
            .prefix(&OsString::from_iter([name, ".".as_ref()]))
            .suffix(".partial")
            .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?
            .into_parts();
        if let Ok(existing) = fs::metadata(&path) {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, names: Some((draft, path)) })
    }

    pub fn finish(self) -> io::Result<()> {
        let Some((draft, path)) = self.names else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        draft.persist(path).map_err(|error| error.error)
    }
}
