//! `touchmove pgn convert`.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde_json::{Map, json};
use touchmove::{
    Playable,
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
pub enum Format {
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
    arguments.files.read(Some(arguments.to), |report| {
        report.notes.iter().for_each(tell);
        io::stdout().write_all(&report.output)
    })
}

impl Format {
    pub fn write<P: Playable>(
        self,
        game: &RawGame<'_, P>,
        summary: &Summary<P>,
        output: &mut Vec<u8>,
    ) -> Result<(), GameError> {
        // Writing to memory cannot fail.
        let mut line = |text: &dyn Display| drop(writeln!(output, "{text}"));
        match self {
            Self::Pgn => output.extend(game.to_tree()?.to_string().into_bytes()),
            Self::Fen => {
                each_ply(game, |before, _| line(before))?;
                line(&summary.position);
            }
            Self::Uci => line(&uci_moves(game)?),
            Self::Jsonl => {
                let tags = game.tags().map(|tag| (tag.name().into(), tag.value().into()));
                let object = json!({
                    "tags": tags.collect::<Map<_, _>>(),
                    "start": game.replay()?.current().to_string(),
                    "moves": uci_moves(game)?.split_terminator(' ').collect::<Vec<_>>(),
                    "fen": summary.position.to_string(),
                    "result": summary.result.as_str(),
                });
                line(&object);
            }
        }
        Ok(())
    }
}

/// The main line, with a space between moves.
fn uci_moves(game: &RawGame<'_, impl Playable>) -> Result<String, GameError> {
    let mut moves = String::new();
    each_ply(game, |before, mv| {
        moves.push_str(mv.map(|mv| before.uci(mv)).as_deref().unwrap_or("0000"));
        moves.push(' ');
    })?;
    moves.pop();
    Ok(moves)
}

/// Visits each move of the main line with the position before it. A null move is `None`.
fn each_ply<P: Playable>(
    game: &RawGame<'_, P>,
    mut visit: impl FnMut(&P, Option<P::Move>),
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
