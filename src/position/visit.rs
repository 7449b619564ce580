//! Legal moves piece by piece, and only those that the caller wants.

use core::ops::ControlFlow;

use super::Position;
use crate::{
    movegen::Generator,
    types::{Action, Bitboard, Move, PieceKind, Square},
};

/// Which moves [`Position::visit_moves`] reports. Each method narrows the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveFilter {
    from: Bitboard,
    to: Bitboard,
    captures: bool,
    non_captures: bool,
}

impl MoveFilter {
    /// Every legal move.
    pub const ALL: Self =
        Self { from: Bitboard::ALL, to: Bitboard::ALL, captures: true, non_captures: true };

    /// Only moves whose [`Move::from`] is this square, or in this set.
    pub fn from(self, squares: impl Into<Bitboard>) -> Self {
        Self { from: self.from & squares, ..self }
    }

    /// Only moves whose [`Move::to`] is this square, or in this set.
    pub fn to(self, squares: impl Into<Bitboard>) -> Self {
        Self { to: self.to & squares, ..self }
    }

    /// Only captures, en passant included.
    pub const fn captures(self) -> Self {
        Self { non_captures: false, ..self }
    }

    /// Only moves that capture nothing, castling included.
    pub const fn non_captures(self) -> Self {
        Self { captures: false, ..self }
    }
}

impl Default for MoveFilter {
    fn default() -> Self {
        Self::ALL
    }
}

/// The legal moves of one piece. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct PieceMoves<'a> {
    position: &'a Position,
    piece: PieceKind,
    from: Square,
    targets: Bitboard,
}

impl PieceMoves<'_> {
    /// The kind of the piece.
    pub fn piece(&self) -> PieceKind {
        self.piece
    }

    /// Where it stands.
    pub fn from(&self) -> Square {
        self.from
    }

    /// Each move's [`Move::to`]. A promotion square stands for four moves.
    pub fn targets(&self) -> Bitboard {
        self.targets
    }

    /// The moves themselves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let Self { position, piece, from, targets } = *self;
        let promoting = (targets & Bitboard::BACK_RANKS).when(piece == PieceKind::Pawn);
        let promotions = promoting.into_iter().flat_map(move |to| {
            PieceKind::PROMOTIONS.map(|kind| Move::new(Action::promote(kind), from, to))
        });
        let others = (targets ^ promoting).into_iter();
        others.map(move |to| position.state.move_between(piece, from, to)).chain(promotions)
    }
}

impl Position {
    /// Calls `visit` once for each piece that has a legal move within `filter`, until it breaks.
    ///
    /// ```
    /// use core::ops::ControlFlow;
    /// use touchmove::{MoveFilter, Position, Square};
    ///
    /// let position = Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - -")?;
    /// let first_capture = position
    ///     .visit_moves(MoveFilter::ALL.captures(), |piece| ControlFlow::Break(piece.targets()));
    /// assert_eq!(first_capture, ControlFlow::Break(Square::D5.bitboard()));
    /// # Ok::<(), touchmove::FenError>(())
    /// ```
    #[inline]
    pub fn visit_moves<'a, B>(
        &'a self,
        filter: MoveFilter,
        mut visit: impl FnMut(PieceMoves<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let state = &self.state;
        let generator = Generator::new(state);
        let en_passant = state.en_passant.map_or(Bitboard::EMPTY, Square::bitboard);
        for from in state.ours & filter.from {
            let piece = state.kinds.at(from);
            let capturing = state.theirs | en_passant.when(piece == PieceKind::Pawn);
            let wanted = capturing.when(filter.captures) | (!capturing).when(filter.non_captures);
            let targets = generator.targets(piece, from) & wanted & filter.to;
            if !targets.is_empty() {
                visit(PieceMoves { position: self, piece, from, targets })?;
            }
        }
        ControlFlow::Continue(())
    }
}
