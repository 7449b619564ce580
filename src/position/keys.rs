//! The repetition key: a Zobrist hash, kept up move by move. `docs/library.md` specifies it.

use super::Position;
use crate::{
    movegen::{State, castling::CastlingPath, en_passant},
    types::{Bitboard, Color, Move, PieceKind, Square},
};

/// Output number `index`, from 0, of the SplitMix64 generator with seed 0.
const fn number(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Rows of 64 numbers: six for White's pieces, six for Black's, then the two rows below.
static NUMBERS: [[u64; 64]; 14] = {
    let mut rows = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        rows[index / 64][index % 64] = number(index);
        index += 1;
    }
    rows
};
const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;
const BLACK_TO_MOVE: u64 = number(14 * 64);

#[inline(always)]
fn of_piece(color: Color, kind: PieceKind, square: Square) -> u64 {
    NUMBERS[6 * color.index() + kind.index()][square.index()]
}

#[inline(always)]
fn of_rights(rooks: Bitboard, en_passant: Option<Square>) -> u64 {
    let key = en_passant.map_or(0, |square| NUMBERS[EN_PASSANT_ROW][square.index()]);
    rooks.into_iter().fold(key, |key, rook| key ^ NUMBERS[CASTLING_ROW][rook.index()])
}

/// The key from scratch.
pub(super) fn of_state(state: &State) -> u64 {
    let black = state.side(Color::Black);
    let mut key = of_rights(state.castling, state.en_passant);
    for square in state.occupied() {
        let color = if black.contains(square) { Color::Black } else { Color::White };
        key ^= of_piece(color, state.kinds.at(square), square);
    }
    if state.turn == Color::Black { key ^ BLACK_TO_MOVE } else { key }
}

/// What the pieces that `mv` moves and takes change in the key. If nothing stands on its
/// destination, `displaced` is a king.
#[inline(always)]
pub(super) fn of_move(mover: Color, mv: Move, displaced: PieceKind) -> u64 {
    let lifted = of_piece(mover, mv.piece(), mv.from());
    if mv.is_compound() {
        return lifted ^ of_compound_landing(mover, mv);
    }
    let taken = of_piece(!mover, displaced, mv.to())
        & u64::from(displaced != PieceKind::King).wrapping_neg();
    lifted ^ taken ^ of_piece(mover, mv.landing_piece(), mv.to())
}

fn of_compound_landing(mover: Color, mv: Move) -> u64 {
    if mv.is_en_passant() {
        let victim = en_passant::victim(mover, mv.to());
        return of_piece(mover, PieceKind::Pawn, mv.to())
            ^ of_piece(!mover, PieceKind::Pawn, victim);
    }
    let path = CastlingPath::new(mover, mv.from(), mv.to());
    of_piece(mover, PieceKind::King, path.king_to)
        ^ of_piece(mover, PieceKind::Rook, mv.to())
        ^ of_piece(mover, PieceKind::Rook, path.rook_to)
}

/// What one ply changes in the key, apart from the pieces.
#[inline(always)]
pub(super) fn of_change(before: &State, after: &State) -> u64 {
    let lost = before.castling ^ after.castling;
    if lost.is_empty() & before.en_passant.is_none() & after.en_passant.is_none() {
        return BLACK_TO_MOVE;
    }
    BLACK_TO_MOVE
        ^ of_rights(lost, before.en_passant)
        ^ of_rights(Bitboard::EMPTY, after.en_passant)
}

impl Position {
    /// A 64-bit hash that is equal for positions that [repeat](Position::repeats) each other.
    ///
    /// It costs nothing to read, and is the same on every machine and in every release.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }
}
