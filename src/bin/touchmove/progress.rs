//! A progress bar on standard error, for long runs on a terminal.

use std::{
    ops::Range,
    sync::OnceLock,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use touchmove::perft::Perft;

/// A run that is over by then never shows a bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new() }
    }

    /// Does `work`, whose reports move the bar through this `part` of its length, from 0 to 1.
    pub fn during<T>(
        &self,
        part: Range<f64>,
        perft: Perft<'_>,
        work: impl FnOnce(Perft<'_>) -> T,
    ) -> T {
        const STEPS: u64 = 1 << 20;
        work(perft.on_progress(&|done, total| {
            let fraction = part.start + (part.end - part.start) * done as f64 / total as f64;
            self.update((fraction * STEPS as f64) as u64, STEPS);
        }))
    }

    pub fn update(&self, done: u64, total: u64) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template(
                "{wide_bar} {percent:>3}%  {elapsed} gone, about {eta} left",
            );
            let bar =
                ProgressBar::new(total).with_position(done).with_elapsed(self.started.elapsed());
            bar.reset_eta();
            // A bar clears itself when it is dropped.
            bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.set_position(done.max(bar.position()));
    }
}
