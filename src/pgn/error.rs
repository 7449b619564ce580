//! What can be wrong with a game, and what is only suspicious.

use alloc::{boxed::Box, string::String};
use core::fmt;

use super::{DEEPEST_VARIATION, GameResult, MOST_TAGS};
use crate::{
    notation::FenError,
    position::Fault,
    rules::{Reason, Termination},
    text::excerpt,
    types::Color,
};

/// The first thing that is wrong with a game. The games after it can still be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, game {}: {}", .0.line, .0.game, .0.kind)]
pub struct GameError(Box<Located<GameErrorKind>>);

/// Something suspicious in a game that could be read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(Located<WarningKind>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Located<K> {
    game: u64,
    line: u64,
    kind: K,
}

/// The cause of a [`GameError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameErrorKind {
    /// A word in the movetext is no legal move.
    #[error("move {number}{} {}: {reason}", dots(*.turn), excerpt(.text))]
    #[non_exhaustive]
    Move {
        /// The number of the move that was due.
        number: u16,
        /// The side to move.
        turn: Color,
        /// The word as it was written.
        text: String,
        /// Why the referee refused it.
        reason: Reason,
    },
    /// A player who is in check makes a null move.
    #[error("move {number}{} is a null move, and a player in check cannot pass", dots(*.turn))]
    #[non_exhaustive]
    NullMoveInCheck {
        /// The number of the move.
        number: u16,
        /// The side that is in check.
        turn: Color,
    },
    /// This text starts like a tag, and is none.
    #[error("the tag {} is damaged or cut off: write it as [Name \"value\"]", excerpt(.0))]
    Tag(String),
    /// The `FEN` tag is malformed, or its position not playable.
    #[error("the FEN tag: {0}")]
    Fen(FenError),
    /// The `SetUp` tag, or a `Variant` such as `wild/2`, promises a `FEN` tag, and there is none.
    #[error(
        "this SetUp or Variant tag says that the game starts from a FEN, but there is no FEN tag"
    )]
    MissingFen,
    /// A castling right in the `FEN` tag exists only in Chess960, and neither a tag nor the moves say
    /// whether the game is Chess960.
    #[error(
        "the FEN tag has castling rights that exist only in Chess960: add [Variant \"Chess960\"], \
         or [Variant \"Standard\"] to drop them"
    )]
    AmbiguousCastling,
    /// A king castles from the d-file, as the variant with this name allows.
    #[error("a king castles from the d-file, as {} allows, and that rule is not built in", excerpt(.0))]
    WildCastling(String),
    /// The `Variant` tag has this value, which names no variant that is known.
    #[error("the variant {} is not played: it is neither built in nor the one that was given", excerpt(.0))]
    Variant(String),
    /// The game is of the variant with this name, and [`RawGame::read_as`](super::RawGame::read_as)
    /// asked for `Position`s.
    #[error("the game is of the variant {}, and only standard chess and Chess960 are being read", excerpt(.0))]
    NotStandard(String),
    /// This word drops a piece, in a game of standard chess.
    #[error(
        "{} is a drop, and this is standard chess: add [Variant \"Crazyhouse\"], or use --variant crazyhouse",
        excerpt(.0)
    )]
    Drop(String),
    /// A word could be either of two legal moves.
    #[error("{} could be {} or {}: write it in full, with English letters", excerpt(.text), .readings[0], .readings[1])]
    #[non_exhaustive]
    TwoReadings {
        /// The word as it was written.
        text: String,
        /// Each move in SAN, with its language if they differ in that.
        readings: [String; 2],
    },
    /// The game seems to have another language's piece letters, and has an error when read with them.
    #[error("read with {language} piece letters, {cause}")]
    #[non_exhaustive]
    InLanguage {
        /// The name of the language.
        language: &'static str,
        /// The error.
        cause: Box<GameErrorKind>,
    },
    /// Move 1 comes again in the main line.
    #[error("the move numbers start again at 1: if these are two games, put a result between them")]
    NumbersRestart,
    /// A `{` has no `}`.
    #[error("the comment that starts here is never closed with }}")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("the variation that starts here is never closed with )")]
    UnclosedVariation,
    /// This closing bracket has no opening one.
    #[error("this {0} closes nothing")]
    Unopened(char),
    /// A variation comes before any move of its line.
    #[error("this variation follows no move that it could replace")]
    VariationWithoutMove,
    /// More than 1,000 variations are open at once.
    #[error("variations are nested deeper than the limit of {DEEPEST_VARIATION}")]
    TooDeep,
    /// The game has more than 16 MiB of text.
    #[error("the game is longer than the limit of 16 MiB")]
    TooLong,
    /// The main line is too long for a table of moves.
    #[error("the game has more plies than the limit of 100000 in a table of moves")]
    TooManyPlies,
    /// This word follows the result.
    #[error("{} follows the result, which should end the game", excerpt(.0))]
    AfterResult(String),
    /// The input stops in the middle of a move.
    #[error("the file is cut off: it ends in the middle of this game, before the result")]
    CutOff,
    /// The game has more than 100,000 tags of different names.
    #[error("the game has more tags than the limit of {MOST_TAGS}")]
    TooManyTags,
    /// A comment ends at a `\}`, and what follows was meant to be in it.
    #[error("PGN has no escape for a brace, so this \\}} ends its comment: write ) in its place")]
    EscapedBrace,
    /// The `FEN` tag lacks a king and there are no moves, as in a chapter of a study.
    #[error(
        "this is a diagram, not a game: it lacks a king and has no moves. The rest of the file is read"
    )]
    Diagram,
}

