//! A move in whatever form a player gives it, and the referee's answer.

use super::{Reason, explain};
use crate::{
    notation::{SanMove, read_uci},
    position::Position,
    types::{Move, PieceKind, Role, Square},
};

/// A move that a player wants to make. A [`Move`], a `&str` and a pair of squares convert into it.
///
/// In a [variant](crate::Playable), `M` is that variant's type of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt<'a, M = Move> {
    /// A move from this position or any other.
    Move(M),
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

impl<'a, M> From<&'a str> for Attempt<'a, M> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

#[cfg(feature = "std")]
impl<'a, M> From<&'a std::string::String> for Attempt<'a, M> {
    fn from(text: &'a std::string::String) -> Self {
        Self::Text(text)
    }
}

impl<M> From<(Square, Square)> for Attempt<'_, M> {
    fn from((from, to): (Square, Square)) -> Self {
        Self::Squares(from, to, None)
    }
}

impl<M> From<(Square, Square, PieceKind)> for Attempt<'_, M> {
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
                let (color, piece) = (self.turn(), mv.piece().into());
                let stranger = Reason::NoSuchPiece { color, piece, to: mv.to() };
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

    /// Why the move between two squares is illegal, or `None` if it is legal. The squares mean
    /// what they do in [`Position::find_move`].
    ///
    /// This walks the rules one by one. [`Position::judge`] does so only for a move that is illegal.
    pub fn why_illegal(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Reason> {
        let promotion = promotion.map(Role::from);
        explain::why_refused(self, SanMove::Between { from, to, promotion })
    }

    #[cold]
    fn why_refused(&self, written: SanMove) -> Reason {
        // The rules find a reason whenever the generator lacks the move, unless an unchecked
        // illegal move has made nonsense of the position.
        explain::why_refused(self, written.with_roles()).unwrap_or(Reason::InvalidNotation)
    }
}
