//! touchmove under the search: by its visitor, and by its stages.

use std::ops::ControlFlow;

use touchmove::{Backend, Move, MoveFilter, MoveGenerator, OnBackend, PieceKind, Position};

use super::tree::{self, Ranked, Rules, VALUE, rank};

#[inline(always)]
fn ranked(position: &Position, first: bool, mv: Move) -> (u32, Move) {
    let victim = if first { position.captured_by(mv).map(|kind| kind as usize) } else { None };
    let promotion = mv.promotion().map_or(0, |kind| kind as usize);
    (rank(victim, mv.piece() as usize, mv.from().index(), mv.to().index(), promotion), mv)
}

#[inline(always)]
fn material(position: &Position) -> i32 {
    let (us, count) = (position.turn(), |color, kind| position.pieces(color, kind).len() as i32);
    let balance = |kind| VALUE[kind as usize] * (count(us, kind) - count(!us, kind));
    PieceKind::ALL.into_iter().map(balance).sum()
}

/// The first stage is the captures.
impl Rules for Position {
    type Move = Move;
    type Node<'a> = &'a Self;

    fn node(&self) -> &Self {
        self
    }

    fn list(position: &&Self, first: bool, into: &mut Ranked<Move>) {
        let filter =
            if first { MoveFilter::ALL.captures() } else { MoveFilter::ALL.non_captures() };
        let _ = position.visit_moves::<()>(filter, |moves| {
            for mv in moves {
                into.push(ranked(position, first, mv));
            }
            ControlFlow::Continue(())
        });
    }

    fn is_quiet_and_legal(position: &&Self, mv: Move) -> bool {
        !position.occupied().contains(mv.to()) && position.is_legal(mv)
    }

    fn then(&self, mv: Move) -> Self {
        self.after_unchecked(mv)
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn material(&self) -> i32 {
        material(self)
    }
}

/// The first stage is the captures and promotions.
struct Staged<B>(Position, B);

impl<B: Backend> Rules for Staged<B> {
    type Move = Move;
    type Node<'a> = MoveGenerator<'a, B>;

    #[inline(always)]
    fn node(&self) -> MoveGenerator<'_, B> {
        self.0.generator_on(self.1)
    }

    #[inline(always)]
    fn list(node: &MoveGenerator<'_, B>, first: bool, into: &mut Ranked<Move>) {
        if first {
            return node.visit_captures_and_promotions(
                #[inline(always)]
                |mv| into.push(ranked(node.position(), true, mv)),
            );
        }
        node.visit_quiet_moves(
            #[inline(always)]
            |mv| into.push(ranked(node.position(), false, mv)),
        );
    }

    #[inline(always)]
    fn is_quiet_and_legal(node: &MoveGenerator<'_, B>, mv: Move) -> bool {
        !node.position().occupied().contains(mv.to()) && node.is_legal(mv)
    }

    #[inline(always)]
    fn then(&self, mv: Move) -> Self {
        Self(self.0.after_unchecked(mv), self.1)
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.0.is_check()
    }

    #[inline(always)]
    fn material(&self) -> i32 {
        material(&self.0)
    }

    #[inline(always)]
    fn enter(&self, body: impl FnOnce() -> i32) -> i32 {
        self.1.enter(body)
    }
}

/// The search over the stages, from a position to a depth.
pub struct StagedSearch(pub Position, pub i32);

impl OnBackend for StagedSearch {
    type Output = u64;

    fn run<B: Backend>(self, backend: B) -> u64 {
        tree::nodes(&Staged(self.0, backend), self.1)
    }
}
