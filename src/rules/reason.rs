//! Why a move was refused: a typed reason, its squares, and a sentence for the player.

use core::fmt;

use super::Outcome;
use crate::{
    notation::MoveErrorKind,
    types::{Bitboard, Color, Piece, PieceKind, Square, Wing},
};

/// Why a move is refused. It displays as a sentence for the player.
///
/// In every variant `by` holds the pieces that are to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text names its fields")]
pub enum Reason {
    /// The game has ended with `outcome`.
    #[error("the game is over: {outcome}")]
    #[non_exhaustive]
    GameOver { outcome: Outcome },
    /// It is the `turn` of the other player.
    #[error("it is {turn}'s turn")]
    #[non_exhaustive]
    NotYourTurn { turn: Color },
    /// The text is no move in any position.
    #[error("{}", MoveErrorKind::Invalid)]
    InvalidNotation,
    /// The square `from` is empty.
    #[error("there is no piece on {from}")]
    #[non_exhaustive]
    NoPiece { from: Square },
    /// The `piece` on `from` is the opponent's.
    #[error("the {} on {from} is {}'s, and it is {}'s turn", .piece.kind, .piece.color, !.piece.color)]
    #[non_exhaustive]
    NotYourPiece { piece: Piece, from: Square },
    /// The player's own `occupant` stands on `to`.
    #[error("{}'s own {} is on {to}", .occupant.color, .occupant.kind)]
    #[non_exhaustive]
    OwnPieceOnTarget { occupant: Piece, to: Square },
    /// No such `piece` goes from `from` to `to`, even on an empty board.
    #[error("a {piece} cannot go from {from} to {to}: {}", how_it_moves(*.piece))]
    #[non_exhaustive]
    NotHowItMoves { piece: PieceKind, from: Square, to: Square },
    /// The pawn on `from` would step diagonally onto `to`, which is empty.
    #[error("the pawn on {from} moves diagonally only to capture, and {to} is empty")]
    #[non_exhaustive]
    NothingToCapture { from: Square, to: Square },
    /// The pawn on `victim` has not just advanced two squares, so the one on `from` cannot take it.
    #[error(
        "the pawn on {victim} can be taken en passant only straight after advancing two squares"
    )]
    #[non_exhaustive]
    EnPassantExpired { from: Square, victim: Square },
    /// The `piece` on `from` is stopped by the piece on `at`.
    #[error("the {piece} on {from} is blocked on {at}")]
    #[non_exhaustive]
    PathBlocked { piece: PieceKind, from: Square, at: Square },
    /// Moving the `piece` on `from` would expose the `king`.
    #[error("the {piece} on {from} is pinned: that move would expose the king on {king} to check from {}", Listed(*.by))]
    #[non_exhaustive]
    Pinned { piece: PieceKind, from: Square, king: Square, by: Bitboard },
    /// The `king` is in check, and would still be.
    #[error("the king on {king} would still be in check from {}", Listed(*.by))]
    #[non_exhaustive]
    KingLeftInCheck { king: Square, by: Bitboard },
    /// The king would be in check on `to`.
    #[error("on {to} the king would be in check from {}", Listed(*.by))]
    #[non_exhaustive]
    KingMovesIntoCheck { to: Square, by: Bitboard },
    /// The `king` has no right to castle on `wing`.
    #[error(
        "there is no right to castle {wing}: the king or that rook has moved, or the rook is gone"
    )]
    #[non_exhaustive]
    NoCastlingRight { king: Square, wing: Wing },
    /// Pieces stand where the `king` or its rook must pass or land.
    #[error("castling is blocked on {}", Listed(*.by))]
    #[non_exhaustive]
    CastlingBlocked { king: Square, by: Bitboard },
    /// The `king` is in check.
    #[error("the king cannot castle while it is in check from {}", Listed(*.by))]
    #[non_exhaustive]
    CastlingOutOfCheck { king: Square, by: Bitboard },
    /// The king would cross the attacked square `through`.
    #[error("the king cannot castle across {through}, which is attacked from {}", Listed(*.by))]
    #[non_exhaustive]
    CastlingThroughCheck { through: Square, by: Bitboard },
    /// The king would be in check on `to`.
    #[error("castling would put the king on {to} in check from {}", Listed(*.by))]
    #[non_exhaustive]
    CastlingIntoCheck { to: Square, by: Bitboard },
    /// A pawn reaches `to` on the last rank, and no piece is named.
    #[error(
        "a pawn that reaches {to} must become a queen, rook, bishop or knight: name one, as in {to}=Q"
    )]
    #[non_exhaustive]
    PromotionMissing { to: Square },
    /// A pawn reaches `to`, but cannot become a `promotion`.
    #[error("a pawn becomes a queen, rook, bishop or knight, never a {promotion}")]
    #[non_exhaustive]
    WrongPromotionPiece { to: Square, promotion: PieceKind },
    /// A piece is named, but the move to `to` is no promotion.
    #[error("only a pawn that reaches the last rank is promoted")]
    #[non_exhaustive]
    NotAPromotion { to: Square },
    /// The player has no such `piece` where the move says it starts.
    #[error("{} has no {} that fits this move to {to}", .piece.color, .piece.kind)]
    #[non_exhaustive]
    NoSuchPiece { piece: Piece, to: Square },
    /// None of the `candidates` moves so as to reach `to`.
    #[error("the {piece}s on {} cannot go to {to}: {}", Listed(*.candidates), how_it_moves(*.piece))]
    #[non_exhaustive]
    NoneCanReach { piece: PieceKind, candidates: Bitboard, to: Square },
    /// Each of the `candidates` may go to `to`.
    #[error("the {piece}s on {} can each go to {to}: add the file or rank of the one that moves", Listed(*.candidates))]
    #[non_exhaustive]
    Ambiguous { piece: PieceKind, candidates: Bitboard, to: Square },
}

