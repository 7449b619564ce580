//! `touchmove pgn convert`.

use std::io::{self, Write};

use serde_json::{Value, json};
use touchmove::{
    Playable,
    pgn::{Event, RawGame, Summary},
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
        report.output.copy_to(&mut io::stdout())
    })
}

impl Format {
    /// Writes a game that has passed its check, piece by piece, since it may be of any length.
    pub fn write<P: Playable>(
        self,
        game: &RawGame<'_, P>,
        summary: &Summary<P>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        match self {
            Self::Pgn => write!(output, "{}", game.export().map_err(io::Error::other)?),
            Self::Fen => {
                each_ply(game, |before, _| writeln!(output, "{before}"))?;
                writeln!(output, "{}", summary.position)
            }
            Self::Uci => write_moves(game, "", " ", output).and_then(|()| writeln!(output)),
            Self::Jsonl => {
                let tags = game.tags().map(|tag| (tag.name(), tag.value())).collect::<Value>();
                let start = json!(game.replay().map_err(io::Error::other)?.current().to_string());
                write!(output, r#"{{"tags":{tags},"start":{start},"moves":["#)?;
                write_moves(game, "\"", ",", output)?;
                let (fen, result) = (json!(summary.position.to_string()), summary.result);
                writeln!(output, r#"],"fen":{fen},"result":"{result}"}}"#)
            }
        }
    }
}

/// Writes the main line in UCI notation, each move between two of `quote`.
fn write_moves(
    game: &RawGame<'_, impl Playable>,
    quote: &str,
    separator: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut gap = "";
    each_ply(game, |before, mv| {
        let uci = mv.map(|mv| before.uci(mv));
        let text = uci.as_deref().unwrap_or("0000");
        let parts = [std::mem::replace(&mut gap, separator), quote, text, quote];
        parts.iter().try_for_each(|part| output.write_all(part.as_bytes()))
    })
}

/// Visits each move of the main line with the position before it. A null move is `None`.
fn each_ply<P: Playable>(
    game: &RawGame<'_, P>,
    mut visit: impl FnMut(&P, Option<P::Move>) -> io::Result<()>,
) -> io::Result<()> {
    let mut replay = game.replay().map_err(io::Error::other)?;
    while let Some(event) = replay.next() {
        match (event.map_err(io::Error::other)?, replay.depth()) {
            (Event::Move(mv), 0) => visit(replay.previous(), Some(mv))?,
            (Event::NullMove, 0) => visit(replay.previous(), None)?,
            _ => {}
        }
    }
    Ok(())
}
