//! Gathering results, and summing them once every unit has exactly one value.

use std::{io::Read, iter};

use super::{
    Plan, UnitsError, UnitsErrorKind,
    format::{self, Record, ResultLine},
    positions,
};
use crate::{
    perft::{Divide, PerftError, Stats, children_of, frontier::Tally},
    playable::Playable,
    position::Position,
    text,
};

/// The results of a plan that are known so far.
#[derive(Clone, Debug)]
pub struct Merge<P = Position> {
    plan: Plan<P>,
    /// Each unit's numbers, which are zero while it has no result.
    nodes: Vec<u128>,
    is_known: Vec<bool>,
    repeated: Vec<usize>,
}

/// How a file of results ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Whole,
    /// Its last line is not JSON, as when the writer died in the middle of it.
    Torn,
}

impl<P: Playable> Merge<P> {
    /// Starts with no results.
    pub fn new(plan: Plan<P>) -> Self {
        let (nodes, is_known) = (vec![0; plan.units() * plan.width], vec![false; plan.units()]);
        Self { plan, nodes, is_known, repeated: Vec::new() }
    }

    /// The plan that the results belong to.
    pub fn plan(&self) -> &Plan<P> {
        &self.plan
    }

    /// Records the result of the unit numbered `unit`. A result that is known already counts once,
    /// and is listed by [`Merge::repeated`].
    ///
    /// # Errors
    ///
    /// If there is no such unit, the result is not of this plan's kind, or the unit has a different one.
    pub fn add(&mut self, unit: usize, nodes: &[u128]) -> Result<(), UnitsError> {
        if self.has(unit, nodes)? {
            self.repeated.push(unit);
        }
        self.nodes[unit * nodes.len()..][..nodes.len()].copy_from_slice(nodes);
        self.is_known[unit] = true;
        Ok(())
    }

    /// Whether `unit` has a result already, which must be `nodes` if so.
    pub(super) fn has(&self, unit: usize, nodes: &[u128]) -> Result<bool, UnitsError> {
        let is_known = *self.is_known.get(unit).ok_or(UnitsErrorKind::NoSuchUnit(unit))?;
        let (expected, found) = (self.plan.width, nodes.len());
        if found != expected {
            return Err(UnitsErrorKind::Width { unit, expected, found }.into());
        }
        match self.nodes[unit * found..].iter().zip(nodes).find(|(a, b)| is_known && a != b) {
            Some((&first, &second)) => Err(UnitsErrorKind::Conflict { unit, first, second }.into()),
            None => Ok(is_known),
        }
    }

    /// Adds a file of results, a checkpoint, or several of them joined. A torn last line is skipped,
    /// which leaves its unit missing. `input` needs no buffering.
    ///
    /// # Errors
    ///
    /// At the first line that is malformed, foreign or conflicting. Those before it stay added.
    pub fn read(&mut self, input: impl Read) -> Result<(), UnitsError> {
        self.read_records(format::records(&mut text::open(input))).map(drop)
    }

    pub(super) fn read_records(
        &mut self,
        records: impl Iterator<Item = Result<Record, UnitsError>>,
    ) -> Result<Ending, UnitsError> {
        let mut records = records.enumerate().peekable();
        while let Some((place, record)) = records.next() {
            let record = record?;
            let outcome = if place == 0 || record.is_header() {
                self.accept_header(&record)
            } else if !record.is_json() && records.peek().is_none() {
                return Ok(Ending::Torn);
            } else {
                self.accept_result(&record)
            };
            outcome.map_err(|error| error.at(record.line))?;
        }
        Ok(Ending::Whole)
    }

    fn accept_header(&self, record: &Record) -> Result<(), UnitsError> {
        let (found, expected) = (record.header(format::RESULTS)?, &self.plan.identity);
        if found == *expected { Ok(()) } else { Err(found.foreign(expected)) }
    }

