//! The ways in which a position and those before it end a game, or let a player end it.

use core::fmt;

use super::{Outcome, Termination};
use crate::{position::Position, types::Color};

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
    pub const fn name(self) -> &'static str {
        self.termination().name()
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

/// A position, and how often it has stood.
pub(crate) struct Standing<'a> {
    position: &'a Position,
    occurrences: usize,
}

impl<'a> Standing<'a> {
    /// `earlier` holds the positions before this one, the latest first.
    pub(crate) fn new<'b>(
        position: &'a Position,
        earlier: impl Iterator<Item = &'b Position>,
    ) -> Self {
        // Nothing from before the last capture or pawn move can come again.
        let same_turn = earlier.take(position.halfmove_clock().into()).skip(1).step_by(2);
        Self {
            position,
            occurrences: 1 + same_turn.filter(|earlier| earlier.repeats(position)).count(),
        }
    }

    /// The draws that can be claimed here. Mate and stalemate leave none.
    pub(crate) fn claims(&self) -> impl Iterator<Item = Claim> + use<> {
        let is_fifty =
            self.position.halfmove_clock() >= 100 && self.position.count_legal_moves() > 0;
        let claims =
            [(Claim::ThreefoldRepetition, self.occurrences >= 3), (Claim::FiftyMoves, is_fifty)];
        claims.into_iter().filter_map(|(claim, holds)| holds.then_some(claim))
    }

    /// The end of the game by every automatic rule but that of the dead position, which is the only
    /// one whose verdict can differ between releases.
    pub(crate) fn evident_outcome(&self) -> Option<Outcome> {
        let position = self.position;
        let has_moves = position.count_legal_moves() > 0;
        if !has_moves && position.is_check() {
            return Some(Outcome {
                winner: Some(!position.turn()),
                reason: Termination::Checkmate,
            });
        }
        let draws = [
            (
                Termination::InsufficientMaterial,
                Color::ALL.iter().all(|&color| position.has_insufficient_material(color)),
            ),
            (Termination::Stalemate, !has_moves),
            (Termination::SeventyFiveMoves, position.halfmove_clock() >= 150),
            (Termination::FivefoldRepetition, self.occurrences >= 5),
        ];
        draws.into_iter().find_map(|(reason, holds)| holds.then_some(Outcome::draw(reason)))
    }

    /// The end of the game, if it needs no claim.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.evident_outcome().or_else(|| {
            let is_dead = Color::ALL.iter().all(|&color| self.position.cannot_mate(color));
            is_dead.then_some(Outcome::draw(Termination::DeadPosition))
        })
    }
}

impl Outcome {
    pub(crate) const fn draw(reason: Termination) -> Self {
        Self { winner: None, reason }
    }

    /// `loser` resigns or runs out of time, which loses unless the opponent cannot mate.
    pub(crate) fn forfeit(position: &Position, loser: Color, reason: Termination) -> Self {
        Self { winner: Some(!loser).filter(|&winner| !position.cannot_mate(winner)), reason }
    }
}
