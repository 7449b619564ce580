//! Counting: every method, thread count and table size gives the same totals.

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use touchmove::{
    Position,
    perft::{HashTable, Method, Perft, PerftError},
};

use super::{position, positions::check_in_parallel};

const METHODS: [Method; 4] = [Method::Fast, Method::Bulk, Method::CopyMake, Method::MakeUnmake];

fn methods_agree(seed: u64, count: usize, depth: u32) {
    check_in_parallel(seed, count, |positions| {
        for (number, position) in positions.enumerate() {
            let count = |method| Perft::new().method(method).count(&position, depth);
            let made = count(Method::MakeUnmake);
            // Copy-make is as slow as make-unmake, and has less that can go wrong.
            let copies = number.is_multiple_of(32).then_some(Method::CopyMake);
            for method in [Method::Fast, Method::Bulk].into_iter().chain(copies) {
                assert_eq!(count(method), made, "{method}, depth {depth} of {position}");
            }
        }
    });
}

#[test]
fn the_methods_agree_position_by_position() {
    methods_agree(10, 100_000, 2);
    methods_agree(11, 3_000, 3);
}

#[test]
#[ignore = "takes some minutes"]
fn exhaustive_the_methods_agree_on_a_million_positions() {
    methods_agree(12, 1_000_000, 2);
    methods_agree(13, 1_000_000, 3);
}

/// Hashed counts against `bulk`. In the small tables, a frontier of the greater depths is in pieces.
fn a_frontier_agrees(seed: u64, count: usize, depth: u32) {
    check_in_parallel(seed, count, |positions| {
        let tables = [1, 2, 64].map(|megabytes| HashTable::new(megabytes).unwrap());
        for (position, table) in positions.zip(tables.iter().cycle()) {
            let (hashed, plain) =
                (Perft::new().hash_table(table), Perft::new().method(Method::Bulk));
            let expected = plain.divide(&position, depth).unwrap();
            assert_eq!(hashed.count(&position, depth), Ok(expected.nodes), "{depth} of {position}");
            assert_eq!(hashed.divide(&position, depth), Ok(expected), "{depth} of {position}");
        }
    });
}

#[test]
fn hashed_counts_agree_position_by_position() {
    a_frontier_agrees(14, 600, 4);
    a_frontier_agrees(18, 60, 5);
}

#[test]
#[ignore = "takes some minutes"]
fn exhaustive_hashed_counts_agree() {
    a_frontier_agrees(15, 50_000, 4);
    a_frontier_agrees(19, 4_000, 5);
    a_frontier_agrees(20, 100, 6);
}

#[test]
fn a_hashed_count_gives_the_published_total_in_any_memory() {
    for (megabytes, threads) in [(1, 1), (4, 1), (6, 2), (10, 3), (64, 5)] {
        let (table, done) = (HashTable::new(megabytes).unwrap(), AtomicBool::new(false));
        let report = |shares, total| _ = done.fetch_or(shares == total, Relaxed);
        let perft = Perft::new().threads(NonZeroUsize::new(threads).unwrap()).hash_table(&table);
        let divide = perft.on_progress(&report).divide(&Position::start(), 7).unwrap();
        // The first move is a2a3.
        assert_eq!((divide.nodes, divide.moves[0].1), (3_195_901_860, 106_743_106), "{megabytes}");
        assert!(done.into_inner());
    }
}

#[test]
fn a_frontier_far_larger_than_the_memory_is_counted_in_pieces() {
    let (table, ending) =
        (HashTable::new(1).unwrap(), position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"));
    let perft = Perft::new().threads(NonZeroUsize::new(2).unwrap()).hash_table(&table);
    assert_eq!(perft.count(&ending, 8), Ok(3_009_794_393));
    // Here the plies above the frontier are in pieces too.
    let blocked = position("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -");
    let roomy = HashTable::new(64).unwrap();
    assert_eq!(perft.divide(&blocked, 19), Perft::new().hash_table(&roomy).divide(&blocked, 19));
}

#[test]
fn counts_of_chess_and_of_variants_take_turns_with_one_table() {
    let (table, start) = (HashTable::new(2).unwrap(), Position::start());
    let atomic = touchmove::variant::Variant::named("atomic").unwrap().start();
    let perft = Perft::new().hash_table(&table).threads(NonZeroUsize::new(3).unwrap());
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(perft.count(&start, 5), Ok(4_865_609)));
            scope.spawn(|| assert_eq!(perft.count(&atomic, 4), Ok(197_326)));
            scope.spawn(|| assert_eq!(perft.distinct(&start, 3), Ok(vec![20, 400, 5362])));
        }
    });
    let jobs = [(&start, 5), (&start, 2), (&start, 4), (&start, 5)];
    assert_eq!(perft.count_each(&jobs), Ok(vec![4_865_609, 400, 197_281, 4_865_609]));
}

