//! Walking the tree down to where a [`Counter`] takes over.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    vec::Vec,
};

use super::table::{Fingerprint, HashTable};
use crate::{
    cpu::Cpu,
    movegen::{Generator, State},
    types::{Color, MoveList},
};

/// Counts the last plies below each position that it is handed, now or later.
pub(super) trait Counter<C: Cpu> {
    /// How many plies that is.
    const PLIES: u32;

    /// A counter for the tree of this `depth` below `root`, which it may swap for an equivalent.
    fn new(cpu: C, root: &mut State, depth: u32) -> Self;

    fn add(&mut self, state: &State);

    /// The nodes below the positions added since the last call.
    fn take_total(&mut self) -> u64;
}

/// The `bulk` method: the last ply's moves are generated as sets, and counted but not played.
pub(super) struct Bulk(u64);

impl<C: Cpu> Counter<C> for Bulk {
    const PLIES: u32 = 1;

    fn new(_: C, _: &mut State, _: u32) -> Self {
        Self(0)
    }

    #[inline(always)]
    fn add(&mut self, state: &State) {
        self.0 += Generator::on::<C::Quad>(state).count() as u64;
    }

    #[inline(always)]
    fn take_total(&mut self) -> u64 {
        std::mem::take(&mut self.0)
    }
}

/// Below this depth, counting costs less than a trip to main memory.
const SHALLOWEST_HASHED: u32 = 3;

/// Without a table, the counter is asked for its total at this depth. That is seldom enough to
/// keep its lanes full, and often enough to stop within a moment and to stay within 64 bits.
const DEEPEST_BATCH: u32 = 4;

pub(super) struct Walk<'a, C, K> {
    cpu: C,
    counter: K,
    table: Option<&'a HashTable>,
    stop: &'a AtomicBool,
}

impl<'a, C: Cpu, K: Counter<C>> Walk<'a, C, K> {
    /// The nodes `depth` plies below `root`, at least [`Counter::PLIES`]; `None` if stopped.
    pub(super) fn count(
        cpu: C,
        mut root: State,
        depth: u32,
        table: Option<&'a HashTable>,
        stop: &'a AtomicBool,
    ) -> Option<u128> {
        let mut walk = Self { cpu, counter: K::new(cpu, &mut root, depth), table, stop };
        match table {
            Some(table) if depth >= SHALLOWEST_HASHED => {
                walk.hashed(table, &root, Fingerprint::of(&root, depth), depth)
            }
            _ => walk.nodes(&root, depth),
        }
    }

    fn nodes(&mut self, state: &State, depth: u32) -> Option<u128> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        if depth <= if self.table.is_some() { SHALLOWEST_HASHED } else { DEEPEST_BATCH } {
            self.feed(state, depth);
            return Some(self.counter.take_total().into());
        }

        let mut moves = MoveList::new();
        state.legal_moves_into(&mut moves);
        let children = moves.iter().map(|&mv| state.after(mv));
        let Some(table) = self.table else {
            return children.map(|child| self.nodes(&child, depth - 1)).sum();
        };
        // Asking for every child's bucket before reading any lets the fetches overlap.
        let children: Vec<_> =
            children.map(|child| (child, Fingerprint::of(&child, depth - 1))).collect();
        children.iter().for_each(|&(_, fingerprint)| table.prefetch(fingerprint));
        children
            .iter()
            .map(|(child, fingerprint)| self.hashed(table, child, *fingerprint, depth - 1))
            .sum()
    }

    fn hashed(
        &mut self,
        table: &HashTable,
        state: &State,
        fingerprint: Fingerprint,
        depth: u32,
    ) -> Option<u128> {
        table.get(fingerprint).or_else(|| {
            let nodes = self.nodes(state, depth)?;
            table.put(fingerprint, depth, nodes);
            Some(nodes)
        })
    }

    /// Hands the counter every position of its depth in this tree.
    #[inline(always)]
    fn feed(&mut self, state: &State, depth: u32) {
        self.cpu.enter(
            #[inline(always)]
            || {
                if depth == K::PLIES {
                    return self.counter.add(state);
                }
                let mut moves = MoveList::new();
                state.legal_moves_into(&mut moves);
                if depth == K::PLIES + 1 {
                    // A loop for each colour turns every pawn direction and rank into a constant.
                    match state.turn {
                        Color::White => {
                            self.feed_children(State { turn: Color::White, ..*state }, &moves)
                        }
                        Color::Black => {
                            self.feed_children(State { turn: Color::Black, ..*state }, &moves)
                        }
                    }
                } else {
                    for &mv in &moves {
                        self.feed(&state.after(mv), depth - 1);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn feed_children(&mut self, state: State, moves: &MoveList) {
        for &mv in moves {
            self.counter.add(&state.after(mv));
        }
    }
}
