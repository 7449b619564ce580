//! Splitting a count into units, which a few numbers in a file's header determine.

use std::{
    io::{self, BufWriter, Read, Write},
    sync::Arc,
};

use super::{
    UnitsError, UnitsErrorKind,
    format::{self, Identity, Rules, Split, UnitLine},
    positions::{self, Reached, bad_fen, plain_fen},
};
use crate::{
    perft::{
        check_depth,
        frontier::{DEPTH, Tally},
        to_any,
    },
    playable::Playable,
    position::Position,
    text,
};

/// The most ranges that the groups may be cut into.
const MOST_RANGES: usize = 1 << 16;

/// A count, split into units that are numbered from 0. It is cheap to clone.
///
/// In chess a unit is a range of the frontier's groups, and its result is a number for each legal
/// move. In a variant, in a shallow count and by [`Plan::with_plies`], a unit is a position, and its
/// result is one number.
#[derive(Clone, Debug)]
pub struct Plan<P = Position> {
    pub(super) identity: Identity,
    root: P,
    /// How many numbers a unit's result has.
    pub(super) width: usize,
    /// The units, if they are positions.
    pub(super) positions: Arc<Reached<P>>,
}

impl Plan {
    /// Reads what [`Plan::write`] wrote, and verifies every unit. `input` needs no buffering.
    ///
    /// # Errors
    ///
    /// If the input fails, is not a plan, or has other units than its header implies.
    pub fn read(input: impl Read) -> Result<Self, UnitsError> {
        let mut input = text::open(input);
        let mut records = format::records(&mut input);
        let header = records.next().ok_or_else(|| UnitsError::malformed("the plan is empty"))??;
        let plan = Self::of_identity(&header.header(format::PLAN)?)
            .map_err(|error| error.at(header.line))?;
        for line in plan.unit_lines() {
            let what = format!("unit {} of this plan", line.unit);
            let ended = || UnitsError::malformed(format!("the file ends before {what}"));
            let record = records.next().ok_or_else(ended)??;
            if record.parse::<UnitLine>(&what)? != line {
                return Err(record.is_not(&what));
            }
        }
        match records.next() {
            Some(record) => {
                Err(record?.is_not("part of this plan, whose units have all been read"))
            }
            None => Ok(plan),
        }
    }

    fn of_identity(identity: &Identity) -> Result<Self, UnitsError> {
        let root = Position::from_fen(&identity.fen).map_err(bad_fen)?;
        let plan = Self::split(&root, identity.depth, identity.tally, Some(identity.split))?;
        if identity.variant.is_none() { Ok(plan) } else { Err(identity.foreign("chess")) }
    }

    /// Writes the plan as JSON Lines. `output` needs no buffering.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        self.identity.write_header(format::PLAN, self.units(), &mut output)?;
        self.unit_lines().try_for_each(|line| format::write_line(&mut output, &line))?;
        output.flush()
    }

    fn unit_lines(&self) -> impl Iterator<Item = UnitLine> {
        self.positions.iter().enumerate().map(|(unit, (position, lines))| UnitLine {
            unit,
            fen: position.to_string(),
            depth: self.depth() - self.plies().unwrap_or_default(),
            multiplicity: lines.to_string(),
        })
    }
}

impl<P: Playable> Plan<P> {
    /// Splits a count into units of a convenient size, which a later release may choose differently.
    ///
    /// # Errors
    ///
    /// If the depth is over the limit, or a multiplicity needs over 128 bits.
    pub fn new(position: &P, depth: u32) -> Result<Self, UnitsError> {
        Self::split(position, depth, Tally::Nodes, None)
    }

    /// Splits a count into the distinct positions after `plies` plies, which any program can count.
    /// Most transpositions between them are lost.
    ///
    /// # Errors
    ///
    /// As [`Plan::new`], and if `plies` is not from 1 to `depth` or gives over two million units.
    pub fn with_plies(position: &P, depth: u32, plies: u32) -> Result<Self, UnitsError> {
        Self::split(position, depth, Tally::Nodes, Some(Split::Plies(plies)))
    }

    /// Follows `split` if it is given, and otherwise makes units of a convenient size.
    pub(super) fn split(
        root: &P,
        depth: u32,
        tally: Tally,
        split: Option<Split>,
    ) -> Result<Self, UnitsError> {
        check_depth(depth)?;
        let has_groups = to_any(root).as_standard().is_some() && depth > DEPTH;
        let ranges = match (split, tally) {
            (Some(Split::Groups(ranges)), _) => Some(ranges),
            (None, _) if has_groups => Some(if depth < 8 { 64 } else { 1024 }),
            (None, Tally::Stats) => Some(1),
            _ => None,
        };
        let (split, width, positions) = if let Some(ranges) = ranges {
            let is_whole = tally == Tally::Stats && ranges == 1 && depth > 0;
            if !(has_groups && (1..=MOST_RANGES).contains(&ranges) || is_whole) {
                return Err(UnitsErrorKind::Groups.into());
            }
            (Split::Groups(ranges), root.legal_moves().len() * tally.columns(), Vec::new())
        } else {
            let (units, plies) = positions::units(root, depth, split.and_then(Split::plies))?;
            (Split::Plies(plies), 1, units)
        };
        let identity = identity(root, depth, tally, split);
        Ok(Self { identity, root: root.clone(), width, positions: Arc::new(positions) })
    }

    /// The position that the count starts from.
    pub fn position(&self) -> &P {
        &self.root
    }

    /// The depth of the whole count.
    pub fn depth(&self) -> u32 {
        self.identity.depth
    }

    /// The plies between the start and the units, if those are positions.
    pub fn plies(&self) -> Option<u32> {
        self.identity.split.plies()
    }

    /// How many units there are.
    pub fn units(&self) -> usize {
        match self.identity.split {
            Split::Plies(_) => self.positions.len(),
            Split::Groups(ranges) => ranges,
        }
    }

    /// The units of share `index` out of `shares`, where the first share is 0. Units are dealt out
    /// in turn, so that shares take about equally long. A share that does not exist is empty.
    pub fn share(&self, index: usize, shares: usize) -> Vec<usize> {
        (0..self.units()).filter(|unit| unit.checked_rem(shares) == Some(index)).collect()
    }

    /// Writes the line that opens a file of this plan's results.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write_results_header(&self, output: impl Write) -> io::Result<()> {
        self.identity.write_header(format::RESULTS, self.units(), output)
    }

    /// Writes a line with the result of the unit numbered `unit`.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write_result(&self, output: impl Write, unit: usize, nodes: &[u128]) -> io::Result<()> {
        format::write_line(output, &self.identity.result_line(unit, nodes))
    }
}

pub(super) fn identity(root: &impl Playable, depth: u32, tally: Tally, split: Split) -> Identity {
    Identity { fen: plain_fen(root), depth, tally, split, variant: Rules::of(&root.variant()) }
}
