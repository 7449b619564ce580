//! A game as a scoresheet has it: what the clock showed after each move, and a result.

use alloc::string::String;
use core::time::Duration;

use super::{Game, GameOptions};
use crate::{
    playable::Playable,
    rules::{Claim, Outcome, Termination},
};

/// How a record has put its game's end, for as long as that end stands.
#[derive(Clone, Debug)]
pub(super) struct RecordedWords {
    outcome: Option<Outcome>,
    termination: Option<String>,
    score: Option<String>,
}

/// A move on a scoresheet.
pub(crate) struct Entry<M> {
    /// The time that White and Black were given in the turn that it ends.
    pub(crate) added: [Duration; 2],
    pub(crate) mv: M,
    /// What its player's clock showed after it.
    pub(crate) reading: Option<Duration>,
}

impl<P: Playable> Game<P> {
    /// Keeps the record's `termination`, and a `score` that says more than the outcome.
    pub(crate) fn keep_recorded_words(&mut self, termination: Option<&str>, score: Option<&str>) {
        let (termination, score) = (termination.map(String::from), score.map(String::from));
        self.recorded_words = Some(RecordedWords { outcome: self.outcome(), termination, score });
    }

    fn words_that_stand(&self) -> Option<&RecordedWords> {
        let words = self.recorded_words.as_ref()?;
        (self.ply() == self.last_ply() && self.outcome() == words.outcome).then_some(words)
    }

    pub(crate) fn recorded_termination(&self) -> Option<&str> {
        self.words_that_stand()?.termination.as_deref()
    }

    pub(crate) fn recorded_score(&self) -> Option<&str> {
        self.words_that_stand()?.score.as_deref()
    }

    /// Each move so far, and the time that has been given since the last.
    pub(crate) fn scoresheet(&self) -> (impl Iterator<Item = Entry<P::Move>>, [Duration; 2]) {
        let mut readings = self.clock_readings();
        let entries = self.moves().zip(&self.nodes).map(move |(mv, before)| Entry {
            added: before.turn.added,
            mv,
            reading: readings.next(),
        });
        (entries, self.turn.added)
    }

    /// The game of a scoresheet whose moves are legal, ended by `recorded` if that is possible.
    pub(crate) fn from_scoresheet(
        start: P,
        options: GameOptions,
        (entries, added_since): (impl IntoIterator<Item = Entry<P::Move>>, [Duration; 2]),
        recorded: Option<Outcome>,
    ) -> Self {
        let mut game = Self::unjudged(start, options);
        let is_timed = game.time_control().is_some();
        let if_timed = |added| if is_timed { added } else { Default::default() };
        for Entry { added, mv, reading } in entries {
            game.turn.added = if_timed(added);
            game.turn.elapsed =
                reading.and_then(|reading| game.time_to_show(reading)).unwrap_or_default();
            game.advance(mv);
        }
        game.turn.added = if_timed(added_since);
        game.judge();
        let position = game.position();
        match recorded {
            Some(recorded) => game.end_as_recorded(recorded),
            // Whoever left it unfinished may have known no more of a variant than that bare kings draw.
            None if position.occupied().len() > 2 && position.is_played_out() => {
                game.turn.outcome = game.history.standing().outcome_whatever_the_material();
            }
            None => {}
        }
        game
    }

    /// How long the turn must last for the mover's clock to show `reading` after it.
    fn time_to_show(&self, reading: Duration) -> Option<Duration> {
        let (control, mover, clocks) =
            (self.running_control()?, self.position().turn(), self.clocks());
        // A reading that was rounded down to zero did not come with a fallen flag.
        let longest = clocks.allowance(control, mover).saturating_sub(Duration::from_nanos(1));
        Some(clocks.time_to_show(control, mover, reading).min(longest))
    }

    /// An ending on the board stands. Otherwise the recorded result does, with its reason if that fits.
    fn end_as_recorded(&mut self, recorded: Outcome) {
        let judged = self.turn;
        let agrees = judged.outcome.is_some_and(|it| it.winner == recorded.winner);
        if agrees && recorded.reason == Termination::Adjudication
            || self.position().ending().is_some()
        {
            return;
        }
        self.end(recorded);
        if let (Termination::FlagFall, Some(time)) = (recorded.reason, self.time_until_flag()) {
            self.turn.elapsed = time;
        }
        if !self.is_outcome_plausible() {
            self.turn = judged;
            if !agrees {
                self.end(Outcome { reason: Termination::Adjudication, ..recorded });
            }
        }
    }

    /// Whether the game can have come to its outcome, or to none, at its last ply. Verdicts that
    /// rest on a side's being unable to mate are taken on trust.
    pub(super) fn is_outcome_plausible(&self) -> bool {
        let standing = self.history.standing();
        // A later release may know more of a variant's material than the one that saved the game.
        self.fits(standing.evident_outcome())
            || !self.position().variant().is_standard()
                && self.fits(standing.outcome_whatever_the_material())
    }

    /// A claim with a declared move comes before whatever that move brings, and a move that would
    /// have left the opponent none is not made.
    fn was_claimable(&self, claim: Claim) -> bool {
        let position = self.position();
        let is_unmade = |&mv: &P::Move| {
            let next = position.after_unchecked(mv);
            self.history.standing_of(&next).allows(claim) && next.ending().is_some()
        };
        position.ending().is_none()
            && (self.history.standing().allows(claim)
                || position.legal_moves().iter().any(is_unmade))
    }

    fn fits(&self, evident: Option<Outcome>) -> bool {
        let Some(outcome @ Outcome { winner, reason }) = self.outcome() else {
            return evident.is_none() && !self.is_out_of_time();
        };
        let fits = match reason {
            Termination::ThreefoldRepetition => {
                winner.is_none() && self.was_claimable(Claim::ThreefoldRepetition)
            }
            Termination::FiftyMoves => winner.is_none() && self.was_claimable(Claim::FiftyMoves),
            // A record may give a result that overlooks an automatic draw.
            Termination::Adjudication => self.position().ending().is_none(),
            _ if evident.is_some() => evident == Some(outcome),
            Termination::DeadPosition | Termination::Aborted => winner.is_none(),
            Termination::Agreement => winner.is_none() && self.have_both_moved(),
            Termination::FlagFall => winner != Some(self.position().turn()),
            Termination::Resignation | Termination::Abandonment => true,
            _ => false,
        };
        fits && self.draw_offer().is_none()
            && self.is_out_of_time() == (reason == Termination::FlagFall)
    }
}
