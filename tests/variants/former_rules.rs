//! Games that the first release saved, and that go against today's rules.

use touchmove::{
    Color, Game, RuleWarning,
    pgn::{GameTree, Games, WarningKind},
    variant::VariantPosition,
};

use crate::{ending, game, named};

const SAVED: [(&str, &str, RuleWarning, &str); 2] = [
    (
        include_str!("../fixtures/chigorin-queen-v1.json"),
        include_str!("../fixtures/chigorin-queen.pgn"),
        RuleWarning::FormerRules,
        "Q7/7k/8/8/8/8/8/K7 w - - 1 2",
    ),
    (
        include_str!("../fixtures/atomic-dead-v1.json"),
        include_str!("../fixtures/atomic-dead.pgn"),
        RuleWarning::PlayedOnWhenDead,
        "3k4/8/8/p7/P7/8/8/3K4 w - - 2 3",
    ),
];

#[test]
fn they_open_whole_with_a_warning_and_can_be_saved_again() {
    for (json, pgn, warning, fen) in SAVED {
        let raw = Games::new(pgn.as_bytes()).next().unwrap().with_variants(None);
        let kinds: Vec<_> =
            raw.check().unwrap().warnings.iter().map(|it| it.kind().clone()).collect();
        assert_eq!(kinds, [WarningKind::Rules(warning)]);

        let from_pgn = Game::try_from(&raw.to_tree().unwrap()).unwrap();
        for loaded in [serde_json::from_str::<Game<VariantPosition>>(json).unwrap(), from_pgn] {
            assert_eq!((&*loaded.position().fen(), loaded.warnings()), (fen, vec![warning]));
            let saved = serde_json::to_value(&loaded).unwrap();
            assert_eq!(serde_json::from_value::<Game<_>>(saved).unwrap(), loaded);
            let text = GameTree::from(&loaded).to_string();
            let again = Games::new(text.as_bytes()).next().unwrap().with_variants(None).check();
            assert_eq!(again.unwrap().position, *loaded.position());
        }
    }
}

#[test]
fn a_new_game_is_held_to_today_s_rules() {
    let mut chigorin = game(&named("chigorin"), "7k/P7/8/8/8/8/8/K7 w - - 0 1", "");
    assert_eq!(chigorin.play(Color::White, "a8=Q").unwrap_err().name(), "wrong_promotion_piece");
    let atomic = game(&named("atomic"), "4k3/8/p7/8/P7/8/8/4K3 b - - 0 1", "a5");
    assert_eq!((&*ending(&atomic), atomic.warnings()), ("1/2-1/2 dead_position", vec![]));
}
