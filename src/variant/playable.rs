//! The one interface through which the referee, PGN, perft and `diff` see a position.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::DerefMut,
    string::{String, ToString},
    sync::LazyLock,
};

use super::{Variant, VariantMove, VariantPosition};
use crate::{
    notation::{Diagram, FenError, FenStyle, San, Svg, Uci, san_quick},
    position::{Faults, IllegalNullMove, Position, Setup},
    rules::{Attempt, Outcome, Reason, Termination},
    types::{CastlingMode, Color, Move, MoveList, PieceKind, Role},
};

/// A [`Position`] or a [`VariantPosition`]. It displays as its FEN.
///
/// Whatever is generic over this defaults to `Position`, so code for standard chess never names it.
/// It cannot be implemented elsewhere: new rules are a [`Variant`].
#[expect(private_bounds, reason = "the methods of a public bound could be called from outside")]
pub trait Playable:
    Sealed<Self::Move> + Clone + Eq + Hash + Debug + Display + Send + Sync + 'static
{
    /// A move. It converts to a [`VariantMove`], which tells its squares and its kind.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + Into<VariantMove>;
    /// A list of moves.
    type Moves: DerefMut<Target = [Self::Move]>;
    /// A kind of piece.
    type Kind: Copy + Eq + Debug + Display + Into<Role>;

    /// The rules that this position is played by.
    fn variant(&self) -> Variant;

    /// Another position under the same rules, and the void castling rights and en passant square
    /// that were dropped from its FEN. This position's castling mode says what `KQkq` mean.
    ///
    /// # Errors
    ///
    /// If the text is malformed or the position is not playable.
    fn with_fen(&self, fen: &str) -> Result<(Self, Faults), FenError>;

    /// The side to move.
    fn turn(&self) -> Color;

    /// Whether castling is read and written as in standard chess or as in Chess960.
    fn castling_mode(&self) -> CastlingMode;

    /// The plies since the last capture or pawn move.
    fn halfmove_clock(&self) -> u16;

    /// The number of the move being played, from 1.
    fn fullmove_number(&self) -> u16;

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;

    /// Every legal move, in no specified order. There are none if there is an
    /// [`ending`](Playable::ending).
    fn legal_moves(&self) -> Self::Moves;

    /// The legal move that `attempt` stands for.
    ///
    /// # Errors
    ///
    /// The reason why there is none.
    fn judge<'a>(&self, attempt: impl Into<Attempt<'a, Self::Move>>) -> Result<Self::Move, Reason>;

    /// The position after `mv`, which the caller knows to be legal. An illegal move gives a
    /// meaningless position, but never a panic.
    #[must_use]
    fn after_unchecked(&self, mv: Self::Move) -> Self;

    /// The position after the side to move has passed.
    ///
    /// # Errors
    ///
    /// If it is in check, or a variant's rule has ended the game.
    fn after_null(&self) -> Result<Self, IllegalNullMove>;

    /// The kind of piece that makes `mv`.
    fn moved_by(&self, mv: Self::Move) -> Self::Kind;

    /// The kind of piece that the legal move `mv` captures.
    fn captured_by(&self, mv: Self::Move) -> Option<Self::Kind>;

    /// `mv` in UCI notation.
    fn uci(&self, mv: Self::Move) -> Uci;

    /// `mv`, which the caller knows to be legal, in Standard Algebraic Notation.
    fn san_unchecked(&self, mv: Self::Move) -> San;

    /// Whether the two are the same position under the rule of repetition.
    fn repeats(&self, other: &Self) -> bool;

    /// The outcome if there is no legal move: mate, stalemate, or an ending of the variant's own.
    fn ending(&self) -> Option<Outcome>;

    /// Whether it is proven that `color` cannot win by any series of legal moves.
    fn cannot_mate(&self, color: Color) -> bool;

    /// The board, for printing.
    fn diagram(&self) -> Diagram;

    /// A picture of the board from White's side.
    fn svg(&self) -> Svg;
}

