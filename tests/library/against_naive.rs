//! Everything about moves, compared with the naive generator on seeded positions.

use std::ops::ControlFlow;

use touchmove::{
    Bitboard, Board, Color, EnPassantMode, FenStyle, Move, MoveFilter, MoveList, Piece, Position,
    Square, UciMove, Wing,
};

use super::{
    naive::{Naive, NaiveMove},
    positions::check_in_parallel,
};

pub fn naive_of(position: &Position) -> Naive {
    let style = FenStyle::new().shredder().en_passant(EnPassantMode::Always);
    Naive::from_fen(&position.fen_with(style))
}

fn naive_move(mv: Move) -> NaiveMove {
    let promotion = mv.promotion().map(|kind| kind.letter().to_ascii_lowercase());
    NaiveMove { from: mv.from().index(), to: mv.to().index(), promotion }
}

fn set(squares: impl IntoIterator<Item = usize>) -> Bitboard {
    squares.into_iter().map(|index| Square::from_index(index).unwrap()).collect()
}

fn assert_same_state(ours: &Position, naive: &Naive) {
    for square in Bitboard::ALL {
        assert_eq!(
            ours.piece_at(square).map(Piece::letter),
            naive.squares[square.index()],
            "{ours}"
        );
    }
    assert_eq!(ours.turn() == Color::White, naive.white_to_move, "{ours}");
    assert_eq!(ours.castling_rights(), set(naive.castling_rooks.iter().copied()), "{ours}");
    assert_eq!(
        ours.en_passant(EnPassantMode::Always).map(Square::index),
        naive.en_passant,
        "{ours}"
    );
    assert_eq!(u32::from(ours.halfmove_clock()), naive.halfmove_clock, "{ours}");
    assert_eq!(u32::from(ours.fullmove_number()), naive.fullmove_number, "{ours}");
    assert_eq!(ours.key(), ours.to_setup().to_position().unwrap().key(), "the kept key of {ours}");
}

fn check_queries(position: &Position, naive: &Naive, legal: &[NaiveMove]) {
    let (white, king) = (naive.white_to_move, naive.king(naive.white_to_move));
    let checkers = set(naive.attackers(king, !white));
    assert_eq!(position.checkers(), checkers, "{position}");
    assert_eq!(position.is_checkmate(), legal.is_empty() && !checkers.is_empty(), "{position}");
    assert_eq!(position.is_stalemate(), legal.is_empty() && checkers.is_empty(), "{position}");
    assert_eq!(position.count_legal_moves(), legal.len(), "{position}");

    let is_pawn = |square: usize| matches!(naive.squares[square], Some('p' | 'P'));
    let en_passant = legal.iter().find(|mv| is_pawn(mv.from) && naive.en_passant == Some(mv.to));
    assert_eq!(
        position.en_passant(EnPassantMode::Legal).map(Square::index),
        en_passant.map(|mv| mv.to),
        "{position}"
    );

    let square = Square::from_index(position.key() as usize % 64).unwrap();
    let (mut thinned, kept) =
        (naive.clone(), position.occupied() & Bitboard::from_bits(position.key()));
    (!kept).into_iter().for_each(|gone| thinned.squares[gone.index()] = None);
    let attackers = [true, false].into_iter().flat_map(|it| thinned.attackers(square.index(), it));
    assert_eq!(position.attackers_among(square, kept), set(attackers), "{position}");
    for color in Color::ALL {
        let white = color == Color::White;
        assert_eq!(
            position.attackers(square, color),
            set(naive.attackers(square.index(), white)),
            "{position}"
        );
        let king = naive.king(white);
        let is_pinned = |square: &Square| {
            let mut without = naive.clone();
            without.squares[square.index()] = None;
            without.attackers(king, !white).count() > naive.attackers(king, !white).count()
        };
        let shields = position.by_color(color) ^ position.king(color);
        assert_eq!(
            position.pinned(color),
            shields.into_iter().filter(is_pinned).collect(),
            "{position}"
        );
    }
}

fn check_every_pair(position: &Position, legal: &[NaiveMove]) {
    let mut found = Vec::new();
    for from in Bitboard::ALL {
        for to in Bitboard::ALL {
            for written in [UciMove::new(from, to), UciMove::promoting(from, to, 'n').unwrap()] {
                let Some(mv) = position.find_uci(written) else { continue };
                // Castling may also be asked for by the king's destination.
                let by_destination =
                    mv.castling().map(|wing: Wing| wing.king_destination(position.turn()));
                assert!(
                    mv.from() == from && (mv.to() == to || by_destination == Some(to)),
                    "{position}"
                );
                found.extend(Some(naive_move(mv)).filter(|_| mv.to() == to));
            }
        }
    }
    found.sort();
    let expected: Vec<_> =
        legal.iter().copied().filter(|mv| matches!(mv.promotion, None | Some('n'))).collect();
    assert_eq!(found, expected, "{position}");
}

fn visited(position: &Position, filter: MoveFilter) -> Vec<NaiveMove> {
    let mut moves = Vec::new();
    let _ = position.visit_moves(filter, |piece| {
        moves.extend(piece.inspect(|&mv| assert!(position.is_legal(mv))).map(naive_move));
        ControlFlow::<()>::Continue(())
    });
    moves.sort();
    moves
}

