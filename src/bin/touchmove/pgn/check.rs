//! `touchmove pgn check`.

use std::{
    io::{self, Write},
    time::Instant,
};

use serde_json::json;
use touchmove::pgn::Selection;

use super::{
    files::Files,
    report::{Job, Note, Output},
};
use crate::{
    failure::{Answer, Failure, printable, tell},
    spool::List,
};

/// Check every move of every game, and list the games with errors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove pgn check games.pgn.zst")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let started = Instant::now();
    let mut tally = Tally::default();
    let job = Job { selection: &Selection::new(), output: Output::Nothing };
    let answer = arguments.files.read(job, &mut |report| {
        tally.games += report.games;
        tally.plies += report.plies;
        Ok(report.notes.iter().try_for_each(|note| tally.take(note, arguments))?)
    })?;
    // A closed pipe must not turn a failed check into a passed one.
    match tally.write(arguments).map_err(Failure::from) {
        Ok(()) => {
            let (seconds, threads) = (started.elapsed().as_secs_f64(), arguments.files.threads());
            tell(format_args!("{seconds:.3} s, threads {threads}"));
            Ok(answer)
        }
        Err(Failure::ClosedPipe) => Ok(answer),
        Err(failure) => Err(failure),
    }
}

#[derive(Default)]
struct Tally {
    games: u64,
    plies: u64,
    errors: List,
    warnings: List,
}

impl Tally {
    fn take(&mut self, note: &Note<'_>, arguments: &Arguments) -> io::Result<()> {
        let list = if note.answer == Answer::Yes { &mut self.warnings } else { &mut self.errors };
        list.length += 1;
        if arguments.json {
            let Note { file, member, game, line, message, .. } = note;
            let file = file.to_string_lossy();
            list.push_json(
                json!({ "file": file, "member": member, "game": game, "line": line, "message": message }),
            )?;
        }
        // The bad games are the result, and go to standard output. The rest goes to standard error.
        match note.answer {
            Answer::No | Answer::Yes if arguments.json => {}
            Answer::No => writeln!(io::stdout(), "{}", printable(note))?,
            _ => tell(note),
        }
        Ok(())
    }

    fn write(self, arguments: &Arguments) -> io::Result<()> {
        let Self { games, plies, errors, warnings } = self;
        let mut output = io::stdout().lock();
        if !arguments.json {
            let (errors, warnings) = (errors.length, warnings.length);
            return writeln!(
                output,
                "games: {games}, plies: {plies}, errors: {errors}, warnings: {warnings}"
            );
        }
        write!(output, r#"{{"games":{games},"plies":{plies},"errors":["#)?;
        errors.items.copy_to(&mut output)?;
        write!(output, r#"],"warnings":["#)?;
        warnings.items.copy_to(&mut output)?;
        writeln!(output, "]}}")
    }
}
