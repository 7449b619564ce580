//! `fast` against its plain twin, with a different position in each lane and on every back end.

use super::{Fast, FastStats};
use crate::{
    cpu::{Cpu, Task, dispatch_on_each},
    movegen::State,
    perft::{
        Method, Perft,
        frontier::Tally,
        seeded::{A_STREAM, check_streams},
        stats::{Row, add_move},
        walk,
    },
    position::Position,
};

/// So many plies from each of some positions that agree on the squares of castling.
#[derive(Clone, Copy)]
struct InLanes<'a>(Tally, &'a [State], u32);

impl Task for InLanes<'_> {
    type Output = Vec<u64>;

    fn run<C: Cpu>(self, cpu: C) -> Vec<u64> {
        let (Self(tally, states, depth), mut nodes) = (self, Vec::new());
        let each: Vec<_> = states.iter().collect();
        let count = &mut |walk: &mut dyn walk::Walk| nodes.extend(walk.count_each(&each, depth));
        match tally {
            Tally::Nodes => walk::with_walk::<C, Fast<C>>(cpu, states, count),
            Tally::Stats => walk::with_walk::<C, FastStats<C>>(cpu, states, count),
        }
        nodes
    }
}

fn by_bulk(state: &State, depth: u32) -> Vec<u64> {
    let count = |walk: &mut dyn walk::Walk| Some(walk.count_each(&[state], depth).to_vec());
    Perft::new().method(Method::Bulk).with_walk(Tally::Nodes, &[], count).unwrap()
}

fn by_playing_each_move(state: &State, depth: u32) -> Vec<u64> {
    let mut row = Row::default();
    for mv in Position::of(*state).legal_moves() {
        if depth == 1 {
            add_move(&mut row, state, mv);
        } else {
            let below = by_playing_each_move(&state.after(mv), depth - 1);
            row.iter_mut().zip(below).for_each(|(sum, more)| *sum += more);
        }
    }
    row.to_vec()
}

/// Compares the lanes with the `plain` count, on the first so many `positions` of each stream.
fn compare(tally: Tally, depth: u32, positions: usize, plain: fn(&State, u32) -> Vec<u64>) {
    let compare = |states: &[State]| {
        let plain: Vec<_> = states.iter().map(|state| plain(state, depth)).collect();
        for (back_end, fast) in dispatch_on_each(InLanes(tally, states, depth)) {
            for ((fast, plain), &state) in fast.chunks(tally.columns()).zip(&plain).zip(states) {
                assert_eq!(fast, plain, "{back_end}, depth {depth}: {}", Position::of(state));
            }
        }
    };
    check_streams(|stream| {
        // A batch is as long as the castlings of its positions allow.
        let mut states = Vec::new();
        for position in stream.take(positions) {
            states.push(tally.orient(position.state(), depth));
            if states.len() > 80 || walk::castlers(&states).is_none() {
                compare(&states[..states.len() - 1]);
                states.drain(..states.len() - 1);
            }
        }
        compare(&states);
    });
}

#[test]
fn lanes_agree_with_bulk_on_each_back_end() {
    compare(Tally::Nodes, 2, A_STREAM, by_bulk);
    // At this depth the lanes make the parents too.
    compare(Tally::Nodes, 3, A_STREAM / 16, by_bulk);
}

#[test]
fn statistics_in_lanes_agree_with_playing_each_move_on_each_back_end() {
    compare(Tally::Stats, 1, A_STREAM, by_playing_each_move);
    compare(Tally::Stats, 2, A_STREAM / 16, by_playing_each_move);
}
