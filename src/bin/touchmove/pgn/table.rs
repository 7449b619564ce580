//! `touchmove pgn table`.

use std::{
    io,
    path::{Path, PathBuf},
};

use touchmove::pgn::{Selection, Table};

use super::{
    files::{Files, print},
    parquet_file::ParquetFile,
    report::{Job, Output},
    selection_args::SelectionArgs,
};
use crate::{
    failure::{Answer, Failure, tell},
    input,
    output_file::{Draft, cannot_write},
};

/// Write a table of the games or of their moves, as JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  touchmove pgn table dump.pgn.zst --rows moves --output moves.parquet
  touchmove pgn table games.pgn --player Carlsen --columns Date,White,Black,Result")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// What a row is
    #[arg(long, value_enum, default_value_t = Rows::Games)]
    rows: Rows,
    /// Only these columns, with commas between them; a table of games may name any tag
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    /// A .parquet or .jsonl file to write [default: JSON Lines on standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rows {
    /// A game: game, its tags, plies and other_tags
    Games,
    /// A position and the move from it: game, ply, san, uci, fen, key, clock, centipawns and mate
    Moves,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let Arguments { files, rows, columns, output, selection } = arguments;
    let columns: Vec<_> = columns.iter().map(String::as_str).collect();
    let table = match rows {
        Rows::Games => Table::of_games(&columns),
        Rows::Moves => Table::of_moves(&columns),
    };
    let table = &table.map_err(|error| Failure::unreadable(format_args!("--columns {error}")))?;
    let selection = &selection.selection()?;
    let (answer, picked) = match output.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => write_file(path, files, selection, table)?,
        None => files.pick(Job { selection, output: Output::JsonLines(table) }, &mut print)?,
    };
    picked.iter().for_each(tell);
    Ok(answer)
}

fn write_file(
    path: &Path,
    files: &Files,
    selection: &Selection,
    table: &Table,
) -> Result<(Answer, Option<String>), Failure> {
    let failure = |error| Failure::unreadable(cannot_write(path, &error));
    let refuse = |cause| Err(failure(io::Error::other(cause)));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_parquet = match extension.to_str() {
        _ if files.paths().any(|it| input::is_same_file(it, path)) => {
            return refuse("it is an input");
        }
        Some("parquet" | "pq" | "") => true,
        Some("jsonl" | "ndjson" | "json") => false,
        _ => return refuse("the name of a table ends in .parquet or .jsonl"),
    };
    let mut draft = Draft::new(path).map_err(failure)?;
    let outcome = if is_parquet {
        let mut parquet = ParquetFile::new(&mut draft.file, table.clone()).map_err(failure)?;
        let outcome = files
            .pick(Job { selection, output: Output::Rows(table) }, &mut |report| {
                report.rows.map_or(Ok(()), |rows| parquet.add(rows)).map_err(failure)
            })?;
        parquet.finish().map(|()| outcome).map_err(failure)?
    } else {
        let job = Job { selection, output: Output::JsonLines(table) };
        files.pick(job, &mut |report| report.output.copy_to(&mut draft.file).map_err(failure))?
    };
    if outcome.0 == Answer::Unreadable {
        return refuse("an input could not be read to its end, so the table would be incomplete");
    }
    draft.finish().map(|()| outcome).map_err(failure)
}
