//! Counting in a variant, whose pieces and rules generate every position's moves.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    vec,
};

use super::{HashTable, Method, table::Fingerprint};
use crate::variant::{MoveSets, Scene, VariantPosition};

/// Below this depth, counting costs less than hashing a scene.
const SHALLOWEST_HASHED: usize = 2;

struct Walk<'a> {
    variant: u64,
    method: Method,
    table: Option<&'a HashTable>,
    stop: &'a AtomicBool,
}

/// The nodes `depth` plies below `root`; `None` if stopped.
pub(super) fn count(
    method: Method,
    root: &VariantPosition,
    depth: u32,
    table: Option<&HashTable>,
    stop: &AtomicBool,
) -> Option<u128> {
    let walk = Walk { variant: root.variant_id(), method, table, stop };
    walk.nodes(&root.scene(), &mut vec![MoveSets::default(); depth as usize])
}

impl Walk<'_> {
    /// `lists` has room for the moves of each ply that is left.
    fn nodes(&self, scene: &Scene<'_>, lists: &mut [MoveSets]) -> Option<u128> {
        let depth = lists.len() as u32;
        let Some(table) = self.table.filter(|_| lists.len() >= SHALLOWEST_HASHED) else {
            return self.sum_below(scene, lists);
        };
        let fingerprint = Fingerprint::of_variant(self.variant, &scene.layout, depth);
        table.get(fingerprint).or_else(|| {
            let nodes = self.sum_below(scene, lists)?;
            table.put(fingerprint, nodes);
            Some(nodes)
        })
    }

    fn sum_below(&self, scene: &Scene<'_>, lists: &mut [MoveSets]) -> Option<u128> {
        let Some((moves, deeper)) = lists.split_first_mut() else {
            std::hint::black_box(scene);
            return Some(1);
        };
        scene.fill_with_legal_moves(moves);
        if deeper.is_empty() && self.method != Method::MakeUnmake {
            return Some(moves.len() as u128);
        }
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        moves.iter().map(|mv| self.nodes(&scene.after_unchecked(mv), deeper)).sum()
    }
}
