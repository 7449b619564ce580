//! How a command ends, and what it says on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use touchmove::{perft::PerftError, text::is_closed_pipe};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Yes,
    /// A mismatch, an illegal move or a bad game.
    No,
    /// Bad usage or unreadable input.
    Unreadable,
    /// `diff` found no bug, but asked too little to rule one out.
    Inconclusive,
}

impl From<Answer> for ExitCode {
    fn from(answer: Answer) -> Self {
        Self::from(answer as u8)
    }
}

/// Why a command could not go on.
#[derive(Debug)]
pub enum Failure {
    Because(Answer, String),
    /// Nobody reads the output any more, which is no error.
    ClosedPipe,
}

impl Failure {
    pub fn unreadable(message: impl Display) -> Self {
        Self::Because(Answer::Unreadable, message.to_string())
    }

    pub fn report(self) -> Answer {
        let Self::Because(answer, message) = self else { return Answer::Yes };
        tell(format_args!("error: {message}"));
        answer
    }
}

/// Errors of input name their file where they arise, so a bare one is an error of output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if is_closed_pipe(&error) {
            return Self::ClosedPipe;
        }
        Self::unreadable(format_args!("input or output failed: {error}"))
    }
}

impl From<PerftError> for Failure {
    fn from(error: PerftError) -> Self {
        Self::unreadable(error)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl Display) {
    // In one piece, since standard error has no buffer.
    let _ = io::stderr().write_all((printable(message) + "\n").as_bytes());
}

/// `text` with whatever could steer a terminal escaped, since parts of it come from users' files.
pub fn printable(text: impl Display) -> String {
    let mut printable = String::new();
    for letter in text.to_string().chars() {
        let turns_text_round = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() && letter != '\n' || turns_text_round {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}
