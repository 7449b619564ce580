//! The four plies below the frontier, summed for each root and each work unit.
//!
//! A unit is a range of the frontier's groups. Groups are merged and counted each on its own, so
//! cutting a count into units loses nothing.

use std::{cell::Cell, mem, ops::ControlFlow::Continue, sync::Mutex};

use super::{
    descent::Descent,
    group::{Group, Workspace},
    multiplicities::add_to,
    piece::{Cursor, Layout, Piece},
};
use crate::{
    movegen::State,
    perft::{
        Perft, PerftError, lock,
        progress::Span,
        stats,
        walk::{Children, castlers, oriented},
    },
    position::Position,
};

/// The plies below the frontier.
pub(in crate::perft) const DEPTH: u32 = 4;

/// If the frontier is in pieces, no unit is finished before the last piece. So the units are counted
/// in this many passes over all pieces, and an interruption loses only one pass.
const PASSES: usize = 16;

/// What is summed over the lines of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::perft) enum Tally {
    Nodes,
    Stats,
}

impl Tally {
    /// `root` or its mirror image: the one that this tally's counter needs for `depth`.
    pub(in crate::perft) fn orient(self, root: &State, depth: u32) -> State {
        oriented(root, depth + u32::from(self == Self::Stats))
    }

    /// How many numbers that gives for each root.
    pub(in crate::perft) fn columns(self) -> usize {
        if self == Self::Stats { stats::COLUMNS } else { 1 }
    }
}

/// A count by the frontier.
pub(in crate::perft) struct Count<'a> {
    /// At most [`MOST_ROOTS`](super::MOST_ROOTS), which are [oriented](Tally::orient)
    /// and agree on the squares of castling.
    pub(in crate::perft) roots: &'a [State],
    /// At least [`DEPTH`].
    pub(in crate::perft) depth: u32,
    pub(in crate::perft) tally: Tally,
    /// How many units the count is cut into, and the numbers of those to count.
    pub(in crate::perft) units: usize,
    pub(in crate::perft) wanted: &'a [usize],
}

/// Memory for a frontier. If one fits in it whole, it stays there for the next units of its count.
pub(in crate::perft) struct Memory<W> {
    pub(in crate::perft) words: W,
    kept: Option<(Vec<State>, u32, Layout)>,
}

impl<W> Memory<W> {
    pub(in crate::perft) fn new(words: W) -> Self {
        Self { words, kept: None }
    }

    /// Forgets the frontier, and returns the words for another use.
    pub(in crate::perft) fn clear(&mut self) -> &mut W {
        self.kept = None;
        &mut self.words
    }
}

/// Takes a unit's number, and its columns for each root.
type Deliver<'a> = dyn Fn(usize, &[u128]) -> Result<(), PerftError> + Sync + 'a;

/// A unit that is being counted.
#[derive(Default)]
struct OpenUnit {
    /// How many of its bundles in the present piece are not counted yet.
    bundles_left: usize,
    /// Empty while all are zero.
    totals: Vec<u128>,
}

impl Count<'_> {
    /// Counts within `memory`, which is at least a megabyte, and delivers each unit when it is finished.
    pub(in crate::perft) fn run(
        &self,
        perft: Perft<'_>,
        memory: &mut Memory<impl AsMut<[u64]>>,
        deliver: &Deliver<'_>,
    ) -> Result<(), PerftError> {
        let words = memory.words.as_mut();
        let descent = Descent::new(perft, self.roots, self.depth - DEPTH, size_of_val(words) / 4)?;
        match memory.kept.take() {
            Some((roots, depth, layout)) if roots == self.roots && depth == self.depth => {
                memory.kept = Some((roots, depth, layout));
                let piece = Piece::in_memory(words, layout, descent.turn());
                Pass::new(self, &descent, self.wanted, deliver).count(piece, Span::WHOLE, true)?;
            }
            _ => {
                let layout = self.run_passes(descent, words, deliver)?;
                memory.kept = layout.map(|layout| (self.roots.to_vec(), self.depth, layout));
            }
        }
        perft.report(1.0);
        Ok(())
    }

    /// Returns the layout of the frontier if it is in one piece.
    fn run_passes(
        &self,
        mut descent: Descent<'_>,
        words: &mut [u64],
        deliver: &Deliver<'_>,
    ) -> Result<Option<Layout>, PerftError> {
        // The table's memory is only set aside, so what the workspaces take is left untouched there.
        let unused = (descent.workspace_bytes() / size_of::<u64>()).min(words.len() / 4);
        let (words, _) = words.split_at_mut(words.len() - unused);
        let (whole, in_a_pass) = (descent.perft, self.units.div_ceil(PASSES));
        let share = |units: usize| units as f64 / self.wanted.len() as f64;
        for (number, some) in self.wanted.chunks(in_a_pass).enumerate() {
            let start = share(number * in_a_pass);
            descent.perft = whole.within(Span::WHOLE.part(start, start + share(some.len())));
            let (mut pass, is_whole) = (None, Cell::new(false));
            let layout = descent.run(words, &mut |piece, span, is_last| {
                if number == 0 && pass.is_none() && is_last {
                    is_whole.set(true);
                    return Ok(());
                }
                let new = || Pass::new(self, &descent, some, deliver);
                pass.get_or_insert_with(new).count(piece, span, is_last)
            })?;
            if is_whole.get() {
                descent.perft = whole;
                let piece = Piece::in_memory(words, layout, descent.turn());
                Pass::new(self, &descent, self.wanted, deliver).count(piece, Span::WHOLE, true)?;
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }
}

/// Some units, counted together over every piece of the frontier.
struct Pass<'a> {
    count: &'a Count<'a>,
    descent: &'a Descent<'a>,
    castlers: Vec<State>,
    units: Vec<(usize, Mutex<OpenUnit>)>,
    deliver: &'a Deliver<'a>,
}

