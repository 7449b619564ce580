//! What `diff` has found, for people and as JSON.

use std::fmt;

use serde_json::{Value, json};
use touchmove::{
    Playable,
    diff::{Disagreement, Finding, Report},
    uci::{ClientError, ClientErrorKind},
};

use crate::failure::Answer;

pub struct Verdict<P: Playable> {
    pub report: Report<P>,
    /// One position was compared, and there was no hunt.
    pub is_given: bool,
    pub lists_all: bool,
    pub is_from_search: bool,
}

impl<P: Playable> Verdict<P> {
    pub fn answer(&self) -> Answer {
        match &self.report {
            Report { breakdowns, .. } if !breakdowns.is_empty() => Answer::Unreadable,
            Report { disagreement: Some(_), .. } => Answer::No,
            _ => Answer::Yes,
        }
    }

    pub fn json(&self) -> Value {
        let Report { disagreement, findings, breakdowns, positions, depth, nodes, .. } =
            &self.report;
        let mut all = match disagreement {
            Some(found) => describe(found),
            None => json!({
                "agree": breakdowns.is_empty(),
                "positions": positions,
                "depth": depth,
                "nodes": nodes.to_string(),
            }),
        };
        if self.lists_all {
            let bug = |Finding { reason, times, example, .. }: &Finding<P>| json!({ "reason": reason, "times": times, "example": describe(example) });
            all["bugs"] = findings.iter().map(bug).collect();
            all["errors"] = breakdowns.iter().map(|error| failure(error)).collect();
        }
        all
    }

    fn list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { findings, breakdowns, positions, .. } = &self.report;
        let titled =
            |it: &Finding<P>| (format!("{} ({} met)", it.reason, it.times), it.example.to_string());
        let broken = breakdowns.iter().map(|error| (kind(error).into(), error.to_string()));
        let bugs: Vec<_> = findings.iter().map(titled).chain(broken).collect();
        for (number, (title, text)) in (1..).zip(&bugs) {
            writeln!(f, "== Bug {number}: {title}\n\n{text}\n")?;
        }
        write!(f, "Distinct bugs, from {positions} positions:")?;
        (1..).zip(&bugs).try_for_each(|(number, (title, _))| write!(f, "\n{number:>3}. {title}"))
    }
}

impl<P: Playable> fmt::Display for Verdict<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { disagreement, positions, depth, nodes, .. } = &self.report;
        match disagreement {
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

fn kind(error: &ClientError) -> &'static str {
    match error.kind() {
        ClientErrorKind::Command | ClientErrorKind::Start(..) => "start",
        ClientErrorKind::Crash(_) => "crash",
        ClientErrorKind::Hang(_) => "hang",
        ClientErrorKind::Nonsense(_) => "nonsense",
        ClientErrorKind::NoPerft => "no_perft",
        _ => "stopped",
    }
}

pub fn failure(error: &ClientError) -> Value {
    let mut described = json!({ "kind": kind(error), "message": error.to_string() });
    if let Some(place) = error.place() {
        described["fen"] = place.fen.as_str().into();
        described["command"] = place.command.as_str().into();
        described["depth"] = place.depth.into();
    }
    described
}

fn describe<P: Playable>(found: &Disagreement<P>) -> Value {
    let uci = |mv: P::Move| found.position.uci(mv).to_string();
    let list = |moves: &[P::Move]| moves.iter().copied().map(uci).collect::<Value>();
    let extra = || found.extra.iter().map(|extra| (extra.text.as_str(), extra.reason.to_string()));
    json!({
        "agree": false,
        "fen": found.fen,
        "root": found.root.to_string(),
        "path": found.steps().map(|(position, mv)| position.uci(mv).to_string()).collect::<Value>(),
        "missing": list(&found.missing),
        "extra": extra().map(|(text, _)| text).collect::<Value>(),
        "reasons": extra().collect::<Value>(),
        "duplicates": list(&found.duplicates),
        "count": found.wrong_count.map(|count| json!({
            "move": count.below.map(uci),
            "expected": count.expected.to_string(),
            "found": count.found.to_string(),
        })),
        "cause": found.cause.name(),
        "command": found.command,
        "depth": found.depth,
    })
}
