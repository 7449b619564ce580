//! `touchmove pgn`, run as a user would run it.

use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const GAMES: &str = "[White \"A \\\"B\\\"\"]\n\n1. e4 (1. d4) -- 1-0\n\n\
    [White \"C\"]\n\n1. e4 Bc5 *\n\n\
    [FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 9\"]\n\n9. Ra8# 0-1\n";

/// The command, in a folder where `games.pgn` holds `text` and is also standard input.
pub fn command(arguments: &str, text: impl AsRef<[u8]>) -> (Command, TempDir) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("games.pgn");
    fs::write(&file, text).unwrap();
    let mut command = super::binary::touchmove();
    command.arg("pgn").args(arguments.split(' ')).current_dir(&folder);
    command.stdin(fs::File::open(file).unwrap());
    (command, folder)
}

/// The exit status, standard output and standard error.
pub fn run(arguments: &str, text: impl AsRef<[u8]>) -> (i32, String, String) {
    let (mut command, _folder) = command(arguments, text);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn check_lists_bad_games_and_warns_on_the_side() {
    let (status, stdout, stderr) = run("check games.pgn", GAMES);
    let expected = "error: games.pgn:7: game 2: move 1... \"Bc5\": the bishop on f8 is blocked on e7\n\
        games: 3, plies: 3, errors: 1, warnings: 1\n";
    assert_eq!((status, stdout.as_str()), (1, expected));
    assert!(stderr.starts_with("warning: games.pgn:11: game 3: the result is given as 0-1"));
    assert_eq!(run("check -", "1. e4\n").0, 0, "a warning is no failure");
    assert!(run("check -", "").2.starts_with("warning: -: the file holds no games"));
}

#[test]
fn check_counts_each_file_from_1_and_goes_on_after_an_unreadable_one() {
    let (status, stdout, stderr) = run("check --json games.pgn missing.pgn -", GAMES);
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let places = |list: &str| -> Value {
        let notes = report[list].as_array().unwrap().iter();
        notes.map(|note| json!([note["file"], note["game"], note["line"]])).collect()
    };
    assert_eq!((status, &report["games"], &report["plies"]), (2, &json!(6), &json!(6)));
    let errors = json!([["games.pgn", 2, 7], ["missing.pgn", null, null], ["-", 2, 7]]);
    assert_eq!(places("errors"), errors);
    assert_eq!(places("warnings"), json!([["games.pgn", 3, 11], ["-", 3, 11]]));
    assert!(stderr.starts_with("error: missing.pgn: "));
}

#[test]
fn convert_writes_the_sound_games_and_reports_the_rest() {
    let convert = |format: &str| {
        let (status, stdout, stderr) = run(&format!("convert - --to {format}"), GAMES);
        assert!(status == 1 && stderr.starts_with("error: -:7: game 2: "), "{stderr}");
        stdout
    };
    let fens = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2",
        "7k/8/6K1/8/8/8/8/R7 w - - 0 9",
        "R6k/8/6K1/8/8/8/8/8 b - - 1 9",
    ];
    assert_eq!(convert("fen").lines().collect::<Vec<_>>(), fens);
    assert_eq!(convert("uci"), "e2e4 0000\n7k/8/6K1/8/8/8/8/R7 w - - 0 9 moves a1a8\n");
    assert_eq!(super::outlines(convert("pgn")), ["e2e4 ( d2d4 ) 0000 1-0", "a1a8 0-1"]);
    let first: Value = serde_json::from_str(convert("jsonl").lines().next().unwrap()).unwrap();
    let expected = json!({
        "tags": { "White": "A \"B\"" },
        "start": fens[0],
        "moves": ["e2e4", "0000"],
        "fen": fens[2],
        "result": "1-0",
    });
    assert_eq!(first, expected);
}

#[test]
fn output_is_in_input_order_on_any_number_of_threads() {
    let text: String = (0..20_000).map(|round| format!("[Round \"{round}\"]\n1. e4 *\n")).collect();
    for threads in [1, 2, 7] {
        let (_, stdout, _) = run(&format!("convert - --to jsonl --threads {threads}"), &text);
        let round = |line| serde_json::from_str::<Value>(line).unwrap()["tags"]["Round"].clone();
        assert!(stdout.lines().map(round).eq((0..20_000).map(|it: u32| json!(it.to_string()))));
    }
}

