//! A refereed game to PGN and back.

use std::time::Duration;

use touchmove::{
    Claim,
    Color::{self, Black, White},
    DrawPolicy, Game, GameOptions, Position,
    pgn::{GameTree, Reader},
};

use crate::{START, ending, play, timed_game};

fn load(pgn: &str) -> Result<Game, String> {
    let tree = Reader::new(pgn.as_bytes()).next_game().unwrap().unwrap().to_tree().unwrap();
    Game::try_from(&tree).map_err(|error| error.to_string())
}

#[test]
fn clocks_and_every_ending_survive() {
    let endings: [fn(&mut Game); 6] = [
        |_| (),
        |game| assert!(game.resign(Black).is_ok()),
        |game| assert!(game.offer_draw(White).and(game.accept_draw(Black)).is_ok()),
        |game| assert!(game.claim(White, Claim::ThreefoldRepetition).is_ok()),
        |game| assert!(game.pass_time(Duration::MAX).is_some()),
        |game| assert!(game.adjudicate(None).is_ok()),
    ];
    for control in ["60", "60+2.5", "2/30:20d2", "60b2", "*30"] {
        for end in endings {
            let mut game = timed_game(START, control);
            for (san, milliseconds) in
                "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(' ').zip((500..).step_by(777))
            {
                game.pass_time(Duration::from_millis(milliseconds));
                play(&mut game, san);
            }
            end(&mut game);
            let loaded = load(&GameTree::from(&game).to_string()).unwrap();
            let view = |game: &Game| {
                (*game.position(), game.outcome(), Color::ALL.map(|it| game.time_left(it)))
            };
            assert_eq!(view(&loaded), view(&game), "{control}");
            assert_eq!(loaded.time_control(), game.time_control());
        }
    }
}

#[test]
fn chess960_and_the_draw_policy_survive() {
    let mut game = Game::with_options(
        Position::chess960(3).unwrap(),
        GameOptions::new().draw_policy(DrawPolicy::Automatic),
    );
    play(&mut game, "O-O O-O");
    assert_eq!(load(&GameTree::from(&game).to_string()), Ok(game));
}

#[test]
fn another_programs_result_stands_unless_the_board_has_mate() {
    let kings = "[FEN \"7k/8/8/8/8/8/8/K7 w - - 0 1\"]";
    for (pgn, expected) in [
        ("1. e4 *", ""),
        ("1. e4 e5 1-0", "1-0 adjudication"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "0-1 checkmate"),
        (
            "[TimeControl \"60\"]\n[Termination \"Time forfeit\"]\n1. e4 {[%clk 0:00:00]} 1-0",
            "1-0 flag_fall",
        ),
        ("[Termination \"Time forfeit\"]\n1. e4 1-0", "1-0 adjudication"),
        ("[TerminationReason \"checkmate\"]\n1. e4 1-0", "1-0 adjudication"),
        (&format!("{kings}\n1. Ka2 1/2-1/2"), "1/2-1/2 insufficient_material"),
        (&format!("{kings}\n1. Ka2 0-1"), "0-1 adjudication"),
    ] {
        let game = load(pgn).unwrap();
        assert_eq!(ending(&game), expected, "{pgn}");
        assert_eq!(
            serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(),
            game
        );
    }
}

#[test]
fn a_null_move_is_refused() {
    assert!(load("1. d4 -- 2. c4 *").unwrap_err().starts_with("ply 2 is a null move"));
}
