//! Dividing for an engine that gives only totals.
//!
//! Its moves are found by asking it to make them. Most engines look a move up in their own list, and
//! pass over one that is not there or crash on it. A move is named only if the totals add up.

use std::{string::ToString, vec::Vec};

use super::{
    DiffError, ExtraMove,
    compare::Differences,
    examiner::Examiner,
    suspects::{absurdities, suspects},
};
use crate::{notation::UciMove, perft::Divide, playable::Playable, uci::Question};

/// The engine's totals for depths 1 and 2 after some move, as far as it gave them without breaking down.
type Print = [Option<u128>; 2];

impl<P: Playable> Examiner<'_, P> {
    /// The differences behind the engine's `total`.
    pub(super) fn divide_for_it(
        &mut self,
        question: &Question<'_, P>,
        ours: &Divide<P::Move>,
        total: u128,
    ) -> Result<Differences<P>, DiffError> {
        let mut differences = Differences { is_from_totals: true, ..Differences::none() };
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
        question: &Question<'_, P>,
        ours: &Divide<P::Move>,
        differences: &mut Differences<P>,
    ) -> Result<(), DiffError> {
        let position = question.position();
        let [Some(count), replies] = self.print(question, None)? else { return Ok(()) };
        let refusal = self.refusal(question, [Some(count), replies])?;
        if self.engine.has_hung() {
            return Ok(());
        }

        let (mut legal, mut illegal) = (Vec::new(), Vec::new());
        for &(mv, _) in &ours.moves {
            legal.push((mv, self.print(question, Some(position.uci_move(mv)))?));
        }
        for (written, reason) in suspects(&position) {
            let text = written.to_string();
            illegal.push((ExtraMove { text, reason }, self.print(question, Some(written))?));
        }
        let adds_up =
            |missing: usize, extra: usize| (legal.len() - missing + extra) as u128 == count;
        let (mut missing, mut extra) =
            (picked(&legal, |it| Some(it) == refusal), picked(&illegal, |it| Some(it) != refusal));
        if refusal.is_none() || !adds_up(missing.len(), extra.len()) {
            // An engine that makes whatever it is told shows one wrong move by the gap in its totals.
            let deeper = self.total(&Question { depth: 3, ..question.clone() })?;
            let gap_at = |depth: usize, total: Option<u128>| {
                let counts = legal.iter().filter_map(|(_, print)| print[depth]);
                Some(total?.abs_diff(counts.fold(0, u128::saturating_add)))
            };
            let gap = [gap_at(0, replies), gap_at(1, deeper)];
            let fills_gap = |it: Print| gap[0].is_some() && it == gap;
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
        question: &Question<'_, P>,
        unmoved: Print,
    ) -> Result<Option<Print>, DiffError> {
        let mut prints = Vec::new();
        for leap in absurdities(&question.position()) {
            if !self.engine.has_hung() {
                prints.push(self.print(question, Some(leap))?);
            }
        }
        let is_always = |print: &Print| !prints.is_empty() && prints.iter().all(|it| it == print);
        Ok([[None; 2], unmoved].into_iter().find(is_always))
    }

    fn print(
        &mut self,
        question: &Question<'_, P>,
        tried: Option<UciMove>,
    ) -> Result<Print, DiffError> {
        let at = |depth| Question { depth, tried, ..question.clone() };
        Ok(match self.total(&at(1))? {
            None => [None; 2],
            first => [first, self.total(&at(2))?],
        })
    }

    fn total(&mut self, question: &Question<'_, P>) -> Result<Option<u128>, DiffError> {
        // We may be unable to make the same count, so its size is a guess.
        let expected = 40_u128.pow(question.depth);
        match self.engine.impatiently(|engine| engine.ask(question, expected)) {
            Ok(listing) => Ok(Some(listing.nodes())),
            Err(error) if error.is_breakdown() || error.is_nonsense() => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

fn picked<M: Clone>(moves: &[(M, Print)], fits: impl Fn(Print) -> bool) -> Vec<M> {
    moves.iter().filter(|(_, print)| fits(*print)).map(|(mv, _)| mv.clone()).collect()
}
