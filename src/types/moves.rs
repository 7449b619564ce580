//! A move in sixteen bits.
//!
//! From the lowest bit: six for the destination, six for the origin, four for the [`Action`].

use core::{fmt, num::NonZeroU16};

use super::{PieceKind, Square, Wing};

pub(crate) const FROM_SHIFT: u32 = 6;
pub(crate) const ACTION_SHIFT: u32 = 12;

/// What a move does. Three bits give the kind of piece that lands, and one says whether the move is
/// plain. A move that is not plain is en passant if a pawn lands, castling if a king lands, and
/// otherwise a promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action(pub(super) u16);

impl Action {
    pub(crate) const PLAIN: u16 = 8;
    pub(crate) const EN_PASSANT: Self = Self(PieceKind::Pawn as u16);
    pub(crate) const CASTLE: Self = Self(PieceKind::King as u16);

    /// A piece goes from one square to another, and captures whatever stands there.
    #[inline]
    pub(crate) const fn plain(kind: PieceKind) -> Self {
        Self(Self::PLAIN | kind as u16)
    }

    /// A pawn becomes `kind`, which is one of [`PieceKind::PROMOTIONS`].
    #[inline]
    pub(crate) const fn promote(kind: PieceKind) -> Self {
        Self(kind as u16)
    }
}

/// A move, as a [`Position`](crate::Position) generates or parses it.
///
/// It is sixteen bits wide, and so is `Option<Move>`. Two moves are equal when the same kind of
/// piece goes between the same squares in the same way. A move has no text of its own: see
/// [`Position::uci`](crate::Position::uci) and [`Position::san`](crate::Position::san).
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

impl Move {
    #[inline]
    pub(crate) const fn new(action: Action, from: Square, to: Square) -> Self {
        let origin = (from.index() as u16) << FROM_SHIFT;
        Self(match NonZeroU16::new(action.0 << ACTION_SHIFT | origin | to.index() as u16) {
            Some(bits) => bits,
            None => NonZeroU16::MIN,
        })
    }

    /// The move as a number for a transposition table. The number is never 0. It may differ in
    /// another release, so store a [move's index](crate::UciMove::index) in files instead.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The move with [these bits](Move::to_bits), or `None` for bits that encode no move, such as
    /// 0.
    ///
    /// Any number is safe here, and [`Position::is_legal`](crate::Position::is_legal) answers
    /// correctly for any move that this returns.
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) if Self(bits).landing_piece_bits() < PieceKind::ALL.len() => {
                Some(Self(bits))
            }
            _ => None,
        }
    }

    /// The square that the piece leaves. In castling it is the king's.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping((self.0.get() >> FROM_SHIFT) as u8)
    }

    /// The square that the piece goes to. In castling it is the rook's square, since in Chess960
    /// nothing else tells castling from a king's step. [`Wing::king_destination`] says where the
    /// king lands.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping(self.0.get() as u8)
    }

    /// The kind of piece that moves: a pawn in a promotion, the king in castling.
    #[inline]
    pub const fn piece(self) -> PieceKind {
        if self.is_promotion() { PieceKind::Pawn } else { self.landing_piece() }
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.is_promotion() { Some(self.landing_piece()) } else { None }
    }

    /// The wing, if this is castling.
    #[inline]
    pub const fn castling(self) -> Option<Wing> {
        if self.action().0 == Action::CASTLE.0 {
            Some(Wing::of(self.from(), self.to()))
        } else {
            None
        }
    }

    /// Whether this is a capture en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.action().0 == Action::EN_PASSANT.0
    }

    #[inline]
    const fn action(self) -> Action {
        Action(self.0.get() >> ACTION_SHIFT)
    }

    #[inline]
    const fn is_promotion(self) -> bool {
        self.action().0 > Action::EN_PASSANT.0 && self.action().0 < Action::CASTLE.0
    }

    /// Whether this is neither castling, nor en passant, nor a promotion.
    #[inline]
    pub(crate) const fn is_plain(self) -> bool {
        self.action().0 >= Action::PLAIN
    }

    /// Whether a pawn advances by two squares.
    #[inline]
    pub(crate) const fn is_double_push(self) -> bool {
        let action_and_distance = (self.0.get() >> FROM_SHIFT) ^ self.to().index() as u16;
        action_and_distance == Action::plain(PieceKind::Pawn).0 << (ACTION_SHIFT - FROM_SHIFT) | 16
    }

    /// The kind of the piece once it has moved.
    #[inline]
    pub(crate) const fn landing_piece(self) -> PieceKind {
        PieceKind::from_low_bits(self.action().0 as u8)
    }

    /// The index of [`Move::landing_piece`]. The compiler can see that it is below 8.
    #[inline]
    pub(crate) const fn landing_piece_bits(self) -> usize {
        self.action().0 as usize & 7
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.piece(), self.from(), self.to())?;
        match (self.promotion(), self.castling()) {
            (Some(kind), _) => write!(f, " promoting to {kind}"),
            (_, Some(wing)) => write!(f, " castling {wing}"),
            _ if self.is_en_passant() => f.write_str(" en passant"),
            _ => Ok(()),
        }
    }
}
