//! Proving that a side cannot mate by any legal sequence, even with the opponent's help.
//!
//! The proof plays out every line until each ends in a position where mate is ruled out by the
//! [`material`] or by a [`blockade`], or has been seen before. It gives up at a fixed amount of
//! work, so a failure proves nothing.

use alloc::vec;

use hashbrown::HashSet;

use super::{blockade, material};
use crate::{
    movegen::State,
    position::Position,
    types::{Color, MoveList},
};

/// How far forced lines are followed in any position. The first line to get this far ends the
/// attempt, so in an ordinary position this is also the number of positions visited.
const FORCED_PLIES: u32 = 7;

impl Position {
    /// How many positions [`Position::cannot_mate`] may visit, where a search is worth trying.
    pub const PROOF_BUDGET: usize = 4_000;

    /// Whether it is proven that `color` cannot mate by any sequence of legal moves.
    ///
    /// `true` is never wrong. `false` means only that no proof was found with bounded work, and a
    /// later release may find more. Draws by repetition and move counts are left aside.
    ///
    /// ```
    /// use touchmove::{Color, Position};
    ///
    /// let wall = Position::from_fen("8/4k3/8/p2p2p1/P2P2P1/8/4K3/8 w - -")?;
    /// assert!(wall.cannot_mate(Color::White) && wall.cannot_mate(Color::Black));
    /// # Ok::<(), touchmove::FenError>(())
    /// ```
    pub fn cannot_mate(&self, color: Color) -> bool {
        self.cannot_mate_within(color, Self::PROOF_BUDGET)
    }

    /// As [`Position::cannot_mate`], visiting at most `budget` positions, which bounds its time.
    /// Insufficient material is found with any budget.
    pub fn cannot_mate_within(&self, color: Color, budget: usize) -> bool {
        // Material is judged on the first visit, and the last one is the proof's failure.
        Proof { winner: color, budget: budget.max(2) }.covers(self.state())
    }

    /// Whether locked pawns keep `color` from mating, with no pawn ever promoting.
    pub(crate) fn is_locked_out(&self, color: Color) -> bool {
        blockade::rules_out_mate(self.state(), color)
    }
}

struct Proof {
    /// The side that is to be shown unable to mate.
    winner: Color,
    /// How many more positions may be visited.
    budget: usize,
}

impl Proof {
    fn covers(&mut self, state: &State) -> bool {
        self.lines_end_within(state, FORCED_PLIES)
            || blockade::rules_out_mate(state, self.winner)
            || is_cramped(state) && self.all_lines_end(state)
    }

    /// Lists the legal moves. Returns `false` if the proof fails here, by a mate or its budget.
    fn visit(&mut self, state: &State, moves: &mut MoveList) -> bool {
        state.legal_moves_into(moves);
        let has_mated = moves.is_empty() && state.turn != self.winner && state.is_check();
        self.budget = self.budget.saturating_sub(1);
        !has_mated && self.budget > 0
    }

    /// Whether within `plies` every line ends the game or takes the winner's mating material.
    fn lines_end_within(&mut self, state: &State, plies: u32) -> bool {
        let mut moves = MoveList::new();
        self.visit(state, &mut moves)
            && (material::is_insufficient(state, self.winner)
                || moves
                    .iter()
                    .all(|&mv| plies > 0 && self.lines_end_within(&state.after(mv), plies - 1)))
    }

    /// Whether every line ends so, or in a blockade, or only repeats positions.
    fn all_lines_end(&mut self, root: &State) -> bool {
        let (mut seen, mut open) = (HashSet::<_>::from_iter([*root]), vec![*root]);
        let mut moves = MoveList::new();
        while let Some(state) = open.pop() {
            if !self.visit(&state, &mut moves) {
                return false;
            }
            let is_forced = moves.len() <= 2 || state.is_check() || state.en_passant.is_some();
            for next in moves.iter().map(|&mv| state.after(mv)).filter(|&next| seen.insert(next)) {
                // Shuffling pieces about seldom brings on a blockade, so it is not looked for then.
                let is_for_good = (next.kinds.pawns, next.ours, next.castling)
                    != (state.kinds.pawns, state.theirs, state.castling);
                if (is_for_good || is_forced) && blockade::rules_out_mate(&next, self.winner) {
                    continue;
                }
                if is_cramped(&next) {
                    open.push(next);
                } else if !self.lines_end_within(&next, FORCED_PLIES) {
                    return false;
                }
            }
        }
        true
    }
}

/// Whether so little can move that the positions still to come may be few.
fn is_cramped(state: &State) -> bool {
    let pawns = |color| state.kinds.pawns & state.side(color);
    let (white, black) = (pawns(Color::White), pawns(Color::Black));
    let stuck = white & state.occupied().step(-8) | black & state.occupied().step(8);
    let free = state.kinds.pawns & !stuck;
    (state.kinds.knights | state.kinds.orthogonal).len() <= 1
        && (white.step(8) & black).len() >= 2
        && stuck.len() >= 2 * free.len() + 2
        && !blockade::has_runner(state)
}
