//! Racing Kings: no checks, and the first king on the eighth rank wins.

use crate::{
    types::{
        Color::{Black, White},
        Rank,
    },
    variant::{Builder, Scene, Verdict},
};

pub(super) fn define(variant: &mut Builder) {
    race(no_checks(variant)).without_castling().start("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1");
}

/// No move may give check.
pub fn no_checks(variant: &mut Builder) -> &mut Builder {
    variant
        .move_rule("no_checks", "no move may give check", |scene, moves| moves.remove_checks(scene))
}

/// The first king on the eighth rank wins. If it is White's and Black's follows at once, it is a draw.
pub fn race(variant: &mut Builder) -> &mut Builder {
    variant.ending("race", |scene| {
        let has_arrived = |scene: &Scene<'_>, color| {
            scene.king(color).is_some_and(|king| king.rank() == Rank::Eighth)
        };
        let can_follow = || {
            scene.turn() == Black
                && scene.moves().iter().any(|mv| has_arrived(&scene.after_unchecked(mv), Black))
        };
        match (has_arrived(scene, White), has_arrived(scene, Black)) {
            (true, true) => Some(Verdict::Draw),
            (true, false) => (!can_follow()).then_some(Verdict::Win(White)),
            (false, true) => Some(Verdict::Win(Black)),
            (false, false) => None,
        }
    })
}
