//! The naive generator, with one mistake that engine authors really make.

use super::naive::{Naive, NaiveMove};

pub type Child = (NaiveMove, Naive);

fn letter(board: &Naive, square: usize) -> Option<char> {
    board.squares[square].map(|piece| piece.to_ascii_lowercase())
}

fn is_own(board: &Naive, square: usize) -> bool {
    board.squares[square].is_some_and(|piece| piece.is_ascii_uppercase() == board.white_to_move)
}

pub fn is_castling(board: &Naive, mv: NaiveMove) -> bool {
    is_own(board, mv.to)
}

fn is_en_passant(board: &Naive, mv: NaiveMove) -> bool {
    letter(board, mv.from) == Some('p') && board.en_passant == Some(mv.to)
}

/// The illegal moves that appear when the enemy's pieces only take up room.
fn reckless(board: &Naive, legal: &[Child]) -> Vec<Child> {
    let (mut blind, dummy) = (board.clone(), Some(if board.white_to_move { 'x' } else { 'X' }));
    for square in 0..64 {
        if !is_own(board, square) && letter(board, square).is_some_and(|letter| letter != 'k') {
            blind.squares[square] = dummy;
        }
    }
    let mut moves = blind.moves();
    moves.retain(|(mv, _)| legal.iter().all(|(other, _)| other != mv));
    for (_, next) in &mut moves {
        for (now, before) in next.squares.iter_mut().zip(board.squares) {
            *now = if *now == dummy { before } else { *now };
        }
    }
    moves
}

/// Several bugs are joined by commas.
pub fn moves(bugs: &str, board: &Naive) -> Vec<Child> {
    bugs.split(',').fold(board.moves(), |moves, bug| with_bug(bug, board, moves))
}

fn with_bug(bug: &str, board: &Naive, mut moves: Vec<Child>) -> Vec<Child> {
    let white = board.white_to_move;
    let has_en_passant = moves.iter().any(|(mv, _)| is_en_passant(board, *mv));
    let mut allow = |is_overlooked: &dyn Fn(&Child) -> bool| {
        let more = reckless(board, &board.moves());
        moves.extend(more.into_iter().filter(is_overlooked));
    };
    let is_checked = || board.is_in_check(white);
    let castles_to_safety =
        |(mv, next): &Child| is_castling(board, *mv) && !next.is_in_check(white);
    match bug {
        "pinned-en-passant" => allow(&|(mv, _)| is_en_passant(board, *mv) && !is_checked()),
        "pinned-knight" => allow(&|(mv, _)| letter(board, mv.from) == Some('n') && !is_checked()),
        "castles-through-check" => allow(&|child| castles_to_safety(child) && !is_checked()),
        "castles-out-of-check" => allow(&|child| castles_to_safety(child) && is_checked()),
        "no-under-promotion" => moves.retain(|(mv, _)| matches!(mv.promotion, None | Some('q'))),
        "crashes-at-en-passant" if has_en_passant => panic!("no pawn on the target"),
        "hangs-at-en-passant" if has_en_passant => super::hang(),
        "no-en-passant" => moves.retain(|(mv, _)| !is_en_passant(board, *mv)),
        "b-file-must-be-safe" => moves.retain(|(mv, _)| {
            let is_long = is_castling(board, *mv) && mv.to < mv.from;
            !is_long || board.attackers(mv.from / 8 * 8 + 1, !white).next().is_none()
        }),
        "king-must-start-on-e" => {
            moves.retain(|(mv, _)| !is_castling(board, *mv) || mv.from % 8 == 4)
        }
        "promotes-to-pawn" => {
            for (mv, next) in moves.iter_mut().filter(|(mv, _)| mv.promotion == Some('n')) {
                (mv.promotion, next.squares[mv.to]) = (Some('p'), board.squares[mv.from]);
            }
        }
        "castles-twice" => {
            let twins: Vec<_> =
                moves.iter().filter(|(mv, _)| is_castling(board, *mv)).cloned().collect();
            moves.extend(twins);
        }
        "right-outlives-rook" => {
            for (mv, next) in &mut moves {
                if board.castling_rooks.contains(&mv.to) && !is_own(board, mv.to) {
                    next.castling_rooks.push(mv.to);
                }
            }
            // Castling trusts the right, and does not look whether the rook is there.
            let is_ours = |rook: usize| (rook < 8) == white && !is_own(board, rook);
            for &rook in board.castling_rooks.iter().filter(|&&rook| is_ours(rook)) {
                let mut trusting = board.clone();
                trusting.squares[rook] = Some(if white { 'R' } else { 'r' });
                moves.extend(trusting.moves().into_iter().filter(|(mv, _)| mv.to == rook));
            }
        }
        "en-passant-leaves-pawn" => {
            for (mv, next) in moves.iter_mut().filter(|(mv, _)| is_en_passant(board, *mv)) {
                let victim = mv.from / 8 * 8 + mv.to % 8;
                next.squares[victim] = board.squares[victim];
            }
        }
        _ => {}
    }
    moves
}

/// The count below each move. A bad unmake spoils the board for the moves that are tried after it.
pub fn divide(bug: &str, board: &Naive, depth: u32) -> Vec<(NaiveMove, u64)> {
    let mut spoiled = false;
    let count = |(mv, mut next): Child| {
        if spoiled {
            next.castling_rooks.clear();
        }
        spoiled |= bug == "unmake-loses-rights" && is_castling(board, mv);
        let below = || divide(bug, &next, depth - 1).iter().map(|(_, nodes)| nodes).sum();
        (mv, if depth > 1 { below() } else { 1 })
    };
    moves(bug, board).into_iter().map(count).collect()
}