/// The squares of `naive` once the changes of `mv` are made to them.
fn changed(naive: &Naive, position: &Position, mv: Move) -> [Option<char>; 64] {
    let (mut squares, [removed, added]) = (naive.squares, position.changes(mv));
    for (piece, square) in removed {
        assert_eq!(squares[square.index()].take(), Some(piece.letter()));
    }
    for (piece, square) in added {
        assert_eq!(squares[square.index()].replace(piece.letter()), None);
    }
    squares
}

fn check_stages(position: &Position, naive: &Naive, captures: &[NaiveMove], others: &[NaiveMove]) {
    fn sorted(moves: impl IntoIterator<Item = NaiveMove>) -> Vec<NaiveMove> {
        let mut moves: Vec<_> = moves.into_iter().collect();
        moves.sort();
        moves
    }
    let (generator, mut list) = (position.generator(), MoveList::new());
    generator.captures_and_promotions(&mut list);
    let loud = list.len();
    generator.quiet_moves(&mut list);
    let all = list.len();
    generator.evasions(&mut list);
    let (mut only_captures, mut visited) = (MoveList::new(), Vec::new());
    generator.captures(&mut only_captures);
    generator.visit_quiet_moves(|mv| visited.push(mv));
    assert_eq!(sorted(only_captures.into_iter().map(naive_move)), captures, "{position}");
    assert_eq!(visited, list[loud..all], "{position}");

    let (promotions, quiet): (Vec<_>, Vec<_>) =
        others.iter().partition(|it| it.promotion.is_some());
    let is_check = naive.is_in_check(naive.white_to_move);
    let evasions = if is_check { [captures, others].concat() } else { Vec::new() };
    let found = [&list[..loud], &list[loud..all], &list[all..]];
    assert_eq!(
        found.map(|moves| sorted(moves.iter().map(|&mv| naive_move(mv)))),
        [[captures, &promotions].concat(), quiet, evasions].map(sorted),
        "{position}"
    );
    assert_eq!(
        (generator.is_check(), generator.pinned()),
        (is_check, position.pinned(position.turn()))
    );
}

fn check(position: Position, strangers: &[Move]) {
    let naive = naive_of(&position);
    let (legal, children): (Vec<_>, Vec<_>) = naive.moves().into_iter().unzip();
    let mut moves = position.legal_moves();
    moves.sort_by_key(|&mv| naive_move(mv));
    assert_eq!(moves.iter().map(|&mv| naive_move(mv)).collect::<Vec<_>>(), legal, "{position}");
    check_queries(&position, &naive, &legal);
    check_every_pair(&position, &legal);
    for stranger in strangers {
        assert_eq!(
            [position.is_legal(*stranger), position.generator().is_legal(*stranger)],
            [moves.contains(stranger); 2],
            "{stranger:?} in {position}"
        );
    }

    let pieces = |naive: &Naive| naive.squares.iter().flatten().count();
    let (mut captures, mut others) = (Vec::new(), Vec::new());
    let (mut board, mut in_place) = (Board::new(position), position);
    for (&mv, child) in moves.iter().zip(&children) {
        let is_capture = pieces(child) < pieces(&naive);
        if is_capture { &mut captures } else { &mut others }.push(naive_move(mv));
        assert_eq!(
            [position.gives_check(mv), position.generator().gives_check(mv)],
            [child.is_in_check(child.white_to_move); 2],
            "{mv:?} in {position}"
        );
        board.make(mv).unwrap();
        assert_same_state(&board, child);
        assert_eq!(board.unmake().unwrap().played, Some(mv));
        let undo = in_place.make(mv).unwrap();
        assert_eq!((undo.played, undo.captured.is_some()), (Some(mv), is_capture), "{position}");
        assert_eq!(board.to_setup(), position.to_setup());

        assert_same_state(&in_place, child);
        let copied = position.after_unchecked(mv);
        assert_eq!(
            (copied, copied.key(), copied.last_move()),
            (in_place, in_place.key(), Some(mv))
        );
        in_place.unmake(undo);
        assert_eq!((in_place, in_place.key()), (position, position.key()));
        assert_eq!(changed(&naive, &position, mv), child.squares, "{mv:?} in {position}");
    }
    assert_same_state(&in_place, &naive);
    check_stages(&position, &naive, &captures, &others);
    assert_same_state(&board, &naive);
    assert_eq!(visited(&position, MoveFilter::ALL.captures()), captures, "{position}");
    assert_eq!(visited(&position, MoveFilter::ALL.non_captures()), others, "{position}");
}

fn agree_on(seed: u64, count: usize) {
    check_in_parallel(seed, count, |positions| {
        // Moves of two plies ago are the same side's, and so the likeliest to be nearly legal.
        let mut recent = [Vec::new(), Vec::new()];
        for position in positions {
            check(position, &recent.concat());
            recent.swap(0, 1);
            recent[0] = position.legal_moves().to_vec();
        }
    });
}

#[test]
fn the_naive_generator_agrees() {
    agree_on(1, 24_000);
}

#[test]
#[ignore = "takes a quarter of an hour"]
fn exhaustive_the_naive_generator_agrees_on_ten_million_positions() {
    agree_on(2, 10_000_000);
}

#[test]
fn the_naive_generator_itself_gives_published_counts() {
    fn perft(naive: &Naive, depth: u32) -> usize {
        if depth == 0 {
            1
        } else {
            naive.moves().iter().map(|(_, next)| perft(next, depth - 1)).sum()
        }
    }
    for (fen, nodes) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w HAha - 0 1", 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 2_812),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 12_189),
    ] {
        assert_eq!(perft(&Naive::from_fen(fen), 3), nodes, "{fen}");
    }
}
