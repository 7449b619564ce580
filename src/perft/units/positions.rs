//! Units that are the distinct positions after some plies, in the order of their FENs.
//!
//! That order does not depend on move generation, so any release can rebuild the units from a file's
//! header.

use smallvec::SmallVec;

use super::{UnitsError, UnitsErrorKind};
use crate::{
    notation::FenError,
    perft::{PerftError, split::next_ply},
    playable::Playable,
};

/// A plan is held in memory, and at this size takes some hundreds of megabytes.
pub(super) const MOST_UNITS: usize = 2_000_000;

/// Positions, each with the number of lines that lead to it.
pub(super) type Reached<P> = Vec<(P, u128)>;

/// The units and their ply. That is `plies` if given, and otherwise one that gives a convenient size.
pub(super) fn units<P: Playable>(
    root: &P,
    depth: u32,
    plies: Option<u32>,
) -> Result<(Reached<P>, u32), UnitsError> {
    let (reached, plies) = match plies {
        Some(plies) if (depth.min(1)..=depth).contains(&plies) => (after(root, plies)?, plies),
        Some(_) => return Err(UnitsErrorKind::Plies.into()),
        None => after_enough_plies(root, depth)?,
    };
    let mut fens = with_room_for(reached.len())?;
    // A FEN of standard chess is stored inline, which saves an allocation for each.
    let inline = |fen: String| PlainFen::from_slice(fen.as_bytes());
    fens.extend(reached.into_iter().map(|(it, lines)| (inline(plain_fen(&it)), lines)));
    fens.sort_unstable();
    let mut units = with_room_for(fens.len())?;
    for same in fens.chunk_by(|(a, _), (b, _)| a == b) {
        let lines = same.iter().try_fold(0_u128, |sum, &(_, more)| sum.checked_add(more));
        let (position, _) = root.with_fen(&String::from_utf8_lossy(&same[0].0)).map_err(bad_fen)?;
        units.push((position, lines.ok_or(PerftError::Overflow)?));
    }
    Ok((units, plies))
}

/// The number of the unit that stands for `position`.
pub(super) fn find<P: Playable>(units: &[(P, u128)], position: &P) -> Option<usize> {
    let fen = plain_fen(position);
    units.binary_search_by(|(unit, _)| unit.to_string().cmp(&fen)).ok()
}

/// Enough units for many threads. A deep count gets more, so that an interruption loses little work.
fn after_enough_plies<P: Playable>(root: &P, depth: u32) -> Result<(Reached<P>, u32), UnitsError> {
    let wanted = |plies| match depth - plies {
        0 => 0,
        _ if plies == 0 => usize::MAX,
        1..=4 => 0,
        5..=8 => 4_000,
        _ => 40_000,
    };
    // A variant's positions take several times the room.
    let most = if root.variant().is_standard() { MOST_UNITS } else { MOST_UNITS / 10 };
    let (mut reached, mut plies) = (vec![(root.clone(), 1)], 0);
    while reached.len() < wanted(plies) {
        let Some(next) = next_ply(&reached, most)? else { break };
        (reached, plies) = (next, plies + 1);
    }
    Ok((reached, plies))
}

/// The positions `plies` plies after `root`, each with the number of lines that lead to it.
pub(super) fn after<P: Playable>(root: &P, plies: u32) -> Result<Reached<P>, UnitsError> {
    (0..plies).try_fold(vec![(root.clone(), 1)], |reached, _| {
        Ok(next_ply(&reached, MOST_UNITS)?.ok_or(UnitsErrorKind::TooManyUnits)?)
    })
}

fn with_room_for<T>(items: usize) -> Result<Vec<T>, PerftError> {
    let mut list = Vec::new();
    list.try_reserve_exact(items).map(|()| list).map_err(|_| PerftError::SplitTooLarge)
}

/// In chess a full board has 71 characters, and the other fields 14.
type PlainFen = SmallVec<[u8; 96]>;

/// The FEN with its counters at 0 and 1, since they change no count.
pub(super) fn plain_fen(position: &impl Playable) -> String {
    format!("{} 0 1", position.to_string().rsplitn(3, ' ').last().unwrap_or_default())
}

pub(super) fn bad_fen(error: FenError) -> UnitsError {
    UnitsError::malformed(format!("bad FEN: {error}"))
}
