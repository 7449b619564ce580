//! A position in four bitboards, without the turn, which a whole ply has in common.

use crate::{
    movegen::{Kinds, State, en_passant},
    types::{Bitboard, Color, Square},
};

/// The side to move, and then three bitboards whose bits on a square say what stands there:
///
/// | | bishop | rook | queen | king | pawn | knight | special |
/// |---|---|---|---|---|---|---|---|
/// | diagonal | x | | x | | x | | x |
/// | orthogonal | | x | x | | | x | x |
/// | leaping | | | | x | x | x | x |
///
/// A special piece on a back rank is a rook that may castle. Elsewhere it is a pawn that may be
/// captured en passant.
pub(super) type Packed = [u64; 4];

#[inline(always)]
pub(super) fn pack(state: &State) -> Packed {
    let Kinds { pawns, knights, diagonal, orthogonal } = state.kinds;
    let victim = |target: Square| en_passant::victim(state.turn, target).bitboard();
    let special = state.castling | state.en_passant.map_or(Bitboard::EMPTY, victim);
    let leaping = state.occupied() & !(diagonal | orthogonal);
    [
        state.ours.bits(),
        (diagonal | pawns | special).bits(),
        (orthogonal | knights | special).bits(),
        (leaping | special).bits(),
    ]
}

#[inline(always)]
pub(super) fn unpack(&[ours, diagonal, orthogonal, leaping]: &Packed, turn: Color) -> State {
    let set = Bitboard::from_bits;
    let special = set(diagonal & orthogonal & leaping);
    let (castling, victim) = (special & Bitboard::BACK_RANKS, special & !Bitboard::BACK_RANKS);
    State {
        kinds: Kinds {
            pawns: set(leaping & diagonal & !orthogonal) | victim,
            knights: set(leaping & orthogonal & !diagonal),
            diagonal: set(diagonal & !leaping),
            orthogonal: set(orthogonal & !leaping) | castling,
        },
        ours: set(ours),
        theirs: set((diagonal | orthogonal | leaping) ^ ours),
        castling,
        en_passant: victim.first().map(|pawn| pawn.step(turn.forward())),
        turn,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perft::seeded::check_streams;

    #[test]
    fn a_position_comes_back_whole() {
        check_streams(|positions| {
            for position in positions {
                assert_eq!(unpack(&pack(position.state()), position.turn()), *position.state());
            }
        });
    }
}