/// The counts are sequence A083276 of the OEIS.
#[test]
fn distinct_positions_are_the_published_ones_in_any_memory() {
    for (megabytes, threads) in [(1, 2), (3, 1), (64, 3)] {
        let table = HashTable::new(megabytes).unwrap();
        let perft = Perft::new().threads(NonZeroUsize::new(threads).unwrap()).hash_table(&table);
        let counts = perft.distinct(&Position::start(), 5);
        assert_eq!(counts, Ok(vec![20, 400, 5362, 72_078, 822_518]), "{megabytes}");
    }
    assert_eq!(Perft::new().distinct(&Position::start(), 0), Ok(Vec::new()));
}

#[test]
fn distinct_positions_are_the_distinct_fens_position_by_position() {
    check_in_parallel(21, 60, |positions| {
        let table = HashTable::new(1).unwrap();
        for root in positions {
            let (mut ply, mut expected) = (vec![root], Vec::new());
            for _ in 0..3 {
                let children = ply
                    .iter()
                    .flat_map(|it| it.legal_moves().into_iter().map(|mv| it.after_unchecked(mv)));
                let without_counters =
                    |it: Position| (it.fen().rsplitn(3, ' ').last().unwrap().to_owned(), it);
                ply = children
                    .map(without_counters)
                    .collect::<HashMap<_, _>>()
                    .into_values()
                    .collect();
                expected.push(ply.len() as u64);
            }
            assert_eq!(Perft::new().hash_table(&table).distinct(&root, 3), Ok(expected), "{root}");
        }
    });
}

#[test]
fn a_hashed_count_stops_at_any_stage() {
    for milliseconds in [0, 5, 50, 500] {
        let (table, stop) = (HashTable::new(256).unwrap(), AtomicBool::new(false));
        let perft = Perft::new().hash_table(&table).stop_flag(&stop);
        thread::scope(|scope| {
            let count = scope.spawn(|| perft.count(&Position::start(), 9));
            thread::sleep(Duration::from_millis(milliseconds));
            stop.store(true, Relaxed);
            assert_eq!(count.join().unwrap(), Err(PerftError::Stopped));
        });
    }
}

#[test]
fn a_count_stops_in_the_middle_of_a_share() {
    let (endless, table) = (position("4k3/8/8/8/8/8/8/2B1K3 w - -"), HashTable::new(0).unwrap());
    let plain = METHODS.map(|method| Perft::new().method(method));
    for perft in plain.into_iter().chain(plain.map(|perft| perft.hash_table(&table))) {
        let stop = AtomicBool::new(false);
        thread::scope(|scope| {
            let count = scope.spawn(|| perft.stop_flag(&stop).count(&endless, 30));
            thread::sleep(Duration::from_millis(100));
            stop.store(true, Relaxed);
            assert_eq!(count.join().unwrap(), Err(PerftError::Stopped), "{perft:?}");
        });
    }
}

#[test]
fn threads_and_tables_of_any_size_give_the_published_counts() {
    let tables = [0, 1, 16].map(|megabytes| HashTable::new(megabytes).unwrap());
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 6, 119_060_324),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 5, 193_690_690),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 7, 178_633_661),
    ] {
        for table in [None].into_iter().chain(tables.iter().map(Some)) {
            for (threads, method) in [(1, Method::Fast), (5, Method::Fast), (3, Method::Bulk)] {
                let perft =
                    Perft::new().method(method).threads(NonZeroUsize::new(threads).unwrap());
                let perft = table.map_or(perft, |table| perft.hash_table(table));
                assert_eq!(perft.count(&position(fen), depth), Ok(nodes), "{perft:?}");
                assert_eq!(perft.divide(&position(fen), depth).unwrap().nodes, nodes, "{perft:?}");
            }
        }
    }
}

