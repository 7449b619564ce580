//! Following a wrong count to the position at fault, and finding the kind of bug.

use super::{
    Disagreement, compare::Differences, disagreement::Cause, examiner::Examiner, finding::change_by,
};
use crate::{
    notation::FenStyle,
    playable::Playable,
    position::EnPassantMode,
    uci::{ClientError, Question},
};

/// A question, and how the engine's answer to it is wrong.
pub(super) type Wrong<'q> = (Question<'q>, Differences);

impl Examiner<'_> {
    /// The first of `questions` that the engine gets wrong.
    pub(super) fn first_wrong<'q>(
        &mut self,
        questions: impl IntoIterator<Item = Question<'q>>,
    ) -> Result<Option<Wrong<'q>>, ClientError> {
        for question in questions {
            let (differences, _) = self.ask(&question)?;
            if !differences.is_empty() {
                return Ok(Some((question, differences)));
            }
        }
        Ok(None)
    }

    /// The least depth at which the engine is wrong, given one at which it is.
    fn shallowest<'q>(
        &mut self,
        wrong: Question<'q>,
        differences: Differences,
    ) -> Result<Wrong<'q>, ClientError> {
        let shallower = (1..wrong.depth).map(|depth| Question { depth, ..wrong.clone() });
        Ok(self.first_wrong(shallower)?.unwrap_or((wrong, differences)))
    }

    pub(super) fn locate(
        &mut self,
        asked: Question<'_>,
        differences: Differences,
    ) -> Result<Disagreement, ClientError> {
        let (asked, mut differences) = self.shallowest(asked, differences)?;

        // Follow a wrong count for as long as it stays wrong when it is asked for by itself.
        let (mut line, mut depth) = (asked.moves.to_vec(), asked.depth);
        while depth > 1 && !differences.has_wrong_moves() {
            let wrong = differences.counts.iter().filter_map(|count| count.below);
            let longer: Vec<_> = wrong.map(|mv| [&line[..], &[mv]].concat()).collect();
            let below =
                longer.iter().map(|moves| Question { moves, depth: depth - 1, ..asked.clone() });
            let Some((question, found)) = self.first_wrong(below)? else { break };
            // A missing and an extra move cancel in a count, and may show only a ply later.
            let (question, found) = self.shallowest(question, found)?;
            (line, depth, differences) = (question.moves.to_vec(), question.depth, found);
        }

        let reached = Question { moves: &line, depth, ..asked.clone() };
        let (mut cause, shortest, mut differences) = self.diagnose(reached.clone(), differences)?;
        if let Some(earlier) = self.lacking_first_move(&shortest)? {
            return Ok(earlier);
        }
        if matches!(cause, Cause::Make) && self.ignores_moves(&shortest)? {
            (cause, differences) = (Cause::IgnoredMoves, Differences::default());
        }
        let position = reached.position();
        let en_passant =
            if shortest.moves.is_empty() { shortest.en_passant } else { EnPassantMode::Legal };
        let Differences { missing, extra, duplicates, counts, .. } = differences;
        let are_moves_right = missing.is_empty() && extra.is_empty() && duplicates.is_empty();
        Ok(Disagreement {
            reason: String::new(),
            times: 1,
            root: asked.position(),
            path: line[asked.moves.len()..].to_vec(),
            fen: position.fen_with(FenStyle::new().en_passant(en_passant)),
            position,
            command: shortest.position_command(),
            depth,
            cause,
            missing,
            extra,
            duplicates,
            wrong_count: counts.first().copied().filter(|_| are_moves_right),
            culprit: shortest.moves.first().map(|&mv| change_by(&shortest.start, mv)),
            perft_command: self.engine.perft_command(depth),
        })
    }

    /// Whether the engine gives the same answers with the `question`'s moves as without them.
    fn ignores_moves(&mut self, question: &Question<'_>) -> Result<bool, ClientError> {
        if self.engine.only_searches() {
            return Ok(false);
        }
        let mut answer = |moves| {
            let listing = self.answer(&Question { moves, depth: 2, ..question.clone() })?;
            Ok::<_, ClientError>(listing.map(|it| (it.nodes(), it.moves)))
        };
        let (moved, unmoved) = (answer(question.moves)?, answer(&[])?);
        Ok(moved.is_some() && moved == unmoved)
    }

    /// The disagreement before the first of the `question`'s moves, if the engine lacks that move.
    /// Any error after that move is only a consequence.
    pub(super) fn lacking_first_move(
        &mut self,
        question: &Question<'_>,
    ) -> Result<Option<Disagreement>, ClientError> {
        let Some(first) = question.moves.first() else { return Ok(None) };
        match self.first_wrong([Question::new(&question.start, &[], 1)])? {
            Some((before, differences)) if differences.missing.contains(first) => {
                self.locate(before, differences).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Finds the shortest command that makes the engine wrong in the position. That shows the cause.
    fn diagnose<'q>(
        &mut self,
        reached: Question<'q>,
        differences: Differences,
    ) -> Result<(Cause, Question<'q>, Differences), ClientError> {
        // An en passant square that allows no legal capture may be what triggers the bug.
        let by_fen = Question::new(&reached.position(), &[], reached.depth);
        let mut fens = Vec::from(
            [EnPassantMode::Legal, EnPassantMode::Always]
                .map(|en_passant| Question { en_passant, ..by_fen.clone() }),
        );
        fens.dedup_by_key(|question| question.fen());
        if let Some((question, differences)) = self.first_wrong(fens)? {
            let Differences { counts, is_from_totals, .. } = &differences;
            let cause = match (question.depth, differences.has_wrong_moves(), is_from_totals) {
                (1, true, _) | (1, _, true) | (_, true, true) => Cause::Generation,
                (1, false, false) => Cause::Sum,
                (_, false, false) if counts.iter().all(|count| count.below.is_none()) => Cause::Sum,
                _ => Cause::Unmake,
            };
            return Ok((cause, question, differences));
        }

        Ok(match self.first_wrong(reached.tails().skip(1))? {
            Some((question, differences)) => (Cause::Make, question, differences),
            None => (Cause::Unsteady, reached, differences),
        })
    }
}
