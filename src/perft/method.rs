//! The ways to count, and running one on this machine's back end.

use std::fmt;

use super::{
    Perft,
    entries::Entries,
    every_leaf::EveryLeaf,
    fast::{Fast, FastStats},
    frontier::Tally,
    to_any, variant,
    walk::{self, Bulk, Walk},
};
use crate::{
    cpu::{Cpu, Task, dispatch},
    movegen::State,
    playable::{Playable, View},
    position::Position,
    types::from_str,
};

/// What a count does at the leaves. Every method gives the same total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The quickest method. It sums most of the last two plies without playing them.
    #[default]
    Fast,
    /// Bulk counting: it generates the last ply's moves as sets, and counts them without playing them.
    Bulk,
    /// Makes every leaf as a copy, by [`Position::after_unchecked`].
    CopyMake,
    /// Makes every leaf in place by [`Position::make_unchecked`], and unmakes it from an undo record.
    MakeUnmake,
}

impl Method {
    const ALL: [Self; 4] = [Self::Fast, Self::Bulk, Self::CopyMake, Self::MakeUnmake];

    /// `fast`, `bulk`, `copy-make` or `make-unmake`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Bulk => "bulk",
            Self::CopyMake => "copy-make",
            Self::MakeUnmake => "make-unmake",
        }
    }

    /// Whether the method plays every leaf. Such a method uses no hash table.
    pub const fn plays_every_leaf(self) -> bool {
        matches!(self, Self::CopyMake | Self::MakeUnmake)
    }

    /// The method that runs when this one is asked for in `position`. A variant has only `Bulk` and
    /// `CopyMake`.
    pub fn used_in(self, position: &impl Playable) -> Self {
        match self {
            _ if to_any(position).as_standard().is_some() => self,
            Self::Fast | Self::Bulk => Self::Bulk,
            Self::CopyMake | Self::MakeUnmake => Self::CopyMake,
        }
    }
}

impl Perft<'_> {
    /// Hands `work` a walk for the trees below `roots`, on this machine's back end. Nodes are counted
    /// by `fast` if that is the method, and otherwise by `bulk`.
    pub(super) fn with_walk<R>(
        &self,
        tally: Tally,
        roots: &[State],
        mut work: impl FnMut(&mut dyn Walk) -> Option<R>,
    ) -> Option<R> {
        let (method, mut answer) = (self.method, None);
        dispatch(WithWalk { tally, method, roots, work: &mut |walk| answer = work(walk) });
        answer
    }

    /// Counts on this thread, a variant with the help of the `entries`. Returns `None` if it was stopped.
    pub(super) fn count_here(
        &self,
        root: &impl Playable,
        depth: u32,
        entries: Option<&Entries>,
    ) -> Option<u128> {
        match root.view() {
            View::Standard(root) => self.count_standard(root, depth),
            View::Variant(root) => variant::count(self.method, root, depth, entries, self.stop),
        }
    }

    fn count_standard(&self, root: &Position, depth: u32) -> Option<u128> {
        let stop = self.stop;
        let method = match (self.method, depth) {
            (_, 0) => return Some(1),
            (Method::CopyMake | Method::MakeUnmake, _) => {
                let unmakes = self.method == Method::MakeUnmake;
                return dispatch(EveryLeaf { root: *root, depth, unmakes, stop }).map(u128::from);
            }
            (_, 1) => Method::Bulk,
            (method, _) => method,
        };
        let root = walk::oriented(root.state(), depth);
        self.method(method)
            .with_walk(Tally::Nodes, &[root], |walk| walk::count_unhashed(walk, &root, depth, stop))
    }
}

from_str! {
    /// Reads the [name](Method::name).
    Method: |text| Self::ALL.into_iter().find(|it| it.name() == text),
        "fast, bulk, copy-make or make-unmake";
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

struct WithWalk<'a> {
    tally: Tally,
    method: Method,
    roots: &'a [State],
    work: &'a mut dyn FnMut(&mut dyn Walk),
}

impl Task for WithWalk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) {
        match (self.tally, self.method) {
            (Tally::Stats, _) => walk::with_walk::<C, FastStats<C>>(cpu, self.roots, self.work),
            (_, Method::Fast) => walk::with_walk::<C, Fast<C>>(cpu, self.roots, self.work),
            _ => walk::with_walk::<C, Bulk>(cpu, self.roots, self.work),
        }
    }
}
