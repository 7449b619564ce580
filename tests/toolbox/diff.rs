use std::{env, path::Path, process::Command, sync::LazyLock};

use serde_json::json;
use touchmove::Position;

use super::{KIWIPETE, Scratch, run, run_json};

/// It has a move, and yet no nodes at depth 2.
const ONLY_MOVE_MATES: &str = "8/8/8/8/2q5/2kr4/1b6/KQ6 w - - 0 1";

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
        ("none", &["--chess960"][..], 0),
        ("king-must-start-on-e", &[], 0),
        ("king-must-start-on-e", &["--chess960"], 1),
    ] {
        let engine = engine(bug, "uci");
        let outcome = run(&[&["diff", "--engine", &engine], mode].concat());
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
    let is_emulated = super::binary::words().len() > 1;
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

#[test]
fn an_engine_that_gives_only_totals_has_its_wrong_move_named() {
    let (pinned, promoting) = ("8/2p5/8/KP5r/8/8/8/7k b - - 0 1", "8/4P3/6k1/8/8/8/8/K7 w - - 0 1");
    for (bug, manners, fen, missing, extra) in [
        (
            "pinned-en-passant",
            "total total-ignoring total-trusting",
            pinned,
            json!([]),
            json!(["b5c6"]),
        ),
        (
            "no-en-passant",
            "total iterative total-trusting",
            "4k3/2p5/8/1P6/8/8/8/4K3 b - -",
            json!(["b5c6"]),
            json!([]),
        ),
        (
            "no-under-promotion",
            "total total-ignoring",
            promoting,
            json!(["e7e8b", "e7e8n", "e7e8r"]),
            json!([]),
        ),
        // Three wrong moves of an engine that makes any move are more than its totals show.
        ("no-under-promotion", "total-trusting", promoting, json!([]), json!([])),
    ] {
        for manner in manners.split(' ') {
            let (status, found) =
                run_json(&["diff", "--engine", &engine(bug, manner), "--fen", fen]);
            assert_eq!((status, &found["cause"]), (1, &json!("generation")), "{manner}: {found}");
            assert_eq!((&found["missing"], &found["extra"]), (&missing, &extra), "{bug} {manner}");
        }
    }
    let (_, found) = run_json(&["diff", "--engine", &engine("right-outlives-rook", "total")]);
    assert_eq!((&found["cause"], &found["extra"]), (&json!("make"), &json!(["e1g1"])));
}

#[test]
fn a_sound_engine_is_never_blamed_for_how_it_talks() {
    for (manner, error) in [
        ("total", None),
        ("iterative", None),
        ("milliseconds", None),
        ("odd-promotions", Some("nonsense")),
        ("echoes", Some("no_perft")),
        ("silent", Some("no_perft")),
        ("searches", Some("no_perft")),
        ("searches-late", Some("no_perft")),
    ] {
        for fen in ["8/4P3/6k1/8/8/8/8/K7 w - -", ONLY_MOVE_MATES] {
            let arguments = [
                "diff",
                "--engine",
                &engine("none", manner),
                "--fen",
                fen,
                "--depth",
                "3",
                "--timeout",
                "2",
            ];
            let (status, found) = run_json(&arguments);
            if error.is_some() {
                assert_eq!((status, found["error"]["kind"].as_str()), (2, error), "{manner}");
                break;
            }
            assert_eq!(status, 0, "{manner}: {found}");
        }
    }
    let (status, _, advice) = run(&["diff", "--engine", &engine("none", "echoes")]);
    assert!(status == 2 && advice.contains("Add `go perft N`") && advice.contains("--bestmove"));
    let suite = concat!(env!("CARGO_MANIFEST_DIR"), "/perft-suite/well-known.epd");
    let (status, _, error) = run(&["suite", suite, "--engine", &engine("none", "echoes")]);
    assert!(status == 2 && error.contains("no perft command"), "{error}");
}

#[test]
fn an_engine_with_no_perft_is_checked_by_the_moves_that_it_chooses() {
    let check = |bug, time| {
        run_json(&["diff", "--bestmove", "--time", time, "--engine", &engine(bug, "searches")])
    };
    assert!(matches!(check("none", "0.4").0, 0 | 3));
    let (status, found) = check("pinned-knight", "60");
    assert!(status == 1 && found["reasons"].to_string().contains("is pinned"), "{found}");
    let (status, found) = check("crashes-at-en-passant", "60");
    assert_eq!((status, &found["error"]["kind"]), (2, &json!("crash")));
}

#[test]
fn a_crash_or_a_hang_is_followed_to_its_position() {
    for (bug, kind) in [("crashes-at-en-passant", "crash"), ("hangs-at-en-passant", "hang")] {
        let (engine, fen) = (engine(bug, "uci"), "7k/2p5/8/8/1P6/8/8/K7 w - - 0 1");
        let (status, found) =
            run_json(&["diff", "--engine", &engine, "--fen", fen, "--timeout", "1"]);
        let error = &found["error"];
        assert_eq!(
            (status, &error["kind"], &error["depth"]),
            (2, &json!(kind), &json!(1)),
            "{found}"
        );
        assert_eq!(error["command"], "position fen 7k/8/8/1Pp5/8/8/8/K7 w - c6 0 2");
    }
}

#[test]
fn keeping_going_lists_each_bug_once() {
    let engine =
        engine("no-under-promotion,pinned-knight,castles-twice,right-outlives-rook", "uci");
    let (status, found) = run_json(&["diff", "--engine", &engine, "--keep-going", "--time", "8"]);
    let mut reasons: Vec<_> =
        found["bugs"].as_array().unwrap().iter().map(|it| it["reason"].as_str().unwrap()).collect();
    reasons.sort_unstable();
    let expected = [
        "duplicate castling",
        "extra move: pinned",
        "missing underpromotion",
        "wrong after capture of a castling rook",
    ];
    assert_eq!((status, &reasons[..], &found["errors"]), (1, &expected[..], &json!([])));
}

#[test]
fn a_run_that_is_cut_short_or_too_shallow_is_inconclusive() {
    let (status, found) = run_json(&["diff", "--engine", &engine("none", "slow"), "--time", "1"]);
    assert!(status == 3 && found["positions"].as_u64().unwrap() <= 11, "{found}");
    assert!(found["agree"].is_null());
    for options in [["--fen", KIWIPETE], ["--time", "0.2"]] {
        let engine = engine("right-outlives-rook", "uci");
        let (status, text, _) =
            run(&[&["diff", "--engine", &engine, "--depth", "1"][..], &options].concat());
        let is_unsure = status == 3 && text.contains("inconclusive") && !text.contains("agree");
        assert!(is_unsure || status == 1 && options[0] == "--time", "{text}");
    }
}

#[test]
fn a_slow_engine_has_its_bug_in_make_found() {
    let (status, found) = run_json(&["diff", "--engine", &engine("right-outlives-rook", "slow")]);
    assert_eq!((status, &found["cause"]), (1, &json!("make")), "{found}");
}

#[test]
fn an_engine_that_is_slow_to_start_or_oddly_spoken_is_understood() {
    for (manner, options) in [
        ("warming", &[][..]),
        ("warming-aside", &[]),
        ("wordy", &[]),
        ("peculiar", &["--perft-command", "count plies N"]),
    ] {
        let engine = engine("none", manner);
        let arguments = ["diff", "--engine", &engine, "--fen", KIWIPETE, "--depth", "2"];
        let (status, text, errors) = run(&[&arguments, options].concat());
        assert_eq!(
            (status, text.trim()),
            (0, "The engine agrees to depth 2."),
            "{manner}: {errors}"
        );
    }
    let (_, report, _) = run(&["diff", "--engine", &engine("castles-twice", "wordy")]);
    assert!(report.ends_with("\nperft depth 1\n"), "{report}");
}

#[test]
fn an_engine_that_ignores_the_moves_is_told_so() {
    for manner in ["deaf", "total-deaf"] {
        let (status, text, _) =
            run(&["diff", "--engine", &engine("none", manner), "--moves", "e4 e6 e5"]);
        assert!(status == 1 && text.contains("The engine ignored the moves"), "{manner}: {text}");
        assert!(!text.contains("Missing:") && !text.contains("Extra:"), "{text}");
    }
}

#[test]
fn an_ignored_reason_hides_nothing_else() {
    let ignoring = |bugs, more: &[&str]| {
        let arguments =
            ["diff", "--engine", &engine(bugs, "uci"), "--ignore", "Missing underpromotion"];
        run_json(&[&arguments, more].concat())
    };
    let (status, found) = ignoring("no-under-promotion,right-outlives-rook", &[]);
    assert_eq!((status, &found["reason"]), (1, &json!("wrong after capture of a castling rook")));
    let (status, found) = ignoring("no-under-promotion", &["--fen", "8/4P3/6k1/8/8/8/8/K7 b - -"]);
    assert_eq!((status, &found["ignored"][0]["reason"]), (0, &json!("missing underpromotion")));
}

#[test]
fn a_list_at_depth_two_names_the_move_that_a_total_at_depth_one_hides() {
    for (bug, fen, field, moves) in [
        ("castles-twice", KIWIPETE, "duplicates", json!(["e1c1", "e1g1"])),
        ("promotes-to-pawn", "8/4P3/6k1/8/8/8/8/K7 w - -", "extra", json!(["e7e8p"])),
    ] {
        let (_, found) =
            run_json(&["diff", "--engine", &engine(bug, "divides-deeper"), "--fen", fen]);
        assert_eq!((&found["cause"], &found[field]), (&json!("generation"), &moves), "{found}");
    }
}
