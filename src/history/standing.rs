//! The ways in which a position and those before it end a game, or let a player end it.

use core::iter;

use crate::{
    playable::Playable,
    rules::{Claim, Outcome, Termination},
    types::Color,
};

/// A position, and those that led to it.
pub(crate) struct Standing<'a, P> {
    pub(super) position: &'a P,
    /// From the start of the game.
    pub(super) earlier: &'a [P],
}

impl<'a, P: Playable> Standing<'a, P> {
    /// How a position stands that has not stood before.
    pub(crate) fn alone(position: &'a P) -> Self {
        Self { position, earlier: &[] }
    }

    /// Where the position has stood since the last irreversible move or null move, the latest first.
    pub(super) fn earlier_occurrences(&self) -> impl Iterator<Item = &P> {
        let earlier = self.earlier.iter().rev();
        let later = iter::once(self.position).chain(earlier.clone());
        let steps_back = earlier.zip(later).take(self.position.reversible_plies());
        let reached = steps_back.map_while(|(earlier, later)| later.arrival().map(|_| earlier));
        reached.skip(1).step_by(2).filter(|same_turn| same_turn.repeats(self.position))
    }

    fn has_stood(&self, times: usize) -> bool {
        self.earlier_occurrences().nth(times - 2).is_some()
    }

    /// Whether this draw can be claimed here, or by declaring the move that leads here.
    pub(crate) fn allows(&self, claim: Claim) -> bool {
        match claim {
            Claim::ThreefoldRepetition => self.has_stood(Claim::REPETITIONS),
            Claim::FiftyMoves => self.position.plies_toward_a_draw() >= Claim::PLIES,
        }
    }

    pub(crate) fn claims(&self) -> impl Iterator<Item = Claim> {
        Claim::ALL.into_iter().filter(|&claim| self.allows(claim))
    }

    /// The end of the game by every automatic rule but that of the dead position, which is the only
    /// one whose verdict can differ between releases.
    pub(crate) fn evident_outcome(&self) -> Option<Outcome> {
        self.ending_if(|color| self.position.lacks_material(color))
    }

    /// The same, but for insufficient material too.
    pub(crate) fn outcome_whatever_the_material(&self) -> Option<Outcome> {
        self.ending_if(|_| false)
    }

    fn ending_if(&self, lacks_material: impl Fn(Color) -> bool) -> Option<Outcome> {
        let (position, ending) = (self.position, self.position.ending());
        if ending.is_some_and(|outcome| outcome.reason != Termination::Stalemate) {
            return ending;
        }
        let reason = if Color::ALL.into_iter().all(lacks_material) {
            Termination::InsufficientMaterial
        } else if ending.is_some() {
            Termination::Stalemate
        } else if position.plies_toward_a_draw() >= 150 {
            Termination::SeventyFiveMoves
        } else if self.has_stood(5) {
            Termination::FivefoldRepetition
        } else {
            return None;
        };
        Some(Outcome::draw(reason))
    }

    /// The end of the game, if it needs no claim. A proof visits at most `budget` positions.
    pub(crate) fn outcome(&self, budget: usize) -> Option<Outcome> {
        self.evident_outcome().or_else(|| {
            let is_dead =
                Color::ALL.iter().all(|&color| self.position.cannot_mate_within(color, budget));
            is_dead.then_some(Outcome::draw(Termination::DeadPosition))
        })
    }
}
