use std::{env, path::Path, process::Command, sync::LazyLock};

use serde_json::json;
use touchmove::Position;

use crate::{KIWIPETE, Scratch, run, run_json};

/// The command for the engine in `engine/`.
fn engine(bug: &str, manner: &str) -> String {
    static PROGRAM: LazyLock<String> = LazyLock::new(|| {
        let program = format!("{}/planted{}", env!("CARGO_TARGET_TMPDIR"), env::consts::EXE_SUFFIX);
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolbox/engine/main.rs");
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-O", "-o", &program]).arg(source);
        assert!(rustc.status().unwrap().success());
        program
    });
    format!("'{}' {bug} {manner}", *PROGRAM)
}

#[test]
fn each_planted_bug_is_located_and_named_with_no_position_given() {
    for (bug, cause, label, words) in [
        ("pinned-en-passant", "generation", "Extra:", "king"),
        ("pinned-knight", "generation", "Extra:", "pinned"),
        ("castles-through-check", "generation", "Extra:", "attack"),
        ("castles-out-of-check", "generation", "Extra:", "check"),
        ("no-under-promotion", "generation", "Missing:", "promotion to a knight"),
        ("no-en-passant", "generation", "Missing:", "en passant"),
        ("b-file-must-be-safe", "generation", "Missing:", "(O-O-O)"),
        ("castles-twice", "generation", "Duplicate:", "castling"),
        ("right-outlives-rook", "make", "Extra:", "castl"),
        ("en-passant-leaves-pawn", "make", "", "arrives by moves"),
        ("unmake-loses-rights", "unmake", "Count:", "at depth 2"),
    ] {
        let arguments = ["diff", "--engine", &engine(bug, "uci")];
        let (status, text, _) = run(&arguments);
        let is_named = text.lines().any(|line| line.starts_with(label) && line.contains(words));
        assert!(status == 1 && is_named, "{bug}: {text}");

        let (_, found) = run_json(&arguments);
        assert_eq!((&found["agree"], &found["cause"]), (&json!(false), &json!(cause)), "{bug}");
        let position = |field: &str| Position::from_fen(found[field].as_str().unwrap()).unwrap();
        let reached = found["path"].as_array().unwrap().iter().fold(position("root"), |at, mv| {
            at.after(at.parse_uci(mv.as_str().unwrap()).unwrap()).unwrap()
        });
        assert_eq!(reached, position("fen"), "{bug}");
    }
}

#[test]
fn every_manner_of_talking_leads_to_the_same_position() {
    for manner in ["uci", "bare-perft", "no-total", "script"] {
        let (fen, engine) =
            ("8/2p5/8/KP5r/8/8/8/7k b - - 0 1", engine("pinned-en-passant", manner));
        let (status, found) = run_json(&["diff", "--engine", &engine, "--fen", fen]);
        assert_eq!((status, &found["path"]), (1, &json!(["c7c5"])), "{manner}: {found}");
        assert_eq!((&found["extra"], &found["missing"]), (&json!(["b5c6"]), &json!([])));
        assert_eq!(found["fen"], "8/8/8/KPp4r/8/8/8/7k w - c6 0 2");
    }
}

#[test]
fn a_bug_of_chess960_shows_only_there_and_a_sound_engine_agrees() {
    for (bug, mode, status) in [
        ("none", &[][..], 0),
        ("none", &["--chess960"], 0),
        ("king-must-start-on-e", &[], 0),
        ("king-must-start-on-e", &["--chess960"], 1),
    ] {
        let engine = engine(bug, "uci");
        let outcome = run(&[&["diff", "--time", "0.4", "--engine", &engine], mode].concat());
        assert_eq!(outcome.0, status, "{bug} {mode:?}: {outcome:?}");
    }
}

#[test]
fn the_moves_that_are_given_are_made_by_the_engine() {
    let engine = engine("en-passant-leaves-pawn", "uci");
    let (_, found) = run_json(&["diff", "--engine", &engine, "--moves", "e4 a6 e5 d5 exd6"]);
    assert_eq!((&found["cause"], &found["path"]), (&json!("make"), &json!([])));
    assert!(found["command"].as_str().unwrap().ends_with(" d6 0 3 moves e5d6"), "{found}");
}

#[test]
fn a_missing_and_an_extra_move_that_cancel_are_still_a_bug_of_generation() {
    let (engine, fen) = (engine("promotes-to-pawn", "uci"), "8/4P3/6k1/8/8/8/8/K7 b - - 0 1");
    let (_, found) = run_json(&["diff", "--engine", &engine, "--fen", fen]);
    assert_eq!((&found["cause"], &found["depth"]), (&json!("generation"), &json!(1)));
    assert_eq!((&found["missing"], &found["extra"]), (&json!(["e7e8n"]), &json!(["e7e8p"])));
}

#[test]
fn a_failing_engine_is_told_apart_with_the_last_exchange() {
    // An emulator hides that a program could not be run, and shows only the exit status for that.
    let is_emulated = crate::binary::words().len() > 1;
    let missing = if is_emulated { ("crash", "127") } else { ("start", "\"./no-such-engine;\"") };
    for (command, kind, words) in [
        ("./no-such-engine; echo".to_owned(), missing.0, missing.1),
        ("'unclosed".to_owned(), "start", "quote"),
        (engine("none", "crashes"), "crash", "! the move list is full"),
        (engine("none", "hangs"), "hang", "> go perft 2"),
        (engine("none", "babbles"), "nonsense", "< all your base"),
    ] {
        let (status, found) =
            run_json(&["diff", "--engine", &command, "--timeout", "1", "--fen", KIWIPETE]);
        assert_eq!((status, &found["error"]["kind"]), (2, &json!(kind)), "{found}");
        assert!(found["error"]["message"].as_str().unwrap().contains(words), "{found}");
    }
}

#[test]
fn a_suite_checks_the_engines_counts_and_times_both() {
    let scratch = Scratch::new();
    let suite = scratch.file("suite.epd", format!("{KIWIPETE} ;D0 1 ;D1 48 ;D2 2039"));
    let check = |bug, manner| run_json(&["suite", &suite, "--engine", &engine(bug, manner)]);

    let (status, report) = check("none", "script");
    assert_eq!((status, &report["passed"], &report["skipped"]), (0, &json!(2), &json!(1)));
    assert!(report["seconds"].is_f64() && report["engine_seconds"].is_f64());
    let (status, report) = check("castles-twice", "uci");
    assert_eq!((status, &report["failures"][0]["found"]), (1, &json!("50")));
    let (status, report) = check("none", "crashes");
    assert_eq!(
        (status, &report["passed"], &report["errors"][0]["line"]),
        (2, &json!(1), &json!(1))
    );
}

#[test]
fn the_manual_shows_the_reports_as_they_are() {
    let manual = include_str!("../../docs/debugging.md").replace('\r', "");
    for bug in ["pinned-en-passant", "right-outlives-rook"] {
        let (_, report, _) = run(&["diff", "--engine", &engine(bug, "uci")]);
        assert!(manual.contains(&report), "{report}");
    }
}
