//! A move in whatever form a player gives it, and the referee's answer.

use super::{Reason, explain::Step};
use crate::{
    notation::{SanMove, read_uci},
    position::Position,
    types::{Bitboard, Move, Piece, PieceKind, Square},
};

/// A move that a player wants to make. A [`Move`], a `&str` and a pair of squares convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt<'a> {
    /// A move from this position or any other.
    Move(Move),
    /// SAN or UCI notation, as [`Position::parse_san`] reads it.
    Text(&'a str),
    /// UCI notation alone, as [`Position::parse_uci`] reads it.
    Uci(&'a str),
    /// From a square to a square, perhaps promoting, as in [`Position::find_move`].
    Squares(Square, Square, Option<PieceKind>),
}

impl From<Move> for Attempt<'_> {
    fn from(mv: Move) -> Self {
        Self::Move(mv)
    }
}

impl<'a> From<&'a str> for Attempt<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl From<(Square, Square)> for Attempt<'_> {
    fn from((from, to): (Square, Square)) -> Self {
        Self::Squares(from, to, None)
    }
}

impl From<(Square, Square, PieceKind)> for Attempt<'_> {
    fn from((from, to, promotion): (Square, Square, PieceKind)) -> Self {
        Self::Squares(from, to, Some(promotion))
    }
}

impl Position {
    /// The legal move that `attempt` stands for.
    ///
    /// ```
    /// use touchmove::Position;
    ///
    /// let refusal = Position::start().judge("Bc4").unwrap_err();
    /// assert_eq!(refusal.to_string(), "the bishop on f1 is blocked on e2");
    /// ```
    ///
    /// # Errors
    ///
    /// The reason why there is none. It is only looked for once the fast test has failed.
    #[inline]
    pub fn judge<'a>(&self, attempt: impl Into<Attempt<'a>>) -> Result<Move, Reason> {
        let written = match attempt.into() {
            Attempt::Move(mv) if self.is_legal(mv) => return Ok(mv),
            Attempt::Move(mv) => {
                let stranger =
                    Reason::NoSuchPiece { piece: Piece::new(self.turn(), mv.piece()), to: mv.to() };
                return Err(self
                    .why_illegal(mv.from(), mv.to(), mv.promotion())
                    .unwrap_or(stranger));
            }
            Attempt::Text(text) => SanMove::read(text.as_bytes()),
            Attempt::Uci(text) => read_uci(text.as_bytes()),
            Attempt::Squares(from, to, promotion) => Some(SanMove::Between { from, to, promotion }),
        };
        let written = written.ok_or(Reason::InvalidNotation)?;
        self.resolve(written).map_err(|_| self.why_refused(written))
    }

    #[cold]
    pub(crate) fn why_refused(&self, written: SanMove) -> Reason {
        let reason = match written {
            SanMove::Castle(wing) => self.may_castle(wing).err(),
            SanMove::Between { from, to, promotion } => self.why_illegal(from, to, promotion),
            SanMove::ByPiece { kind, origins, to, promotion } => {
                Some(self.why_no_one_piece(kind, origins, to, promotion))
            }
        };
        // The rules find a reason whenever the generator lacks the move, unless an unchecked
        // illegal move has made nonsense of the position.
        reason.unwrap_or(Reason::InvalidNotation)
    }

    /// Why not exactly one piece of `kind` among `origins` can go to `to`.
    fn why_no_one_piece(
        &self,
        kind: PieceKind,
        origins: Bitboard,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Reason {
        let candidates = self.pieces(self.turn(), kind) & origins;
        let broken_rule =
            |from| Step { position: self, kind, from, to, promotion }.first_broken_rule();
        let able: Bitboard =
            candidates.into_iter().filter(|&from| broken_rule(from).is_none()).collect();
        if able.has_several() {
            return Reason::Ambiguous { piece: kind, candidates: able, to };
        }
        // The piece that passes the most rules is likeliest to be the one that was meant.
        match candidates.into_iter().filter_map(broken_rule).max_by_key(|&(passed, _)| passed) {
            None => Reason::NoSuchPiece { piece: Piece::new(self.turn(), kind), to },
            Some((_, Reason::NotHowItMoves { .. })) if candidates.has_several() => {
                Reason::NoneCanReach { piece: kind, candidates, to }
            }
            Some((_, reason)) => reason,
        }
    }
}