    fn accept_result(&mut self, record: &Record) -> Result<(), UnitsError> {
        let what = match self.plan.plies() {
            Some(_) => r#"a result, such as {"unit":0,"nodes":"400"}"#,
            None => r#"a result, such as {"unit":0,"nodes":["400","380"]}"#,
        };
        let line: ResultLine = record.parse(what)?;
        let nodes = line.nodes().ok_or_else(|| record.is_not(what))?;
        if !line.passes_check(&self.plan.identity, &nodes) {
            return Err(UnitsErrorKind::Checksum(line.unit).into());
        }
        self.add(line.unit, &nodes)
    }

    /// The units that have no result yet, in the order of their numbers.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.plan.units()).filter(|&unit| !self.is_known[unit])
    }

    /// A unit's number for each time that its result came again.
    pub fn repeated(&self) -> &[usize] {
        &self.repeated
    }

    /// The part of the total that the results so far make up.
    ///
    /// # Errors
    ///
    /// If that needs over 128 bits.
    pub fn counted(&self) -> Result<u128, UnitsError> {
        let nodes = self.nodes.iter().step_by(self.plan.identity.tally.columns()).copied();
        let lines = self.plan.positions.iter().map(|&(_, lines)| lines).chain(iter::repeat(1));
        sum(nodes.zip(lines))
    }

    /// The total of the whole count.
    ///
    /// # Errors
    ///
    /// If a result is missing, or the total needs over 128 bits.
    pub fn total(&self) -> Result<u128, UnitsError> {
        match self.missing().next() {
            Some(first) => {
                Err(UnitsErrorKind::Missing { count: self.missing().count(), first }.into())
            }
            None => self.counted(),
        }
    }

    /// The total, and its part below each legal move.
    ///
    /// # Errors
    ///
    /// As [`Merge::total`].
    pub fn divide(&self) -> Result<Divide<P::Move>, UnitsError> {
        let (nodes, root) = (self.total()?, self.plan.position());
        let moves = if self.plan.depth() == 0 { Vec::new() } else { children_of(root).0 };
        let below = |(place, mv)| {
            let nodes = match self.plan.plies() {
                Some(plies) => self.below(&root.after_unchecked(mv), plies - 1)?,
                None => self.column(place * self.plan.identity.tally.columns())?,
            };
            Ok((mv, nodes))
        };
        let moves = moves.into_iter().enumerate().map(below).collect::<Result<_, UnitsError>>()?;
        Ok(Divide { nodes, moves })
    }

    /// Like [`Merge::divide`] with every column, if these are the results of
    /// [statistics](super::Checkpoint::open_stats).
    ///
    /// # Errors
    ///
    /// As [`Merge::total`].
    pub fn divide_stats(&self) -> Result<Option<Divide<P::Move, Stats>>, UnitsError> {
        if self.total().map(|_| self.plan.identity.tally)? != Tally::Stats {
            return Ok(None);
        }
        let rows = (0..self.plan.width).map(|it| self.column(it)).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(Divide::of_rows(children_of(self.plan.position()).0, &rows)?))
    }

    /// The sum of the numbers at this `place` of all results.
    fn column(&self, place: usize) -> Result<u128, UnitsError> {
        sum(self.nodes[place..].iter().step_by(self.plan.width).map(|&nodes| (nodes, 1)))
    }

    /// The nodes below `position`, from the units that are so many `plies` below it.
    fn below(&self, position: &P, plies: u32) -> Result<u128, UnitsError> {
        let unit = |position| positions::find(&self.plan.positions, position);
        let reached = positions::after(position, plies)?;
        sum(reached.iter().filter_map(|(it, lines)| Some((self.nodes[unit(it)?], *lines))))
    }
}

/// The sum of some nodes, each times its number of lines.
fn sum(mut terms: impl Iterator<Item = (u128, u128)>) -> Result<u128, UnitsError> {
    let sum =
        terms.try_fold(0_u128, |sum, (nodes, lines)| sum.checked_add(nodes.checked_mul(lines)?));
    Ok(sum.ok_or(PerftError::Overflow)?)
}
