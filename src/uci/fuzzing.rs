//! The way in for `fuzz/`. No ordinary build has it.

use std::sync::mpsc;

use super::{Event, Lines, Session, command::Command};
use crate::variant::Variant;

/// Runs a session on `input`, but for counts and settings that would only take time or memory.
pub fn serve(input: &[u8]) {
    let is_cheap = |line: &str| match Command::parse(line) {
        Command::Perft(depth) => depth <= 2,
        Command::SetOption { name, value } => {
            !["hash", "threads"].contains(&&*name.to_lowercase()) || value.len() <= 1
        }
        _ => true,
    };
    let (sender, events) = mpsc::sync_channel(input.len() + 1);
    for line in Lines::new(input).filter(|line| line.as_deref().map_or(true, is_cheap)) {
        sender.send(Event::Line(line)).expect("the channel has room for every line");
    }
    sender.send(Event::EndOfInput).expect("and for their end");
    Session::new(sender, &Variant::standard(), &[]).run(&events).expect("the output is open");
}
