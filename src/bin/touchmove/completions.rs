//! `touchmove completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use crate::failure::{Answer, Failure};

/// Write the script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  touchmove completions bash > ~/.local/share/bash-completion/completions/touchmove
  touchmove completions zsh > ~/.zfunc/_touchmove
  touchmove completions fish > ~/.config/fish/completions/touchmove.fish")]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: clap::Command) -> Result<Answer, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "touchmove", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Answer::Yes)
}
