//! Material with which no mate can be built, wherever it stands.

use crate::{
    movegen::State,
    position::Position,
    types::{Bitboard, Color},
};

/// Whether `color` lacks the pieces ever to give a mate that is not yet on the board.
pub(super) fn is_insufficient(state: &State, color: Color) -> bool {
    let (kinds, own, other) = (state.kinds, state.side(color), state.side(!color));
    if own.intersects(kinds.pawns | kinds.orthogonal) {
        return false;
    }
    let (knights, bishops) = (own & kinds.knights, kinds.diagonal & !kinds.orthogonal);
    if !knights.is_empty() {
        // A lone knight needs an enemy piece beside its king, and a queen there would take it.
        let can_smother =
            other & (kinds.pawns | kinds.knights | (kinds.diagonal ^ kinds.orthogonal));
        return !knights.has_several() && !own.intersects(bishops) && can_smother.is_empty();
    }
    // Bishops of one shade need the king's neighbours of the other shade blocked, and a rook or
    // queen there could step in between.
    let are_of_one_shade =
        !bishops.intersects(Bitboard::LIGHT) || !bishops.intersects(Bitboard::DARK);
    !own.intersects(bishops) || are_of_one_shade && (kinds.pawns | kinds.knights).is_empty()
}

impl Position {
    /// Whether `color` cannot mate for lack of material: it has a bare king, a lone knight against
    /// nothing but queens, or bishops where all are of one shade and there is no pawn or knight.
    ///
    /// It is false for a side that has just mated.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        is_insufficient(self.state(), color) && !(color != self.turn() && self.is_checkmate())
    }
}