impl Reason {
    /// Whether the move is invalid, ambiguous or, for every other reason, illegal.
    pub const fn kind(&self) -> MoveErrorKind {
        match self {
            Self::InvalidNotation => MoveErrorKind::Invalid,
            Self::Ambiguous { .. } => MoveErrorKind::Ambiguous,
            _ => MoveErrorKind::Illegal,
        }
    }

    /// The variant's name in snake case, as JSON has it.
    pub fn name(&self) -> &'static str {
        self.name_and_squares().0
    }

    /// The squares to point the player to.
    pub fn squares(&self) -> Bitboard {
        self.name_and_squares().1
    }

    fn name_and_squares(&self) -> (&'static str, Bitboard) {
        let none = Bitboard::EMPTY;
        match *self {
            Self::GameOver { .. } => ("game_over", none),
            Self::NotYourTurn { .. } => ("not_your_turn", none),
            Self::InvalidNotation => ("invalid_notation", none),
            Self::NoPiece { from } => ("no_piece", none | from),
            Self::NotYourPiece { from, .. } => ("not_your_piece", none | from),
            Self::OwnPieceOnTarget { to, .. } => ("own_piece_on_target", none | to),
            Self::NotHowItMoves { from, to, .. } => ("not_how_it_moves", none | from | to),
            Self::NothingToCapture { from, to } => ("nothing_to_capture", none | from | to),
            Self::EnPassantExpired { from, victim } => ("en_passant_expired", none | from | victim),
            Self::PathBlocked { from, at, .. } => ("path_blocked", none | from | at),
            Self::Pinned { from, king, by, .. } => ("pinned", by | from | king),
            Self::KingLeftInCheck { king, by } => ("king_left_in_check", by | king),
            Self::KingMovesIntoCheck { to, by } => ("king_moves_into_check", by | to),
            Self::NoCastlingRight { king, .. } => ("no_castling_right", none | king),
            Self::CastlingBlocked { king, by } => ("castling_blocked", by | king),
            Self::CastlingOutOfCheck { king, by } => ("castling_out_of_check", by | king),
            Self::CastlingThroughCheck { through, by } => ("castling_through_check", by | through),
            Self::CastlingIntoCheck { to, by } => ("castling_into_check", by | to),
            Self::PromotionMissing { to } => ("promotion_missing", none | to),
            Self::WrongPromotionPiece { to, .. } => ("wrong_promotion_piece", none | to),
            Self::NotAPromotion { to } => ("not_a_promotion", none | to),
            Self::NoSuchPiece { to, .. } => ("no_such_piece", none | to),
            Self::NoneCanReach { candidates, to, .. } => ("none_can_reach", candidates | to),
            Self::Ambiguous { candidates, to, .. } => ("ambiguous", candidates | to),
        }
    }
}

fn how_it_moves(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Pawn => {
            "a pawn goes one square forward, or two from its start, and captures one square diagonally"
        }
        PieceKind::Knight => "a knight goes two squares one way and one square across",
        PieceKind::Bishop => "a bishop goes along diagonals",
        PieceKind::Rook => "a rook goes along ranks and files",
        PieceKind::Queen => "a queen goes along ranks, files and diagonals",
        PieceKind::King => "a king goes one square at a time",
    }
}

/// Squares as a sentence lists them: `a1, b2 and c3`.
struct Listed(Bitboard);

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, square) in self.0.into_iter().enumerate() {
            let joint = if index + 1 == self.0.len() { " and " } else { ", " };
            write!(f, "{}{square}", if index == 0 { "" } else { joint })?;
        }
        Ok(())
    }
}
