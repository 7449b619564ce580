//! How the game on a board stands.

use std::{ffi::c_char, mem::MaybeUninit};

use touchmove::{Claim, Color, Outcome, Position};

use crate::{
    board::TouchmoveBoard,
    error::{Failure, TouchmoveCode, TouchmoveError, give, guard, required},
    memory::inline_text,
};

/// A colour. It is also a bit in a set of colours.
pub const TOUCHMOVE_WHITE: u8 = 1;
/// A colour. It is also a bit in a set of colours.
pub const TOUCHMOVE_BLACK: u8 = 2;
/// A bit in a set of claims: the position stands for the third time.
pub const TOUCHMOVE_THREEFOLD_REPETITION: u8 = 1;
/// A bit in a set of claims: fifty moves each have passed with no capture or pawn move.
pub const TOUCHMOVE_FIFTY_MOVES: u8 = 2;

/// How a game stands. Its texts end with a NUL.
#[repr(C)]
pub struct TouchmoveStatus {
    /// The colour to move.
    pub turn: u8,
    /// Whether that side is in check.
    pub check: bool,
    /// The set of draws that it may claim now.
    pub claims: u8,
    /// The set of colours that provably cannot mate.
    pub cannot_mate: u8,
    /// Whether the game has ended.
    pub over: bool,
    /// The colour that has won, or 0.
    pub winner: u8,
    /// "1-0", "0-1" or "1/2-1/2", or "*" while play goes on and once a game is aborted.
    pub result: [c_char; 8],
    /// What ended the game, such as "checkmate" or "dead_position". Empty while play goes on.
    pub reason: [c_char; 32],
}

/// Judges the position, with the moves that led to it. This is slow: it tries to prove that each side
/// cannot mate, which takes about a microsecond in a usual position and up to 20 ms for each side in a
/// blocked one. A search reads a position's `check` and calls `touchmove_position_outcome` instead.
#[no_mangle]
pub extern "C" fn touchmove_status(
    board: Option<&TouchmoveBoard>,
    out: Option<&mut MaybeUninit<TouchmoveStatus>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let TouchmoveBoard(history) = required(board, "board")?;
        give(out, status(history.position(), history.outcome(), &history.claims()))
    })
}

pub fn status(position: &Position, outcome: Option<Outcome>, claims: &[Claim]) -> TouchmoveStatus {
    let unable = Color::ALL.into_iter().filter(|&color| position.cannot_mate(color));
    TouchmoveStatus {
        turn: color_bit(position.turn()),
        check: position.is_check(),
        claims: claims.iter().copied().map(claim_bit).sum(),
        cannot_mate: unable.map(color_bit).sum(),
        over: outcome.is_some(),
        winner: outcome.and_then(|outcome| outcome.winner).map_or(0, color_bit),
        result: inline_text(outcome.map_or("*", |outcome| outcome.result())),
        reason: inline_text(outcome.as_ref().map_or("", |outcome| outcome.reason.name())),
    }
}

pub fn read_color(bit: u8) -> Result<Color, Failure> {
    Color::ALL.into_iter().find(|&color| color_bit(color) == bit).ok_or_else(|| {
        let message = format!("the colour is {bit}, not TOUCHMOVE_WHITE or TOUCHMOVE_BLACK");
        Failure::new(TouchmoveCode::InvalidArgument, message)
    })
}

pub fn read_claim(bit: u8) -> Result<Claim, Failure> {
    let claims = [Claim::ThreefoldRepetition, Claim::FiftyMoves];
    claims.into_iter().find(|&claim| claim_bit(claim) == bit).ok_or_else(|| {
        Failure::new(TouchmoveCode::InvalidArgument, format_args!("{bit} is not one claim"))
    })
}

pub fn color_bit(color: Color) -> u8 {
    match color {
        Color::White => TOUCHMOVE_WHITE,
        Color::Black => TOUCHMOVE_BLACK,
    }
}

fn claim_bit(claim: Claim) -> u8 {
    match claim {
        Claim::ThreefoldRepetition => TOUCHMOVE_THREEFOLD_REPETITION,
        Claim::FiftyMoves => TOUCHMOVE_FIFTY_MOVES,
        _ => 0,
    }
}
