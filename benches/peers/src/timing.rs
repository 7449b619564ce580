//! Timing on a machine whose speed drifts.

use std::time::Instant;

use anyhow::Result;

/// Something to time. It returns its own seconds.
pub type Runner<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

pub fn seconds<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// The best time of each runner, run in turn so that all of them meet the same drift.
pub fn best_in_turn(rounds: usize, mut runners: Vec<Runner<'_>>) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; runners.len()];
    for _ in 0..rounds {
        for (best, runner) in best.iter_mut().zip(&mut runners) {
            *best = best.min(runner()?);
        }
    }
    Ok(best)
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
