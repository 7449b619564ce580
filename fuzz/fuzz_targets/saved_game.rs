//! Saved games. What loads must save again, and bear undo, redo and more play.

#![no_main]

use std::time::Duration;

use touchmove::{Game, Playable, pgn::GameTree, variant::VariantPosition};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let loaded = serde_json::from_slice::<Game<VariantPosition>>(data);
    if let Ok(standard) = serde_json::from_slice::<Game>(data) {
        assert_eq!(loaded.as_ref().unwrap().outcome(), standard.outcome());
    }
    let mut game = loaded.ok()?;
    for ply in [game.ply(), 0, game.last_ply()] {
        assert!(game.go_to(ply));
        save_and_load(&game);
    }
    assert!(GameTree::from(&game).to_string().ends_with("\n\n"));
    game.pass_time(Duration::from_secs(1));
    let mv = *game.position().legal_moves().first()?;
    game.play(game.position().turn(), mv).ok()?;
    save_and_load(&game);
    Some(())
}

fn save_and_load(game: &Game<VariantPosition>) {
    let saved = serde_json::to_string(game).unwrap();
    let loaded = serde_json::from_str::<Game<VariantPosition>>(&saved);
    assert_eq!(loaded.unwrap_or_else(|error| panic!("{error} in {saved}")), *game);
}
