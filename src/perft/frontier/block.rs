//! A few positions with their multiplicities, and their moves in *bundles*.
//!
//! A block's positions are sorted by the squares of the side to move. So most of them have the same
//! moves, and one bundle stands for a move in all the positions that allow it.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    multiplicities::Term,
    packed::{Packed, pack},
};
use crate::{
    movegen::State,
    types::{Bitboard, Move, MoveList},
};

const MOST_POSITIONS: usize = 48;

/// A block takes no more positions once it is this long.
const LONG_WORDS: usize = 1 << 10;

pub(super) const GROUP_BITS: u32 = 24;
const OFFSET_BITS: u32 = 64 - GROUP_BITS;

/// How the squares that the mover occupies after a move give the number of its group.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// By a hash, so that equal ranges of numbers take equally long. Stored work units are such
    /// ranges, so this never changes.
    Scattered,
    /// By the two pieces that are farthest forward, and then by the hash. Few moves change those, so
    /// if the next frontier has to be cut into pieces, transpositions mostly stay in one piece.
    Clustered,
}

impl Order {
    fn group(self, squares: Bitboard) -> u64 {
        let hash = xxh3_64(&squares.bits().to_le_bytes()) >> OFFSET_BITS;
        let Self::Clustered = self else { return hash };
        let first = squares.bits().checked_ilog2().unwrap_or(0);
        let second = (squares.bits() ^ 1 << first).checked_ilog2().unwrap_or(0);
        u64::from(first << 18 | second << 12) | hash >> 12
    }
}

/// One move in some positions of one block. The first word holds the move's group and the block's
/// offset. The second holds the move, and a bit for each of those positions.
#[derive(Clone, Copy)]
pub(super) struct Bundle(pub(super) [u64; 2]);

impl Bundle {
    #[inline(always)]
    pub(super) fn group(self) -> u64 {
        self.0[0] >> OFFSET_BITS
    }

    #[inline(always)]
    pub(super) fn mv(self) -> Option<Move> {
        Move::from_bits((self.0[1] >> MOST_POSITIONS) as u16)
    }

    /// The places of the positions in their block, as the squares of a set.
    #[inline(always)]
    pub(super) fn places(self) -> Bitboard {
        Bitboard::from_bits(self.0[1] % (1 << MOST_POSITIONS))
    }

    /// Its block among the `words` of a piece.
    #[inline(always)]
    pub(super) fn block(self, words: &[u64]) -> Block<'_> {
        let words = &words[(self.0[0] % (1 << OFFSET_BITS)) as usize..];
        let (positions, rest) = words[1..].split_at(4 * words[0] as usize);
        Block { positions: positions.as_chunks().0, rest: bytemuck::cast_slice(rest) }
    }
}

/// A stored block. Its words are the number of positions, the positions, where the terms of each
/// begin and end, and the terms.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) positions: &'a [Packed],
    rest: &'a [u32],
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub(super) fn terms(self, place: usize) -> &'a [Term] {
        &self.rest[self.rest[place] as usize..self.rest[place + 1] as usize]
    }
}

/// A block that is yet to be stored. The offsets in its bundles are 0.
pub(super) struct NewBlock {
    pub(super) words: Vec<u64>,
    pub(super) bundles: Vec<[u64; 2]>,
    pub(super) positions: usize,
}

/// Puts positions into blocks, and leaves out those that have no move.
pub(super) fn make_blocks(mut positions: Vec<(State, &[Term])>, order: Order) -> Vec<NewBlock> {
    positions.sort_unstable_by_key(|(state, _)| state.ours.bits());
    let (mut blocks, mut open) = (Vec::new(), OpenBlock::default());
    // For a hash of each move, its latest bundle. A collision only makes one more bundle.
    let (mut latest, mut moves) = ([0_u16; 1 << 12], MoveList::new());
    for same_squares in positions.chunk_by(|(a, _), (b, _)| a.ours == b.ours) {
        let mut first_bundle = open.bundles.len();
        for (state, terms) in same_squares {
            state.legal_moves_into(&mut moves);
            if moves.is_empty() {
                continue;
            }
            for &mv in &moves {
                let bits = usize::from(mv.to_bits());
                let index = &mut latest[(bits + 1021 * (bits >> 12)) % (1 << 12)];
                let is_known = usize::from(*index) >= first_bundle
                    && open.bundles.get(usize::from(*index)).and_then(|&it| Bundle(it).mv())
                        == Some(mv);
                if !is_known {
                    *index = open.bundles.len() as u16;
                    let squares = state.after_ignoring_en_passant(mv).theirs;
                    let group = order.group(squares.relative_to(state.turn));
                    open.bundles.push([group << OFFSET_BITS, (bits as u64) << MOST_POSITIONS]);
                }
                open.bundles[usize::from(*index)][1] |= 1 << open.positions.len();
            }
            open.positions.push(pack(state));
            open.terms.extend_from_slice(terms);
            open.ends.push(open.terms.len() as u32);
            if open.is_full() {
                blocks.push(open.close());
                first_bundle = 0;
            }
        }
    }
    blocks.extend((!open.positions.is_empty()).then(|| open.close()));
    blocks
}

#[derive(Default)]
struct OpenBlock {
    positions: Vec<Packed>,
    ends: Vec<u32>,
    terms: Vec<Term>,
    bundles: Vec<[u64; 2]>,
}

impl OpenBlock {
    fn is_full(&self) -> bool {
        self.positions.len() == MOST_POSITIONS
            || self.terms.len() / 2 + 2 * self.bundles.len() >= LONG_WORDS
    }

    fn close(&mut self) -> NewBlock {
        let first_term = self.ends.len() as u32 + 1;
        let ends = self.ends.drain(..).map(|end| first_term + end);
        let mut rest: Vec<_> =
            [first_term].into_iter().chain(ends).chain(self.terms.drain(..)).collect();
        rest.resize(rest.len().next_multiple_of(2), 0);
        let header = [self.positions.len() as u64];
        let rest = bytemuck::pod_collect_to_vec(&rest);
        let words = [&header, self.positions.as_flattened(), &rest].concat();
        NewBlock {
            words,
            bundles: self.bundles.drain(..).collect(),
            positions: self.positions.drain(..).len(),
        }
    }
}
