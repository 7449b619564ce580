//! The draws that need a claim.

use core::fmt;

use super::Termination;

/// A draw that the player to move may claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Claim {
    /// The position stands for the third time.
    ThreefoldRepetition,
    /// Fifty moves each have passed with no capture or pawn move.
    FiftyMoves,
}

impl Claim {
    /// `threefold_repetition` or `fifty_moves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ThreefoldRepetition => Termination::ThreefoldRepetition.name(),
            Self::FiftyMoves => Termination::FiftyMoves.name(),
        }
    }

    pub(crate) const fn termination(self) -> Termination {
        match self {
            Self::ThreefoldRepetition => Termination::ThreefoldRepetition,
            Self::FiftyMoves => Termination::FiftyMoves,
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.termination().fmt(f)
    }
}
