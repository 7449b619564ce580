//! Two plies from one group, with equal positions merged in the cache.
//!
//! A group is the moves after which the mover occupies the same squares. That side does not move in
//! the next ply. So two lines that transpose within these two plies are in the same group, unless a
//! capture in the second ply brings them together.

use std::mem;

use xxhash_rust::xxh3::xxh3_128;

use super::{
    block::Bundle,
    key_set::KeySet,
    keys::ChildKeys,
    multiplicities::Term,
    packed::{pack, unpack},
    piece::Piece,
};
use crate::{
    cpu::{Cpu, Task, dispatch, prefetch},
    movegen::State,
    perft::{PerftError, walk::Children},
    types::{Action, Move, MoveList, Square},
};

/// The distinct positions after a group's moves.
#[derive(Default)]
pub(super) struct FirstPly {
    set: KeySet,
    pub(super) states: Vec<State>,
    /// For each move, the number of the position that it leads to.
    pub(super) targets: Vec<u32>,
}

/// The distinct children of some of the first ply's positions.
#[derive(Default)]
pub(super) struct SecondPly {
    pub(super) set: KeySet,
    room: usize,
    /// For each child, the first move that led to it, and then filler.
    first_moves: Vec<Move>,
    /// For each parent, how many children it was the first to reach, and how many it has.
    new_children: Vec<u16>,
    pub(super) child_counts: Vec<u16>,
    /// For each move of each parent, the number of the child, and then filler.
    pub(super) targets: Vec<u32>,
}

/// What a thread keeps from one group to the next.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) first: FirstPly,
    pub(super) second: SecondPly,
}

/// One group of a piece, or a few small ones.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub(super) piece: Piece<'a>,
    pub(super) bundles: &'a [[u64; 2]],
    /// How many positions of the second ply may be held at once.
    pub(super) held: usize,
}

impl<'a> Group<'a> {
    /// For each move, the terms of the position that it starts from.
    pub(super) fn terms(self) -> impl Iterator<Item = &'a [Term]> {
        self.bundles.iter().copied().map(Bundle).flat_map(move |bundle| {
            let block = bundle.block(self.piece.blocks);
            bundle.places().into_iter().map(move |place| block.terms(place.index()))
        })
    }
}

impl FirstPly {
    pub(super) fn fill(&mut self, group: Group<'_>) {
        dispatch(FillFirst(self, group));
    }
}

impl SecondPly {
    /// Calls `work` with the children of the `parents`, as many at a time as may be `held`.
    pub(super) fn for_children(
        &mut self,
        mut parents: &[State],
        held: usize,
        mut work: impl FnMut(&Self, Children<'_>) -> Result<(), PerftError>,
    ) -> Result<(), PerftError> {
        while !parents.is_empty() {
            // There is always room for the children of the first parent.
            self.room = (24 * parents.len()).min(held).max(1 << 10);
            dispatch(FillSecond(self, parents));
            let (taken, rest) = parents.split_at(self.child_counts.len());
            let moves = &self.first_moves[..self.set.len()];
            work(self, Children { parents: taken, counts: &self.new_children, moves })?;
            parents = rest;
        }
        Ok(())
    }
}

struct FillFirst<'a>(&'a mut FirstPly, Group<'a>);

impl Task for FillFirst<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) {
        let Self(FirstPly { set, states, targets }, Group { piece, bundles, .. }) = self;
        let moves = bundles.iter().map(|&it| Bundle(it).places().len()).sum();
        set.reset(moves);
        states.clear();
        targets.clear();
        let (mut children, mut keys, mut numbers) = (Vec::new(), Vec::new(), [0; 64]);
        for (index, bundle) in bundles.iter().copied().map(Bundle).enumerate() {
            if let Some(next) = bundles.get(index + 1).copied().map(Bundle) {
                next.block(piece.blocks).positions.chunks(2).for_each(|it| prefetch(it.as_ptr()));
            }
            let (Some(mv), block) = (bundle.mv(), bundle.block(piece.blocks)) else { continue };
            children.clear();
            keys.clear();
            for place in bundle.places() {
                let child = unpack(&block.positions[place.index()], piece.turn).after(mv);
                let key = xxh3_128(bytemuck::bytes_of(&pack(&child)));
                set.prefetch(key);
                children.push(child);
                keys.push(key);
            }
            set.insert(&keys, &mut numbers, |_, _| ());
            for (child, &number) in children.iter().zip(&numbers) {
                if number as usize == states.len() {
                    states.push(*child);
                }
            }
            targets.extend_from_slice(&numbers[..keys.len()]);
        }
    }
}

/// Takes the first of the parents, and stops at one whose children might not fit.
struct FillSecond<'a>(&'a mut SecondPly, &'a [State]);

impl Task for FillSecond<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) {
        let Self(
            SecondPly { set, room, first_moves, new_children, child_counts, targets },
            parents,
        ) = self;
        set.reset(*room);
        if first_moves.len() <= *room {
            first_moves.resize(*room + 1, Move::new(Action::CASTLE, Square::A1, Square::H1));
        }
        new_children.clear();
        child_counts.clear();
        targets.resize(targets.len().max(3 * *room), 0);
        let (first_moves, mut linked) = (&mut first_moves[..], 0);
        let mut child_keys = ChildKeys::EMPTY_BOARD;
        // Each parent's keys are made one turn before they are inserted, so that their slots are in
        // the cache by then.
        let [mut this, mut next] =
            [&mut (MoveList::new(), Vec::new()), &mut (MoveList::new(), Vec::new())];
        for turn in 0..=parents.len() {
            mem::swap(&mut this, &mut next);
            if let (Some(parent), (moves, keys)) = (parents.get(turn), &mut *next) {
                parent.legal_moves_into(moves);
                child_keys.set_parent(parent);
                keys.resize(keys.len().max(moves.len()), 0);
                for (&mv, key) in moves.iter().zip(keys) {
                    *key = child_keys.after(parent, mv);
                    set.prefetch(*key);
                }
            }
            let ((moves, keys), known) = (&*this, set.len());
            if turn == 0 {
                continue;
            } else if known + moves.len() > *room || linked + moves.len() > targets.len() {
                break;
            }
            let numbers = &mut targets[linked..][..moves.len()];
            set.insert(keys, numbers, |place, number| first_moves[number] = moves[place]);
            linked += moves.len();
            new_children.push((set.len() - known) as u16);
            child_counts.push(moves.len() as u16);
        }
    }
}
