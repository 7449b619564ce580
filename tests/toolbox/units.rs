use serde_json::json;
use touchmove::{
    Color, Position,
    perft::{
        Perft,
        units::{Merge, Plan},
    },
};

use super::{KIWIPETE, Scratch, run, run_json};

/// Version 1, for depth 3 from the start position.
const PLAN: &str = "tests/fixtures/units-v1.jsonl";

#[test]
fn units_are_the_distinct_positions_and_their_multiplicities_sum_to_perft() {
    // The distinct positions are sequence A083276 of the OEIS.
    for (plies, distinct, lines) in
        [(1, 20, 20), (2, 400, 400), (3, 5362, 8902), (4, 72_078, 197_281)]
    {
        let plan = Plan::with_plies(&Position::start(), 9, plies).unwrap();
        let mut file = Vec::new();
        plan.write(&mut file).unwrap();
        let read = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap();
        let units: Vec<_> = str::from_utf8(&file).unwrap().lines().skip(1).map(read).collect();
        let lines_to = |unit: &serde_json::Value| {
            unit["multiplicity"].as_str().unwrap().parse::<u32>().unwrap()
        };
        assert_eq!((plan.units(), units.len()), (distinct, distinct));
        assert_eq!(units.iter().map(lines_to).sum::<u32>(), lines);
        assert!(units.is_sorted_by_key(|unit| unit["fen"].as_str()));
    }
}

#[test]
fn shares_that_are_counted_apart_merge_to_the_published_total() {
    let chess960 = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    for (fen, total) in [(KIWIPETE, "4085603"), (chess960, "326672")] {
        let scratch = Scratch::new();
        let plan =
            scratch.file("plan", run(&["units", "split", "4", "--plies", "2", "--fen", fen]).1);
        let first = scratch.file("first", run(&["units", "count", &plan, "--share", "1/2"]).1);
        let second = scratch.file("second", "");
        run(&["units", "count", &plan, "--share", "2/2", "--checkpoint", &second]);
        let (status, merged) = run_json(&["units", "merge", &plan, &second, &first]);
        assert_eq!((status, &merged["nodes"], &merged["repeated"]), (0, &json!(total), &json!([])));
    }
}

#[test]
fn merging_detects_missing_repeated_conflicting_and_foreign_results() {
    let scratch = Scratch::new();
    let all = run(&["units", "count", PLAN, "--threads", "1"]).1;
    let (header, last) = (all.lines().next().unwrap(), all.lines().last().unwrap());
    for (results, status, field, expected) in [
        (all[..all.len() - 9].to_owned(), 1, "/missing", json!([19])),
        (format!("{all}{header}\n{last}"), 0, "/repeated", json!([19])),
        (format!("{all}{{\"unit\":3,\"nodes\":\"1\"}}"), 1, "/errors/0/kind", json!("conflicting")),
        (format!("{all}{{\"unit\":20,\"nodes\":\"1\"}}"), 1, "/errors/0/kind", json!("foreign")),
        (all.replace("\"depth\":3", "\"depth\":4"), 1, "/errors/0/kind", json!("foreign")),
        (all.replacen("\"unit\":0", "\"unit\":1", 1), 1, "/errors/0/kind", json!("checksum")),
    ] {
        let (found, merged) =
            run_json(&["units", "merge", PLAN, &scratch.file("results", results)]);
        assert_eq!((found, merged.pointer(field)), (status, Some(&expected)), "{merged}");
        assert_eq!(merged["nodes"], if status == 0 { json!("8902") } else { json!(null) });
    }
}

#[test]
fn a_plan_that_was_cut_or_altered_is_refused() {
    let plan = include_str!("../fixtures/units-v1.jsonl");
    for (text, words) in [
        (plan.lines().take(5).collect::<Vec<_>>().join("\n"), "ends before unit 4"),
        (plan.replacen("\"multiplicity\":\"1", "\"multiplicity\":\"2", 1), "line 2"),
        (plan.repeat(2), "line 22"),
        (plan.replace("\"plies\":1", "\"plies\":4"), "line 1: the plies"),
    ] {
        let error = Plan::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn merged_shares_divide_like_one_count_however_they_were_split_and_counted() {
    let expected = run(&["perft", "5", "--divide", "--method", "bulk"]).1;
    for split in [&[][..], &["--plies", "1"], &["--plies", "3"]] {
        let scratch = Scratch::new();
        let plan = scratch.file("plan", run(&[&["units", "split", "5"], split].concat()).1);
        let count = |share, how: [&str; 2]| {
            let results = run(&[&["units", "count", &plan, "--share", share][..], &how].concat()).1;
            scratch.file(&share[..1], results)
        };
        let first = count("1/3", ["--hash", "1"]);
        let (second, third) =
            (count("2/3", ["--method", "copy-make"]), count("3/3", ["--threads", "3"]));
        let merge = ["units", "merge", &plan, &first, &second, &third, "--divide"];
        assert_eq!(run(&merge).1, expected);
        assert_eq!(run_json(&merge).1["moves"]["e2e4"], "405385");
        assert_eq!(run_json(&[&merge[..5], &["--divide"]].concat()).1["moves"], json!(null));
    }
}

/// The manual's definition of a unit, applied to every line of two plies.
#[test]
fn a_unit_is_the_lines_whose_mover_s_squares_hash_to_its_range() {
    let root = Position::start();
    let mut moves = root.legal_moves();
    moves.sort_by_key(|&mv| root.uci(mv).to_string());
    let mut expected = vec![vec![0; moves.len()]; 64];
    for (place, &first) in moves.iter().enumerate() {
        let child = root.after_unchecked(first);
        for position in child.legal_moves().into_iter().map(|mv| child.after_unchecked(mv)) {
            let squares = position.by_color(Color::Black).flip_vertical().bits();
            let group = xxhash_rust::xxh3::xxh3_64(&squares.to_le_bytes()) >> 40;
            expected[((group * 64) >> 24) as usize][place] +=
                Perft::new().count(&position, 3).unwrap();
        }
    }
    for line in run(&["units", "count", "tests/fixtures/units-v3.jsonl"]).1.lines().skip(1) {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        let expected = std::mem::take(&mut expected[line["unit"].as_u64().unwrap() as usize]);
        assert_eq!(line["nodes"], json!(expected.iter().map(u128::to_string).collect::<Vec<_>>()));
    }
    assert!(expected.iter().all(Vec::is_empty));
}

#[test]
fn a_plan_or_a_result_of_the_wrong_shape_is_refused() {
    let plan = include_str!("../fixtures/units-v3.jsonl");
    for (old, new) in [(":64", ":0"), (":64", ":70000"), ("\"depth\":5", "\"depth\":4")] {
        let error = Plan::read(plan.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 1: these units need"), "{error}");
    }
    let error = Merge::new(Plan::read(plan.as_bytes()).unwrap()).add(0, &[400]).unwrap_err();
    assert_eq!(error.to_string(), "the result for unit 0 has 1 numbers, not 20");
}
