//! Building a divide list for an engine that prints only totals.
//!
//! Its moves are found by asking it to make them. Most engines look a move up in their own list, and
//! ignore one that is not there or crash on it. A move is named only if the totals add up.

use super::{
    compare::Differences,
    examiner::Examiner,
    suspects::{impossible_moves, suspects},
};
use crate::{
    notation::UciMove,
    perft::Divide,
    playable::Playable,
    uci::{ClientError, Listing, Question},
    variant::VariantMove,
};

/// The engine's totals for depths 1 and 2 after some move, or `None` where it crashed or hung.
type Totals = [Option<u128>; 2];

impl Examiner<'_> {
    /// Some engines give only a total at depth 1, and divide at depth 2. This fills in the moves of such
    /// a `listing` from that deeper list, if it has as many.
    pub(super) fn list_from_deeper(
        &mut self,
        question: &Question<'_>,
        expected: u128,
        listing: &mut Listing,
    ) -> Result<(), ClientError> {
        if listing.nodes() == expected && !self.engine.has_listed_moves() {
            return Ok(());
        }
        let deeper = self.answer(&Question { depth: 2, ..question.clone() })?;
        if let Some(deeper) = deeper.filter(|it| it.moves.len() as u128 == listing.nodes()) {
            listing.moves = deeper.moves.into_iter().map(|(text, _)| (text, 1)).collect();
        }
        Ok(())
    }

    /// The differences behind the engine's `total`.
    pub(super) fn divide_for_it(
        &mut self,
        question: &Question<'_>,
        ours: &Divide<VariantMove>,
        total: u128,
    ) -> Result<Differences, ClientError> {
        let mut differences = Differences { is_from_totals: true, ..Differences::default() };
        if total == ours.nodes {
            return Ok(differences);
        }
        self.name_moves(question, ours, &mut differences)?;
        if question.depth > 1 && !differences.has_wrong_moves() {
            for &(mv, expected) in &ours.moves {
                let moves = &[question.moves, &[mv]].concat();
                let child = Question { moves, depth: question.depth - 1, ..question.clone() };
                differences.compare(Some(mv), expected, self.engine.ask(&child, expected)?.nodes());
            }
        }
        differences.compare(None, ours.nodes, total);
        Ok(differences)
    }

    fn name_moves(
        &mut self,
        question: &Question<'_>,
        ours: &Divide<VariantMove>,
        differences: &mut Differences,
    ) -> Result<(), ClientError> {
        let position = question.position();
        let [Some(count), replies] = self.totals_after(question, None)? else { return Ok(()) };
        let refusal = self.refusal(question, [Some(count), replies])?;
        if self.engine.has_hung() {
            return Ok(());
        }

        let (mut legal, mut illegal) = (Vec::new(), Vec::new());
        for &(mv, _) in &ours.moves {
            legal.push((mv, self.totals_after(question, Some(position.uci_move(mv)))?));
        }
        for (written, reason) in suspects(&position) {
            illegal
                .push(((written.to_string(), reason), self.totals_after(question, Some(written))?));
        }
        let adds_up =
            |missing: usize, extra: usize| (legal.len() - missing + extra) as u128 == count;
        let (mut missing, mut extra) =
            (picked(&legal, |it| Some(it) == refusal), picked(&illegal, |it| Some(it) != refusal));
        if refusal.is_none() || !adds_up(missing.len(), extra.len()) {
            // This engine makes any move unchecked. A single wrong move still shows: its totals equal the
            // difference between the parent's totals and the sum over the legal moves.
            let deeper = self.total(&Question { depth: 3, ..question.clone() })?;
            let gap_at = |depth: usize, total: Option<u128>| {
                let counts = legal.iter().filter_map(|(_, totals)| totals[depth]);
                Some(total?.abs_diff(counts.fold(0, u128::saturating_add)))
            };
            let gap = [gap_at(0, replies), gap_at(1, deeper)];
            let fills_gap = |it: Totals| gap[0].is_some() && it == gap;
            missing = picked(&legal, |it| fills_gap(it) && count < legal.len() as u128);
            extra = picked(&illegal, |it| fills_gap(it) && count > legal.len() as u128);
            if missing.len() + extra.len() != 1 || !adds_up(missing.len(), extra.len()) {
                return Ok(());
            }
        }
        (differences.missing, differences.extra) = (missing, extra);
        Ok(())
    }

    /// How the engine answers after a move that it lacks: not at all, or as if it were `unmoved`.
    /// `None` if it makes any move. One trial cannot tell, since totals may be equal by chance.
    fn refusal(
        &mut self,
        question: &Question<'_>,
        unmoved: Totals,
    ) -> Result<Option<Totals>, ClientError> {
        let mut answers = Vec::new();
        for leap in impossible_moves(&question.position()) {
            if !self.engine.has_hung() {
                answers.push(self.totals_after(question, Some(leap))?);
            }
        }
        let is_always =
            |totals: &Totals| !answers.is_empty() && answers.iter().all(|it| it == totals);
        Ok([[None; 2], unmoved].into_iter().find(is_always))
    }

    fn totals_after(
        &mut self,
        question: &Question<'_>,
        tried: Option<UciMove>,
    ) -> Result<Totals, ClientError> {
        let at = |depth| Question { depth, tried, ..question.clone() };
        Ok(match self.total(&at(1))? {
            None => [None; 2],
            first => [first, self.total(&at(2))?],
        })
    }

    fn total(&mut self, question: &Question<'_>) -> Result<Option<u128>, ClientError> {
        Ok(self.answer(question)?.as_ref().map(Listing::nodes))
    }

    /// The engine's answer to a question that it may not survive.
    pub(super) fn answer(
        &mut self,
        question: &Question<'_>,
    ) -> Result<Option<Listing>, ClientError> {
        // We may be unable to make the same count, so its size is a guess.
        let expected = 40_u128.pow(question.depth);
        match self.engine.impatiently(|engine| engine.ask(question, expected)) {
            Ok(listing) => Ok(Some(listing)),
            Err(error) if error.is_crash_or_hang() || error.is_nonsense() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn picked<M: Clone>(moves: &[(M, Totals)], fits: impl Fn(Totals) -> bool) -> Vec<M> {
    moves.iter().filter(|(_, totals)| fits(*totals)).map(|(mv, _)| mv.clone()).collect()
}