/// The cause of a [`Warning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// The `FEN` tag has a castling right or an en passant square that cannot be.
    #[error("dropped from the FEN: {0}")]
    DroppedFromFen(Fault),
    /// The movetext does not end with a result.
    #[error("no result ends the moves, so the game may be cut off")]
    MissingResult,
    /// The result is this text, which is neither a win nor a draw.
    #[error("the result {} is not 1-0, 0-1, 1/2-1/2 or *", excerpt(.0))]
    UnknownResult(String),
    /// The game gives two results.
    #[error("the Result tag says {tag}, but the moves end with {movetext}")]
    #[non_exhaustive]
    ResultsDiffer {
        /// The one in the tag.
        tag: GameResult,
        /// The one after the moves.
        movetext: GameResult,
    },
    /// The main line ends in a mate, a stalemate or a variant's ending that gives another result.
    #[error("the result is given as {recorded}, but the {reason} on the board makes it {board}")]
    #[non_exhaustive]
    ResultContradictsBoard {
        /// The result of the record.
        recorded: GameResult,
        /// The result under the Laws.
        board: GameResult,
        /// What ends the game on the board.
        reason: Termination,
    },
    /// A comment holds a `{` or a line with a tag, as it would if it had lost its own `}`.
    #[error("this comment holds a {{ or a tag, so it may have lost its }} and hide moves or games")]
    CommentMayBeUnclosed,
    /// This word cannot be a move, and is no symbol that has a NAG.
    #[error("{} is neither a move nor a symbol with a NAG, and is skipped", excerpt(.0))]
    Skipped(String),
    /// A mistyped move has one legal reading.
    #[error("{} is read as {read}", excerpt(.written))]
    #[non_exhaustive]
    Respelled {
        /// The move as it was written.
        written: String,
        /// What it is read as.
        read: String,
    },
    /// The moves are written with the piece letters of this language.
    #[error("read with {0} piece letters")]
    PieceLetters(&'static str),
    /// Two tags have one name, and only the later value is kept.
    #[error("the game has two {name} tags, and the earlier value {} is not kept", excerpt(.value))]
    #[non_exhaustive]
    ReplacedTag {
        /// The name of the tags.
        name: String,
        /// The earlier value.
        value: String,
    },
    /// No tag says that the game is Chess960, but it castles as only Chess960 allows.
    #[error("read as Chess960, since the game castles as only Chess960 allows")]
    ReadAsChess960,
    /// The game goes against today's rules of its variant.
    #[error("{0}")]
    Rules(&'static str),
}

/// What follows the number of a move by `turn`.
pub(super) fn dots(turn: Color) -> &'static str {
    if turn == Color::White { "." } else { "..." }
}

impl GameError {
    pub(super) fn new(game: u64, line: u64, kind: GameErrorKind) -> Self {
        Self(Box::new(Located { game, line, kind }))
    }

    /// The number of the game in its stream, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// What is wrong.
    pub fn kind(&self) -> &GameErrorKind {
        &self.0.kind
    }
}

impl Warning {
    pub(super) fn new(game: u64, line: u64, kind: WarningKind) -> Self {
        Self(Located { game, line, kind })
    }

    /// The number of the game in its stream, from 1.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// The line that the warning is about, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// What is suspicious.
    pub fn kind(&self) -> &WarningKind {
        &self.0.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, game {}: {}", self.line(), self.game(), self.kind())
    }
}
