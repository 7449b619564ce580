//! How the game on a board stands. The core's referee gives every verdict.

use pyo3::prelude::*;
use touchmove::{Attempt, Claim, Color, Game, Playable, Termination};

use super::{Board, ask};
use crate::{
    line::Line,
    records::Outcome,
    rules::{Rules, each},
    values,
};

/// The draw that the player to move gets by making this claim, now or with a declared move.
fn claimed<P: Playable>(game: &mut Game<P>, claim: Claim) -> Option<touchmove::Outcome> {
    let turn = game.position().turn();
    game.claim(turn, claim).ok().or_else(|| {
        let moves = game.position().legal_moves();
        let declared = *moves.iter().find(|&&mv| game.claims_with(mv).contains(&claim))?;
        game.claim_with(turn, claim, Attempt::Move(declared)).ok()
    })
}

const CLAIMS: &[Claim] = &[Claim::FiftyMoves, Claim::ThreefoldRepetition];

impl Board {
    fn first_claimed(&self, claims: &[Claim]) -> Option<touchmove::Outcome> {
        each!(&self.line, line => {
            let mut game = line.refereed();
            claims.iter().find_map(|&claim| claimed(&mut game, claim))
        })
    }

    fn ends_by(&self, reason: Termination) -> bool {
        ask!(self, position => position.ending()).is_some_and(|ending| ending.reason == reason)
    }
}

#[pymethods]
impl Board {
    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        ask!(self, position => position.is_check())
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.ends_by(Termination::Checkmate)
    }

    /// Whether the side to move is stalemated.
    fn is_stalemate(&self) -> bool {
        self.ends_by(Termination::Stalemate)
    }

    /// Whether that side lacks the material to mate. In a variant this is `cannot_mate`.
    fn has_insufficient_material(&self, color: bool) -> bool {
        ask!(self, position => position.is_short_of_material(values::color(color)))
    }

    /// Whether both sides lack the material to mate.
    fn is_insufficient_material(&self) -> bool {
        let lacks = |color| ask!(self, position => position.is_short_of_material(color));
        Color::ALL.into_iter().all(lacks)
    }

    /// Whether it is proven that this side cannot win by any series of legal moves.
    fn cannot_mate(&self, color: bool) -> bool {
        ask!(self, position => position.cannot_mate(values::color(color)))
    }

    /// Whether the position has stood at least `count` times, this one included.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: usize) -> bool {
        each!(&self.line, line => line.occurrences()) >= count
    }

    /// Whether the game has ended by fivefold repetition.
    fn is_fivefold_repetition(&self) -> bool {
        self.outcome(false).is_some_and(|it| it.0.reason == Termination::FivefoldRepetition)
    }

    /// Whether the game has ended by the seventy-five-move rule.
    fn is_seventyfive_moves(&self) -> bool {
        self.outcome(false).is_some_and(|it| it.0.reason == Termination::SeventyFiveMoves)
    }

    /// Whether the player to move may claim threefold repetition, now or with a declared move.
    fn can_claim_threefold_repetition(&self) -> bool {
        self.first_claimed(&[Claim::ThreefoldRepetition]).is_some()
    }

    /// Whether the player to move may claim fifty moves, now or with a declared move.
    fn can_claim_fifty_moves(&self) -> bool {
        self.first_claimed(&[Claim::FiftyMoves]).is_some()
    }

    /// Whether the player to move may claim either draw.
    fn can_claim_draw(&self) -> bool {
        self.first_claimed(CLAIMS).is_some()
    }

    /// How the game has ended, or None. With `claim_draw`, a draw that can be claimed ends it.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome(&self, claim_draw: bool) -> Option<Outcome> {
        let unclaimed = each!(&self.line, line => line.outcome());
        unclaimed.or_else(|| claim_draw.then(|| self.first_claimed(CLAIMS))?).map(Outcome)
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.outcome(claim_draw).is_some()
    }

    /// `1-0`, `0-1` or `1/2-1/2`, or `*` while play goes on.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        self.outcome(claim_draw).map_or("*", |outcome| outcome.0.result())
    }
}
