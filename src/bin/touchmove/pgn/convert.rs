//! `touchmove pgn convert`.

use std::{
    cell::Cell,
    fmt,
    io::{self, Write},
    mem,
};

use arrayvec::ArrayVec;
use serde_json::{Value, json};
use touchmove::{
    CastlingMode, Playable, Position,
    pgn::{GameError, RawGame, Summary, Warning},
    variant::Variant,
};

use super::{
    budget::Budget,
    files::{Files, print},
    report::{Job, Output},
    selection_args::SelectionArgs,
};
use crate::failure::{Answer, Failure};

/// Write the games in another format, and list those with errors on standard error
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove pgn convert games.pgn --to jsonl > games.jsonl")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// The standard's export format, in UTF-8
    Pgn,
    /// Each position of the main line, the first included, one a line
    Fen,
    /// The moves of the main line, one game a line, preceded by the FEN of a custom start position
    Uci,
    /// One JSON object a game: tags, start, moves, fen and result
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let (selection, output) = (&arguments.selection.selection()?, Output::Converted(arguments.to));
    Ok(arguments.files.pick(Job { selection, output }, &mut print)?.0)
}

impl Format {
    /// Checks a game and writes it as it goes, since it may be of any length. It gives the game's warnings
    /// and rules. If the game has an error, the caller must discard what was written.
    pub fn write(
        self,
        game: &RawGame<'_>,
        output: &mut impl Write,
    ) -> io::Result<Result<(Vec<Warning>, Variant), GameError>> {
        let written = match self {
            Self::Pgn => write_pgn(game, output).map(|it| (it.warnings, it.position.variant())),
            _ if game.is_standard() => self.write_main_line(&game.read_as::<Position>(), output),
            _ => self.write_main_line(game, output),
        };
        match written {
            Ok(found) => Ok(Ok(found)),
            Err(Stop::BadGame(error)) => Ok(Err(error)),
            Err(Stop::Output(error)) => Err(error),
        }
    }

    /// A warning if the format cannot say that a game is of a variant, and the user did not name that one.
    pub fn unsaid_rules(self, variant: &Variant, own: Option<&Variant>) -> Option<String> {
        matches!(self, Self::Fen | Self::Uci).then_some(())?;
        let is_expected = own.map_or(variant.is_standard(), |own| own == variant);
        let message = "which this format cannot record: `--to jsonl` keeps the Variant tag";
        (!is_expected).then(|| format!("it has games of {}, {message}", variant.title()))
    }

    fn write_main_line(
        self,
        game: &RawGame<'_, impl Playable>,
        output: &mut impl Write,
    ) -> Result<(Vec<Warning>, Variant), Stop> {
        let mut replay = game.replay()?;
        let (start, mut gap, mut replaced) = (replay.current(), "", Vec::new());
        match self {
            Self::Jsonl => {
                let mut count = 0;
                let tags: Value = game.tags().inspect(|_| count += 1).collect();
                if tags.as_object().is_some_and(|kept| kept.len() < count) {
                    replaced = game.replaced_tags();
                }
                let start = json!(start.to_string());
                write!(output, r#"{{"tags":{tags},"start":{start},"moves":["#)?;
            }
            Self::Uci if !is_usual_start(start) => {
                write!(output, "{start}")?;
                gap = " moves ";
            }
            _ => {}
        }
        let (quote, separator) =
            if let Self::Jsonl = self { (Some(b'"'), ",") } else { (None, " ") };
        while let Some(ply) = replay.next_ply()? {
            if let Self::Fen = self {
                writeln!(output, "{}", ply.before)?;
            } else {
                let mut word = ArrayVec::<u8, 16>::new();
                word.extend(mem::replace(&mut gap, separator).bytes().chain(quote));
                word.extend(ply.uci().text().as_bytes().iter().copied().chain(quote));
                output.write_all(&word)?;
            }
        }
        let mut summary = replay.into_summary();
        summary.warnings.append(&mut replaced);
        match self {
            Self::Fen => writeln!(output, "{}", summary.position)?,
            Self::Jsonl => {
                let (fen, result) = (json!(summary.position.to_string()), summary.result);
                write!(output, r#"],"fen":{fen},"result":"{result}""#)?;
                if let Some(score) = &summary.odd_score {
                    write!(output, r#","score":{}"#, json!(score))?;
                }
                writeln!(output, "}}")?;
            }
            Self::Uci | Self::Pgn => writeln!(output)?,
        }
        Ok((summary.warnings, summary.position.variant()))
    }
}

fn is_usual_start(start: &impl Playable) -> bool {
    let counters = (start.halfmove_clock(), start.fullmove_number());
    start.key() == start.variant().start().key()
        && (counters, start.castling_mode()) == ((0, 1), CastlingMode::Standard)
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Stop {
    BadGame(#[from] GameError),
    Output(#[from] io::Error),
}

fn write_pgn(game: &RawGame<'_>, output: &mut impl Write) -> Result<Summary, Stop> {
    /// The text of the long games that are being held as trees, which are a hundred times as large.
    static TREES: Budget = Budget::new(512 << 10);
    const SHORT_GAME: usize = 16 << 10;

    let length = game.text().len();
    let _hold = (length > SHORT_GAME).then(|| TREES.hold(length.min(256 << 10)));
    let checked = Cell::new(None);
    let text = fmt::from_fn(|f| game.write_pgn(f).map(|it| checked.set(Some(it))));
    write!(output, "{text}")?;
    Ok(checked.take().ok_or_else(|| io::Error::other("the game was not written"))??)
}
