//! Asking an engine for counts, and building the report.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use super::{Diff, Disagreement, MAKE_DEPTH, Report, compare::Differences};
use crate::{
    perft::{Divide, Perft},
    playable::Playable,
    uci::{Client, ClientError, Question},
    variant::VariantMove,
};

pub(super) struct Examiner<'a> {
    pub(super) engine: &'a mut Client,
    pub(super) diff: &'a Diff,
    pub(super) report: Report,
    started: Instant,
    stop: Arc<AtomicBool>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(diff: &'a Diff, engine: &'a mut Client) -> Self {
        let (stop, started) = (engine.stop_flag(), Instant::now());
        Self { engine, diff, report: Report::default(), started, stop }
    }

    /// How much of `time` is left since the comparison began.
    pub(super) fn left_of(&self, time: Duration) -> Duration {
        time.saturating_sub(self.started.elapsed())
    }

    /// Whether a question that a conclusive run needs may still be asked.
    pub(super) fn may_finish(&self) -> bool {
        !self.diff.is_time_strict || !self.left_of(self.diff.time).is_zero()
    }

    /// Whether a bug has been met, to which a deep count would only lead again.
    pub(super) fn knows_a_bug(&self) -> bool {
        self.report.disagreement.is_some() || !self.report.ignored.is_empty()
    }

    /// Whether the engine is likely to count `nodes` nodes before `time` is up.
    pub(super) fn has_time_for(&self, nodes: u128, time: Duration) -> bool {
        self.engine.likely_time(nodes) < self.left_of(time)
    }

    pub(super) fn our_count(
        &self,
        question: &Question<'_>,
    ) -> Result<Divide<VariantMove>, ClientError> {
        Ok(Perft::new().stop_flag(&self.stop).divide(&question.position(), question.depth)?)
    }

    /// Compares one answer. If it is wrong, puts the bug in the report, and breaks unless the hunt
    /// is to keep going.
    pub(super) fn examine(
        &mut self,
        question: &Question<'_>,
    ) -> Result<ControlFlow<()>, ClientError> {
        let found = match self.look_into(question) {
            Err(error) if error.is_crash_or_hang() => self.narrow_down(question, error)?,
            other => other?,
        };
        for disagreement in found {
            self.note(disagreement);
        }
        if self.report.disagreement.is_none() && question.depth <= MAKE_DEPTH {
            self.report.depth = self.report.depth.max(question.depth);
        }
        let is_done = self.report.disagreement.is_some() && !self.diff.keeps_going;
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn look_into(&mut self, question: &Question<'_>) -> Result<Vec<Disagreement>, ClientError> {
        let (differences, nodes) = self.ask(question)?;
        if differences.is_empty() {
            self.report.depth = self.report.depth.max(question.depth);
            self.report.nodes = self.report.nodes.saturating_add(nodes);
            return Ok(Vec::new());
        }
        // The first wrong count may always lead to the same bug, and hide another behind it.
        let is_searched = (self.diff.keeps_going || !self.diff.ignored.is_empty())
            && question.depth == MAKE_DEPTH;
        let below =
            differences.counts.iter().filter_map(|count| count.below.filter(|_| is_searched));
        let lines: Vec<_> = below.map(|mv| [question.moves, &[mv]].concat()).collect();
        let mut found = Vec::from([self.locate(question.clone(), differences)?]);
        for moves in &lines {
            if self.may_finish() {
                found.extend(self.look_into(&Question { moves, depth: 1, ..question.clone() })?);
            }
        }
        Ok(found)
    }

    fn note(&mut self, found: Disagreement) {
        let Report { disagreement, findings, ignored, .. } = &mut self.report;
        let mut reasons = found.reasons();
        if reasons.is_empty() {
            reasons.push("wrong count".into());
        }
        for reason in reasons {
            let list =
                if self.diff.ignored.contains(&reason) { &mut *ignored } else { &mut *findings };
            match list.iter_mut().find(|known| known.reason == reason) {
                Some(known) => known.times += 1,
                None => list.push(Disagreement { reason, ..found.clone() }),
            }
        }
        if disagreement.is_none() {
            *disagreement = findings.first().cloned();
        }
    }

    /// How the engine's answer is wrong, and the nodes of the right one.
    pub(super) fn ask(
        &mut self,
        question: &Question<'_>,
    ) -> Result<(Differences, u128), ClientError> {
        let position = question.position();
        if self.engine.only_searches() {
            return Ok((Differences::of_choice(&position, &self.engine.best_move(question)?), 1));
        }
        let ours = self.our_count(question)?;
        let mut theirs = self.engine.ask(question, ours.nodes)?;
        if self.engine.is_total_alone(&theirs) && question.depth == 1 {
            self.list_from_deeper(question, ours.nodes, &mut theirs)?;
        }
        if self.engine.is_total_alone(&theirs) {
            return Ok((self.divide_for_it(question, &ours, theirs.nodes())?, ours.nodes));
        }
        let differences = Differences::between(&position, &ours, &theirs);
        if differences.missing.iter().any(|&mv| theirs.may_hide(&position.uci(mv))) {
            return Err(self.engine.unreadable());
        }
        Ok((differences, ours.nodes))
    }
}
