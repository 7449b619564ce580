//! Zobrist keys of 128 bits. A child's key is computed from its parent's, without making the move.

use super::packed::{Packed, pack};
use crate::{
    movegen::State,
    position::split_mix,
    types::{Bitboard, Move, Square},
};

/// A number for each square and each value of its four [`Packed`] bits. An empty square's is zero.
static KEYS: [[u128; 64]; 16] = {
    let (mut keys, mut index) = ([[0; 64]; 16], 64);
    while index < 64 * keys.len() {
        let (high, low) = (split_mix(2 * index), split_mix(2 * index + 1));
        keys[index / 64][index % 64] = (high as u128) << 64 | low as u128;
        index += 1;
    }
    keys
};

/// The rows of [`KEYS`] for the mover's pawn, knight, bishop, rook, queen and king.
const ROWS: [usize; 8] = [0b1011, 0b1101, 0b0011, 0b0101, 0b0111, 0b1001, 0, 0];
const ROOK: usize = ROWS[3];
const CASTLING_ROOK: usize = 0b1111;

/// The keys of one position's children. They leave out the turn, which a whole ply has in common.
pub(super) struct ChildKeys {
    /// The parent without en passant, and its key.
    parent: Packed,
    key: u128,
    /// What leaves the key when a move starts or ends on each square.
    lost: [u128; 64],
    /// Where a double push may end beside a pawn that could take it.
    beside_pawns: Bitboard,
}

impl ChildKeys {
    pub(super) const EMPTY_BOARD: Self =
        Self { parent: [0; 4], key: 0, lost: [0; 64], beside_pawns: Bitboard::EMPTY };

    /// Changes the parent. That is quickest if few squares differ.
    #[inline(always)]
    pub(super) fn set_parent(&mut self, state: &State) {
        let parent = pack(&State { en_passant: None, ..*state });
        for square in differences(&self.parent, &parent) {
            self.lost[square.index()] = number(&parent, square);
            self.key ^= number(&self.parent, square) ^ self.lost[square.index()];
        }
        let king = state.our_king();
        let mut lost = number(&parent, king);
        for rook in state.castling & state.ours {
            lost ^= KEYS[CASTLING_ROOK][rook.index()] ^ KEYS[ROOK][rook.index()];
        }
        self.lost[king.index()] = lost;
        (self.parent, self.beside_pawns) = (parent, (state.theirs & state.kinds.pawns).beside());
    }

    /// The key after the legal move `mv` in `parent`, which these keys are of.
    #[inline(always)]
    pub(super) fn after(&self, parent: &State, mv: Move) -> u128 {
        let (from, to) = (mv.from().index(), mv.to().index());
        if !mv.is_plain() | (mv.is_double_push() & self.beside_pawns.contains(mv.to())) {
            return self.after_making(parent, mv);
        }
        self.key ^ self.lost[from] ^ self.lost[to] ^ KEYS[ROWS[mv.landing_piece_bits()]][to]
    }

    /// Like [`ChildKeys::after`], but makes the move.
    #[cold]
    fn after_making(&self, parent: &State, mv: Move) -> u128 {
        let child = parent.after(mv);
        let mut packed = pack(&child);
        packed[0] = child.theirs.bits();
        let change = |square| number(&self.parent, square) ^ number(&packed, square);
        differences(&self.parent, &packed).into_iter().fold(self.key, |key, it| key ^ change(it))
    }
}

#[inline(always)]
fn differences(a: &Packed, b: &Packed) -> Bitboard {
    Bitboard::from_bits(a[0] ^ b[0] | a[1] ^ b[1] | a[2] ^ b[2] | a[3] ^ b[3])
}

#[inline(always)]
fn number(packed: &Packed, square: Square) -> u128 {
    let bit = |place: usize| (packed[place] >> square.index() & 1) << place;
    KEYS[(bit(0) | bit(1) | bit(2) | bit(3)) as usize][square.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perft::seeded::{A_STREAM, check_streams};

    #[test]
    fn a_key_that_follows_from_the_parent_is_that_of_the_child() {
        check_streams(|positions| {
            let mut keys = ChildKeys::EMPTY_BOARD;
            // That is a child for each position asked for, and more.
            for position in positions.take(A_STREAM / 16) {
                let parent = position.state();
                keys.set_parent(parent);
                for mv in position.legal_moves() {
                    let whole = ChildKeys::EMPTY_BOARD.after_making(parent, mv);
                    assert_eq!(keys.after(parent, mv), whole, "{position} {mv:?}");
                }
            }
        });
    }
}
