//! What lets one Python class serve standard chess, with its fast types, and every variant.

use pyo3::prelude::*;
use touchmove::{
    Attempt, Bitboard, CastlingMode, Color, EnPassantMode, FenStyle, Playable, Position, Setup,
    Square, variant::VariantPosition,
};

use crate::{
    errors::{fen_error, move_error},
    line::{Line, VariantLine},
    uci_move::UciMove,
    values::PieceType,
};

/// Something of standard chess, or its like of a variant.
#[derive(Clone, PartialEq)]
pub enum Any<S, V> {
    Standard(S),
    Variant(V),
}

/// The value of `$body`, which is compiled once for each side of an [`Any`].
macro_rules! each {
    ($any:expr, $inner:pat => $body:expr) => {
        match $any {
            $crate::rules::Any::Standard($inner) => $body,
            $crate::rules::Any::Variant($inner) => $body,
        }
    };
}

/// As [`each`], with the value on the same side of a new [`Any`].
macro_rules! map_each {
    ($any:expr, $inner:pat => $body:expr) => {
        match $any {
            $crate::rules::Any::Standard($inner) => $crate::rules::Any::Standard($body),
            $crate::rules::Any::Variant($inner) => $crate::rules::Any::Variant($body),
        }
    };
}

pub(crate) use {each, map_each};

pub fn castling_mode(chess960: bool) -> CastlingMode {
    if chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard }
}

/// The start position of standard chess.
pub fn start(chess960: bool) -> Position {
    let mut setup = Setup::start();
    setup.castling_mode = castling_mode(chess960);
    setup.to_position().expect("the start position is playable")
}

/// What to do with a castling right or an en passant square that lacks its piece.
#[derive(Clone, Copy, PartialEq)]
pub enum VoidRights {
    Refuse,
    Drop,
}

/// Reads a FEN under the rules and the castling mode of `like`.
pub fn read_fen<P: Playable>(like: &P, fen: &str, void_rights: VoidRights) -> PyResult<P> {
    // The first line of a file may still have its byte-order mark.
    let fen = fen.trim_start_matches('\u{feff}');
    match like.with_fen(fen).map_err(|error| fen_error(fen, error))? {
        (position, void) if void.is_empty() || void_rights == VoidRights::Drop => Ok(position),
        (_, void) => Err(fen_error(fen, void)),
    }
}

/// The questions that both kinds of position answer, but not through [`Playable`].
pub trait Rules: Playable {
    type Line: Line<Position = Self>;

    fn occupant(&self, square: Square) -> Option<(Color, PieceType)>;
    fn squares_of(&self, color: Color, piece: PieceType) -> Bitboard;
    fn side(&self, color: Color) -> Bitboard;
    fn royal_square(&self, color: Color) -> Option<Square>;
    fn attacking(&self, square: Square, color: Color) -> Bitboard;
    fn checking(&self) -> Bitboard;
    fn castling_rooks(&self) -> Bitboard;
    fn passed_square(&self, mode: EnPassantMode) -> Option<Square>;
    fn in_hand(&self, color: Color, piece: PieceType) -> u8;
    fn is_short_of_material(&self, color: Color) -> bool;
    fn fen_in(&self, style: FenStyle) -> String;

    /// How many of the plies before this position the referee may look back on.
    fn lookback(&self) -> usize;

    /// The legal move that `mv` stands for.
    fn find(&self, mv: UciMove) -> Option<Self::Move>;

    /// As [`Rules::find`], with the reason for a refusal.
    #[inline]
    fn judged(&self, mv: UciMove) -> PyResult<Self::Move> {
        self.find(mv).map_or_else(|| judged_as_text(self, mv), Ok)
    }

    /// A move, or a null move, as this position would write it.
    fn describe(&self, mv: Option<Self::Move>) -> UciMove {
        UciMove::of(mv, self.castling_mode())
    }
}

#[cold]
fn judged_as_text<P: Playable>(position: &P, mv: UciMove) -> PyResult<P::Move> {
    let text = mv.to_string();
    position.judge(Attempt::Uci(&text)).map_err(|reason| move_error(&text, reason))
}

impl Rules for Position {
    type Line = touchmove::Board;

    fn occupant(&self, square: Square) -> Option<(Color, PieceType)> {
        self.piece_at(square).map(|piece| (piece.color, piece.kind.into()))
    }

    fn squares_of(&self, color: Color, piece: PieceType) -> Bitboard {
        piece.kind().map_or(Bitboard::EMPTY, |kind| self.pieces(color, kind))
    }

    fn side(&self, color: Color) -> Bitboard {
        self.by_color(color)
    }

    fn royal_square(&self, color: Color) -> Option<Square> {
        Some(self.king(color))
    }

    fn attacking(&self, square: Square, color: Color) -> Bitboard {
        self.attackers(square, color)
    }

    fn checking(&self) -> Bitboard {
        self.checkers()
    }

    fn castling_rooks(&self) -> Bitboard {
        self.castling_rights()
    }

    fn passed_square(&self, mode: EnPassantMode) -> Option<Square> {
        self.en_passant(mode)
    }

    fn in_hand(&self, _: Color, _: PieceType) -> u8 {
        0
    }

    fn is_short_of_material(&self, color: Color) -> bool {
        self.has_insufficient_material(color)
    }

    fn fen_in(&self, style: FenStyle) -> String {
        self.fen_with(style).as_str().into()
    }

    fn lookback(&self) -> usize {
        self.halfmove_clock().into()
    }

    #[inline]
    fn find(&self, mv: UciMove) -> Option<touchmove::Move> {
        // A drop goes from a square to itself, which no move does.
        let promotion = match mv.promotion {
            Some(piece) => Some(piece.kind()?),
            None => None,
        };
        self.find_move(mv.from, mv.to, promotion)
    }
}

fn letter(piece: PieceType) -> char {
    piece.letter().to_ascii_uppercase()
}

impl Rules for VariantPosition {
    type Line = VariantLine;

    fn occupant(&self, square: Square) -> Option<(Color, PieceType)> {
        self.scene().piece_at(square).map(|(color, role)| (color, role.into()))
    }

    fn squares_of(&self, color: Color, piece: PieceType) -> Bitboard {
        self.scene().pieces(color, letter(piece))
    }

    fn side(&self, color: Color) -> Bitboard {
        self.scene().by_color(color)
    }

    fn royal_square(&self, color: Color) -> Option<Square> {
        self.scene().king(color)
    }

    fn attacking(&self, square: Square, color: Color) -> Bitboard {
        self.scene().attackers(square, color)
    }

    fn checking(&self) -> Bitboard {
        self.scene().checkers(self.turn())
    }

    fn castling_rooks(&self) -> Bitboard {
        self.scene().castling_rights()
    }

    fn passed_square(&self, mode: EnPassantMode) -> Option<Square> {
        self.en_passant(mode)
    }

    fn in_hand(&self, color: Color, piece: PieceType) -> u8 {
        self.scene().pockets().count(color, letter(piece))
    }

    fn is_short_of_material(&self, color: Color) -> bool {
        self.cannot_mate(color)
    }

    fn fen_in(&self, style: FenStyle) -> String {
        self.fen_with(style)
    }

    fn lookback(&self) -> usize {
        usize::MAX
    }

    fn find(&self, mv: UciMove) -> Option<Self::Move> {
        self.judge(Attempt::Uci(&mv.to_string())).ok()
    }
}