#[test]
fn a_list_of_errors_too_long_for_memory_is_still_whole() {
    let (_, stdout, _) = run("check --json -", "1. e5 *\n".repeat(60_000));
    assert!(stdout.len() > 4 << 20);
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let games = report["errors"].as_array().unwrap().iter().map(|it| it["game"].as_u64().unwrap());
    assert!(games.eq(1..=60_000));
}

#[test]
fn a_closed_pipe_ends_a_conversion_quietly() {
    let (mut command, _folder) = command("convert - --to fen --threads 2", "e4 *\n".repeat(50_000));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn an_input_that_is_the_output_is_refused() {
    for input in ["games.pgn", "-"] {
        let (mut command, folder) = command(&format!("convert {input} --to pgn"), GAMES);
        let file = folder.path().join("games.pgn");
        let output = command.stdout(fs::File::options().append(true).open(&file).unwrap()).output();
        let output = output.unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("this input is also the output"));
        assert_eq!((output.status.code(), &*fs::read_to_string(file).unwrap()), (Some(2), GAMES));
    }
}

#[test]
fn convert_takes_an_encoding_and_keeps_an_odd_score() {
    // These are the bytes of "Рё" in Windows-1251.
    let text = "[White \"и\"]\n[Result \"1/2-0\"]\n\n1. e4 1/2-0\n";
    let (status, stdout, _) = run("convert - --to pgn --encoding windows-1251", text);
    assert!(
        status == 0 && stdout.contains("[White \"Рё\"]") && stdout.contains("[Result \"1/2-0\"]")
    );
    let (status, _, stderr) = run("check - --encoding cyrilic", text);
    assert!(status == 2 && stderr.contains("cyrilic"));
}

#[test]
fn games_are_numbered_through_a_long_file_on_any_number_of_threads() {
    let text =
        format!("{}[Event \"bad\"]\n\n1. e5 *\n", "[Event \"a\"]\n\n1. e4 *\n\n".repeat(50_000));
    for threads in [1, 3] {
        let (_, stdout, _) = run(&format!("check games.pgn --threads {threads}"), &text);
        assert!(stdout.starts_with("error: games.pgn:200003: game 50001: "), "{stdout}");
    }
}

#[test]
fn the_guessed_encoding_is_named_once_for_each_file_or_member() {
    let text = "[White \"Иванов, Пётр\"]\n\n1. e4 *\n\n".repeat(20_000);
    let bytes = encoding_rs::WINDOWS_1251.encode(&text).0;
    let (status, stdout, stderr) = run("convert games.pgn --to jsonl --threads 2", &bytes);
    assert_eq!((status, stdout.matches("Иванов, Пётр").count()), (0, 20_000));
    assert_eq!((stderr.lines().count(), stderr.contains("as windows-1251")), (1, true));

    let archive = super::encodings::zip(&[("README", b"Hello"), ("a.pgn", b"\n1. e5 *")]);
    let (status, stdout, stderr) = run("check games.pgn", archive);
    assert!(status == 1 && stdout.starts_with("error: games.pgn(a.pgn):2: game 1: "), "{stdout}");
    assert!(stderr.starts_with("warning: games.pgn(README): the file holds no games"), "{stderr}");
}

#[test]
fn convert_keeps_what_it_can_and_warns_of_the_rest() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 9";
    let text = format!("[FEN \"{fen}\"] 9. Ra8# 1-0 [FEN \"{fen}\"] * 1. e4 *");
    assert_eq!(run("convert - --to uci", text).1, format!("{fen} moves a1a8\n{fen}\ne2e4\n"));

    let (_, stdout, stderr) = run("convert - --to jsonl", "[A \"1\"]\n[A \"2\"]\n1. e4 1/2-0");
    assert_eq!(serde_json::from_str::<Value>(&stdout).unwrap()["score"], "1/2-0");
    assert!(stderr.contains("two A tags, and the earlier value \"1\" is not kept"), "{stderr}");

    let atomic = "[Variant \"Atomic\"] 1. e4 *\n".repeat(2);
    assert_eq!(run("convert - --to uci", &atomic).2.matches("games of Atomic").count(), 1);
    assert_eq!(run("convert - --to uci --variant atomic", &atomic).2, "");
}
