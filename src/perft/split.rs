//! Cutting a count into many small shares, for threads and for progress reports.

use std::collections::{HashMap, hash_map::Entry};

use super::PerftError;
use crate::{
    movegen::State,
    playable::{AnyPosition, Playable, View},
    variant::Layout,
};

/// A share is not cut below this depth, at which it takes some microseconds.
const SHALLOWEST: u32 = 4;

/// A share of one ply more is cut only until there are this many for each thread, since the smallest
/// shares leave the lanes partly empty.
const FEW: usize = 32;

/// A part of a count.
#[derive(Debug)]
pub(super) struct Share {
    pub(super) position: AnyPosition,
    pub(super) depth: u32,
    /// How many lines of play lead here.
    pub(super) multiplicity: u128,
    /// Which of the caller's totals it adds to.
    pub(super) total: usize,
}

/// What to do with shares that have the same position, depth and total.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transpositions {
    CountEach,
    Merge,
}

/// The part of a position that the count below it depends on.
#[derive(PartialEq, Eq, Hash)]
enum CountKey {
    Standard(State),
    Variant(Box<Layout>),
}

impl CountKey {
    fn of(position: &impl Playable) -> Self {
        match position.view() {
            View::Standard(position) => Self::Standard(*position.state()),
            View::Variant(position) => Self::Variant(Box::new(position.scene().layout)),
        }
    }
}

/// Replaces `shares` with their children, ply by ply, until there are about `wanted` for so many
/// `threads`.
pub(super) fn split(
    mut shares: Vec<Share>,
    wanted: usize,
    threads: usize,
    transpositions: Transpositions,
) -> Result<Vec<Share>, PerftError> {
    while let Some(depth) = shares.iter().map(|share| share.depth).max()
        && let wanted = if depth > SHALLOWEST + 1 { wanted } else { wanted.min(FEW * threads) }
        && depth > SHALLOWEST
        && shares.len() < wanted
    {
        let mut next: Vec<Share> = Vec::new();
        let mut places = HashMap::new();
        while let Some(parent) = shares.pop() {
            for &mv in parent.position.legal_moves().iter() {
                let child = Share {
                    position: parent.position.after_unchecked(mv),
                    depth: parent.depth - 1,
                    ..parent
                };
                if transpositions == Transpositions::CountEach {
                    next.push(child);
                    continue;
                }
                match places.entry((CountKey::of(&child.position), child.total)) {
                    Entry::Vacant(place) => {
                        place.insert(next.len());
                        next.push(child);
                    }
                    Entry::Occupied(place) => {
                        let twin = &mut next[*place.get()].multiplicity;
                        *twin = twin.checked_add(child.multiplicity).ok_or(PerftError::Overflow)?;
                    }
                }
            }
            if shares.len() + next.len() >= wanted {
                break;
            }
        }
        // What was not cut stays in front: the larger shares should be started first.
        shares.append(&mut next);
    }
    Ok(shares)
}

/// The distinct positions one ply after those of `frontier`, each with the number of lines that
/// lead to it. Returns `None` if there are over `most`.
pub(super) fn next_ply<P: Playable>(
    frontier: &[(P, u128)],
    most: usize,
) -> Result<Option<Vec<(P, u128)>>, PerftError> {
    let (mut next, mut places) = (Vec::new(), HashMap::new());
    for (parent, multiplicity) in frontier {
        let moves = parent.legal_moves();
        if next.try_reserve(moves.len()).is_err() || places.try_reserve(moves.len()).is_err() {
            return Err(PerftError::SplitTooLarge);
        }
        for &mv in moves.iter() {
            let child = parent.after_unchecked(mv);
            let place = *places.entry(CountKey::of(&child)).or_insert_with(|| {
                next.push((child, 0_u128));
                next.len() - 1
            });
            let lines = &mut next[place].1;
            *lines = lines.checked_add(*multiplicity).ok_or(PerftError::Overflow)?;
        }
        if next.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(next))
}
