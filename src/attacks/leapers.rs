//! Pieces that nothing blocks: knights, kings and capturing pawns.

use super::lines::Step;
use crate::types::{Bitboard, Color, File, Square};

pub(super) const KING_STEPS: [Step; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const KNIGHT_JUMPS: [Step; 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

pub(super) static KING: [u64; 64] = leaps(&KING_STEPS);
pub(super) static KNIGHT: [u64; 64] = leaps(&KNIGHT_JUMPS);
pub(super) static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];

const fn leaps(steps: &[Step]) -> [u64; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        let (from, (files, ranks)) = (Square::wrapping(index as u8), steps[index / 64]);
        if let Some(to) = from.offset(files, ranks) {
            table[from.index()] |= to.bitboard().bits();
        }
        index += 1;
    }
    table
}

/// The squares next to `square`.
#[inline]
pub fn king(square: Square) -> Bitboard {
    Bitboard::from_bits(KING[square.index()])
}

/// The squares that a knight attacks from `square`.
#[inline]
pub fn knight(square: Square) -> Bitboard {
    Bitboard::from_bits(KNIGHT[square.index()])
}

/// The squares that a pawn of `color` attacks from `square`.
#[inline]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard::from_bits(PAWN[color.index()][square.index()])
}

/// The squares that any of the `pawns` attacks.
#[inline]
pub(crate) fn of_pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(File::A)).step(color.forward() - 1)
        | (pawns & !Bitboard::file(File::H)).step(color.forward() + 1)
}

/// The squares that any of the `knights` attacks.
#[inline]
pub(crate) fn of_knights(knights: Bitboard) -> Bitboard {
    let without = |file| !Bitboard::file(file);
    let (may_go_west, may_go_east) = (knights & without(File::A), knights & without(File::H));
    let one_file = (may_go_west.step(-1) | may_go_east.step(1)).bits();
    let two_files = ((may_go_west & without(File::B)).step(-2)
        | (may_go_east & without(File::G)).step(2))
    .bits();
    Bitboard::from_bits(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}
