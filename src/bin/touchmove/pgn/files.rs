//! Reading every game of the files that a user names.

use std::{
    io, iter, mem,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use touchmove::{
    pgn::{Batch, Encoding, Reader, map_in_order},
    text::{Counted, unpack_on_threads},
};

use super::{
    budget::{Budget, Hold},
    report::{Job, Note, Output, Report},
};
use crate::{
    count_args::threads_or_every_core,
    failure::{Answer, Failure, tell},
    input,
    progress::Progress,
    rules_args::VariantArg,
};

/// Rows that wait for their turn are held in memory, and one thread writes them all. More threads than
/// this would only wait.
const MOST_THREADS_FOR_ROWS: NonZeroUsize = NonZeroUsize::new(4).unwrap();

#[derive(clap::Args)]
pub struct Files {
    /// The PGN files, plain, .zip, .gz, .bz2 or .zst; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many threads read games [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The files' encoding, like windows-1251 [default: UTF-8 or UTF-16, or else a guess]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    variant: VariantArg,
}

/// How far the reading has come.
#[derive(Default)]
struct Counts {
    /// The bytes that have been taken from the files, and those of them that have been unpacked.
    taken: Arc<AtomicU64>,
    unpacked: AtomicU64,
    /// The games in the files that are finished.
    games: AtomicU64,
}

/// What a file gives at a time. A batch holds its share of the memory budget.
type Part = io::Result<(Hold<'static>, Batch)>;

impl Files {
    pub fn threads(&self) -> NonZeroUsize {
        threads_or_every_core(self.threads)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Does the `job`, and hands the reports to `consume` in the order of the input. A closed pipe
    /// leaves the answer as it stood.
    pub fn read(
        &self,
        job: Job<'_>,
        consume: &mut dyn FnMut(Report<'_>) -> Result<(), Failure>,
    ) -> Result<Answer, Failure> {
        let (counts, total) = (Counts::default(), self.size());
        let (mut progress, mut answer, mut said) = (Progress::new(), Answer::Yes, Vec::new());
        let threads = match job.output {
            Output::Rows(_) => self.threads().min(MOST_THREADS_FOR_ROWS),
            _ => self.threads(),
        };
        let parts = |file| {
            let place = (file, counts.games.load(Relaxed));
            self.parts(file, threads, &counts).map(move |part| (place, part))
        };
        let report = |(place @ (file, _), part): (_, Part)| match part {
            Ok((_hold, batch)) => Report::of(&batch, place, self.variant.variant.as_ref(), job),
            Err(error) => {
                let notes = vec![Note::about(file, Answer::Unreadable, error.to_string())];
                Ok(Report { notes, ..Report::default() })
            }
        };
        let outcome = map_in_order(self.paths().flat_map(parts), threads, report, |report| {
            let mut report = report?;
            for note in mem::take(&mut report.about_file) {
                said.retain(|it: &Note<'_>| (it.file, &it.member) == (note.file, &note.member));
                if !said.contains(&note) {
                    said.push(note.clone());
                    report.notes.insert(0, note);
                }
            }
            if let Some(worst) = report.notes.iter().map(|note| note.answer).max() {
                answer = answer.max(worst);
                // The old bar leaves the screen before a note is written over it.
                progress = Progress::new();
            } else if let Some(total) = total {
                progress.update(counts.unpacked.load(Relaxed), total);
            }
            consume(report)
        });
        match outcome {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(answer),
            Err(failure) => Err(failure),
        }
    }

    /// Like [`Files::read`], for a command whose results are the games. It tells the notes, and at the
    /// end the tags that no game had. Returns also how many games were picked, out of how many.
    pub fn pick(
        &self,
        job: Job<'_>,
        write: &mut dyn FnMut(Report<'_>) -> Result<(), Failure>,
    ) -> Result<(Answer, Option<String>), Failure> {
        let (mut picked, mut games, mut is_whole) = (0, 0, true);
        let answer = self.read(job, &mut |report| {
            report.notes.iter().for_each(tell);
            (picked, games) = (picked + report.picked, games + report.games);
            write(report).inspect_err(|_| is_whole = false)
        })?;
        let mut unseen: Vec<_> = job.selection.unseen_tags().collect();
        if let (Output::JsonLines(table) | Output::Rows(table), 1..) = (job.output, picked) {
            unseen.extend(table.unseen_tags());
        }
        for tag in unseen.into_iter().filter(|_| is_whole && games > 0) {
            tell(format_args!("warning: no game has the tag {tag}: is it misspelt?"));
        }
        Ok((answer, is_whole.then(|| format!("picked {picked} of {games} games"))))
    }

    /// The bytes to read, unless a pipe keeps that from being known.
    fn size(&self) -> Option<u64> {
        let size = |file: &Path| Some(file.metadata().ok().filter(|it| it.is_file())?.len());
        self.paths().map(size).sum()
    }

    fn parts<'a>(
        &self,
        file: &Path,
        threads: NonZeroUsize,
        counts: &'a Counts,
    ) -> impl Iterator<Item = Part> + Send + use<'a> {
        /// The text that the threads are working on.
        static TEXT: Budget = Budget::new(48 << 20);

        let mut opened = input::open_while_writing(file).map_err(Some).map(|input| {
            let input = input::boxed(Counted { input, bytes: counts.taken.clone() });
            let input = unpack_on_threads(input, threads);
            match self.encoding {
                Some(encoding) => Reader::with_encoding(input, encoding),
                None => Reader::new(input),
            }
        });
        let batches = iter::from_fn(move || match &mut opened {
            Ok(reader) => {
                let batch = reader.next_batch().transpose();
                counts.unpacked.store(
                    counts.taken.load(Relaxed).saturating_sub(reader.bytes_set_aside()),
                    Relaxed,
                );
                if batch.is_none() {
                    counts.games.fetch_add(reader.games_so_far(), Relaxed);
                }
                batch
            }
            Err(error) => error.take().map(Err),
        });
        batches.map(|batch| batch.map(|batch| (TEXT.hold(batch.size()), batch)))
    }
}

/// Writes what a report has for standard output.
pub fn print(report: Report<'_>) -> Result<(), Failure> {
    Ok(report.output.copy_to(&mut io::stdout())?)
}
