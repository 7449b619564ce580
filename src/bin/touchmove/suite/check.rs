//! Counting a suite's positions on every thread.

use std::path::Path;

use touchmove::{
    AnyPosition,
    perft::{Expectation, Perft, PerftError},
};

use crate::progress::Progress;

/// A count of this many nodes gets all the threads. A smaller one gets one thread.
const LARGE: u128 = 1_000_000_000;

/// One count to verify.
pub struct Check<'a> {
    pub file: &'a Path,
    pub position: AnyPosition,
    pub expected: Expectation,
    pub is_first_of_position: bool,
}

impl Check<'_> {
    /// Its part of the progress bar.
    pub fn work(&self) -> u64 {
        u64::try_from(self.expected.nodes).unwrap_or(u64::MAX)
    }

    pub fn job(&self) -> Job<'_> {
        Job { position: &self.position, depth: self.expected.depth, size: self.expected.nodes }
    }
}

/// One count to make.
pub struct Job<'a> {
    pub position: &'a AnyPosition,
    pub depth: u32,
    /// About how many nodes it has.
    pub size: u128,
}

/// Our count for each job.
pub fn count_all(perft: Perft<'_>, jobs: &[Job<'_>]) -> Result<Vec<u128>, PerftError> {
    let all = jobs.iter().map(|job| job.size as f64).sum::<f64>().max(1.0);
    let small = jobs.iter().filter(|job| job.size < LARGE);
    let (progress, mut done) =
        (Progress::new(), small.clone().map(|it| it.size as f64 / all).sum());
    let small: Vec<_> = small.map(|job| (job.position, job.depth)).collect();
    let mut small = progress.during(0.0..done, perft, |it| it.count_each(&small))?.into_iter();

    let count = |job: &Job<'_>| {
        if job.size < LARGE {
            return Ok(small.next().unwrap_or_default());
        }
        let part = done..done + job.size as f64 / all;
        done = part.end;
        progress.during(part, perft, |perft| perft.count(job.position, job.depth))
    };
    jobs.iter().map(count).collect()
}
