//! How the game on a board stands. The core's referee gives every verdict.

use pyo3::prelude::*;
use touchmove::{Claim, Color, Playable, Termination};

use super::Board;
use crate::{records::Outcome, values};

impl Board {
    fn ending(&self, claim_draw: bool) -> PyResult<Option<touchmove::Outcome>> {
        let (history, claims) = (self.history()?, [Claim::FiftyMoves, Claim::ThreefoldRepetition]);
        let mut valid = claims.into_iter().filter(|&claim| claim_draw && history.can_claim(claim));
        Ok(history.outcome().or_else(|| valid.next().map(Claim::outcome)))
    }
}

#[pymethods]
impl Board {
    /// Whether the side to move is in check.
    fn is_check(&self) -> PyResult<bool> {
        Ok(self.now()?.is_check())
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.now()?.ending().is_some_and(|it| it.reason == Termination::Checkmate))
    }

    /// Whether the side to move is stalemated.
    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(self.now()?.ending().is_some_and(|it| it.reason == Termination::Stalemate))
    }

    /// Whether that side lacks the material to mate. In a variant this is `cannot_mate`.
    fn has_insufficient_material(&self, color: bool) -> PyResult<bool> {
        Ok(self.now()?.has_insufficient_material(values::color(color)))
    }

    /// Whether both sides lack the material to mate.
    fn is_insufficient_material(&self) -> PyResult<bool> {
        let now = self.now()?;
        Ok(Color::ALL.into_iter().all(|color| now.has_insufficient_material(color)))
    }

    /// Whether it is proven that this side cannot win by any series of legal moves.
    fn cannot_mate(&self, color: bool) -> PyResult<bool> {
        Ok(self.now()?.cannot_mate(values::color(color)))
    }

    /// Whether the position has stood at least `count` times, this one included.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: usize) -> PyResult<bool> {
        Ok(self.history()?.repetitions() >= count)
    }

    /// Whether the game has ended by fivefold repetition.
    fn is_fivefold_repetition(&self) -> PyResult<bool> {
        Ok(self.history()?.outcome().is_some_and(|it| it.reason == Termination::FivefoldRepetition))
    }

    /// Whether the game has ended by the seventy-five-move rule.
    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        Ok(self.history()?.outcome().is_some_and(|it| it.reason == Termination::SeventyFiveMoves))
    }

    /// Whether the player to move may claim threefold repetition, now or with a declared move.
    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        Ok(self.history()?.can_claim(Claim::ThreefoldRepetition))
    }

    /// Whether the player to move may claim fifty moves, now or with a declared move.
    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.history()?.can_claim(Claim::FiftyMoves))
    }

    /// Whether the player to move may claim fifty moves now, with no move to declare.
    fn is_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.history()?.claims().contains(&Claim::FiftyMoves))
    }

    /// Whether the player to move may claim either draw.
    fn can_claim_draw(&self) -> PyResult<bool> {
        Ok(self.can_claim_fifty_moves()? || self.can_claim_threefold_repetition()?)
    }

    /// How the game has ended, or None. With `claim_draw`, a draw that can be claimed ends it.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome(this: PyRef<'_, Self>, claim_draw: bool) -> PyResult<Option<Outcome>> {
        Ok(this.ending(claim_draw)?.map(Outcome))
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.ending(claim_draw)?.is_some())
    }

    /// `1-0`, `0-1` or `1/2-1/2`, or `*` while play goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(self.ending(claim_draw)?.map_or("*", |outcome| outcome.result()))
    }
}
