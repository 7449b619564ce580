//! `touchmove perft`.

use std::process::Stdio;

use serde_json::json;

use super::{run, touchmove};

#[test]
fn the_total_goes_to_standard_output_and_the_timing_to_standard_error() {
    for method in ["fast", "bulk", "copy-make", "make-unmake"] {
        let counted = run(&["perft", "4", "--method", method, "--threads", "3"], "");
        assert_eq!((counted.status, &*counted.stdout), (0, "Nodes searched: 197281\n"));
        assert!(counted.stderr.contains(&format!("method {method}, threads 3, hash 0 MB, cpu ")));
        assert_eq!(counted.stderr.lines().count(), 1);
    }
}

#[test]
fn a_divide_follows_moves_in_san_and_uci() {
    let counted = run(
        &["perft", "2", "--divide", "--fen", "7k/8/8/8/8/8/8/1K6 w - -", "--moves", "Ka1 h8g8"],
        "",
    );
    assert_eq!(counted.stdout, "a1a2: 5\na1b1: 5\na1b2: 5\n\nNodes searched: 15\n");
}

#[test]
fn json_has_its_counts_as_strings() {
    let fen = "7k/8/8/8/8/8/8/K7 w - - 0 1";
    let mut report = run(
        &["perft", "2", "--json", "--divide", "--threads", "1", "--hash", "1", "--fen", fen],
        "",
    )
    .json();
    assert!(report["seconds"].take().is_f64());
    let moves = json!({ "a1a2": "3", "a1b1": "3", "a1b2": "3" });
    let expected = json!({ "fen": fen, "depth": 2, "nodes": "9", "seconds": null, "method": "fast", "threads": 1, "moves": moves });
    assert_eq!(report, expected);
}

#[test]
fn kqkq_off_the_standard_squares_is_a_right_only_in_chess960() {
    let arguments =
        ["perft", "1", "--divide", "--fen", "4k3/8/8/8/8/8/8/4K1R1 w K -", "--chess960"];
    assert!(run(&arguments, "").stdout.contains("e1g1"));
    let standard = run(&arguments[..5], "");
    assert!(standard.status == 2 && standard.stdout.is_empty(), "{standard:?}");
    assert!(standard.stderr.contains("--chess960"), "{standard:?}");
}

#[test]
fn each_refusal_has_its_status_and_names_its_cause() {
    let cases: [(&[&str], _, _); 7] = [
        (&["1", "--moves", "e4 e4"], 1, "move 2, \"e4\""),
        (&["1", "--moves", "e4 hello"], 2, "move 2, \"hello\""),
        (&["1", "--fen", "8/8 w - -"], 2, "8 ranks"),
        (&["65"], 2, "64"),
        (&["1", "--threads", "0"], 2, "--threads"),
        (&["1", "--hash", "99999999999"], 2, "cannot be allocated"),
        (&["1", "--hash", "1", "--method", "make-unmake"], 2, "--hash"),
    ];
    for (arguments, status, cause) in cases {
        let refused = run(&[&["perft"], arguments].concat(), "");
        assert!(
            refused.status == status && refused.stdout.is_empty() && refused.stderr.contains(cause),
            "{refused:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = touchmove()
        .args(["perft", "2", "--divide"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"));
}

#[test]
fn distinct_positions_are_listed_by_depth() {
    let table = "Depth  Positions\n    1         20\n    2        400\n    3       5362\n";
    assert_eq!(run(&["perft", "3", "--distinct"], "").stdout, table);
    let report = run(&["perft", "4", "--distinct", "--hash", "1", "--json"], "").json();
    assert_eq!(report["distinct"][3], json!({ "depth": 4, "positions": "72078" }));
    assert_eq!(run(&["perft", "3", "--distinct", "--variant", "atomic"], "").status, 2);
}