/// Which of the two a [`Playable`] is.
#[derive(Debug)]
pub(crate) enum View<'a> {
    Standard(&'a Position),
    Variant(&'a VariantPosition),
}

/// What only this crate asks of a [`Playable`] whose moves are `M`.
pub(crate) trait Sealed<M>: Sized {
    fn view(&self) -> View<'_>;

    /// The start of `variant` or of standard chess, if this type can hold it.
    fn start_of(variant: Option<&Variant>, mode: CastlingMode) -> Option<Self>;

    fn styled_fen(&self, style: FenStyle) -> String;

    /// The part of [`Playable::cannot_mate`] that is the same in every release.
    fn lacks_material(&self, color: Color) -> bool;

    /// How far back the position can have stood before.
    fn reversible_plies(&self) -> usize;

    /// The plies that count for the fifty-move and seventy-five-move rules.
    fn plies_toward_a_draw(&self) -> u16;

    /// The legal move that `block` starts with, and its length, if a shortcut finds it.
    #[inline(always)]
    fn read_quickly(&self, _block: &[u8; 8]) -> Option<(M, usize)> {
        None
    }

    /// Writes the position after the legal move `mv` into `next`.
    #[inline(always)]
    fn play_into(&self, mv: M, next: &mut Self)
    where
        Self: Playable<Move = M>,
    {
        *next = self.after_unchecked(mv);
    }
}

impl Playable for Position {
    type Move = Move;
    type Moves = MoveList;
    type Kind = PieceKind;

    fn variant(&self) -> Variant {
        Variant::standard()
    }

    #[inline]
    fn with_fen(&self, fen: &str) -> Result<(Self, Faults), FenError> {
        let mut setup = Setup::from_fen(fen, self.castling_mode())?;
        let dropped = setup.drop_void_rights();
        Ok((setup.to_position()?, dropped))
    }

    #[inline]
    fn turn(&self) -> Color {
        self.turn()
    }

    #[inline]
    fn castling_mode(&self) -> CastlingMode {
        self.castling_mode()
    }

    #[inline]
    fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock()
    }

    #[inline]
    fn fullmove_number(&self) -> u16 {
        self.fullmove_number()
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.is_check()
    }

    #[inline]
    fn legal_moves(&self) -> MoveList {
        self.legal_moves()
    }

    #[inline]
    fn judge<'a>(&self, attempt: impl Into<Attempt<'a>>) -> Result<Move, Reason> {
        self.judge(attempt)
    }

    #[inline]
    fn after_unchecked(&self, mv: Move) -> Self {
        self.after_unchecked(mv)
    }

    fn after_null(&self) -> Result<Self, IllegalNullMove> {
        self.after_null()
    }

    #[inline]
    fn moved_by(&self, mv: Move) -> PieceKind {
        mv.piece()
    }

    #[inline]
    fn captured_by(&self, mv: Move) -> Option<PieceKind> {
        self.captured_by(mv)
    }

    #[inline]
    fn uci(&self, mv: Move) -> Uci {
        self.uci(mv)
    }

    #[inline]
    fn san_unchecked(&self, mv: Move) -> San {
        self.san_unchecked(mv)
    }

    #[inline]
    fn repeats(&self, other: &Self) -> bool {
        self.repeats(other)
    }

    fn ending(&self) -> Option<Outcome> {
        (!san_quick::king_can_step(self.state()) && self.count_legal_moves() == 0).then(|| {
            if self.is_check() {
                Outcome { winner: Some(!self.turn()), reason: Termination::Checkmate }
            } else {
                Outcome::draw(Termination::Stalemate)
            }
        })
    }

    fn cannot_mate(&self, color: Color) -> bool {
        self.cannot_mate(color)
    }

    fn diagram(&self) -> Diagram {
        self.diagram()
    }

    fn svg(&self) -> Svg {
        self.svg()
    }
}

impl Sealed<Move> for Position {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        View::Standard(self)
    }

    #[inline]
    fn start_of(variant: Option<&Variant>, mode: CastlingMode) -> Option<Self> {
        static START: LazyLock<Position> = LazyLock::new(Position::start);
        variant.is_none_or(Variant::is_standard).then(|| match mode {
            CastlingMode::Standard => *START,
            CastlingMode::Chess960 => Self::start_in(mode),
        })
    }

    fn styled_fen(&self, style: FenStyle) -> String {
        self.fen_with(style).to_string()
    }

    fn lacks_material(&self, color: Color) -> bool {
        self.has_insufficient_material(color)
    }

    /// Nothing from before the last capture or pawn move can come again.
    fn reversible_plies(&self) -> usize {
        self.halfmove_clock().into()
    }

    fn plies_toward_a_draw(&self) -> u16 {
        self.halfmove_clock()
    }

    #[inline(always)]
    fn read_quickly(&self, block: &[u8; 8]) -> Option<(Move, usize)> {
        san_quick::read_move(self.state(), block)
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        self.write_after(mv, next);
    }
}
