//! `touchmove suite`, and our own suite.

use serde_json::json;

use super::{Run, run, touchmove};

const KINGS: &str = "7k/8/8/8/8/8/8/K7 w - - 0 1";

#[test]
fn our_own_suite_passes_with_every_method_on_every_back_end() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/perft-suite")).unwrap();
    let files: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
    // Where the machine lacks a back end, its best runs instead.
    for cpu in ["portable", "popcnt", "avx2", "avx512bw", "avx512"] {
        for (method, most) in [("fast", "20000000"), ("bulk", "1000000"), ("make-unmake", "100000")]
        {
            let mut command = touchmove();
            command.env("TOUCHMOVE_CPU", cpu).args([
                "suite",
                "--json",
                "--method",
                method,
                "--max-nodes",
                most,
            ]);
            let checked = Run::of(command.args(&files), "");
            assert_eq!(
                (checked.status, &checked.json()["skipped_positions"]),
                (0, &json!(0)),
                "{checked:?}"
            );
            assert!(checked.json()["positions"].as_u64().unwrap() > 300);
        }
    }
}

#[test]
fn a_mismatch_is_reported_with_its_file_and_line() {
    let suite = format!("# a comment\n{KINGS} ;D1 3 ;D2 10 ;D3 54\n");
    let text = run(&["suite", "-", "--max-depth", "2"], &suite);
    let expected = format!(
        "-:2: depth 2: expected 10, found 9 in {KINGS}\n1 passed, 1 failed, 1 skipped; 1 of 1 positions checked\n"
    );
    assert_eq!((text.status, text.stdout), (1, expected));

    let report = run(&["suite", "-", "--json"], &suite).json();
    assert_eq!([&report["passed"], &report["failed"], &report["skipped"]], [2, 1, 0]);
    assert_eq!(
        report["failures"],
        json!([{ "file": "-", "line": 2, "depth": 2, "expected": "10", "found": "9", "fen": KINGS }])
    );
}

#[test]
fn a_suite_that_checks_nothing_fails() {
    for suite in [String::new(), format!("{KINGS} ;D1 3")] {
        let checked = run(&["suite", "-", "--max-nodes", "2"], suite);
        assert!(
            checked.status == 1 && checked.stderr.contains("nothing was checked"),
            "{checked:?}"
        );
    }
}

#[test]
fn unreadable_input_fails_the_suite_but_the_rest_is_checked() {
    let checked = run(&["suite", "no-such-file.epd", "-"], format!("junk\n{KINGS} ;D1 3"));
    assert!(checked.status == 2 && checked.stdout.starts_with("1 passed"), "{checked:?}");
    assert!(
        checked.stderr.contains("error: no-such-file.epd: ")
            && checked.stderr.contains("error: -:1: ")
    );
}

#[test]
fn castling_rights_that_only_chess960_has_need_the_option() {
    let line = "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1 ;D1 24";
    let refused = run(&["suite", "-"], line);
    assert!(refused.status == 2 && refused.stderr.contains("--chess960"), "{refused:?}");
    assert_eq!(run(&["suite", "-", "--chess960"], line).status, 0);
}

#[test]
fn filling_keeps_what_a_position_has_and_makes_a_suite_that_passes() {
    let list = format!("# mine\n{KINGS}\nid two kings\nepd {KINGS}\n{KINGS} ;D3 54 ;bm Kb1\n");
    let filled = run(&["suite", "-", "--fill", "2"], &list);
    let counted = format!("{KINGS} ;D1 3 ;D2 9");
    let expected = format!("{counted}\n{counted} ;id \"two kings\"\n{counted} ;D3 54 ;bm Kb1\n");
    assert_eq!((filled.status, &filled.stdout), (0, &expected));
    assert_eq!(run(&["suite", "-", "--json"], &expected).json()["passed"], 7);

    let limited = run(&["suite", "-", "--fill", "9", "--max-nodes", "53"], format!("bad\n{KINGS}"));
    assert_eq!((limited.status, limited.stdout), (2, counted + "\n"));
    assert!(limited.stderr.contains("-:1:"));
    assert_eq!(run(&["suite", "-", "--fill", "1"], "").status, 1);
}
