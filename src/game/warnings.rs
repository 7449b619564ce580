//! What tells a variant's game that was played before its rules were as exact as they are now.

use alloc::vec::Vec;

use super::Game;
use crate::playable::Playable;

/// A way in which a record of a variant goes against today's rules. It is opened all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RuleWarning {
    /// It is played [under the former rules](crate::variant::Variant::under_former_rules).
    #[error("a promotion in this game is no longer legal, so it is played under the former rule")]
    FormerRules,
    /// It goes on, or was won, in a position that is known to be dead.
    #[error(
        "this game was not drawn when it came to a dead position, and stands as it was recorded"
    )]
    PlayedOnWhenDead,
}

impl<P: Playable> Game<P> {
    /// How the game, as it was loaded or replayed, goes against today's rules of its variant.
    pub fn warnings(&self) -> Vec<RuleWarning> {
        let last = self.history.plies_up_to(self.last_ply()).next_back();
        let is_drawn = self.last_turn().outcome.is_some_and(|it| it.winner.is_none());
        let has_played_on = last.is_some_and(|ply| ply.before.is_played_out())
            || !is_drawn && self.history.position_at(self.last_ply()).is_played_out();
        let former = self.start().variant().is_former().then_some(RuleWarning::FormerRules);
        former.into_iter().chain(has_played_on.then_some(RuleWarning::PlayedOnWhenDead)).collect()
    }
}
