//! Starting the binary, under the emulator that `TOUCHMOVE_RUNNER` names if the tests run in one.

use std::process::Command;

/// The words of the command.
pub fn words() -> Vec<String> {
    let runner = std::env::var("TOUCHMOVE_RUNNER").unwrap_or_default();
    runner.split_whitespace().chain([env!("CARGO_BIN_EXE_touchmove")]).map(String::from).collect()
}

/// The command, in the project's folder.
pub fn touchmove() -> Command {
    let words = words();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}
