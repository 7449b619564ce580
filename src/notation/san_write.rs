//! Writing Standard Algebraic Notation, as the PGN standard has it.

use super::inline_text::{InlineText, text_type};
use crate::{
    position::{IllegalMove, Position},
    types::{Bitboard, Move, PieceKind, Wing},
};

/// A move in Standard Algebraic Notation. It needs no heap, and dereferences to `str`.
#[derive(Clone, Copy)]
pub struct San(InlineText<16>);

text_type!(San);

impl Position {
    /// `mv` in Standard Algebraic Notation, with `+` or `#` where due.
    ///
    /// # Errors
    ///
    /// If `mv` is not legal here.
    pub fn san(&self, mv: Move) -> Result<San, IllegalMove> {
        self.check_legal(mv).map(|()| self.san_unchecked(mv))
    }

    /// As [`Position::san`], for a move that the caller knows to be legal. An illegal move gives
    /// meaningless text.
    #[inline]
    pub fn san_unchecked(&self, mv: Move) -> San {
        let mut text = InlineText::new();
        match mv.castling() {
            Some(Wing::Kingside) => text.extend(b"O-O"),
            Some(Wing::Queenside) => text.extend(b"O-O-O"),
            None => self.write_step(mv, &mut text),
        }
        if !self.state().after_ignoring_en_passant(mv).checkers().is_empty() {
            text.push(if self.after_unchecked(mv).count_legal_moves() == 0 { b'#' } else { b'+' });
        }
        San(text)
    }

    #[inline(always)]
    fn write_step(&self, mv: Move, text: &mut InlineText<16>) {
        let (kind, from, to) = (mv.piece(), mv.from(), mv.to());
        let is_pawn = kind == PieceKind::Pawn;
        let is_capture = self.state().theirs.contains(to) | mv.is_en_passant();

        let others = (self.state().origins(kind, to) & !from.bitboard()).when(!is_pawn);
        let rivals: Bitboard =
            others.into_iter().filter(|&other| self.state().keeps_king_safe(other, to)).collect();
        // The file if it tells the pieces apart, failing that the rank, failing that both.
        let needs_rank = rivals.intersects(Bitboard::file(from.file()));
        let needs_file =
            !rivals.is_empty() & !needs_rank | rivals.intersects(Bitboard::rank(from.rank()));

        let [file, rank] = from.to_ascii();
        text.push_if(!is_pawn, kind.letter() as u8);
        text.push_if(needs_file | is_pawn & is_capture, file);
        text.push_if(needs_rank, rank);
        text.push_if(is_capture, b'x');
        text.extend(&to.to_ascii());
        if let Some(kind) = mv.promotion() {
            text.extend(&[b'=', kind.letter() as u8]);
        }
    }
}
