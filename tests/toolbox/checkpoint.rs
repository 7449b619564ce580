use std::{collections::BTreeSet, fs};

use touchmove::{
    Position,
    perft::units::{Checkpoint, UnitsErrorKind},
};

use super::{KIWIPETE, Scratch, run, run_json};

/// Version 1, for depth 3 from the start position, with half of its results.
const FIXTURE: &str = include_str!("../fixtures/checkpoint-v1.jsonl");

const ENDING: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";

fn assert_resumes(content: &[u8]) {
    let scratch = Scratch::new();
    let file = scratch.file("count.jsonl", content);
    for _ in 0..2 {
        let (_, output, errors) = run(&["perft", "3", "--checkpoint", &file]);
        assert_eq!(output, "Nodes searched: 8902\n", "{errors}{}", content.escape_ascii());
    }
}

#[test]
fn a_checkpoint_resumes_wherever_its_last_write_was_torn() {
    for length in
        (0..=FIXTURE.len()).filter(|length| length % 13 == 0 || FIXTURE.len() - length < 4)
    {
        assert_resumes(&FIXTURE.as_bytes()[..length]);
    }
    assert_resumes(format!("{FIXTURE}{{\"unit\":1\0\0\0\0").as_bytes());
    assert_resumes(
        format!("\u{feff}\r\n{}{{\"un\r\n\r\n", FIXTURE.replace('\n', "\r\n\r\n")).as_bytes(),
    );
}

#[test]
fn finished_units_are_not_counted_again() {
    let scratch = Scratch::new();
    let file = scratch.file("count.jsonl", FIXTURE);
    assert!(run(&["perft", "3", "--checkpoint", &file]).2.contains("10 of 20 units"));
    let after = fs::read_to_string(&file).unwrap();
    assert!(after.starts_with(FIXTURE) && after.lines().count() == 21);
}

#[test]
fn a_file_that_is_not_this_counts_is_refused_and_left_untouched() {
    let scratch = Scratch::new();
    for (content, depth, fen, words) in [
        (format!("{FIXTURE}{{\"un"), "4", "startpos", "not of depth 4"),
        (FIXTURE.to_owned(), "3", KIWIPETE, "not of depth 3 from r3k2r"),
        (FIXTURE.replace("\"version\":1", "\"version\":2"), "3", "startpos", "version 2"),
        (
            FIXTURE.replacen("\"nodes\":\"", "\"nodes\":\"1", 1),
            "3",
            "startpos",
            "line 2: the result",
        ),
        (FIXTURE.replacen("{\"unit\"", "{\"un", 1), "3", "startpos", "line 2"),
        ("my notes".to_owned(), "3", "startpos", "line 1"),
    ] {
        let file = scratch.file("count.jsonl", &content);
        let (status, _, errors) = run(&["perft", depth, "--fen", fen, "--checkpoint", &file]);
        assert!(status == 2 && errors.contains(words), "{errors}");
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
}

#[test]
fn a_checkpoint_gives_the_same_divide_list() {
    for (fen, depth) in [
        ("startpos", "7"),
        (KIWIPETE, "2"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", "6"),
        ("startpos", "0"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", "3"),
    ] {
        let scratch = Scratch::new();
        let plain = ["perft", depth, "--fen", fen, "--divide"];
        let (_, kept) =
            run_json(&[&plain[..], &["--checkpoint", &scratch.file("count", "")]].concat());
        let (_, plain) = run_json(&plain);
        assert_eq!((&kept["nodes"], &kept["moves"]), (&plain["nodes"], &plain["moves"]));
    }
}

#[test]
fn two_counts_cannot_share_a_checkpoint() {
    let scratch = Scratch::new();
    let file = scratch.file("count.jsonl", "");
    let _first = Checkpoint::open(&file, &Position::start(), 3).unwrap();
    let error = Checkpoint::open(&file, &Position::start(), 3).unwrap_err();
    assert!(matches!(error.kind(), UnitsErrorKind::InUse));
}

#[test]
fn checkpoints_of_groups_resume_in_any_memory() {
    for (fixture, stats) in [
        (include_str!("../fixtures/checkpoint-v3.jsonl"), &[][..]),
        (include_str!("../fixtures/checkpoint-v3-stats.jsonl"), &["--stats"]),
    ] {
        let count = [&["perft", "6", "--fen", ENDING, "--divide"], stats].concat();
        let (scratch, expected) = (Scratch::new(), run(&count).1);
        assert!(expected.ends_with("Nodes searched: 11030083\n"));
        for hash in ["0", "1"] {
            let file = scratch.file("count.jsonl", fixture);
            let (_, output, errors) =
                run(&[&count[..], &["--hash", hash, "--checkpoint", &file]].concat());
            assert_eq!(output, expected);
            assert!(errors.contains("8 of 64 units"), "{errors}");
        }
    }
}

#[test]
fn a_count_in_pieces_resumes_one_whose_frontier_was_whole() {
    let scratch = Scratch::new();
    let file = scratch.file("count.jsonl", "");
    let count =
        |hash| run(&["perft", "8", "--fen", ENDING, "--hash", hash, "--checkpoint", &file]).1;
    assert_eq!(count("64"), "Nodes searched: 3009794393\n");
    let whole = fs::read_to_string(&file).unwrap();
    scratch.file("count.jsonl", &whole[..whole.len() * 3 / 4]);
    assert_eq!(count("1"), "Nodes searched: 3009794393\n");
    let lines = |text: &str| text.lines().map(String::from).collect::<BTreeSet<_>>();
    assert_eq!(lines(&fs::read_to_string(&file).unwrap()), lines(&whole));
}
