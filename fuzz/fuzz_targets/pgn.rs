//! PGN files, plain or packed. A sound game must survive being written and read again.

#![no_main]

use touchmove::{
    Game, Playable,
    pgn::{GameTree, RawGame, Reader},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

fn check(data: &[u8]) -> Option<()> {
    let mut reader = Reader::new(data);
    for _ in 0..100 {
        let game = reader.next_game().ok()??;
        let general = game.with_variants(None);
        if game.is_standard() {
            // The quick reader of the core and the general one must agree.
            let plies =
                (game.check().ok().map(|it| it.plies), general.check().ok().map(|it| it.plies));
            assert_eq!(plies.0, plies.1);
            round_trip(&game);
        } else {
            round_trip(&general);
        }
    }
    Some(())
}

fn round_trip<P: Playable>(game: &RawGame<'_, P>) -> Option<()> {
    let tree = game.to_tree().map_err(|error| error.to_string()).ok()?;
    let written = tree.to_string();
    let mut reader = Reader::new(written.as_bytes());
    let again = reader.next_game().unwrap().unwrap().with_variants(None).to_tree();
    let again = again.unwrap_or_else(|error| panic!("{error} in {written}"));
    assert!(reader.next_game().unwrap().is_none(), "{written}");
    assert_eq!(again.end().position().to_string(), tree.end().position().to_string(), "{written}");
    assert_eq!(again.result(), tree.result(), "{written}");
    assert!(tree.main_line().filter_map(|node| node.eval()).all(|it| !it.to_string().is_empty()));

    let refereed = Game::try_from(&tree).ok()?;
    let saved = serde_json::to_string(&refereed).unwrap();
    assert_eq!(serde_json::from_str::<Game<P>>(&saved).unwrap(), refereed);
    assert_eq!(GameTree::from(&refereed).main_line().count(), refereed.ply());
    Some(())
}
