//! What a picture of a board shows, in any variant.

use crate::{
    position::Position,
    types::{Bitboard, Color, Piece, Square},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figures {
    /// Each square's letter as FEN has it, or 0.
    letters: [u8; 64],
    pub(super) turn: Color,
    /// The king that is in check.
    pub(super) checked: Bitboard,
}

impl Figures {
    pub(crate) fn new(
        letter_at: impl Fn(Square) -> Option<char>,
        turn: Color,
        checked: Bitboard,
    ) -> Self {
        let letter = |index| letter_at(Square::wrapping(index as u8)).map_or(0, |it| it as u8);
        Self { letters: core::array::from_fn(letter), turn, checked }
    }

    pub(super) fn of(position: &Position) -> Self {
        let checked = position.king(position.turn()).bitboard().when(position.is_check());
        Self::new(|square| position.piece_at(square).map(Piece::letter), position.turn(), checked)
    }

    pub(super) fn letter_at(&self, square: Square) -> Option<char> {
        Some(self.letters[square.index()].into()).filter(|&letter| letter != '\0')
    }
}
