//! The arguments that give a position, and the games that they describe.

use std::fmt;

use touchmove::{
    CastlingMode, FenError, Game, GameOptions, Move, MoveErrorKind, Position, Reason, Setup,
};

use crate::failure::{Answer, Failure, tell};

#[derive(clap::Args)]
pub struct ModeArg {
    /// Play Chess960: KQkq mean the outermost rooks, and castling is written king takes rook
    #[arg(long)]
    chess960: bool,
}

impl ModeArg {
    pub fn mode(&self) -> CastlingMode {
        if self.chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// The position to start from [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in SAN or UCI, like "e4 e7e5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    mode: ModeArg,
}

impl PositionArgs {
    pub fn query(&self) -> Query<'_> {
        Query {
            fen: self.fen.as_deref().unwrap_or(START),
            moves: &self.moves,
            mode: self.mode.mode(),
        }
    }

    pub fn is_given(&self) -> bool {
        self.fen.is_some() || !self.moves.is_empty()
    }

    pub fn mode(&self) -> CastlingMode {
        self.mode.mode()
    }

    /// The position of `--fen`, and the moves of `--moves`.
    pub fn line(&self) -> Result<(Position, Vec<Move>), Failure> {
        let game = self.query().game(GameOptions::new())?;
        Ok((*game.start(), game.moves().collect()))
    }

    pub fn position(&self) -> Result<Position, Failure> {
        Ok(*self.query().game(GameOptions::new())?.position())
    }
}

const START: &str = "startpos";

/// A start position and moves, as text.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    fen: &'a str,
    moves: &'a str,
    pub mode: CastlingMode,
}

pub enum QueryError {
    Fen(FenError),
    /// The move with this `text` is refused in the game as it stood `before`.
    Move {
        before: Box<Game>,
        text: String,
        reason: Reason,
    },
}

impl<'a> Query<'a> {
    /// Reads `FEN` or `FEN moves M1 M2 ...`, where `startpos` may stand for the FEN.
    pub fn from_line(line: &'a str, mode: CastlingMode) -> Self {
        let (fen, moves) = line
            .split_once(" moves ")
            .or(line.strip_suffix(" moves").zip(Some("")))
            .unwrap_or((line, ""));
        Self { fen, moves, mode }
    }

    /// The game after the moves. Void rights in the FEN are dropped with a warning.
    pub fn game(&self, options: GameOptions) -> Result<Game, QueryError> {
        let start = self.start().map_err(QueryError::Fen)?;
        let moves: Vec<_> = self.moves.split_whitespace().filter(|&word| word != "e.p.").collect();
        let replay =
            |count: usize| Game::replay(start, options.clone(), moves[..count].iter().copied());
        replay(moves.len()).map_err(|error| QueryError::Move {
            before: Box::new(replay(error.index).unwrap_or_default()),
            text: moves[error.index].chars().take(20).collect(),
            reason: error.reason,
        })
    }

    fn start(&self) -> Result<Position, FenError> {
        let mut setup = if self.fen.trim() == START {
            Setup::start()
        } else {
            Setup::from_fen(self.fen, self.mode)?
        };
        if self.mode == CastlingMode::Chess960 {
            setup.castling_mode = self.mode;
        }
        for fault in &setup.drop_void_rights() {
            tell(format_args!("warning: dropped from the FEN: {fault}"));
        }
        Ok(setup.to_position()?)
    }
}

impl QueryError {
    /// The kind of error as JSON names it, and the exit status.
    pub fn kind(&self) -> (&'static str, Answer) {
        match self {
            Self::Fen(_) => ("invalid_fen", Answer::Unreadable),
            Self::Move { reason, .. } => match reason.kind() {
                MoveErrorKind::Invalid => ("invalid_move", Answer::Unreadable),
                MoveErrorKind::Ambiguous => ("ambiguous_move", Answer::No),
                _ => ("illegal_move", Answer::No),
            },
        }
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fen(error) => write!(f, "bad FEN: {error}"),
            Self::Move { before, text, reason } => {
                write!(f, "move {}, {text:?}, in {}: {reason}", before.ply() + 1, before.position())
            }
        }
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        Self::Because(error.kind().1, error.to_string())
    }
}
