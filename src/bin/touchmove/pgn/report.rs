//! What one thread makes of a batch of games.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    path::Path,
};

use touchmove::{
    pgn::{Batch, GameError, RawGame, Selection, Table, Warning},
    variant::Variant,
};

use super::convert::Format;
use crate::{
    failure::{Answer, printable},
    spool::Spool,
};

/// What to do with the games.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub selection: &'a Selection,
    pub output: Output<'a>,
}

/// What becomes of a game that is picked and has no error.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    Nothing,
    AsWritten,
    Converted(Format),
    /// Its rows of this empty table, written as JSON Lines.
    JsonLines(&'a Table),
    /// Its rows of this empty table, left in the report.
    Rows(&'a Table),
}

/// What came of some consecutive games.
#[derive(Default)]
pub struct Report<'a> {
    /// Notes that are true of the whole file, and so are given only once.
    pub about_file: Vec<Note<'a>>,
    pub games: u64,
    /// The games that were picked and have no error, and the plies in their main lines if only checked.
    pub picked: u64,
    pub plies: u64,
    pub notes: Vec<Note<'a>>,
    pub output: Spool,
    pub rows: Option<Table>,
}

/// An error or a warning.
#[derive(Clone, PartialEq)]
pub struct Note<'a> {
    /// The exit status that it calls for, which for a warning is `Yes`.
    pub answer: Answer,
    pub file: &'a Path,
    /// The member of a zip archive.
    pub member: Option<String>,
    pub game: Option<u64>,
    pub line: Option<u64>,
    pub message: String,
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.answer == Answer::Yes { "warning" } else { "error" };
        write!(f, "{level}: {}", self.file.display())?;
        if let Some(member) = &self.member {
            write!(f, "({member})")?;
        }
        if let Some((line, game)) = self.line.zip(self.game) {
            write!(f, ":{line}: game {game}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl<'a> Note<'a> {
    pub fn about(file: &'a Path, answer: Answer, message: String) -> Self {
        Self { answer, file, member: None, game: None, line: None, message }
    }
}

impl<'a> Report<'a> {
    /// `earlier` is the number of games in the files before this one, and `own` the user's variant.
    pub fn of(
        batch: &Batch,
        (file, earlier): (&'a Path, u64),
        own: Option<&Variant>,
        Job { selection, output }: Job<'_>,
    ) -> io::Result<Self> {
        let member = || batch.member().map(Into::into);
        let note =
            |answer, message| Note { member: member(), ..Note::about(file, answer, message) };
        let (mut report, mut games) = (Self::default(), batch.games().peekable());
        let message = match games.peek().map(RawGame::guessed_encoding) {
            None => Some("the file holds no games".into()),
            Some(guess) => guess.map(|guess| {
                format!("not UTF-8, so read as {guess}. If that is wrong, use --encoding")
            }),
        };
        report.about_file.extend(message.map(|message| note(Answer::Yes, message)));
        let is_for_terminal = matches!(output, Output::AsWritten) && io::stdout().is_terminal();
        for game in games {
            let (game, written) = (game.with_variants(own), report.output.len());
            report.games += 1;
            let taken = match (selection.picks(&game), output) {
                (Ok(false), _) => continue,
                (Err(error), _) => Err(error),
                (_, Output::Nothing) => report.check(&game),
                (_, Output::AsWritten) => {
                    copy(&game, is_for_terminal, &mut report.output)?;
                    report.check(&game)
                }
                (_, Output::Converted(format)) => {
                    format.write(&game, &mut report.output)?.map(|(warnings, variant)| {
                        let unsaid =
                            format.unsaid_rules(&variant, own).map(|it| note(Answer::Yes, it));
                        report
                            .about_file
                            .extend(unsaid.filter(|it| !report.about_file.contains(it)));
                        warnings
                    })
                }
                (_, Output::JsonLines(empty) | Output::Rows(empty)) => report
                    .rows
                    .get_or_insert_with(|| empty.clone())
                    .add(&game, earlier + game.number()),
            };
            let at = |line, note| Note { game: Some(game.number()), line: Some(line), ..note };
            match taken {
                Ok(warnings) => {
                    report.picked += 1;
                    let note =
                        |it: &Warning| at(it.line(), note(Answer::Yes, it.kind().to_string()));
                    report.notes.extend(warnings.iter().map(note));
                }
                Err(error) => {
                    report.output.truncate(written);
                    report.notes.push(at(error.line(), note(Answer::No, error.kind().to_string())));
                }
            }
        }
        if let Some(rows) = report.rows.take_if(|_| matches!(output, Output::JsonLines(_))) {
            rows.write_json_lines(&mut report.output)?;
        }
        Ok(report)
    }

    fn check(&mut self, game: &RawGame<'_>) -> Result<Vec<Warning>, GameError> {
        let summary = game.check()?;
        self.plies += summary.plies as u64;
        Ok(summary.warnings)
    }
}

/// Writes the game's bytes, and an empty line of the kind that it has.
fn copy(game: &RawGame<'_>, is_for_terminal: bool, output: &mut Spool) -> io::Result<()> {
    let text = game.text();
    if is_for_terminal {
        let text =
            game.guessed_encoding().map_or(String::from_utf8_lossy(text), |it| it.decode(text));
        return writeln!(output, "{}\n", printable(text.replace("\r\n", "\n")));
    }
    let first_break = text.iter().position(|&byte| byte == b'\n');
    let has_crlf = first_break.is_some_and(|at| text[..at].ends_with(b"\r"));
    output.write_all(text)?;
    output.write_all(if has_crlf { b"\r\n\r\n" } else { b"\n\n" })
}