#[test]
fn a_divide_lists_every_move_in_order_even_those_that_end_the_game() {
    let position = position("7k/5K2/8/8/8/8/8/6R1 w - -");
    let moves = Perft::new().divide(&position, 6).unwrap().moves;
    let names: Vec<_> = moves.iter().map(|&(mv, _)| position.uci(mv).to_string()).collect();
    assert!(names.is_sorted() && names.len() == position.count_legal_moves());
    assert_eq!(moves[names.binary_search(&"g1h1".to_owned()).unwrap()].1, 0);
}

#[test]
fn a_root_with_one_legal_move_is_still_split_finely() {
    let position = position("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -");
    let shares = AtomicUsize::new(0);
    assert_eq!(position.count_legal_moves(), 1);
    let stop = AtomicBool::new(false);
    let report_once = |done: usize, total| {
        shares.store(total / done.max(1), Relaxed);
        stop.store(true, Relaxed);
    };
    let stopped = Perft::new().stop_flag(&stop).on_progress(&report_once).count(&position, 9);
    assert_eq!(stopped, Err(PerftError::Stopped));
    assert!(shares.into_inner() >= 64 * 100);
}

#[test]
fn depth_zero_is_one_node_and_the_limits_are_errors() {
    for method in METHODS {
        assert_eq!(Perft::new().method(method).count(&Position::start(), 0), Ok(1));
    }
    assert_eq!(Perft::new().count(&Position::start(), 65), Err(PerftError::TooDeep));
    assert!(matches!(HashTable::new(usize::MAX >> 21), Err(PerftError::OutOfMemory { .. })));
    assert!(matches!(HashTable::new(usize::MAX), Err(PerftError::OutOfMemory { .. })));
}

#[test]
fn totals_pass_64_bits_and_stop_at_128() {
    let (kings, table) = (position("4k3/8/8/8/8/8/8/4K3 w - -"), HashTable::new(1).unwrap());
    let perft = Perft::new().hash_table(&table);
    let total = perft.count(&kings, 26).unwrap();
    assert!(total > u128::from(u64::MAX));
    assert_eq!(perft.divide(&kings, 26).unwrap().nodes, total);
    assert_eq!(perft.count(&kings, 64), Err(PerftError::Overflow));
}

#[test]
fn a_slice_is_the_same_however_it_is_counted_and_all_make_the_published_total() {
    let roots = [Position::start(), position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -")];
    let shared = HashTable::new(8).unwrap();
    for (depth, published) in [(2, [400, 191]), (3, [8_902, 2_812]), (6, [119_060_324, 11_030_083])]
    {
        let mut totals = [0; 2];
        for slice in 0..3 {
            let count = |perft: Perft<'_>| perft.count_slice(&roots, depth, slice, 3).unwrap();
            let part = count(Perft::new());
            assert_eq!(count(Perft::new().hash_table(&HashTable::new(8).unwrap())), part);
            assert_eq!(count(Perft::new().hash_table(&shared)), part);
            assert!(depth < 6 || !part.contains(&0));
            totals = [totals[0] + part[0], totals[1] + part[1]];
        }
        assert_eq!(totals, published);
    }
    assert_eq!(Perft::new().count_slice(&roots, 4, 3, 3), Ok(vec![0, 0]));
}

#[test]
fn games_that_castle_on_other_squares_are_counted_together() {
    // The rook on b8 castles on the kingside in one, and on the queenside in the other.
    let roots = ["kr1r4/8/4n3/7K/8/8/8/8 w b -", "1r2k3/8/8/7K/8/8/8/8 w b -"].map(position);
    let table = HashTable::new(8).unwrap();
    let together = Perft::new().hash_table(&table).count_slice(&roots, 4, 0, 1);
    let alone = roots.map(|root| Perft::new().method(Method::MakeUnmake).count(&root, 4).unwrap());
    assert_eq!(together.unwrap(), alone);
}
