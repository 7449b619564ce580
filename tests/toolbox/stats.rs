use touchmove::{FenStyle, Position, perft::Perft};

use super::{KIWIPETE, Scratch, engine::naive::Naive, run, run_json};

/// The definitions of the manual, applied to the boards before and after each move.
fn tally(board: &Naive, rows: &mut [[u128; 9]]) {
    let Some((row, deeper)) = rows.split_first_mut() else { return };
    let white = board.white_to_move;
    let pieces = |board: &Naive| board.squares.iter().flatten().count();
    for (mv, next) in board.moves() {
        let checkers: Vec<_> = next.attackers(next.king(!white), white).collect();
        let is_capture = pieces(&next) < pieces(board);
        let facts = [
            true,
            is_capture,
            is_capture && board.squares[mv.to].is_none(),
            !is_capture && board.squares[mv.to].is_some(),
            mv.promotion.is_some(),
            !checkers.is_empty(),
            matches!(checkers[..], [only] if board.squares[only] == next.squares[only]),
            checkers.len() == 2,
            !checkers.is_empty() && next.moves().is_empty(),
        ];
        row.iter_mut().zip(facts).for_each(|(count, fact)| *count += u128::from(fact));
        tally(&next, deeper);
    }
}

#[test]
fn every_column_equals_the_naive_generators() {
    for (fen, depth) in [
        (KIWIPETE, 3),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4),
        ("5k2/8/8/8/8/8/8/4K2R w K - 0 1", 4),
        ("3k4/8/8/8/8/8/4P3/RK4R1 w GA - 0 1", 4),
        ("3r4/R1P4k/8/8/8/8/8/1K6 w - - 0 1", 4),
    ] {
        let position = Position::from_fen(fen).unwrap();
        let mut expected = vec![[0; 9]; depth];
        let fen = position.fen_with(FenStyle::new().shredder());
        tally(&Naive::from_fen(&fen), &mut expected);
        let found = Perft::new().stats(&position, depth as u32).unwrap().into_iter().map(|s| {
            let (discovered, double) = (s.discovered_checks, s.double_checks);
            [
                s.nodes,
                s.captures,
                s.en_passant,
                s.castles,
                s.promotions,
                s.checks,
                discovered,
                double,
                s.checkmates,
            ]
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{fen}");
    }
}

/// The rows are the Chess Programming Wiki's, but for Kiwipete's 2637 double checks at depth 5.
#[test]
fn the_table_equals_the_published_ones() {
    for (fen, depth, rows) in [
        (
            "startpos",
            "6",
            [
                "5 4865609 82719 258 0 0 27351 6 0 347",
                "6 119060324 2812008 5248 0 0 809099 329 46 10828",
            ],
        ),
        (
            KIWIPETE,
            "5",
            [
                "4 4085603 757163 1929 128013 15172 25523 42 6 43",
                "5 193690690 35043416 73365 4993637 8392 3309887 19883 2645 30171",
            ],
        ),
    ] {
        let (_, output, _) = run(&["perft", depth, "--stats", "--fen", fen]);
        let table: Vec<_> = output
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        assert_eq!(table[table.len() - 4..][..2], rows);
    }
}

#[test]
fn a_divide_gives_each_move_the_statistics_of_the_position_after_it() {
    let root = Position::from_fen(KIWIPETE).unwrap();
    for depth in [2, 5] {
        let divide = Perft::new().divide_stats(&root, depth).unwrap();
        assert_eq!(divide.nodes, *Perft::new().stats(&root, depth).unwrap().last().unwrap());
        for &(mv, row) in divide.moves.iter().step_by(7) {
            let rows = Perft::new().stats(&root.after_unchecked(mv), depth - 1).unwrap();
            assert_eq!(rows.last(), Some(&row), "{mv:?}");
        }
    }
    let (_, report) = run_json(&["perft", "1", "--stats", "--divide", "--fen", KIWIPETE]);
    let moves = &report["move_stats"];
    assert_eq!(
        [&moves["e1g1"]["castles"], &moves["e5f7"]["captures"], &moves["a2a3"]["captures"]],
        ["1", "1", "0"]
    );
}

#[test]
fn statistics_resume_from_a_checkpoint_that_a_plain_count_refuses() {
    for depth in ["0", "3", "6"] {
        let scratch = Scratch::new();
        let (plain, file) = (["perft", depth, "--stats", "--divide"], scratch.file("count", ""));
        let kept = [&plain[..], &["--hash", "2", "--checkpoint", &file]].concat();
        let expected = run(&plain).1;
        assert_eq!(run(&kept).1, expected);
        let text = std::fs::read_to_string(&file).unwrap();
        scratch.file("count", &text[..text.len() * 3 / 4]);
        assert_eq!(run(&kept).1, expected);
        let (status, _, errors) = run(&["perft", depth, "--checkpoint", &file]);
        assert!(depth == "0" || status == 2 && errors.contains("the statistics of"), "{errors}");
    }
}
