//! Progress through a count that has parts within parts.

use super::Perft;

/// Progress that has no natural unit is reported out of this many.
const STEPS: usize = 1 << 20;

/// A part of some work, which as a whole runs from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: f64,
    end: f64,
}

impl Span {
    pub(super) const WHOLE: Self = Self { start: 0.0, end: 1.0 };

    /// The part of one `ply`, where each ply up to `depth` is counted in turn. A ply has about ten
    /// times as many distinct positions as the last.
    pub(super) fn of_ply(ply: u32, depth: u32) -> Self {
        let end = 0.1_f64.powi((depth - ply) as i32);
        Self { start: end / 10.0, end }
    }

    /// Where the whole is when this `fraction` of the part is done.
    pub(super) fn at(self, fraction: f64) -> f64 {
        self.start * (1.0 - fraction) + self.end * fraction
    }

    pub(super) fn part(self, start: f64, end: f64) -> Self {
        Self { start: self.at(start), end: self.at(end) }
    }
}

impl Perft<'_> {
    /// The same way to count, for a part of the work that this one reports on.
    pub(super) fn within(self, part: Span) -> Self {
        Self { span: self.span.part(part.start, part.end), ..self }
    }

    pub(super) fn without_progress(self) -> Self {
        Self { progress: None, ..self }
    }

    /// Reports that this `fraction` of the work is done.
    pub(super) fn report(&self, fraction: f64) {
        if let Some(report) = self.progress {
            report((self.span.at(fraction) * STEPS as f64).round() as usize, STEPS);
        }
    }
}
