//! What a search asks about a position or a move.

use std::mem::MaybeUninit;

use touchmove::{Bitboard, Move, Piece, Square, Termination};

use super::{TouchmovePosition, inner};
use crate::{
    board::read_square,
    error::{TouchmoveCode, TouchmoveError, give, guard},
    moves::{TouchmoveMove, read_move},
    status::color_bit,
};

/// What threatens the side to move, as bitboards.
#[repr(C)]
pub struct TouchmoveThreats {
    /// The pieces that give check.
    pub checkers: u64,
    /// Its pieces that are pinned to its king.
    pub pinned: u64,
    /// The squares that the opponent attacks or defends, or would if the king were not in the way.
    pub attacked: u64,
}

/// A piece on a square.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TouchmovePlacedPiece {
    /// `TOUCHMOVE_WHITE` or `TOUCHMOVE_BLACK`.
    pub color: u8,
    /// A `TouchmoveKind`.
    pub kind: u8,
    /// From 0 for a1 to 63 for h8.
    pub square: u8,
}

/// The pieces that a move takes off the board and puts on it. The piece that moves comes first in
/// both. A captured piece or a castling rook follows it.
#[repr(C)]
pub struct TouchmoveChanges {
    /// The pieces that are taken off.
    pub removed: [TouchmovePlacedPiece; 2],
    /// The pieces that are put on.
    pub added: [TouchmovePlacedPiece; 2],
    /// How many are taken off: 1 or 2.
    pub removed_count: u8,
    /// How many are put on: 1 or 2.
    pub added_count: u8,
}

/// How a search scores a position without going on.
#[repr(C)]
pub enum TouchmoveOutcome {
    /// Play goes on.
    None = 0,
    /// The side to move is mated.
    Checkmate = 1,
    /// The side to move is stalemated.
    Stalemate = 2,
    /// A draw by the fifty-move rule can be claimed.
    FiftyMoves = 3,
}

fn placed(
    pieces: impl ExactSizeIterator<Item = (Piece, Square)>,
) -> ([TouchmovePlacedPiece; 2], u8) {
    let (mut slots, count) = ([TouchmovePlacedPiece::default(); 2], pieces.len() as u8);
    for (slot, (Piece { color, kind }, square)) in slots.iter_mut().zip(pieces) {
        let (kind, square) = (kind.index() as u8, square.index() as u8);
        *slot = TouchmovePlacedPiece { color: color_bit(color), kind, square };
    }
    (slots, count)
}

/// Gives whether a move is legal here. It may be any 16 bits, such as a killer or a hash move.
#[no_mangle]
pub extern "C" fn touchmove_position_is_legal(
    position: Option<&TouchmovePosition>,
    mv: TouchmoveMove,
    out: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        give(out, Move::from_bits(mv).is_some_and(|mv| position.is_legal(mv)))
    })
}

/// Gives whether a move is legal and gives check.
#[no_mangle]
pub extern "C" fn touchmove_position_gives_check(
    position: Option<&TouchmovePosition>,
    mv: TouchmoveMove,
    out: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        give(out, Move::from_bits(mv).is_some_and(|mv| position.gives_check(mv)))
    })
}

/// Gives the pieces of both colours that would attack `square` if only the `occupied` squares held
/// pieces. For static exchange evaluation, take each attacker out of `occupied` in turn.
#[no_mangle]
pub extern "C" fn touchmove_position_attackers(
    position: Option<&TouchmovePosition>,
    square: u8,
    occupied: u64,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let (square, occupied) = (read_square(square)?, Bitboard::from_bits(occupied));
        give(out, inner(position)?.attackers_among(square, occupied).bits())
    })
}

/// Gives the checks, pins and attacks against the side to move.
#[no_mangle]
pub extern "C" fn touchmove_position_threats(
    position: Option<&TouchmovePosition>,
    out: Option<&mut MaybeUninit<TouchmoveThreats>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        let generator = position.generator();
        let [checkers, pinned, attacked] =
            [position.checkers(), generator.pinned(), generator.attacked()].map(Bitboard::bits);
        give(out, TouchmoveThreats { checkers, pinned, attacked })
    })
}

/// Gives what a legal move changes, for an incremental evaluation such as NNUE. The move is not checked.
#[no_mangle]
pub extern "C" fn touchmove_position_changes(
    position: Option<&TouchmovePosition>,
    mv: TouchmoveMove,
    out: Option<&mut MaybeUninit<TouchmoveChanges>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let [(removed, removed_count), (added, added_count)] =
            inner(position)?.changes(read_move(mv)?).map(placed);
        give(out, TouchmoveChanges { removed, added, removed_count, added_count })
    })
}

/// Gives mate, stalemate or the fifty-move rule, and is quick enough for each node. It knows nothing of
/// repetition or material.
#[no_mangle]
pub extern "C" fn touchmove_position_outcome(
    position: Option<&TouchmovePosition>,
    out: Option<&mut MaybeUninit<TouchmoveOutcome>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let outcome = match inner(position)?.search_outcome().map(|it| it.reason) {
            None => TouchmoveOutcome::None,
            Some(Termination::Checkmate) => TouchmoveOutcome::Checkmate,
            Some(Termination::Stalemate) => TouchmoveOutcome::Stalemate,
            Some(_) => TouchmoveOutcome::FiftyMoves,
        };
        give(out, outcome)
    })
}
