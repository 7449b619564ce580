//! The ways in which a position and those before it end a game, or let a player end it.

use crate::{
    rules::{Claim, Outcome, Termination},
    types::Color,
    variant::Playable,
};

/// A position, and how often it has stood.
pub(super) struct Standing<'a, P> {
    position: &'a P,
    occurrences: usize,
}

impl<'a, P: Playable> Standing<'a, P> {
    /// `earlier` holds the positions before this one, the latest first.
    pub(super) fn new<'b>(position: &'a P, earlier: impl Iterator<Item = &'b P>) -> Self {
        let same_turn = earlier.take(position.reversible_plies()).skip(1).step_by(2);
        Self {
            position,
            occurrences: 1 + same_turn.filter(|earlier| earlier.repeats(position)).count(),
        }
    }

    /// The draws that can be claimed here. A position with no move has none.
    pub(super) fn claims(&self) -> impl Iterator<Item = Claim> + use<P> {
        let is_fifty =
            self.position.plies_toward_a_draw() >= 100 && self.position.ending().is_none();
        let claims =
            [(Claim::ThreefoldRepetition, self.occurrences >= 3), (Claim::FiftyMoves, is_fifty)];
        claims.into_iter().filter_map(|(claim, holds)| holds.then_some(claim))
    }

    /// The end of the game by every automatic rule but that of the dead position, which is the only
    /// one whose verdict can differ between releases.
    pub(super) fn evident_outcome(&self) -> Option<Outcome> {
        let (position, ending) = (self.position, self.position.ending());
        if ending.is_some_and(|outcome| outcome.reason != Termination::Stalemate) {
            return ending;
        }
        let draws = [
            (
                Termination::InsufficientMaterial,
                Color::ALL.iter().all(|&color| position.lacks_material(color)),
            ),
            (Termination::Stalemate, ending.is_some()),
            (Termination::SeventyFiveMoves, position.plies_toward_a_draw() >= 150),
            (Termination::FivefoldRepetition, self.occurrences >= 5),
        ];
        draws.into_iter().find_map(|(reason, holds)| holds.then_some(Outcome::draw(reason)))
    }

    /// The end of the game, if it needs no claim.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.evident_outcome().or_else(|| {
            let is_dead = Color::ALL.iter().all(|&color| self.position.cannot_mate(color));
            is_dead.then_some(Outcome::draw(Termination::DeadPosition))
        })
    }
}

impl Outcome {
    /// `loser` resigns or runs out of time, which loses unless the opponent cannot mate.
    pub(super) fn forfeit(position: &impl Playable, loser: Color, reason: Termination) -> Self {
        Self { winner: Some(!loser).filter(|&winner| !position.cannot_mate(winner)), reason }
    }
}
