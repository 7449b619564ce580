//! `touchmove pgn filter`.

use super::{
    files::{Files, print},
    report::{Job, Output},
    selection_args::SelectionArgs,
};
use crate::failure::{Answer, Failure, tell};

/// Write the games that meet some conditions, as they were written
#[derive(clap::Args)]
#[command(after_help = "Examples:
  touchmove pgn filter dump.pgn.zst --tag 'WhiteElo>=2000' --tag 'TimeControl=180+0' > picked.pgn
  touchmove pgn filter twic.zip --player Carlsen --material KRPvKR")]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let job = Job { selection: &arguments.selection.selection()?, output: Output::AsWritten };
    let (answer, picked) = arguments.files.pick(job, &mut print)?;
    picked.iter().for_each(tell);
    Ok(answer)
}
