//! The arguments that give a position.

use touchmove::{CastlingMode, MoveErrorKind, Position, Setup};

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
    pub fn position(&self) -> Result<Position, Failure> {
        self.moves.split_whitespace().zip(1..).try_fold(
            self.start()?,
            |position, (text, number): (_, u32)| {
                position.judge(text).map(|mv| position.after_unchecked(mv)).map_err(|error| {
                    let answer = if error.kind() == MoveErrorKind::Invalid {
                        Answer::Unreadable
                    } else {
                        Answer::No
                    };
                    Failure::Because(
                        answer,
                        format!("--moves: move {number}, {text:?}, in {position}: {error}"),
                    )
                })
            },
        )
    }

    fn start(&self) -> Result<Position, Failure> {
        let refuse =
            |cause: &dyn std::error::Error| Failure::unreadable(format_args!("--fen: {cause}"));
        let start = Setup::start().fen();
        let fen = self.fen.as_deref().filter(|&fen| fen != "startpos").unwrap_or(&start);
        let mut setup = Setup::from_fen(fen, self.mode.mode()).map_err(|error| refuse(&error))?;
        for fault in &setup.drop_void_rights() {
            tell(format_args!("warning: dropped from the FEN: {fault}"));
        }
        setup.to_position().map_err(|faults| refuse(&faults))
    }
}
