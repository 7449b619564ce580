//! A position in each lane.

use crate::{
    cpu::Lanes,
    movegen::{Kinds, State},
    types::{ACTION_SHIFT, Action, Bitboard, Color, FROM_SHIFT, PieceKind, Rank},
};

/// The bitboards of several positions. A lane with no pieces has no moves, so it counts nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Boards<L> {
    pub(super) white: L,
    pub(super) black: L,
    pub(super) pawns: L,
    pub(super) knights: L,
    pub(super) diagonal: L,
    pub(super) orthogonal: L,
    /// The castling rights on the back ranks. The bits between them hold the index of the subtotal
    /// that this position's nodes are added to.
    rights_and_subtotal: L,
}

/// A subtotal's index is the 32 bits from this bit up.
const SUBTOTAL_SHIFT: u32 = 16;

pub(super) const COLUMNS: usize = 7;

impl<L: Lanes> Boards<L> {
    /// The same position in every lane, for the first subtotal. `turn` is the side to move.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn splat(state: &State, turn: Color) -> Self {
        let State { ours, theirs, kinds, castling, .. } = *state;
        let (white, black) = if turn == Color::White { (ours, theirs) } else { (theirs, ours) };
        Self {
            white: L::splat(white.bits()),
            black: L::splat(black.bits()),
            pawns: L::splat(kinds.pawns.bits()),
            knights: L::splat(kinds.knights.bits()),
            diagonal: L::splat(kinds.diagonal.bits()),
            orthogonal: L::splat(kinds.orthogonal.bits()),
            rights_and_subtotal: L::splat(castling.bits()),
        }
    }

    /// Moves each lane on from the first subtotal to the one with this `index`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn for_subtotal(self, index: L) -> Self {
        let rights_and_subtotal = self.rights_and_subtotal | index.shift_left(SUBTOTAL_SHIFT);
        Self { rights_and_subtotal, ..self }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn side(&self, color: Color) -> L {
        if color == Color::White { self.white } else { self.black }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(&self) -> L {
        !(self.white | self.black)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn king(&self, color: Color) -> L {
        self.side(color) & !(self.pawns | self.knights | self.diagonal | self.orthogonal)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pieces(&self, color: Color, kind: PieceKind) -> L {
        self.side(color)
            & match kind {
                PieceKind::Pawn => self.pawns,
                PieceKind::Knight => self.knights,
                PieceKind::Bishop => self.diagonal & !self.orthogonal,
                PieceKind::Rook => self.orthogonal & !self.diagonal,
                PieceKind::Queen => self.diagonal & self.orthogonal,
                PieceKind::King => self.king(color),
            }
    }

    /// The rooks of `color` that have the right to castle.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn castling(&self, color: Color) -> L {
        // A right counts only while a piece of its colour stands on its square.
        self.rights_and_subtotal
            & self.side(color)
            & L::splat(Bitboard::rank(color.back_rank()).bits())
    }

    /// Takes the right to castle from any rook among `pieces`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn end_rights(&mut self, pieces: L) {
        self.rights_and_subtotal =
            self.rights_and_subtotal & !(pieces & L::splat(Bitboard::BACK_RANKS.bits()));
    }

    /// The boards after a white piece has moved from `from` to `to`, where it is now a `kind`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn after(&self, from: L, to: L, kind: PieceKind) -> Self {
        use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
        let untouched = !(from | to);
        let landed = |is_kind: bool| if is_kind { to } else { L::zero() };
        Self {
            white: self.white & untouched | to,
            black: self.black & untouched,
            pawns: self.pawns & untouched | landed(kind == Pawn),
            knights: self.knights & untouched | landed(kind == Knight),
            diagonal: self.diagonal & untouched | landed(kind == Bishop || kind == Queen),
            orthogonal: self.orthogonal & untouched | landed(kind == Rook || kind == Queen),
            // White has made its last move, so only Black's rights matter from here on.
            rights_and_subtotal: self.rights_and_subtotal,
        }
    }

    /// The boards after Black's `moves`, which are given by their bits. The second result is not zero
    /// in the lanes that this gets wrong: those of castling, en passant and promotion, and of a
    /// double push that a pawn may be able to capture.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn after_black(&self, moves: L) -> (Self, L) {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let (from, to) = (moves.shift_right(FROM_SHIFT).single_bit(), moves.single_bit());
        let (untouched, action) = (!(from | to), moves.shift_right(ACTION_SHIFT).single_bit());
        let plain = |kind: PieceKind| 1_u64 << (Action::PLAIN | kind as u16);
        let (pawn, knight, king) = (plain(Pawn), plain(Knight), plain(King));
        let (diagonal, orthogonal) = (plain(Bishop) | plain(Queen), plain(Rook) | plain(Queen));
        let mut next = Self {
            white: self.white & untouched,
            black: self.black & untouched | to,
            pawns: self.pawns & untouched | to.when(action & L::splat(pawn)),
            knights: self.knights & untouched | to.when(action & L::splat(knight)),
            diagonal: self.diagonal & untouched | to.when(action & L::splat(diagonal)),
            orthogonal: self.orthogonal & untouched | to.when(action & L::splat(orthogonal)),
            rights_and_subtotal: self.rights_and_subtotal,
        };
        next.end_rights(from | to | self.black.when(action & L::splat(king)));

        let capturers = self.white & self.pawns & L::splat(Bitboard::rank(Rank::Fifth).bits());
        let beside = capturers.shift_left(1) | capturers.shift_right(1);
        let is_special = action & L::splat((1 << Action::PLAIN) - 1);
        (next, is_special | (from & self.pawns).shift_right(16) & to & beside)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn columns(&self) -> [L; COLUMNS] {
        let Self { white, black, pawns, knights, diagonal, orthogonal, rights_and_subtotal } =
            *self;
        [white, black, pawns, knights, diagonal, orthogonal, rights_and_subtotal]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_columns(columns: [L; COLUMNS]) -> Self {
        let [white, black, pawns, knights, diagonal, orthogonal, rights_and_subtotal] = columns;
        Self { white, black, pawns, knights, diagonal, orthogonal, rights_and_subtotal }
    }
}

impl Boards<u64> {
    /// The position with White to move and no en passant square, and its subtotal.
    pub(super) fn state_and_subtotal(&self) -> (State, usize) {
        let [ours, theirs, pawns, knights, diagonal, orthogonal, rights] =
            self.columns().map(Bitboard::from_bits);
        let castling = rights & Bitboard::BACK_RANKS & (ours | theirs);
        let kinds = Kinds { pawns, knights, diagonal, orthogonal };
        let state = State { kinds, ours, theirs, castling, en_passant: None, turn: Color::White };
        (state, subtotal_in(self.rights_and_subtotal))
    }
}

/// The index of the subtotal that the last of a position's columns holds.
#[cfg_attr(optimized, inline(always))]
pub(super) fn subtotal_in(word: u64) -> usize {
    (word >> SUBTOTAL_SHIFT) as u32 as usize
}
