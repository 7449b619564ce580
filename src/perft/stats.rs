//! Counting the kinds of move at each depth. `docs/perft.md` defines the columns.

use super::{
    Divide, Perft, PerftError, check_depth, children_of,
    frontier::{DEPTH, Tally},
    progress::Span,
    walk::castlers,
};
use crate::{
    movegen::{Generator, State},
    position::Position,
    types::Move,
};

pub(super) const COLUMNS: usize = 9;

/// The numbers of [`Stats`], in the order of its fields.
pub(super) type Row = [u64; COLUMNS];

pub(super) const NODES: usize = 0;
pub(super) const CAPTURES: usize = 1;
const EN_PASSANT: usize = 2;
pub(super) const CASTLES: usize = 3;
const PROMOTIONS: usize = 4;
pub(super) const CHECKS: usize = 5;
const DISCOVERED: usize = 6;
const DOUBLE: usize = 7;
pub(super) const MATES: usize = 8;

/// The lines of one length, counted by what their last move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// All lines.
    pub nodes: u128,
    /// Captures, those en passant included.
    pub captures: u128,
    /// Captures en passant.
    pub en_passant: u128,
    /// Castlings.
    pub castles: u128,
    /// Promotions, one for each choice of piece.
    pub promotions: u128,
    /// Checks of every kind, mates included.
    pub checks: u128,
    /// Checks by exactly one piece, which did not move. In castling the rook has moved too.
    pub discovered_checks: u128,
    /// Checks by two pieces.
    pub double_checks: u128,
    /// Checkmates.
    pub checkmates: u128,
}

impl Stats {
    /// The sum of some rows, each of which has the columns in the order of the fields.
    pub(super) fn sum_of(numbers: &[u128]) -> Result<Self, PerftError> {
        let column = |place| {
            let mut column = numbers.iter().skip(place).step_by(COLUMNS);
            column.try_fold(0_u128, |sum, &more| sum.checked_add(more)).ok_or(PerftError::Overflow)
        };
        Ok(Self {
            nodes: column(NODES)?,
            captures: column(CAPTURES)?,
            en_passant: column(EN_PASSANT)?,
            castles: column(CASTLES)?,
            promotions: column(PROMOTIONS)?,
            checks: column(CHECKS)?,
            discovered_checks: column(DISCOVERED)?,
            double_checks: column(DOUBLE)?,
            checkmates: column(MATES)?,
        })
    }
}

impl<M> Divide<M, Stats> {
    /// The `moves` with their rows of `numbers`.
    pub(super) fn of_rows(moves: Vec<M>, numbers: &[u128]) -> Result<Self, PerftError> {
        let rows = numbers.chunks(COLUMNS).map(Stats::sum_of).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { nodes: Stats::sum_of(numbers)?, moves: moves.into_iter().zip(rows).collect() })
    }
}

impl Perft<'_> {
    /// The [`Stats`] of each depth from 1 to `depth`. The method plays no part. Transpositions are
    /// merged in the hash table, or in 128 MB if there is none.
    ///
    /// ```
    /// use touchmove::{Position, perft::Perft};
    ///
    /// let rows = Perft::new().stats(&Position::start(), 4)?;
    /// assert_eq!((rows[3].captures, rows[3].checkmates), (1576, 8));
    /// # Ok::<(), touchmove::perft::PerftError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn stats(&self, position: &Position, depth: u32) -> Result<Vec<Stats>, PerftError> {
        check_depth(depth)?;
        let row = |ply| {
            let perft = self.within(Span::of_ply(ply, depth));
            Stats::sum_of(&perft.stats_below(&[*position.state()], ply)?)
        };
        (1..=depth).map(row).collect()
    }

    /// The last row of [`Perft::stats`], and its part below each legal move. At depth 0 that row has
    /// one node.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    pub fn divide_stats(
        &self,
        position: &Position,
        depth: u32,
    ) -> Result<Divide<Move, Stats>, PerftError> {
        check_depth(depth)?;
        if depth == 0 {
            return Ok(Divide { nodes: Stats { nodes: 1, ..Stats::default() }, moves: Vec::new() });
        }
        Divide::of_rows(children_of(position).0, &self.stats_by_move(position, depth)?)
    }

    /// A row for each legal move, for a `depth` of at least 1.
    pub(super) fn stats_by_move(
        &self,
        position: &Position,
        depth: u32,
    ) -> Result<Vec<u128>, PerftError> {
        let (moves, state) = (children_of(position).0, position.state());
        if depth == 1 {
            let mut rows = vec![Row::default(); moves.len()];
            rows.iter_mut().zip(moves).for_each(|(row, mv)| add_move(row, state, mv));
            return Ok(rows.as_flattened().iter().map(|&it| it.into()).collect());
        }
        self.stats_below(&moves.iter().map(|&mv| state.after(mv)).collect::<Vec<_>>(), depth - 1)
    }

    /// A row for each of the `roots`, for a `depth` of at least 1.
    fn stats_below(&self, roots: &[State], depth: u32) -> Result<Vec<u128>, PerftError> {
        let roots: Vec<_> = roots.iter().map(|root| Tally::Stats.orient(root, depth)).collect();
        if depth >= DEPTH {
            return self.with_table(|table| {
                table.with_memory(self.stop, |memory| {
                    self.slice_in(memory, &roots, depth, Tally::Stats, [0, 1])
                })
            });
        }
        let rows = self.with_walk(Tally::Stats, &castlers(&roots).unwrap_or_default(), |walk| {
            let mut numbers = Vec::new();
            for root in &roots {
                self.check_stop().ok()?;
                numbers.extend(walk.count_each(&[root], depth).iter().map(|&it| u128::from(it)));
            }
            Some(numbers)
        });
        rows.ok_or(PerftError::Stopped)
    }
}

/// Plays the legal move `mv`, and adds it to `row`.
pub(super) fn add_move(row: &mut Row, state: &State, mv: Move) {
    row[NODES] += 1;
    row[CAPTURES] += u64::from(state.theirs.contains(mv.to()) || mv.is_en_passant());
    row[EN_PASSANT] += u64::from(mv.is_en_passant());
    row[CASTLES] += u64::from(mv.castling().is_some());
    row[PROMOTIONS] += u64::from(mv.promotion().is_some());

    let next = state.after(mv);
    let checkers = next.checkers();
    if checkers.is_empty() {
        return;
    }
    let moved = mv.castling().map_or(mv.to(), |wing| wing.rook_destination(state.turn));
    row[CHECKS] += 1;
    row[DOUBLE] += u64::from(checkers.has_several());
    row[DISCOVERED] += u64::from(!checkers.has_several() && !checkers.contains(moved));
    row[MATES] += u64::from(Generator::new(&next).count() == 0);
}
