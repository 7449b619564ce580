//! How another engine can fail to answer, and the record of what was said.

use std::{collections::VecDeque, fmt, io, process::ExitStatus, time::Duration};

use serde::{Serialize, Serializer};

use super::Question;
use crate::{perft::PerftError, rules::Reason};

/// Why an engine could not be asked or compared. Its text ends with the last exchange, and it
/// serializes as the `error` of `touchmove diff --json`.
#[derive(Debug)]
pub struct ClientError {
    pub(super) kind: ClientErrorKind,
    pub(super) exchange: Vec<String>,
    pub(super) place: Option<Box<Place>>,
}

/// The smallest question that was found to make an engine crash or hang.
#[derive(Debug, Serialize)]
pub(super) struct Place {
    fen: String,
    /// The shortest UCI `position` command that causes the failure.
    command: String,
    /// The depth to count to after that command.
    depth: u32,
}

/// The cause of a [`ClientError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientErrorKind {
    /// The command is empty, or leaves a quote open.
    #[error("the engine's command is empty, or has a quote that is not closed")]
    Command,
    /// The program of this name could not be run.
    #[error("the engine will not start: {0:?}: {1}{hint}", hint = path_hint(.0))]
    Start(String, io::Error),
    /// The engine ended, or closed its output, without answering.
    #[error("the engine crashed or quit before it had answered ({})", ending(.0))]
    Crash(Option<ExitStatus>),
    /// The engine did not answer in this time.
    #[error("the engine hangs: it had not answered after {:.1} s", .0.as_secs_f64())]
    Hang(Duration),
    /// The engine wrote something other than what this text names.
    #[error("the engine prints nonsense: expected {0}")]
    Nonsense(&'static str),
    /// The flag given to [`Launch::stop_flag`](super::Launch::stop_flag) was set.
    #[error("the engine was stopped")]
    Stopped,
    /// The engine speaks UCI, but has no command that counts.
    #[error(
        "the engine has no perft command: it counted on none of those that were tried.\n\
         Add `go perft N`, which prints a line such as `e2e4: 600` for each move, and then \
         `Nodes searched: 8902`"
    )]
    NoPerft,
    /// Our own count failed.
    #[error(transparent)]
    Perft(#[from] PerftError),
    /// A move that was given to [`Diff::compare`](crate::diff::Diff::compare) is not legal.
    #[error(transparent)]
    IllegalMove(#[from] Box<Reason>),
}

impl ClientErrorKind {
    /// `start`, `crash`, `hang`, `nonsense`, `no_perft`, `stopped` or `count`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Command | Self::Start(..) => "start",
            Self::Crash(_) => "crash",
            Self::Hang(_) => "hang",
            Self::Nonsense(_) => "nonsense",
            Self::NoPerft => "no_perft",
            Self::Stopped => "stopped",
            Self::Perft(_) | Self::IllegalMove(_) => "count",
        }
    }
}

/// A bare name is looked for on the `PATH` only.
fn path_hint(program: &str) -> &'static str {
    let is_here = !program.contains(['/', '\\']) && std::path::Path::new(program).is_file();
    if is_here { "; for the file in this folder, put ./ before its name" } else { "" }
}

fn ending(status: &Option<ExitStatus>) -> String {
    status.map_or_else(|| "it closed its output".into(), |status| format!("{status}"))
}

impl ClientError {
    /// What went wrong.
    pub fn kind(&self) -> &ClientErrorKind {
        &self.kind
    }

    /// The last lines, marked `$` for a command that was run, `>` for the engine's input, `<` for
    /// its output and `!` for its standard error.
    pub fn exchange(&self) -> &[String] {
        &self.exchange
    }

    pub(crate) fn at(self, question: &Question<'_>) -> Self {
        let fen = Question::new(&question.position(), &[], 0).fen();
        let place = Place { fen, command: question.position_command(), depth: question.depth };
        Self { place: Some(Box::new(place)), ..self }
    }

    pub(crate) fn is_crash_or_hang(&self) -> bool {
        matches!(self.kind, ClientErrorKind::Crash(_) | ClientErrorKind::Hang(_))
    }

    pub(crate) fn is_nonsense(&self) -> bool {
        matches!(self.kind, ClientErrorKind::Nonsense(_))
    }
}

impl<Cause: Into<ClientErrorKind>> From<Cause> for ClientError {
    fn from(cause: Cause) -> Self {
        Self { kind: cause.into(), exchange: Vec::new(), place: None }
    }
}

impl Serialize for ClientError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            kind: &'a str,
            message: String,
            #[serde(flatten)]
            place: Option<&'a Place>,
        }
        let (kind, place) = (self.kind.name(), self.place.as_deref());
        Fields { kind, message: format!("{self}"), place }.serialize(serializer)
    }
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        if let Some(Place { fen, depth, .. }) = self.place.as_deref() {
            write!(f, "\nThe smallest case found is at depth {depth} in {fen}")?;
        }
        if !self.exchange.is_empty() {
            f.write_str("\nThe last exchange:")?;
        }
        self.exchange.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for ClientError {}

/// The latest question in full, and the end of the answer to it.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    asked: Vec<String>,
    heard: VecDeque<String>,
    left_out: usize,
}

impl Exchange {
    const HEARD_LINES: usize = 10;
    const HEARD_WIDTH: usize = 200;

    pub(super) fn ask(&mut self, mark: char, line: &str) {
        self.asked.push(format!("{mark} {line}"));
    }

    pub(super) fn hear(&mut self, mark: char, line: &str) {
        if self.heard.len() == Self::HEARD_LINES {
            self.heard.pop_front();
            self.left_out += 1;
        }
        let shown = line.chars().take(Self::HEARD_WIDTH);
        let harmless: String =
            shown.map(|next| if next.is_control() { '?' } else { next }).collect();
        self.heard.push_back(format!("{mark} {harmless}"));
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let gap = (self.left_out > 0).then(|| format!("  ({} lines left out)", self.left_out));
        self.asked.iter().cloned().chain(gap).chain(self.heard.iter().cloned()).collect()
    }
}
