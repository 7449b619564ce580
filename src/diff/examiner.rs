//! Putting questions to an engine, and keeping the report.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
    vec::Vec,
};

use super::{Diff, DiffError, Disagreement, Finding, Report, compare::Differences};
use crate::{
    perft::{Divide, Perft},
    playable::Playable,
    uci::{Client, Question},
};

pub(super) struct Examiner<'a, P: Playable> {
    pub(super) engine: &'a mut Client,
    pub(super) diff: Diff,
    pub(super) report: Report<P>,
    started: Instant,
    stop: Arc<AtomicBool>,
}

impl<'a, P: Playable> Examiner<'a, P> {
    pub(super) fn new(diff: Diff, engine: &'a mut Client) -> Self {
        let (stop, started) = (engine.stop_flag(), Instant::now());
        Self { engine, diff, report: Report::default(), started, stop }
    }

    /// What is left of this much time from the start.
    pub(super) fn left_of(&self, time: Duration) -> Duration {
        time.saturating_sub(self.started.elapsed())
    }

    /// Whether the engine is likely to have counted so many `nodes` before that `time` is up.
    pub(super) fn has_time_for(&self, nodes: u128, time: Duration) -> bool {
        self.engine.likely_time(nodes) < self.left_of(time)
    }

    pub(super) fn our_count(
        &self,
        question: &Question<'_, P>,
    ) -> Result<Divide<P::Move>, DiffError> {
        Ok(Perft::new().stop_flag(&self.stop).divide(&question.position(), question.depth)?)
    }

    /// Compares one answer. If it is wrong, puts the bug in the report, and breaks unless the hunt
    /// is to keep going.
    pub(super) fn examine(
        &mut self,
        question: &Question<'_, P>,
    ) -> Result<ControlFlow<()>, DiffError> {
        let found = match self.look_into(question) {
            Err(DiffError::Engine(error)) if error.is_breakdown() => {
                self.narrow_down(question, error)?
            }
            other => other?,
        };
        for disagreement in found {
            self.note(disagreement);
        }
        let is_done = self.report.disagreement.is_some() && !self.diff.keeps_going;
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn look_into(&mut self, question: &Question<'_, P>) -> Result<Vec<Disagreement<P>>, DiffError> {
        let (differences, nodes) = self.ask(question)?;
        if differences.is_empty() {
            self.report.depth = self.report.depth.max(question.depth);
            self.report.nodes = self.report.nodes.saturating_add(nodes);
            return Ok(Vec::new());
        }
        // The first wrong count may always lead to the same bug, and hide another behind it.
        let is_searched = self.diff.keeps_going && question.depth == 2;
        let below =
            differences.counts.iter().filter_map(|count| count.below.filter(|_| is_searched));
        let lines: Vec<_> = below.map(|mv| [question.moves, &[mv]].concat()).collect();
        let mut found = Vec::from([self.locate(question.clone(), differences)?]);
        for moves in &lines {
            if !self.left_of(self.diff.time).is_zero() {
                found.extend(self.look_into(&Question { moves, depth: 1, ..question.clone() })?);
            }
        }
        Ok(found)
    }

    fn note(&mut self, disagreement: Disagreement<P>) {
        for reason in disagreement.reasons() {
            match self.report.findings.iter_mut().find(|known| known.reason == reason) {
                Some(known) => known.times += 1,
                None => {
                    let example = disagreement.clone();
                    self.report.findings.push(Finding { reason, times: 1, example });
                }
            }
        }
        self.report.disagreement.get_or_insert(disagreement);
    }

    /// How the engine's answer is wrong, and the nodes of the right one.
    pub(super) fn ask(
        &mut self,
        question: &Question<'_, P>,
    ) -> Result<(Differences<P>, u128), DiffError> {
        let position = question.position();
        if self.engine.only_searches() {
            return Ok((Differences::of_choice(&position, &self.engine.best_move(question)?), 1));
        }
        let ours = self.our_count(question)?;
        let theirs = self.engine.ask(question, ours.nodes)?;
        if self.engine.is_total_alone(&theirs) {
            return Ok((self.divide_for_it(question, &ours, theirs.nodes())?, ours.nodes));
        }
        let differences = Differences::between(&position, &ours, &theirs);
        if differences.missing.iter().any(|&mv| theirs.may_hide(&position.uci(mv))) {
            return Err(self.engine.unreadable().into());
        }
        Ok((differences, ours.nodes))
    }
}
