//! `pgn table`. DuckDB reads its Parquet in the tests of the Python package.

use std::fs;

use serde_json::{Value, json};
use touchmove::Position;

use super::command::{GAMES, command, run};

fn rows(arguments: &str, text: &str) -> Vec<Value> {
    let lines = run(&format!("table {arguments}"), text).1;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_table_of_moves_has_every_position_with_the_move_and_the_notes_that_follow_it() {
    let game = "{[%clk 9:00:00]} 1. e4 {[%clk 0:03:00.5]} {[%eval 0.3]} (1. d4 {[%clk 0:00:01]}) \
        1... -- 2. Qh5 {[%eval #-2] [%clk 1:02:03]} *";
    let key = Position::start().key().to_string();
    let first = json!({
        "game": 1, "ply": 0, "san": "e4", "uci": "e2e4", "fen": Position::start().to_string(),
        "key": key, "clock": 180.5, "centipawns": 30, "mate": null,
    });
    assert_eq!(rows("- --rows moves", game)[0], first);
    assert_eq!(
        rows("- --rows moves --columns ply,san,clock,mate", game)[1..],
        [
            json!({ "ply": 1, "san": "--", "clock": null, "mate": null }),
            json!({ "ply": 2, "san": "Qh5", "clock": 3723.0, "mate": -2 }),
            json!({ "ply": 3, "san": null, "clock": null, "mate": null }),
        ]
    );
    let last = "rnbqkbnr/pppppppp/8/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 2 2";
    assert_eq!(rows("- --rows moves --columns fen", game)[3], json!({ "fen": last }));
}

#[test]
fn a_bad_game_leaves_no_row_and_games_are_numbered_through_all_files() {
    let numbers = |kind| {
        let rows = rows(&format!("games.pgn - --rows {kind} --columns game --threads 3"), GAMES);
        rows.iter().map(|row| row["game"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(numbers("games"), [1, 3, 4, 6]);
    assert_eq!(numbers("moves"), [1, 1, 1, 3, 3, 4, 4, 4, 6, 6]);
    let (status, _, stderr) = run("table - --rows moves", "Nf3 Nf6 Ng1 Ng8 ".repeat(25_001) + "*");
    assert!(status == 1 && stderr.contains("limit of 100000"), "{stderr}");
}

#[test]
fn tags_are_typed_and_one_that_does_not_fit_its_column_is_kept() {
    let game = r#"[Date "1858.??.??"] [UTCDate "2024.02.29"] [WhiteElo "2700"] [BlackElo "?"]
        [White "A \"B\""] [Site "?"] [WhiteRatingDiff "+5"] [Annotator "C"] 1. e4 1-0"#;
    let row = &rows("-", game)[0];
    for (column, value) in [
        ("Date", json!(null)),
        ("UTCDate", json!("2024-02-29")),
        ("WhiteElo", json!(2700)),
        ("BlackElo", json!(null)),
        ("WhiteRatingDiff", json!(5)),
        ("White", json!("A \"B\"")),
        ("Site", json!(null)),
        ("Result", json!("1-0")),
        ("plies", json!(1)),
        ("other_tags", json!({ "Annotator": "C", "Date": "1858.??.??" })),
    ] {
        assert_eq!(row[column], value, "{column}");
    }
    let (_, stdout, stderr) = run("table - --columns annotator,Anotator", game);
    assert_eq!(stdout, "{\"annotator\":\"C\",\"Anotator\":null}\n");
    assert!(stderr.starts_with("warning: no game has the tag Anotator"), "{stderr}");
}

#[test]
fn a_file_is_written_whole_or_not_at_all_and_never_over_an_input() {
    for (arguments, status, words, is_written) in [
        ("games.pgn --output out.parquet", 1, "picked 2 of 3", true),
        ("games.pgn missing.pgn --output out.parquet", 2, "incomplete", false),
        ("games.pgn --output ./games.pgn", 2, "it is an input", false),
        ("- --output games.pgn", 2, "it is an input", false),
        ("games.pgn --output out.csv", 2, ".parquet or .jsonl", false),
        ("games.pgn --output out.parquet --rows moves --columns eval", 2, "centipawns", false),
        ("games.pgn --output out.parquet --columns Site,site", 2, "only once", false),
    ] {
        let (mut command, folder) = command(&format!("table {arguments}"), GAMES);
        let read = |name| fs::read(folder.path().join(name)).unwrap();
        fs::write(folder.path().join("out.parquet"), "precious").unwrap();
        let output = command.output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && stderr.contains(words), "{stderr}");
        assert!(read("out.parquet").ends_with(if is_written { b"PAR1" } else { b"ious" }));
        assert_eq!(read("games.pgn"), GAMES.as_bytes());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{arguments}");
    }
}
