//! What can be wrong with a plan, a result or a checkpoint.

use std::io;

use super::{format::VERSION, positions::MOST_UNITS};
use crate::perft::PerftError;

/// Why work units could not be made, read, kept or summed.
#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct UnitsError {
    line: Option<u64>,
    kind: Box<UnitsErrorKind>,
}

/// The cause of a [`UnitsError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnitsErrorKind {
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The count itself failed.
    #[error(transparent)]
    Perft(#[from] PerftError),
    /// The split is not within the count.
    #[error("the plies to split at must be from 1 to the depth")]
    Plies,
    /// A count that has no groups was to be cut into ranges of them, or into too many.
    #[error(
        "these units need standard chess or Chess960, a depth of 5 or more, and at most 65536 of them"
    )]
    Groups,
    /// The split gives too many units.
    #[error("the split is over the limit of {MOST_UNITS} units: split at fewer plies")]
    TooManyUnits,
    /// The file is not of the kind that was asked for, or is damaged, as this text says.
    #[error("{0}")]
    Malformed(String),
    /// The file has this version of the format, which a later release wrote.
    #[error(
        "the format has version {0}, and this release reads versions 1 and {VERSION}, and 2 for a variant"
    )]
    Version(u64),
    /// The results belong to another position, depth or split.
    #[error("these are results of {found}, not of {expected}")]
    #[non_exhaustive]
    Foreign {
        /// The count that was asked for, in words.
        expected: String,
        /// The count that the results belong to, in words.
        found: String,
    },
    /// The plan has no unit of this number.
    #[error("the plan has no unit {0}")]
    NoSuchUnit(usize),
    /// A result has more or fewer numbers than the plan's units have.
    #[error("the result for unit {unit} has {found} numbers, not {expected}")]
    #[non_exhaustive]
    Width {
        /// The unit's number.
        unit: usize,
        /// How many numbers a result has.
        expected: usize,
        /// How many this one has.
        found: usize,
    },
    /// The result for the unit of this number does not match its checksum.
    #[error("the result for unit {0} fails its check: it was altered, or is from another count")]
    Checksum(usize),
    /// Two results for one unit differ.
    #[error("conflicting results for unit {unit}: {second} nodes, but {first} before")]
    #[non_exhaustive]
    Conflict {
        /// The unit's number.
        unit: usize,
        /// The first number that differs, in the earlier result.
        first: u128,
        /// That number in the later result.
        second: u128,
    },
    /// Some units have no result.
    #[error("results are missing for {count} of the units, starting with unit {first}")]
    #[non_exhaustive]
    Missing {
        /// How many.
        count: usize,
        /// The lowest of their numbers.
        first: usize,
    },
    /// Another count has the checkpoint open.
    #[error("another count is using this checkpoint")]
    InUse,
}

impl UnitsError {
    /// The line of the file that is at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What went wrong.
    pub fn kind(&self) -> &UnitsErrorKind {
        &self.kind
    }

    pub(super) fn at(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn malformed(cause: impl Into<String>) -> Self {
        UnitsErrorKind::Malformed(cause.into()).into()
    }
}

impl<Cause: Into<UnitsErrorKind>> From<Cause> for UnitsError {
    fn from(cause: Cause) -> Self {
        Self { line: None, kind: Box::new(cause.into()) }
    }
}
