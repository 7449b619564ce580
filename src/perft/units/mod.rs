//! Long counts, cut into work units that can be counted anywhere and at any time.
//!
//! A [`Plan`] lists the units, [`Perft::count_units`] counts some, a [`Checkpoint`] keeps their
//! results in a file, and a [`Merge`] sums them. `docs/long-counts.md` specifies the files.
//!
//! ```
//! use std::sync::Mutex;
//! use touchmove::{Position, perft::{Perft, units::{Merge, Plan}}};
//!
//! let plan = Plan::new(&Position::start(), 5)?;
//! let merge = Mutex::new(Merge::new(plan.clone()));
//! for machine in 0..3 {
//!     let units = plan.share(machine, 3);
//!     Perft::new().count_units(&plan, &units, |unit, nodes| merge.lock().unwrap().add(unit, nodes))?;
//! }
//! assert_eq!(merge.lock().unwrap().total()?, 4_865_609);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod error;
mod format;
mod merge;
mod plan;
mod positions;

use std::sync::OnceLock;

pub use checkpoint::Checkpoint;
pub use error::{UnitsError, UnitsErrorKind};
pub use merge::Merge;
pub use plan::Plan;

use super::{
    Perft, PerftError, children_of,
    frontier::{Count, DEPTH, MOST_ROOTS},
    progress::Span,
    to_any,
};
use crate::playable::{AnyPosition, Playable};
use format::Split;

/// Units that are positions are counted in about this many batches. Transpositions within a batch are
/// merged, and an interruption loses one batch.
const BATCHES: usize = 64;

type Deliver<'a> = dyn Fn(usize, &[u128]) -> Result<(), PerftError> + Sync + 'a;

impl Perft<'_> {
    /// Counts those `units` of the `plan` that exist, and hands each to `deliver` with its result, in
    /// any order and from any thread. The result is for [`Merge::add`] or [`Checkpoint::record`].
    ///
    /// Units of chess merge transpositions in the hash table, or in 128 MB if there is none. The table
    /// keeps their frontier, so that a later call for the same plan starts at once.
    ///
    /// # Errors
    ///
    /// The first error of `deliver`, or of [`Perft::count`].
    pub fn count_units<P: Playable, E: From<PerftError> + Send + Sync>(
        &self,
        plan: &Plan<P>,
        units: &[usize],
        deliver: impl Fn(usize, &[u128]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let units: Vec<_> = units.iter().copied().filter(|&unit| unit < plan.units()).collect();
        let failure = OnceLock::new();
        let deliver = |unit, nodes: &[u128]| {
            deliver(unit, nodes).map_err(|error| {
                failure.get_or_init(|| error);
                PerftError::Stopped
            })
        };
        let counted = match plan.identity.split {
            _ if units.is_empty() => Ok(()),
            Split::Plies(plies) => {
                let position = |unit: usize| to_any(&plan.positions[unit].0);
                let batch = plan.units().div_ceil(BATCHES).min(MOST_ROOTS);
                self.count_positions(&position, plan.depth() - plies, &units, batch, &deliver)
            }
            Split::Groups(_) => {
                self.count_groups(&to_any(plan.position()), &plan.identity, &units, &deliver)
            }
        };
        failure.into_inner().map_or(counted.map_err(E::from), Err)
    }

    fn count_positions(
        &self,
        position: &dyn Fn(usize) -> AnyPosition,
        depth: u32,
        units: &[usize],
        batch: usize,
        deliver: &Deliver<'_>,
    ) -> Result<(), PerftError> {
        for (number, some) in units.chunks(batch).enumerate() {
            let [start, end] =
                [0, some.len()].map(|more| (number * batch + more) as f64 / units.len() as f64);
            let roots: Vec<_> = some.iter().map(|&unit| position(unit)).collect();
            let totals = self.within(Span::WHOLE.part(start, end)).totals(&roots, depth)?;
            some.iter().zip(totals).try_for_each(|(&unit, nodes)| deliver(unit, &[nodes]))?;
        }
        Ok(())
    }

    fn count_groups(
        &self,
        root: &AnyPosition,
        identity: &format::Identity,
        wanted: &[usize],
        deliver: &Deliver<'_>,
    ) -> Result<(), PerftError> {
        let (Some(standard), Split::Groups(units)) = (root.as_standard(), identity.split) else {
            return Ok(());
        };
        let (depth, tally) = (identity.depth - 1, identity.tally);
        if depth < DEPTH {
            // Only statistics have such a plan, and it has one unit.
            return deliver(0, &self.stats_by_move(standard, identity.depth)?);
        }
        let child = |&mv| tally.orient(&standard.state().after(mv), depth);
        let roots: Vec<_> = children_of(standard).0.iter().map(child).collect();
        let count = Count { roots: &roots, depth, tally, units, wanted };
        self.with_table(|table| table.with_memory(self.stop, |it| count.run(*self, it, deliver)))
    }
}
