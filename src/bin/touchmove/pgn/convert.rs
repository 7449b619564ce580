//! `touchmove pgn convert`.

use std::io::{self, Write};

use serde_json::{Map, json};
use touchmove::{
    Move, Position,
    pgn::{Event, GameError, RawGame, Summary},
};

use super::files::Files;
use crate::failure::{Answer, Failure, tell};

/// Write the sound games in another form, and list the others on standard error
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove pgn convert games.pgn --to jsonl > games.jsonl")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// The form to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The standard's export format, in UTF-8
    Pgn,
    /// Each position of the main line, the first included, one a line
    Fen,
    /// The moves of the main line, one game a line
    Uci,
    /// One JSON object a game: tags, start, moves, fen and result
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    arguments.files.read(
        |game, summary, output| arguments.to.write(game, summary, output),
        |report| {
            report.notes.iter().for_each(tell);
            io::stdout().write_all(&report.output)
        },
    )
}

impl Format {
    fn write(
        self,
        game: &RawGame<'_>,
        summary: &Summary,
        output: &mut Vec<u8>,
    ) -> Result<(), GameError> {
        let mut line = |text: &str| {
            output.extend_from_slice(text.as_bytes());
            output.push(b'\n');
        };
        match self {
            Self::Pgn => output.extend(game.to_tree()?.to_string().into_bytes()),
            Self::Fen => {
                each_ply(game, |before, _| line(&before.fen()))?;
                line(&summary.position.fen());
            }
            Self::Uci => line(&uci_moves(game)?),
            Self::Jsonl => {
                let tags = game.tags().map(|tag| (tag.name().into(), tag.value().into()));
                let object = json!({
                    "tags": tags.collect::<Map<_, _>>(),
                    "start": game.replay()?.current().fen().as_str(),
                    "moves": uci_moves(game)?.split_terminator(' ').collect::<Vec<_>>(),
                    "fen": summary.position.fen().as_str(),
                    "result": summary.result.as_str(),
                });
                line(&object.to_string());
            }
        }
        Ok(())
    }
}

/// The main line, with a space between moves.
fn uci_moves(game: &RawGame<'_>) -> Result<String, GameError> {
    let mut moves = String::new();
    each_ply(game, |before, mv| {
        moves.push_str(mv.map(|mv| before.uci(mv)).as_deref().unwrap_or("0000"));
        moves.push(' ');
    })?;
    moves.pop();
    Ok(moves)
}

/// Visits each move of the main line with the position before it. A null move is `None`.
fn each_ply(
    game: &RawGame<'_>,
    mut visit: impl FnMut(&Position, Option<Move>),
) -> Result<(), GameError> {
    let mut replay = game.replay()?;
    while let Some(event) = replay.next() {
        match (event?, replay.depth()) {
            (Event::Move(mv), 0) => visit(replay.previous(), Some(mv)),
            (Event::NullMove, 0) => visit(replay.previous(), None),
            _ => {}
        }
    }
    Ok(())
}
