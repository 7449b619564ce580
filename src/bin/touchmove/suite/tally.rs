//! A suite's results so far, and its report.

use std::{
    error::Error,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use serde_json::json;
use touchmove::perft::Expectation;

use super::Check;
use crate::{
    failure::{Answer, Failure, printable, tell},
    spool::List,
};

#[derive(Default)]
pub struct Tally {
    is_json: bool,
    /// All positions and counts in the files, checked or skipped.
    pub positions: u64,
    pub counts: u64,
    checked_positions: u64,
    passed: u64,
    failures: List,
    errors: List,
    /// Our nodes and our time, for the counts that were checked.
    pub nodes: u128,
    pub our_time: Duration,
    /// Another engine's time for the same counts.
    pub their_time: Option<Duration>,
}

impl Tally {
    pub fn new(is_json: bool, has_engine: bool) -> Self {
        Self { is_json, their_time: has_engine.then_some(Duration::ZERO), ..Self::default() }
    }

    pub fn take(&mut self, check: &Check<'_>, found: u128) -> io::Result<()> {
        let Check { file, position, expected: Expectation { line, depth, nodes, .. }, .. } = check;
        self.checked_positions += u64::from(check.is_first_of_position);
        if found == *nodes {
            self.passed += 1;
            return Ok(());
        }
        self.failures.length += 1;
        if !self.is_json {
            let file = printable(file.display());
            let cause = format_args!("expected {nodes}, found {found} in {position}");
            return writeln!(self.failures.items, "{file}:{line}: depth {depth}: {cause}");
        }
        self.failures.push_json(json!({
            "file": file.to_string_lossy(),
            "line": line,
            "depth": depth,
            "expected": nodes.to_string(),
            "found": found.to_string(),
            "fen": position.to_string(),
        }))
    }

    pub fn refuse(&mut self, file: &Path, line: Option<u64>, cause: &dyn Error) -> io::Result<()> {
        let place = line.map(|line| format!(":{line}")).unwrap_or_default();
        tell(format_args!("error: {}{place}: {cause}", file.display()));
        self.errors.length += 1;
        if !self.is_json {
            return Ok(());
        }
        let (file, message) = (file.to_string_lossy(), cause.to_string());
        self.errors.push_json(json!({ "file": file, "line": line, "message": message }))
    }

    pub fn answer(&self) -> Result<Answer, Failure> {
        let nothing =
            |cause| Err(Failure::Because(Answer::No, format!("nothing was checked: {cause}")));
        match (self.errors.length, self.failures.length, self.passed) {
            (1.., _, _) => Ok(Answer::Unreadable),
            (_, 1.., _) => Ok(Answer::No),
            (_, _, 1..) => Ok(Answer::Yes),
            _ if self.counts > 0 => nothing("the limits skip every count"),
            _ => nothing("the files hold no counts"),
        }
    }

    /// The answer of `--fill`, which checks nothing.
    pub fn answer_to_filling(&self) -> Result<Answer, Failure> {
        match (self.errors.length, self.positions) {
            (1.., _) => Ok(Answer::Unreadable),
            (_, 1..) => Ok(Answer::Yes),
            _ => Err(Failure::Because(Answer::No, "the files hold no positions".into())),
        }
    }

    pub fn write(self) -> io::Result<()> {
        let Self { positions, checked_positions: checked, passed, failures, errors, .. } = self;
        let (failed, skipped) = (failures.length, self.counts - passed - failures.length);
        let mut output = io::stdout().lock();
        if !self.is_json {
            failures.items.copy_to(&mut output)?;
            write!(output, "{passed} passed, {failed} failed, {skipped} skipped; ")?;
            write!(output, "{checked} of {positions} positions checked")?;
            if errors.length > 0 {
                write!(output, "; unreadable lines or files: {}", errors.length)?;
            }
            return writeln!(output);
        }
        write!(output, r#"{{"passed":{passed},"failed":{failed},"skipped":{skipped},"#)?;
        write!(output, r#""positions":{positions},"skipped_positions":{},"#, positions - checked)?;
        write!(output, r#""failures":["#)?;
        failures.items.copy_to(&mut output)?;
        write!(output, r#"],"errors":["#)?;
        errors.items.copy_to(&mut output)?;
        write!(output, "]")?;
        if let Some(theirs) = self.their_time {
            let [theirs, ours] = [theirs, self.our_time].map(|time| json!(time.as_secs_f64()));
            write!(output, r#","engine_seconds":{theirs},"seconds":{ours}"#)?;
        }
        writeln!(output, "}}")
    }
}
