//! Walking the tree down to where a [`Counter`] takes over.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{
    cpu::Cpu,
    movegen::{Generator, Siblings, State},
    types::{Bitboard, Color, Move, MoveList, Square, Wing},
};

/// Counts the last plies below each position that it is given. It may put off the work until `close`.
pub(super) trait Counter<C: Cpu> {
    /// The number of plies that it counts.
    const PLIES: u32;

    /// A counter for the trees below `roots`, which are [`oriented`].
    fn new(cpu: C, roots: &[State]) -> Self;

    /// Starts this many subtotals, each at zero.
    fn open(&mut self, subtotals: usize);

    fn add(&mut self, state: &State, subtotal: usize);

    /// Adds the positions after the `moves` of `state`.
    fn add_children(&mut self, state: &State, moves: &[Move], subtotals: Subtotals);

    /// For each subtotal, the nodes below the positions that were added to it.
    fn close(&mut self) -> &[u64];
}

/// The subtotals of some positions: all the same one if `step` is 0, and one each if it is 1.
#[derive(Clone, Copy)]
pub(super) struct Subtotals {
    first: usize,
    pub(super) step: usize,
}

impl Subtotals {
    #[inline(always)]
    pub(super) fn of(self, position: usize) -> usize {
        self.first + self.step * position
    }
}

/// The `bulk` method: the last ply's moves are generated as sets, and counted but not played.
pub(super) struct Bulk(Vec<u64>);

impl<C: Cpu> Counter<C> for Bulk {
    const PLIES: u32 = 1;

    fn new(_: C, _: &[State]) -> Self {
        Self(Vec::new())
    }

    fn open(&mut self, subtotals: usize) {
        self.0.clear();
        self.0.resize(subtotals, 0);
    }

    #[inline(always)]
    fn add(&mut self, state: &State, subtotal: usize) {
        self.0[subtotal] += Generator::on::<C::Quad>(state).count() as u64;
    }

    #[inline(always)]
    fn add_children(&mut self, state: &State, moves: &[Move], subtotals: Subtotals) {
        // With a constant turn, every pawn direction and rank is a constant. The copy for no castling
        // rights has no code to castle.
        let state = State { turn: Color::White, ..*state };
        if state.castling.is_empty() {
            self.add_siblings::<C>(State { castling: Bitboard::EMPTY, ..state }, moves, subtotals);
        } else {
            self.add_siblings::<C>(state, moves, subtotals);
        }
    }

    fn close(&mut self) -> &[u64] {
        &self.0
    }
}

impl Bulk {
    #[inline(always)]
    fn add_siblings<C: Cpu>(&mut self, state: State, moves: &[Move], subtotals: Subtotals) {
        let siblings = Siblings::of::<C::Quad>(&state);
        for (place, &mv) in moves.iter().enumerate() {
            let child = state.after(mv);
            let moves = Generator::with(&child, siblings.safety::<C::Quad>(&child, mv)).count();
            self.0[subtotals.of(place)] += moves as u64;
        }
    }
}

/// The deepest subtree that a counter sums in one batch. That is large enough to keep its lanes full,
/// and small enough to stop promptly and to stay within 64 bits.
const DEEPEST_BATCH: u32 = 5;

/// Positions that are not made yet. Each of the `parents` has the next so many of the `moves`.
#[derive(Clone, Copy)]
pub(super) struct Children<'a> {
    pub(super) parents: &'a [State],
    pub(super) counts: &'a [u16],
    pub(super) moves: &'a [Move],
}

impl<'a> Children<'a> {
    /// Each parent with its moves.
    #[inline(always)]
    fn families(self) -> impl Iterator<Item = (&'a State, &'a [Move])> {
        let Self { parents, counts, mut moves } = self;
        let own = move |&count: &u16| moves.split_off(..count.into()).unwrap_or_default();
        parents.iter().zip(counts.iter().map(own))
    }

    pub(super) fn states(self) -> impl Iterator<Item = State> {
        self.families().flat_map(|(parent, moves)| moves.iter().map(|&mv| parent.after(mv)))
    }
}

/// One method on one back end.
pub(super) trait Walk {
    /// The nodes below each of `states`, at a `depth` from [`Counter::PLIES`] to [`DEEPEST_BATCH`].
    fn count_each(&mut self, states: &[&State], depth: u32) -> &[u64];

