//! The draws that need a claim.

use core::fmt;

use super::{Outcome, Termination};
use crate::types::from_str;

/// A draw that the player to move may claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Claim {
    /// The position has occurred three times.
    ThreefoldRepetition,
    /// Each side has made fifty moves with no capture or pawn move.
    FiftyMoves,
}

impl Claim {
    pub(crate) const ALL: [Self; 2] = [Self::ThreefoldRepetition, Self::FiftyMoves];
    pub(crate) const REPETITIONS: usize = 3;
    pub(crate) const PLIES: u16 = super::outcome::FIFTY_MOVES;

    /// `threefold_repetition` or `fifty_moves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ThreefoldRepetition => Termination::ThreefoldRepetition.name(),
            Self::FiftyMoves => Termination::FiftyMoves.name(),
        }
    }

    /// Whether the claim is valid for a position that has occurred `repetitions` times and has this
    /// halfmove clock.
    pub const fn holds(self, repetitions: usize, halfmove_clock: u16) -> bool {
        match self {
            Self::ThreefoldRepetition => repetitions >= Self::REPETITIONS,
            Self::FiftyMoves => halfmove_clock >= Self::PLIES,
        }
    }

    /// The draw that a valid claim brings.
    pub const fn outcome(self) -> Outcome {
        Outcome::draw(self.termination())
    }

    pub(crate) const fn termination(self) -> Termination {
        match self {
            Self::ThreefoldRepetition => Termination::ThreefoldRepetition,
            Self::FiftyMoves => Termination::FiftyMoves,
        }
    }
}

from_str! {
    /// Reads the [name](Claim::name).
    Claim: |text| Self::ALL.into_iter().find(|it| it.name() == text),
        "threefold_repetition or fifty_moves";
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.termination().fmt(f)
    }
}
