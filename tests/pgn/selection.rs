//! Picking games, by the library and by `pgn filter`.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use touchmove::{
    Position,
    pgn::{Games, Selection},
};

use super::{
    command::{GAMES, run},
    encodings::zstd,
};

fn picks(selection: &Selection, game: &str) -> bool {
    selection.picks(&Games::new(game.as_bytes()).next().unwrap()).unwrap()
}

#[test]
fn a_tag_is_compared_as_what_it_holds() {
    for (condition, picked, others) in [
        ("WhiteElo>=2000", &["2000", "10000", " 2100 "][..], &["999", "?", "", "-"][..]),
        ("whiteelo != 2,000", &["1999"], &["2000", "?", "-"]),
        ("WhiteRatingDiff>0", &["+5"], &["-5", "+0"]),
        ("Board<10", &["9"], &["10", "top"]),
        ("White!=64", &["Tal", "65"], &["64", "?"]),
        ("Date>=2020-05", &["2020.05.01", "2020.05.??", "2021.??.??", "3.6.2020"], &["2020.??.??"]),
        ("Date=2020", &["2020.??.??", "2020/12/31", "20200101"], &["2019.12.31", "????.??.??"]),
        ("Date>2020", &["2021.01.01"], &["2020.12.31"]),
        ("Date<=May 2020", &["2020.5.31", "31 May 2020"], &["2020.06.01", "2020.??.??"]),
        ("Date!=2020.05.01", &["2020.05.02", "2020.06.??"], &["2020.05.??", "May 1, 2020"]),
        ("Date<25/12/2020", &["2020.12.24", "12/13/2020"], &["2020.12.25", "1/2/2020"]),
        ("Round=6.1", &["6.1"], &["6.10", "6"]),
        ("Round<=6", &["6", "6.12", "1.1"], &["10", "-"]),
        ("TimeControl=180+0", &["180+0"], &["180+2", "1800+0"]),
        ("TimeControl>=180", &["180+2", "40/7200:3600"], &["60+3", "-"]),
        ("ECO>=B20", &["B20", "C00"], &["B19", "?"]),
        ("Event=\"rated blitz\"", &["Rated Blitz"], &["Rated Blitz game"]),
        ("Event contains ÉTÉ", &["Open d'été"], &["Open"]),
        ("Event~?!", &["What?!"], &["?"]),
        ("Result!=1-0", &["0-1", "*"], &["1-0"]),
    ] {
        let selection = Selection::new().tag(condition).unwrap();
        let name: String = condition.chars().take_while(char::is_ascii_alphabetic).collect();
        let is_picked = |value: &&str| picks(&selection, &format!("[{name} \"{value}\"] *"));
        assert_eq!(picked.iter().find(|it| !is_picked(it)), None, "{condition}");
        assert_eq!(others.iter().find(|it| is_picked(it)), None, "{condition}");
        assert!(!picks(&selection, "[Other \"1\"] *"), "{condition}");
    }
}

#[test]
fn a_player_is_found_by_whole_words_with_either_colour() {
    let game = "[White \"Carlsen, Magnus\"] [Black \"Vachier-Lagrave,M\"] *";
    for (name, is_picked) in [
        ("carlsen", true),
        ("Magnus Carlsen", true),
        ("Lagrave", true),
        ("Carl", false),
        ("Magnus Lagrave", false),
    ] {
        assert_eq!(picks(&Selection::new().player(name).unwrap(), game), is_picked, "{name}");
    }
}

#[test]
fn plies_are_those_of_the_main_line() {
    let is_picked =
        |it: &&str| picks(&Selection::new().plies(it).unwrap(), "1. e4 (1. d4 d5) e5 2. Nf3 *");
    assert!(["3", "=3", ">=3", "<4", "3..3", "1-5", "..3", "2..", "!=2"].iter().all(is_picked));
    assert!(!["4", ">3", "4..", "0..2"].iter().any(is_picked));
}

#[test]
fn a_position_is_compared_by_the_fields_that_are_given() {
    let placement = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    let shuffled = "1. e4 Nf6 2. Ke2 Ng8 3. Ke1 *";
    for (fields, game, is_picked) in [
        ("", "1. e4 *", true),
        (" b KQkq e3 0 9", "1. e4 *", true),
        (" w", "1. e4 e5 *", false),
        (" w", "1. e3 Nf6 2. e4 Ng8 *", true),
        (" b kq", "1. e4 *", false),
        (" b kq -", shuffled, true),
        ("", "1. d4 (1. e4) *", false),
        ("", "[Variant \"Atomic\"] 1. e4 *", true),
    ] {
        let selection = Selection::new().position(&format!("{placement}{fields}")).unwrap();
        assert_eq!(picks(&selection, game), is_picked, "{fields} in {game}");
    }
}

#[test]
fn a_material_may_have_either_colour_first_and_be_the_last_position_s() {
    let game = "[FEN \"4k2r/8/8/8/8/8/p6P/R3K3 w - - 0 1\"] 1. Rxa2 *";
    let is_picked = |it: &&str| picks(&Selection::new().material(it).unwrap(), game);
    assert!(["KRPvKR", "KRvKRP", "krp vs kr", "KRPKR", "R+P v R", "KRP-KRP"].iter().all(is_picked));
    assert!(!["KRvKR", "KRPPvKR", "KQvK"].iter().any(is_picked));
}

