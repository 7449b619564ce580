//! How a game ended.

use core::fmt;

use crate::types::Color;

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub struct Outcome {
    /// Who won; `None` in a draw.
    pub winner: Option<Color>,
    /// What ended the game.
    pub reason: Termination,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Termination {
    /// The side to move is in check and has no legal move.
    Checkmate,
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// Neither side can mate by any legal sequence, though the material would allow it.
    DeadPosition,
    /// A position stood for the fifth time.
    FivefoldRepetition,
    /// Seventy-five moves each passed with no capture or pawn move.
    SeventyFiveMoves,
    /// A position stood for the third time, and that was claimed or the policy ends games so.
    ThreefoldRepetition,
    /// Fifty moves each passed with no capture or pawn move, and likewise.
    FiftyMoves,
    /// The players agreed on a draw.
    Agreement,
    /// A player resigned. It is a draw if the opponent cannot mate.
    Resignation,
    /// A player ran out of time. It is a draw if the opponent cannot mate.
    FlagFall,
    /// An arbiter decided, or a record gives the result without its reason.
    Adjudication,
}

impl Termination {
    #[cfg(feature = "std")]
    pub(crate) const ALL: [Self; 12] = [
        Self::Checkmate,
        Self::Stalemate,
        Self::InsufficientMaterial,
        Self::DeadPosition,
        Self::FivefoldRepetition,
        Self::SeventyFiveMoves,
        Self::ThreefoldRepetition,
        Self::FiftyMoves,
        Self::Agreement,
        Self::Resignation,
        Self::FlagFall,
        Self::Adjudication,
    ];

    /// The name in snake case, as JSON has it: `checkmate`, `dead_position` and so on.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient_material",
            Self::DeadPosition => "dead_position",
            Self::FivefoldRepetition => "fivefold_repetition",
            Self::SeventyFiveMoves => "seventy_five_moves",
            Self::ThreefoldRepetition => "threefold_repetition",
            Self::FiftyMoves => "fifty_moves",
            Self::Agreement => "agreement",
            Self::Resignation => "resignation",
            Self::FlagFall => "flag_fall",
            Self::Adjudication => "adjudication",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SeventyFiveMoves => f.write_str("the seventy-five-move rule"),
            Self::FiftyMoves => f.write_str("the fifty-move rule"),
            _ => self
                .name()
                .chars()
                .try_for_each(|letter| if letter == '_' { ' ' } else { letter }.fmt(f)),
        }
    }
}

impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// Writes, for example, `White wins by checkmate`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.reason) {
            (Some(winner), reason) => write!(f, "{winner} wins by {reason}"),
            (None, reason @ (Termination::Resignation | Termination::FlagFall)) => {
                write!(f, "draw by {reason}, since the opponent cannot mate")
            }
            (None, reason) => write!(f, "draw by {reason}"),
        }
    }
}
