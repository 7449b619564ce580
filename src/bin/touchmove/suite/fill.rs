//! `touchmove suite --fill`, which writes a suite for a list of positions.

use std::io::{self, BufWriter, Write};

use touchmove::{
    AnyPosition,
    perft::{Case, Perft},
};

use super::check::{Job, count_all};
use crate::failure::{Failure, printable};

/// Writes each case with a count for every depth up to `deepest`, as long as those are at most
/// `most_nodes`. The counts that it has are kept. Returns the nodes that were counted.
pub fn fill(
    perft: Perft<'_>,
    mut cases: Vec<Case<AnyPosition>>,
    deepest: u32,
    most_nodes: u128,
) -> Result<u128, Failure> {
    let count_at = |case: &Case<AnyPosition>, depth| match depth {
        0 => Some(1),
        _ => case.expectations.iter().find(|it| it.depth == depth).map(|it| it.nodes),
    };
    let mut counted = 0_u128;
    for depth in 1..=deepest {
        let job = |(place, case)| {
            let last = count_at(case, depth - 1).filter(|&last| last <= most_nodes)?;
            // A ply multiplies the nodes by about thirty.
            let job = Job { position: &case.position, depth, size: last.saturating_mul(30) };
            count_at(case, depth).is_none().then_some((place, job))
        };
        let (places, jobs): (Vec<_>, Vec<_>) = cases.iter().enumerate().filter_map(job).unzip();
        for (place, nodes) in places.into_iter().zip(count_all(perft, &jobs)?) {
            counted = counted.saturating_add(nodes);
            if nodes <= most_nodes {
                cases[place].add_count(depth, nodes);
            }
        }
    }
    let mut output = BufWriter::new(io::stdout().lock());
    cases.iter().try_for_each(|case| writeln!(output, "{}", printable(case)))?;
    output.flush()?;
    Ok(counted)
}
