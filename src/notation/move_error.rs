//! Why text did not give a move.

/// Text that is not exactly one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct MoveError {
    kind: MoveErrorKind,
}

/// The cause of a [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is no move in any position.
    #[error("that is not the notation of a move, such as e2e4 or e7e8q in UCI, or Nf3 in SAN")]
    Invalid,
    /// The text is well formed, but no legal move fits it.
    #[error("that move is illegal in this position")]
    Illegal,
    /// Several legal moves fit the text.
    #[error("several pieces can make that move: add the file or rank that it starts from")]
    Ambiguous,
}

impl MoveError {
    pub(super) const INVALID: Self = Self { kind: MoveErrorKind::Invalid };
    pub(super) const ILLEGAL: Self = Self { kind: MoveErrorKind::Illegal };
    pub(super) const AMBIGUOUS: Self = Self { kind: MoveErrorKind::Ambiguous };

    /// What went wrong.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }
}