#[test]
fn no_game_is_dropped_before_a_position_or_a_material_that_it_reaches() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(27);
    for _ in 0..20 {
        let (mut position, mut game, mut reached) = (Position::start(), String::new(), Vec::new());
        while let Some(&mv) =
            position.legal_moves().choose(&mut chance).filter(|_| reached.len() < 300)
        {
            game += &format!("{} ", position.san_unchecked(mv));
            position = position.after_unchecked(mv);
            reached.push(position.to_string());
        }
        for fen in reached.iter().rev().step_by(7) {
            let side = |is_its: fn(&char) -> bool| {
                fen.split(' ').next().unwrap().chars().filter(is_its).collect::<String>()
            };
            let material =
                format!("{}v{}", side(char::is_ascii_lowercase), side(char::is_ascii_uppercase));
            let selection = Selection::new().position(fen).unwrap().material(&material).unwrap();
            assert!(picks(&selection, &game), "{fen} in {game}");
        }
    }
}

#[test]
fn a_malformed_condition_is_refused_with_an_example_before_any_file_is_opened() {
    for (option, example) in [
        ("--tag WhiteElo", "WhiteElo>=2000"),
        ("--tag =2000", "WhiteElo>=2000"),
        ("--tag WhiteElo=>2000", "WhiteElo>=2000"),
        ("--tag WhiteElo>=high", "a number"),
        ("--tag Date>1/2/2020", "Date>=2024-05-01"),
        ("--tag Date>2020.13", "Date>=2024-05-01"),
        ("--tag TimeControl>180+0", "TimeControl>=180"),
        ("--tag White=?", "matches no comparison"),
        ("--player ?", "Carlsen"),
        ("--plies many", "40..80"),
        ("--plies 9..3", "40..80"),
        ("--position 8/8/8", "8/8/8/4k3"),
        ("--material KRP", "KRPvKR"),
        ("--material KXvK", "KRPvKR"),
    ] {
        let (status, stdout, stderr) = run(&format!("filter missing.pgn {option}"), "");
        assert!(status == 2 && stdout.is_empty() && stderr.contains(example), "{option}: {stderr}");
        assert!(!stderr.contains("missing.pgn"), "{stderr}");
    }
}

#[test]
fn filter_writes_games_as_they_were_written_and_reads_no_moves_of_the_others() {
    let first = "[White \"A\"]\r\n\r\n1.e4   {wide}  *";
    let text = format!("{first}\r\n\r\n[White \"B\"]\n\n1. Ke5 *\n\n[White \"A\"]\n\n1. d4 *\n");
    let (status, stdout, stderr) = run("filter games.pgn --player a", &text);
    assert_eq!(stdout, format!("{first}\r\n\r\n[White \"A\"]\n\n1. d4 *\n\n"));
    assert_eq!((status, stderr.as_str()), (0, "picked 2 of 3 games\n"));
}

#[test]
fn a_bad_game_is_reported_and_a_tag_that_no_game_has_is_warned_of() {
    let (status, stdout, stderr) = run("filter games.pgn --plies >=1", GAMES);
    assert_eq!((status, stdout.matches("\n\n[").count()), (1, 1));
    assert!(stderr.contains("game 2: move 1...") && stderr.ends_with("picked 2 of 3 games\n"));
    let (status, stdout, stderr) =
        run("convert games.pgn --to uci --tag White~A --tag Whtie~A", GAMES);
    assert_eq!((status, stdout.as_str()), (0, ""));
    assert_eq!(stderr, "warning: no game has the tag Whtie: is it misspelt?\n");
    assert_eq!(run("convert games.pgn --to uci --tag White~A", GAMES).1, "e2e4 0000\n");
}

#[test]
fn the_frames_of_pzstd_read_the_same_on_any_number_of_threads() {
    let text: String = (0..30_000).map(|it| format!("[Round \"{it}\"]\n\n1. e4 *\n\n")).collect();
    let frame = |part: &[u8]| {
        let packed = zstd(part);
        [&b"\x50\x2a\x4d\x18\x04\0\0\0"[..], &(packed.len() as u32).to_le_bytes(), &packed].concat()
    };
    let whole: Vec<u8> = text.as_bytes().chunks(300_001).flat_map(frame).collect();
    let mut damaged = whole.clone();
    *damaged.last_mut().unwrap() ^= 1;
    for (file, status) in [
        ([&whole[..], &zstd(b"1. d4 *"), &[0; 9]].concat(), 0),
        (whole[..whole.len() - 200].to_vec(), 2),
        (damaged, 2),
    ] {
        let (alone, together) =
            (run("filter - --threads 1", &file), run("filter - --threads 4", &file));
        assert_eq!((alone.0, together.0), (status, status), "{}", together.2);
        assert!(together.1.starts_with(&text[..599_000]));
        assert!(status == 2 || together == alone && alone.1.ends_with("1. d4 *\n\n"));
    }
}
