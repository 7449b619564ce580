//! Staged move generation, for a search.

use super::Position;
use crate::{
    cpu::{Backend, Cpu, Task},
    movegen::{Generator, KingSafety, State},
    types::{Bitboard, Move, MoveList},
};

/// A staged move generator. It computes checks and pins once, and reuses them for each stage and
/// query.
///
/// Each stage appends its legal moves to the caller's list, in no specified order. A list that
/// starts empty has room for every stage of one position.
///
/// ```
/// use touchmove::{MoveList, Position};
///
/// let position = Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w - -")?;
/// let (generator, mut moves) = (position.generator(), MoveList::new());
/// generator.captures_and_promotions(&mut moves);
/// assert_eq!(moves.len(), 1);
/// generator.quiet_moves(&mut moves);
/// assert_eq!(moves.len(), position.count_legal_moves());
/// # Ok::<(), touchmove::FenError>(())
/// ```
///
/// # Panics
///
/// A stage panics if the list would reach 708 moves, which takes the moves of several positions.
#[derive(Clone, Copy, Debug)]
pub struct MoveGenerator<'a, B = ()> {
    position: &'a Position,
    safety: KingSafety,
    backend: B,
}

impl Position {
    /// Computes the checks and pins, so that a search can generate moves in stages.
    #[inline]
    pub fn generator(&self) -> MoveGenerator<'_> {
        self.generator_on(())
    }

    /// Like [`Position::generator`], for code that has [chosen its back end](crate::with_backend).
    #[inline(always)]
    pub fn generator_on<B: Backend>(&self, backend: B) -> MoveGenerator<'_, B> {
        MoveGenerator { position: self, safety: backend.run(FindSafety(&self.state)), backend }
    }
}

impl<'a, B: Backend> MoveGenerator<'a, B> {
    /// The position whose moves these are.
    #[inline(always)]
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// Appends every capture, en passant included, and every promotion.
    #[inline(always)]
    pub fn captures_and_promotions(&self, list: &mut MoveList) {
        self.visit_captures_and_promotions(|mv| list.push(mv));
    }

    /// Calls `visit` with each capture and promotion, for a caller that keeps its own list of
    /// scored moves.
    #[inline(always)]
    pub fn visit_captures_and_promotions(&self, visit: impl FnMut(Move)) {
        self.backend.run(VisitCaptures(&self.position.state, &self.safety, visit));
    }

    /// Appends every capture, en passant included, for a quiescence search that leaves out the
    /// promotions by a push. Those are not [quiet](Self::quiet_moves) either.
    #[inline(always)]
    pub fn captures(&self, list: &mut MoveList) {
        self.visit_captures_and_promotions(|mv| {
            if self.position.is_capture(mv) {
                list.push(mv);
            }
        });
    }

    /// Appends every move that neither captures nor promotes, castling included.
    #[inline(always)]
    pub fn quiet_moves(&self, list: &mut MoveList) {
        self.backend.run(ListQuietMoves(&self.position.state, &self.safety, list));
    }

    /// Calls `visit` with each quiet move, for a caller that keeps its own list of scored moves.
    #[inline(always)]
    pub fn visit_quiet_moves(&self, visit: impl FnMut(Move)) {
        // Writing eight moves at a time and reading them back beats a loop over each piece's targets.
        let mut list = MoveList::new();
        self.quiet_moves(&mut list);
        list.iter().copied().for_each(visit);
    }

    /// If the king is in check, appends every legal move, captures first. Otherwise appends
    /// nothing.
    #[inline]
    pub fn evasions(&self, list: &mut MoveList) {
        if self.is_check() {
            self.captures_and_promotions(list);
            self.quiet_moves(list);
        }
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.safety.check_mask != Bitboard::ALL
    }

    /// The pieces of the side to move that are pinned to its king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.safety.pinned
    }

    /// The squares that the opponent attacks or defends, or would if the king were not in the way.
    #[inline(always)]
    pub fn attacked(&self) -> Bitboard {
        self.safety.danger
    }

    /// Like [`Position::is_legal`], but faster, since the checks and pins are known.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        Generator::with(&self.position.state, self.safety).is_legal(mv)
    }

    /// Like [`Position::gives_check`].
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.is_legal(mv) & self.position.state.after_ignoring_en_passant(mv).is_check()
    }
}

struct FindSafety<'a>(&'a State);

impl Task for FindSafety<'_> {
    type Output = KingSafety;

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) -> KingSafety {
        KingSafety::of::<C::Quad>(self.0)
    }
}

struct VisitCaptures<'a, F>(&'a State, &'a KingSafety, F);

impl<F: FnMut(Move)> Task for VisitCaptures<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) {
        Generator::with(self.0, *self.1).visit_captures_and_promotions::<C::Quad>(self.2);
    }
}

struct ListQuietMoves<'a>(&'a State, &'a KingSafety, &'a mut MoveList);

impl Task for ListQuietMoves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) {
        // A local copy tells the compiler that writing a move cannot change the state.
        let state = *self.0;
        let generator = Generator::with(&state, *self.1);
        self.2.append(
            #[inline(always)]
            |writer| generator.write_quiet_moves(writer),
        );
    }
}