    /// The nodes two plies below each of the `children`.
    fn count_two_plies(&mut self, children: Children<'_>) -> &[u64];
}

/// `root` or its mirror image: the one in which Black makes the last move of `depth`.
pub(super) fn oriented(root: &State, depth: u32) -> State {
    if (root.turn == Color::White) == depth.is_multiple_of(2) { *root } else { root.mirrored() }
}

/// A few of the `roots` that together have every castling right that any root has. Returns `None` if
/// two roots castle from different squares, as Chess960 games may.
pub(super) fn castlers(roots: &[State]) -> Option<Vec<State>> {
    let (mut pairs, mut castlers) = ([[None; 2]; 2], Vec::new());
    for (root, color) in roots.iter().flat_map(|root| Color::ALL.map(|color| (root, color))) {
        for pair @ (king, rook) in root.castling_pairs(color) {
            match pairs[color.index()][Wing::of(king, rook) as usize].replace(pair) {
                None => castlers.push(*root),
                Some(earlier) if earlier != pair => return None,
                Some(_) => {}
            }
        }
    }
    // The lanes identify a right by its rook's square, so the two wings must have different squares.
    let rook = |pair: Option<(Square, Square)>| pair.map(|(_, rook)| rook);
    pairs.iter().all(|&[a, b]| a.is_none() || rook(a) != rook(b)).then_some(castlers)
}

/// Hands `work` a walk with this counter, for the trees below `roots`.
pub(super) fn with_walk<C: Cpu, K: Counter<C>>(
    cpu: C,
    roots: &[State],
    work: &mut dyn FnMut(&mut dyn Walk),
) {
    work(&mut Feeder { cpu, counter: K::new(cpu, roots) });
}

/// The nodes `depth` plies below `state`, at least [`Counter::PLIES`]; `None` if stopped.
pub(super) fn count_unhashed(
    walk: &mut dyn Walk,
    state: &State,
    depth: u32,
    stop: &AtomicBool,
) -> Option<u128> {
    if stop.load(Ordering::Relaxed) {
        return None;
    }
    if depth <= DEEPEST_BATCH {
        return Some(walk.count_each(&[state], depth)[0].into());
    }
    let mut moves = MoveList::new();
    state.legal_moves_into(&mut moves);
    moves.iter().map(|&mv| count_unhashed(walk, &state.after(mv), depth - 1, stop)).sum()
}

struct Feeder<C, K> {
    cpu: C,
    counter: K,
}

impl<C: Cpu, K: Counter<C>> Walk for Feeder<C, K> {
    fn count_each(&mut self, states: &[&State], depth: u32) -> &[u64] {
        self.counter.open(states.len());
        for (subtotal, state) in states.iter().enumerate() {
            self.feed(state, depth, subtotal);
        }
        self.counter.close()
    }

    fn count_two_plies(&mut self, children: Children<'_>) -> &[u64] {
        self.counter.open(children.moves.len());
        if K::PLIES == 2 {
            self.cpu.enter(
                #[inline(always)]
                || {
                    let mut first = 0;
                    for (parent, moves) in children.families() {
                        self.counter.add_children(parent, moves, Subtotals { first, step: 1 });
                        first += moves.len();
                    }
                },
            );
        } else {
            children.states().enumerate().for_each(|(place, state)| self.feed(&state, 2, place));
        }
        self.counter.close()
    }
}

impl<C: Cpu, K: Counter<C>> Feeder<C, K> {
    /// Hands the counter every position of its depth in this tree.
    #[inline(always)]
    fn feed(&mut self, state: &State, depth: u32, subtotal: usize) {
        self.cpu.enter(
            #[inline(always)]
            || {
                if depth == K::PLIES {
                    return self.counter.add(state, subtotal);
                }
                let mut moves = MoveList::new();
                state.legal_moves_into(&mut moves);
                if depth == K::PLIES + 1 {
                    self.counter.add_children(
                        state,
                        &moves,
                        Subtotals { first: subtotal, step: 0 },
                    );
                } else {
                    for &mv in &moves {
                        self.feed(&state.after(mv), depth - 1, subtotal);
                    }
                }
            },
        );
    }
}
