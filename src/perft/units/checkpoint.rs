//! A file of results that grows line by line, so that a count can be killed at any moment.
//!
//! Nothing is written to a file until all of it has been read and found to belong to the count.

use std::{
    fs::{File, TryLockError},
    io::{Read, Seek, SeekFrom, Write},
    path::Path,
    time::{Duration, Instant},
};

use super::{
    Merge, Plan, UnitsError, UnitsErrorKind,
    format::{self, Identity},
    merge::Ending,
    plan::identity,
};
use crate::{perft::frontier::Tally, playable::Playable, position::Position};

/// A killed process loses no result. This bounds what a power cut can lose.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Makes the plan, given the header that the file has, if it has one.
type PlanFor<'a, P> = dyn Fn(Option<&Identity>) -> Result<Plan<P>, UnitsError> + 'a;

/// The results of a count, kept in a file that is locked while this value lives.
///
/// ```
/// use std::sync::Mutex;
/// use touchmove::{Position, perft::{Perft, units::Checkpoint}};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("count.jsonl");
/// let mut checkpoint = Checkpoint::open(&path, &Position::start(), 5)?;
/// let (plan, left) = (checkpoint.results().plan().clone(), checkpoint.results().missing());
/// let (left, shared) = (left.collect::<Vec<_>>(), Mutex::new(&mut checkpoint));
/// Perft::new().count_units(&plan, &left, |unit, nodes| shared.lock().unwrap().record(unit, nodes))?;
/// assert_eq!(checkpoint.results().total()?, 4_865_609);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint<P = Position> {
    file: File,
    results: Merge<P>,
    synced: Instant,
}

impl Checkpoint {
    /// Like [`Checkpoint::open`], for the [statistics](Merge::divide_stats) of one `depth` of at least 1.
    ///
    /// # Errors
    ///
    /// As [`Checkpoint::open`].
    pub fn open_stats(
        path: impl AsRef<Path>,
        position: &Position,
        depth: u32,
    ) -> Result<Self, UnitsError> {
        Self::open_count(path.as_ref(), position, depth, Tally::Stats)
    }
}

impl<P: Playable> Checkpoint<P> {
    /// Resumes the count in `path` with the split that the file names, or starts a new file.
    ///
    /// The file identifies a variant that is built in code only by its name, so start a new file when
    /// its rules change.
    ///
    /// # Errors
    ///
    /// If the file cannot be used, is not a checkpoint, is damaged before its last line, or belongs to
    /// another position, variant or depth. The file is then left as it was.
    pub fn open(path: impl AsRef<Path>, position: &P, depth: u32) -> Result<Self, UnitsError> {
        Self::open_count(path.as_ref(), position, depth, Tally::Nodes)
    }

    fn open_count(path: &Path, position: &P, depth: u32, tally: Tally) -> Result<Self, UnitsError> {
        Self::open_with(path, &|found| {
            let Some(found) = found else { return Plan::split(position, depth, tally, None) };
            let wanted = identity(position, depth, tally, found.split);
            if *found != wanted {
                return Err(found.foreign(wanted.count()));
            }
            Plan::split(position, depth, tally, Some(found.split))
        })
    }

    /// Like [`Checkpoint::open`], for a count that is already split.
    ///
    /// # Errors
    ///
    /// As [`Checkpoint::open`], and if the file belongs to another split.
    pub fn open_plan(path: impl AsRef<Path>, plan: &Plan<P>) -> Result<Self, UnitsError> {
        Self::open_with(path.as_ref(), &|_| Ok(plan.clone()))
    }

    fn open_with(path: &Path, plan_for: &PlanFor<'_, P>) -> Result<Self, UnitsError> {
        let mut file = open_locked(path)?;
        let first = format::records(&mut file).next().transpose()?;
        let identity = first.as_ref().map(|record| record.header(format::RESULTS));
        let found = identity.as_ref().and_then(|identity| identity.as_ref().ok());
        let mut results = Merge::new(plan_for(found)?);

        let mut header = Vec::new();
        results.plan().write_results_header(&mut header)?;
        let (_, start) = read_end(&mut file, header.len())?;
        let is_unstarted = file.metadata()?.len() < header.len() as u64
            && header.starts_with(&start[..text_length(&start)]);
        if is_unstarted || first.is_none() {
            cut(&mut file, 0)?;
            file.write_all(&header)?;
        } else {
            file.rewind()?;
            let ending = results.read_records(format::records(&mut file))?;
            mend_end(&mut file, ending)?;
        }
        Ok(Self { file, results, synced: Instant::now() })
    }

    /// The results so far, with their plan, the missing units and the total.
    pub fn results(&self) -> &Merge<P> {
        &self.results
    }

    /// Records the result of the unit numbered `unit`.
    ///
    /// # Errors
    ///
    /// As [`Merge::add`], and if the file cannot be written.
    pub fn record(&mut self, unit: usize, nodes: &[u128]) -> Result<(), UnitsError> {
        if !self.results.has(unit, nodes)? {
            let end = self.file.stream_position()?;
            if let Err(error) = self.results.plan().write_result(&self.file, unit, nodes) {
                // Remove the partial line, since only the last line may be torn.
                let _ = cut(&mut self.file, end);
                return Err(error.into());
            }
        }
        self.results.add(unit, nodes)?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}

impl<P> Drop for Checkpoint<P> {
    fn drop(&mut self) {
        let _ = self.file.sync_data();
    }
}

fn open_locked(path: &Path) -> Result<File, UnitsError> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(UnitsError::malformed("a checkpoint must be a regular file"));
    }
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(UnitsErrorKind::InUse.into()),
        // Some network file systems have no locks, and clusters often use them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Drops a torn last line, and leaves the file ready for the next one.
fn mend_end(file: &mut File, ending: Ending) -> Result<(), UnitsError> {
    // More than the longest line that can be read.
    let (offset, end) = read_end(file, 1 << 21)?;
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    if ending == Ending::Torn
        && let Some(last) = end[..text_length(&end)].iter().rposition(is_break)
    {
        cut(file, offset + last as u64 + 1)?;
    } else if !end.last().is_some_and(is_break) {
        cut(file, offset + text_length(&end) as u64)?;
        file.write_all(b"\n")?;
    }
    Ok(())
}

/// The offset of the file's last bytes, and at most `most` of those bytes.
fn read_end(file: &mut File, most: usize) -> Result<(u64, Vec<u8>), UnitsError> {
    let (offset, mut bytes) = (file.metadata()?.len().saturating_sub(most as u64), Vec::new());
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut bytes)?;
    Ok((offset, bytes))
}

/// The length without white space at the end, or the NULs that a power cut can leave there.
fn text_length(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1)
}

fn cut(file: &mut File, length: u64) -> Result<(), UnitsError> {
    file.set_len(length)?;
    file.seek(SeekFrom::Start(length))?;
    Ok(())
}