impl<'a> Pass<'a> {
    fn new(
        count: &'a Count<'a>,
        descent: &'a Descent<'a>,
        units: &[usize],
        deliver: &'a Deliver<'a>,
    ) -> Self {
        let units = units.iter().map(|&unit| (unit, Mutex::default())).collect();
        Self { count, descent, castlers: castlers(count.roots).unwrap_or_default(), units, deliver }
    }

    fn count(&self, piece: Piece<'_>, span: Span, is_last: bool) -> Result<(), PerftError> {
        let Count { roots, tally, units, .. } = *self.count;
        let add = |place: usize, bundles: usize, more: &[u128]| {
            let (number, unit) = (self.units[place].0, &mut *lock(&self.units[place].1));
            unit.bundles_left -= bundles;
            unit.totals.resize(roots.len() * tally.columns(), 0);
            for (total, &more) in unit.totals.iter_mut().zip(more) {
                *total = total.checked_add(more).ok_or(PerftError::Overflow)?;
            }
            if is_last && unit.bundles_left == 0 {
                let totals = mem::take(&mut unit.totals);
                (self.deliver)(number, &totals)?;
            }
            Ok(())
        };
        let ranges: Vec<_> = self.units.iter().map(|&(unit, _)| piece.unit(unit, units)).collect();
        for (place, range) in ranges.iter().enumerate() {
            lock(&self.units[place].1).bundles_left = range.len();
            if range.is_empty() {
                add(place, 0, &[])?;
            }
        }
        let bytes = 80 + 16 * tally.columns();
        let cursor = &mut Cursor::new(piece, ranges);
        self.descent.each_group(cursor, bytes, span, &|workspace, group, place| {
            add(place, group.bundles.len(), &self.totals_of(workspace, group)?).map(Continue)
        })
    }

    fn totals_of(
        &self,
        workspace: &mut Workspace,
        group: Group<'_>,
    ) -> Result<Vec<u128>, PerftError> {
        let (perft, roots) = (self.descent.perft, self.count.roots.len());
        let tally = self.count.tally;
        if tally == Tally::Nodes && perft.method.plays_every_leaf() {
            let count = |state| Some(perft.count_here(&Position::of(state), 2, None)? as u64);
            return sum::<1>(workspace, group, roots, |children, sum| {
                children.states().map(count).collect::<Option<Vec<_>>>().map(|it| sum(&it))
            });
        }
        let count = |children: Children<'_>, sum: &mut dyn FnMut(&[u64])| {
            perft.with_walk(tally, &self.castlers, |walk| {
                sum(walk.count_two_plies(children));
                perft.check_stop().ok()
            })
        };
        match tally {
            Tally::Nodes => sum::<1>(workspace, group, roots, count),
            Tally::Stats => sum::<{ stats::COLUMNS }>(workspace, group, roots, count),
        }
    }
}

/// The columns below a group's moves, for each root. `count` finds those of the last two plies below
/// some children, and hands them to its second argument. It returns `None` if it is stopped.
fn sum<const COLUMNS: usize>(
    Workspace { first, second }: &mut Workspace,
    group: Group<'_>,
    roots: usize,
    count: impl Fn(Children<'_>, &mut dyn FnMut(&[u64])) -> Option<()>,
) -> Result<Vec<u128>, PerftError> {
    first.fill(group);
    // Three plies have under 2³⁰ lines.
    let mut below_first = Vec::with_capacity(first.states.len());
    second.for_children(&first.states, group.held, |second, children| {
        let counted = count(children, &mut |below_second| {
            let (mut targets, below_second) =
                (&second.targets[..], below_second.as_chunks::<COLUMNS>().0);
            below_first.extend(second.child_counts.iter().map(|&children| {
                let mut sums = [0; COLUMNS];
                for &child in targets.split_off(..children.into()).unwrap_or_default() {
                    sums.iter_mut().zip(below_second[child as usize]).for_each(|(a, b)| *a += b);
                }
                sums
            }));
        });
        counted.ok_or(PerftError::Stopped)
    })?;
    let mut totals = vec![[0; COLUMNS]; roots];
    for (terms, &target) in group.terms().zip(&first.targets) {
        for &term in terms {
            add_to(&mut totals, term, &below_first[target as usize])?;
        }
    }
    Ok(totals.into_flattened())
}
