//! Positions: set-up, validation, queries, and making moves.

mod changes;
mod chess960;
mod counters;
mod fault;
mod invariants;
pub(crate) mod keys;
mod moves;
mod piece_table;
mod play;
mod polyglot;
mod polyglot_numbers;
mod setup;
mod stages;
mod undo;
mod validate;
mod visit;

use core::hash::{Hash, Hasher};

use counters::Counters;
pub use fault::{Fault, Faults};
pub(crate) use keys::split_mix;
pub use setup::Setup;
pub use stages::MoveGenerator;
pub use undo::Undo;
pub use visit::{MoveFilter, PieceMoves};

use crate::{
    cpu::FourWords,
    movegen::{Kinds, KingSafety, State, en_passant},
    types::{Bitboard, CastlingMode, Color, Move, Piece, PieceKind, Square, Wing},
};

/// One playable position, with its move counters. It is `Copy` and uses no heap.
///
/// ```
/// use touchmove::Position;
///
/// let start = Position::start();
/// assert_eq!(start.legal_moves().len(), 20);
///
/// let next = start.after(start.parse_san("Nf3")?)?;
/// assert_eq!(next.fen(), "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Two positions are `==` when they [repeat](Position::repeats) each other and have the same
/// counters and [`CastlingMode`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Position {
    state: State,
    key: u64,
    counters: Counters,
    /// See [`Position::last_move`].
    last_move: Option<Move>,
    castling_mode: CastlingMode,
}

/// When a position reports the square that a pawn has just passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EnPassantMode {
    /// Only when a capture there is legal, so that equal positions read the same.
    #[default]
    Legal,
    /// When a pawn attacks it, even a pinned one, as in X-FEN and Polyglot.
    Attacked,
    /// After every double push, as in the original FEN standard.
    Always,
}

impl Position {
    /// The start of a standard game.
    pub fn start() -> Self {
        Self::from_valid(&Setup::start())
    }

    /// The standard start position, with castling read and written according to `mode`.
    pub fn start_in(mode: CastlingMode) -> Self {
        Self::from_valid(&Setup { castling_mode: mode, ..Setup::start() })
    }

    /// The position with this `state`, which legal moves have led to, and with new counters.
    pub(crate) fn of(state: State) -> Self {
        let (key, counters) = (keys::of_state(&state), Counters::new(0, 1, state.turn));
        Self { state, key, counters, last_move: None, castling_mode: CastlingMode::Chess960 }
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// The move that led here, or `None` after a null move. A position that was set up, as from a
    /// FEN, knows its last move only if it had an en passant square.
    #[inline(always)]
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.state.turn
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state.piece_at(square)
    }

    /// The squares of all pieces.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.state.occupied()
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.state.side(color)
    }

    /// The squares of one kind of piece, of both colours.
    #[inline]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.state.kinds.select(kind, self.occupied())
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        // Unlike `select`, this compiles to one or two instructions when `kind` is a constant.
        let kinds @ Kinds { pawns, knights, diagonal, orthogonal } = self.state.kinds;
        let queens = diagonal & orthogonal;
        let all = [
            pawns,
            knights,
            diagonal ^ queens,
            orthogonal ^ queens,
            queens,
            kinds.kings(Bitboard::ALL),
        ];
        all[kind.index()] & self.by_color(color)
    }

    /// Where `color`'s king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.state.kinds.kings(self.by_color(color)).lowest()
    }

    /// The rooks of both sides that still have the right to castle.
    #[inline]
    pub fn castling_rights(&self) -> Bitboard {
        self.state.castling
    }

    /// The rook with which `color` still has the right to castle on `wing`.
    #[inline]
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let mut rooks = (self.state.castling & self.by_color(color)).into_iter();
        rooks.find(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// Whether this is a position of standard chess or of Chess960.
    #[inline]
    pub fn castling_mode(&self) -> CastlingMode {
        self.castling_mode
    }

    /// The square that a pawn has just passed over, if `mode` asks for it.
    #[inline]
    pub fn en_passant(&self, mode: EnPassantMode) -> Option<Square> {
        let is_attacked =
            |&square: &Square| !en_passant::neighbours(&self.state, square).is_empty();
        let skipped = self.last_move.filter(|mv| mv.is_double_push()).map(State::skipped_square);
        match mode {
            EnPassantMode::Legal => self.state.en_passant,
            EnPassantMode::Attacked => skipped.filter(is_attacked),
            EnPassantMode::Always => skipped,
        }
    }

    /// The plies since the last capture or pawn move. It stops at 65,535.
    #[inline]
    pub fn halfmove_clock(&self) -> u16 {
        self.counters.halfmove_clock()
    }

    /// The number of the move being played, from 1. It stops at 65,535.
    #[inline]
    pub fn fullmove_number(&self) -> u16 {
        self.counters.fullmove_number()
    }

    /// The pieces of `color` that attack `square`, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.state.attackers(square, color, self.occupied())
    }

    /// The pieces of both colours that would attack `square` if only the `occupied` squares held
    /// pieces. For static exchange evaluation, remove each attacker from `occupied` in turn, which
    /// uncovers the x-ray attackers behind it.
    #[inline]
    pub fn attackers_among(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let of = |color| self.state.attackers(square, color, occupied);
        (of(self.turn()) | of(!self.turn())) & occupied
    }

    /// The pieces that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.state.checkers()
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.state.is_check()
    }

    /// The pieces of `color` that are pinned to their king.
    pub fn pinned(&self, color: Color) -> Bitboard {
        let state = if color == self.turn() { self.state } else { self.state.passed() };
        KingSafety::of::<FourWords>(&state).pinned
    }

    /// Whether the two are the same position under the rule of repetition: the same placement,
    /// side to move, castling rights and legal capture en passant.
    #[inline]
    pub fn repeats(&self, other: &Self) -> bool {
        self.key == other.key && self.state == other.state
    }

    /// The fields that `==` and `Hash` use in addition to those of [`Position::repeats`].
    fn counters_and_mode(&self) -> (u16, u16, CastlingMode) {
        (self.halfmove_clock(), self.fullmove_number(), self.castling_mode())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.repeats(other) && self.counters_and_mode() == other.counters_and_mode()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key, self.counters_and_mode()).hash(hasher);
    }
}

const _: () = assert!(size_of::<Position>() <= 128);
