//! Counting in a variant, whose pieces and rules generate every position's moves.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    Method,
    entries::{Entries, Fingerprint},
};
use crate::{
    cpu::{Cpu, Task, dispatch_narrow},
    variant::{Scene, VariantPosition},
};

/// Below this depth, counting costs less than a look-up.
const SHALLOWEST_HASHED: u32 = 2;

struct Walk<'a> {
    root: &'a VariantPosition,
    depth: u32,
    method: Method,
    table: Option<&'a Entries>,
    stop: &'a AtomicBool,
}

/// The nodes `depth` plies below `root`; `None` if stopped.
pub(super) fn count(
    method: Method,
    root: &VariantPosition,
    depth: u32,
    table: Option<&Entries>,
    stop: &AtomicBool,
) -> Option<u128> {
    dispatch_narrow(Walk { root, depth, method, table, stop })
}

impl Task for Walk<'_> {
    type Output = Option<u128>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<u128> {
        self.nodes(cpu, &self.root.scene(), self.depth)
    }
}

impl Walk<'_> {
    fn nodes<C: Cpu>(&self, cpu: C, scene: &Scene<'_>, depth: u32) -> Option<u128> {
        if depth == 0 {
            std::hint::black_box(scene);
            return Some(1);
        }
        let Some(table) = self.table.filter(|_| depth >= SHALLOWEST_HASHED) else {
            return self.sum_below(cpu, scene, depth);
        };
        let fingerprint = Fingerprint::of(self.root.variant_id(), scene, depth);
        table.get(fingerprint).or_else(|| {
            let nodes = self.sum_below(cpu, scene, depth)?;
            table.put(fingerprint, nodes);
            Some(nodes)
        })
    }

    fn sum_below<C: Cpu>(&self, cpu: C, scene: &Scene<'_>, depth: u32) -> Option<u128> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        let moves = scene.legal_moves();
        if depth != 2 || self.method.plays_every_leaf() {
            let below = |mv| self.nodes(cpu, &scene.after_unchecked(mv), depth - 1);
            return moves.iter().map(below).sum();
        }
        cpu.enter(
            #[inline(always)]
            || {
                let mut leaves = 0_usize;
                for mv in moves.iter() {
                    let next = scene.after_unchecked(mv);
                    if !next.is_ended_by_rule() {
                        next.generate_on(cpu, &mut leaves);
                    }
                }
                Some(leaves as u128)
            },
        )
    }
}
