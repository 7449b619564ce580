//! Positions as plain values, for engines. Nothing here allocates unless it fails.

mod notation;
mod play;
mod queries;
mod stages;

use std::mem::{self, MaybeUninit};

use touchmove::{EnPassantMode, PieceKind, Position};

use crate::{
    error::{Failure, required},
    status::color_bit,
};

/// In a position, that there is no en passant square.
pub const TOUCHMOVE_NO_SQUARE: u8 = 64;

/// A kind of piece, and its place in a position's `by_kind`.
#[repr(C)]
#[allow(dead_code, reason = "they are names for C")]
pub enum TouchmoveKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// No piece. It has no place in `by_kind`.
    None,
}

/// One position. It is a plain value: copy it with `=`, and never free it. Only the library may fill
/// one in, and its fields are only to be read. In a bitboard, bit 0 is a1, bit 1 is b1 and bit 63 is h8.
#[repr(C)]
pub struct TouchmovePosition {
    /// The pieces of both colours, for each `TouchmoveKind`.
    pub by_kind: [u64; 6],
    /// The pieces of the side to move.
    pub ours: u64,
    /// The opponent's pieces.
    pub theirs: u64,
    /// The rooks of both sides that still have the right to castle.
    pub castling_rights: u64,
    /// The Zobrist key, which is equal for positions that repeat each other.
    pub key: u64,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move being played, from 1.
    pub fullmove_number: u16,
    /// `TOUCHMOVE_WHITE` or `TOUCHMOVE_BLACK`.
    pub turn: u8,
    /// Whether the side to move is in check.
    pub check: bool,
    /// Where a capture en passant is legal, or else `TOUCHMOVE_NO_SQUARE`.
    pub en_passant: u8,
    /// The library's own form of all this.
    pub opaque: [MaybeUninit<u64>; 12],
}

impl TouchmovePosition {
    #[inline(always)]
    pub fn of(position: Position) -> Self {
        let turn = position.turn();
        let both = |kind| (position.pieces(turn, kind) | position.pieces(!turn, kind)).bits();
        let en_passant = position.en_passant(EnPassantMode::Legal);
        Self {
            by_kind: [
                both(PieceKind::Pawn),
                both(PieceKind::Knight),
                both(PieceKind::Bishop),
                both(PieceKind::Rook),
                both(PieceKind::Queen),
                both(PieceKind::King),
            ],
            ours: position.by_color(turn).bits(),
            theirs: position.by_color(!turn).bits(),
            castling_rights: position.castling_rights().bits(),
            key: position.key(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
            turn: color_bit(turn),
            check: position.is_check(),
            en_passant: en_passant.map_or(TOUCHMOVE_NO_SQUARE, |square| square.index() as u8),
            // SAFETY: any bytes may be uninitialised words, and the compiler checks the size.
            opaque: unsafe { mem::transmute::<Position, [MaybeUninit<u64>; 12]>(position) },
        }
    }
}

/// The library's position in the caller's, unless the pointer is null.
#[inline(always)]
pub fn inner(position: Option<&TouchmovePosition>) -> Result<&Position, Failure> {
    const _: () = assert!(align_of::<Position>() <= align_of::<u64>());
    // SAFETY: only `TouchmovePosition::of` fills one in, and it puts a position there.
    Ok(unsafe { &*required(position, "position")?.opaque.as_ptr().cast::<Position>() })
}
