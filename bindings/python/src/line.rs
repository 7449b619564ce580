//! A position and the plies that led to it. A ply is a move, or `None` for a null move.

use std::iter;

use pyo3::prelude::*;
use touchmove::{
    Game, GameOptions, IllegalNullMove, Outcome, Playable, Position,
    variant::{VariantMove, VariantPosition},
};

use crate::{errors::null_move_error, rules::Rules};

pub type Ply<P> = Option<<P as Playable>::Move>;

pub trait Line: Clone + From<Self::Position> {
    type Position: Rules;

    fn now(&self) -> &Self::Position;
    fn play_unchecked(&mut self, mv: <Self::Position as Playable>::Move);
    fn pass(&mut self) -> Result<(), IllegalNullMove>;
    fn take_back(&mut self) -> Option<Ply<Self::Position>>;

    /// The plies, the first one first.
    fn plies(&self) -> impl DoubleEndedIterator<Item = Ply<Self::Position>>;

    /// Each earlier position with the ply that was played from it, the latest first.
    fn earlier(&self) -> impl Iterator<Item = (Self::Position, Ply<Self::Position>)>;

    /// Plays a legal move, or a null move if that is allowed.
    fn play(&mut self, ply: Ply<Self::Position>) -> PyResult<()> {
        match ply {
            Some(mv) => self.play_unchecked(mv),
            None => self.pass().map_err(null_move_error)?,
        }
        Ok(())
    }

    fn root(&self) -> Self::Position {
        self.earlier().last().map_or_else(|| self.now().clone(), |(position, _)| position)
    }

    /// As [`Line::earlier`], for as long as a position can count as a repetition.
    fn recent(&self) -> impl Iterator<Item = (Self::Position, <Self::Position as Playable>::Move)> {
        self.earlier().take(self.now().lookback()).map_while(|(before, ply)| Some((before, ply?)))
    }

    /// How often the position has stood.
    fn occurrences(&self) -> usize {
        1 + self.recent().filter(|(earlier, _)| earlier.repeats(self.now())).count()
    }

    /// The position before the referee, with as much history as can matter.
    fn refereed(&self) -> Game<Self::Position> {
        let recent: Vec<_> = self.recent().collect();
        let start = recent.last().map_or(self.now(), |(position, _)| position).clone();
        let moves = recent.iter().rev().map(|&(_, mv)| touchmove::Attempt::Move(mv));
        Game::replay(start, GameOptions::new(), moves).expect("a line's moves are legal")
    }

    /// The end of the game, if it needs no claim.
    fn outcome(&self) -> Option<Outcome> {
        // Replaying is the costly part, and tells nothing of a position that is new.
        match self.occurrences() {
            1 => Game::new(self.now().clone()).outcome(),
            _ => self.refereed().outcome(),
        }
    }
}

impl Line for touchmove::Board {
    type Position = Position;

    #[inline(always)]
    fn now(&self) -> &Position {
        self.position()
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: touchmove::Move) {
        self.make_unchecked(mv);
    }

    fn pass(&mut self) -> Result<(), IllegalNullMove> {
        self.make_null()
    }

    #[inline(always)]
    fn take_back(&mut self) -> Option<Ply<Position>> {
        self.unmake().map(|undo| undo.played)
    }

    fn plies(&self) -> impl DoubleEndedIterator<Item = Ply<Position>> {
        self.history().map(|undo| undo.played)
    }

    fn earlier(&self) -> impl Iterator<Item = (Position, Ply<Position>)> {
        let mut board = self.clone();
        iter::from_fn(move || board.take_back().map(|ply| (*board.position(), ply)))
    }
}

#[derive(Clone)]
pub struct VariantLine {
    earlier: Vec<(VariantPosition, Option<VariantMove>)>,
    /// Boxed, so that a board of standard chess stays small.
    now: Box<VariantPosition>,
}

impl VariantLine {
    fn go_on(&mut self, ply: Option<VariantMove>, next: VariantPosition) {
        self.earlier.push((std::mem::replace(&mut *self.now, next), ply));
    }
}

impl From<VariantPosition> for VariantLine {
    fn from(now: VariantPosition) -> Self {
        Self { earlier: Vec::new(), now: Box::new(now) }
    }
}

impl Line for VariantLine {
    type Position = VariantPosition;

    fn now(&self) -> &VariantPosition {
        &self.now
    }

    fn play_unchecked(&mut self, mv: VariantMove) {
        self.go_on(Some(mv), self.now.after_unchecked(mv));
    }

    fn pass(&mut self) -> Result<(), IllegalNullMove> {
        self.now.after_null().map(|next| self.go_on(None, next))
    }

    fn take_back(&mut self) -> Option<Option<VariantMove>> {
        let (before, ply) = self.earlier.pop()?;
        *self.now = before;
        Some(ply)
    }

    fn plies(&self) -> impl DoubleEndedIterator<Item = Option<VariantMove>> {
        self.earlier.iter().map(|&(_, ply)| ply)
    }

    fn earlier(&self) -> impl Iterator<Item = (VariantPosition, Option<VariantMove>)> {
        self.earlier.iter().rev().cloned()
    }
}

/// The line from `start` along plies that have been checked.
pub fn replayed<P: Rules>(start: &P, plies: impl IntoIterator<Item = Ply<P>>) -> PyResult<P::Line> {
    let mut line = P::Line::from(start.clone());
    plies.into_iter().try_for_each(|ply| line.play(ply))?;
    Ok(line)
}
