//! What `diff` has found, for people and as JSON.

use std::fmt;

use serde_json::{Value, json};
use touchmove::diff::{Disagreement, Report};

use crate::failure::Answer;

pub struct Verdict {
    pub report: Report,
    /// One position was compared, and there was no hunt.
    pub is_given: bool,
    pub lists_all: bool,
    pub is_from_search: bool,
}

impl Verdict {
    pub fn answer(&self) -> Answer {
        match &self.report {
            Report { failures, .. } if !failures.is_empty() => Answer::Unreadable,
            Report { disagreement: Some(_), .. } => Answer::No,
            Report { is_conclusive: false, .. } => Answer::Inconclusive,
            _ => Answer::Yes,
        }
    }

    pub fn json(&self) -> Value {
        let Report { disagreement, findings, failures, positions, depth, nodes, .. } = &self.report;
        let mut all = match disagreement {
            Some(found) => json!(found),
            None => json!({
                "agree": match self.answer() {
                    Answer::Inconclusive => None,
                    answer => Some(answer == Answer::Yes),
                },
                "positions": positions,
                "depth": depth,
                "nodes": nodes.to_string(),
            }),
        };
        let bug =
            |it: &Disagreement| json!({ "reason": it.reason, "times": it.times, "example": it });
        if !self.report.ignored.is_empty() {
            all["ignored"] = self.report.ignored.iter().map(bug).collect();
        }
        if self.lists_all {
            all["bugs"] = findings.iter().map(bug).collect();
            all["errors"] = failures.iter().map(|error| json!(**error)).collect();
        }
        all
    }

    fn list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { findings, failures, positions, .. } = &self.report;
        let titled =
            |it: &Disagreement| (format!("{} ({} met)", it.reason, it.times), it.to_string());
        let broken = failures.iter().map(|error| (error.kind().name().into(), error.to_string()));
        let bugs: Vec<_> = findings.iter().map(titled).chain(broken).collect();
        for (number, (title, text)) in (1..).zip(&bugs) {
            writeln!(f, "== Bug {number}: {title}\n\n{text}\n")?;
        }
        write!(f, "Distinct bugs, from {positions} positions:")?;
        (1..).zip(&bugs).try_for_each(|(number, (title, _))| write!(f, "\n{number:>3}. {title}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { disagreement, positions, depth, nodes, ignored, .. } = &self.report;
        for Disagreement { reason, times, .. } in ignored {
            writeln!(f, "Ignored: {reason} ({times} met)")?;
        }
        match disagreement {
            _ if self.answer() == Answer::Inconclusive => write!(
                f,
                "The result is inconclusive. No bug was found in {positions} positions, at depths up to \
                 {depth},\nbut that is too little to show a bug in make. Run it again without --time and --depth."
            ),
            _ if self.lists_all && self.answer() != Answer::Yes => self.list(f),
            Some(found) => found.fmt(f),
            None if self.is_from_search && self.is_given => {
                f.write_str("The engine's move is legal.")
            }
            None if self.is_from_search => write!(
                f,
                "The engine's move is legal in each of {positions} positions. Only perft can show \
                 the moves that it lacks."
            ),
            None if self.is_given => write!(f, "The engine agrees to depth {depth}."),
            None => write!(
                f,
                "The engine agrees on {positions} positions, at depths up to {depth}: {nodes} nodes in all."
            ),
        }
    }
}
