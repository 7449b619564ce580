//! How a game ended.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use arrayvec::ArrayString;

use crate::{
    position::Position,
    types::{Color, Label, ParseNameError},
};

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// Who won; `None` in a draw, and in a game that was aborted.
    pub winner: Option<Color>,
    /// What ended the game.
    pub reason: Termination,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Termination {
    /// The side to move is in check and has no legal move.
    Checkmate,
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// Neither side can mate by any sequence of legal moves, although the material is sufficient.
    DeadPosition,
    /// A position occurred for the fifth time.
    FivefoldRepetition,
    /// Each side made seventy-five moves with no capture or pawn move.
    SeventyFiveMoves,
    /// A position occurred for the third time. A player claimed the draw, or the game's draw policy
    /// made it automatic.
    ThreefoldRepetition,
    /// Each side made fifty moves with no capture or pawn move. A player claimed the draw, or the
    /// game's draw policy made it automatic.
    FiftyMoves,
    /// The players agreed on a draw.
    Agreement,
    /// A player resigned. It is a draw if the opponent cannot mate.
    Resignation,
    /// A player ran out of time. It is a draw if the opponent cannot mate.
    FlagFall,
    /// An arbiter decided, or a record gives the result without its reason.
    Adjudication,
    /// A variant's own way to end a game, which has this name.
    Rule(Label),
    /// A player left the game. It is a draw if the opponent cannot mate.
    Abandonment,
    /// The game was called off, and has no result.
    Aborted,
}

impl Termination {
    const OF_CHESS: [Self; 14] = [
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
        Self::Abandonment,
        Self::Aborted,
    ];

    /// The termination with this [name](Termination::name). An unknown name is a variant's rule.
    pub(crate) fn named(name: &str) -> Self {
        let known = Self::OF_CHESS.into_iter().find(|known| known.name() == name);
        known.unwrap_or(Self::Rule(Label::of(name.chars())))
    }

    /// Whether a variant's rule is forbidden to use this name. `abandonment` and `aborted` are
    /// allowed, because users' variant files may already use them.
    pub(crate) fn is_reserved(name: &str) -> bool {
        !matches!(Self::named(name), Self::Rule(_) | Self::Abandonment | Self::Aborted)
    }

    /// The name in snake case, as JSON has it: `checkmate`, `dead_position` and so on.
    pub fn name(&self) -> &str {
        match self {
            Self::Rule(name) => name,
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
            Self::Abandonment => "abandonment",
            Self::Aborted => "aborted",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaced = |letter| if letter == '_' { ' ' } else { letter };
        match self {
            Self::SeventyFiveMoves => f.write_str("the seventy-five-move rule"),
            Self::FiftyMoves => f.write_str("the fifty-move rule"),
            _ => self.name().chars().map(spaced).try_for_each(|letter| letter.fmt(f)),
        }
    }
}

/// Reads the [name](Termination::name), or what `Display` writes. A variant's own rule is not read.
impl FromStr for Termination {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let is_named = |known: &Self| {
            let mut words = ArrayString::<{ Label::LONGEST }>::new();
            known.name() == text || write!(words, "{known}").is_ok() && words.as_str() == text
        };
        let found = Self::OF_CHESS.into_iter().find(is_named);
        ParseNameError::unless(found, "an ending of chess, such as checkmate or flag_fall")
    }
}

/// A termination is its [name](Termination::name).
#[cfg(feature = "serde")]
impl serde::Serialize for Termination {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Termination {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let too_long = || serde::de::Error::invalid_length(name.len(), &"at most 31 bytes");
        Some(Self::named(&name)).filter(|it| it.name() == name).ok_or_else(too_long)
    }
}

impl Outcome {
    pub(crate) const fn draw(reason: Termination) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`, or `*` if the game was aborted.
    pub const fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None if matches!(self.reason, Termination::Aborted) => "*",
            None => "1/2-1/2",
        }
    }
}

/// The plies with no capture or pawn move after which a draw can be claimed.
pub(super) const FIFTY_MOVES: u16 = 100;

impl Position {
    /// Mate or stalemate, if the side to move has no legal move.
    pub fn ending(&self) -> Option<Outcome> {
        (!self.state().king_can_step() && self.count_legal_moves() == 0).then(|| {
            if self.is_check() {
                Outcome { winner: Some(!self.turn()), reason: Termination::Checkmate }
            } else {
                Outcome::draw(Termination::Stalemate)
            }
        })
    }

    /// How a search scores this position without going on: as [`Position::ending`], or else as a draw
    /// if the fifty-move rule can be claimed. It knows nothing of repetition or material.
    ///
    /// ```
    /// use touchmove::{Position, Termination};
    ///
    /// let reason = |fen| Position::from_fen(fen).unwrap().search_outcome().map(|it| it.reason);
    /// assert_eq!(reason("k7/8/1K6/8/8/8/8/7R b - - 99 90"), None);
    /// assert_eq!(reason("k7/8/1K6/8/8/8/8/7R b - - 100 90"), Some(Termination::FiftyMoves));
    /// assert_eq!(reason("k6R/8/1K6/8/8/8/8/8 b - - 100 90"), Some(Termination::Checkmate));
    /// ```
    #[inline]
    pub fn search_outcome(&self) -> Option<Outcome> {
        let is_drawn = self.halfmove_clock() >= FIFTY_MOVES;
        self.ending().or(is_drawn.then(|| Outcome::draw(Termination::FiftyMoves)))
    }
}

/// Writes, for example, `White wins by checkmate`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Termination::{Abandonment, Aborted, FlagFall, Resignation};
        match (self.winner, self.reason) {
            (Some(winner), reason) => write!(f, "{winner} wins by {reason}"),
            (None, Aborted) => f.write_str("aborted"),
            (None, reason @ (Resignation | FlagFall | Abandonment)) => {
                write!(f, "draw by {reason}, since the opponent cannot mate")
            }
            (None, reason) => write!(f, "draw by {reason}"),
        }
    }
}
