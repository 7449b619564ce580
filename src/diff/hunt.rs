//! Where to look for a bug when no position is given.

use std::{ops::ControlFlow, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{MAKE_DEPTH, examiner::Examiner, suspects::is_awkward};
use crate::{
    history::Board,
    playable::{AnyPosition, Playable},
    types::CastlingMode,
    uci::{ClientError, Question},
    variant::VariantMove,
};

const WELL_KNOWN: &str = include_str!("../../perft-suite/well-known.epd");
const CHESS960: &str = include_str!("../../perft-suite/chess960.epd");
const THEMES: [&str; 5] = [
    include_str!("../../perft-suite/en-passant.epd"),
    include_str!("../../perft-suite/castling.epd"),
    include_str!("../../perft-suite/promotion.epd"),
    include_str!("../../perft-suite/pins.epd"),
    include_str!("../../perft-suite/checks.epd"),
];

const DEFAULT_DEPTH: u32 = 4;
/// Many shallow counts meet more kinds of position than a few deep ones.
const RANDOM_DEPTH: u32 = 3;
const LONGEST_GAME: usize = 120;
/// A variant has no built-in positions, so a conclusive hunt needs this many random games.
const GAMES_OF_A_VARIANT: usize = 50;

pub(super) fn hunt(
    examiner: &mut Examiner<'_>,
    usual_start: &AnyPosition,
) -> Result<(), ClientError> {
    let (positions, diff) = (built_in(usual_start), examiner.diff);
    let only_searches = examiner.engine.only_searches();
    let deepest = if only_searches { 1 } else { diff.depth.unwrap_or(DEFAULT_DEPTH) };
    let needed_depth = if only_searches { 1 } else { MAKE_DEPTH };
    let mut is_complete = deepest >= needed_depth;
    for depth in 1..=deepest {
        let is_needed = depth == needed_depth.min(deepest);
        // The shallower pass gives simpler reports, but finds nothing that the needed one does not.
        let time = if depth < needed_depth { diff.time / 5 } else { diff.time / 2 };
        for (number, position) in (1..).zip(&positions) {
            let question = Question::new(position, &[], depth);
            let is_due = if is_needed {
                is_complete &= examiner.may_finish();
                (examiner.may_finish() || examiner.report.positions == 0)
                    && (!only_searches || is_worth_asking(examiner, &question, time)?)
            } else {
                !examiner.left_of(time).is_zero()
                    && (depth < needed_depth || !examiner.knows_a_bug())
                    && is_worth_asking(examiner, &question, time)?
            };
            if is_due {
                examiner.report.positions = examiner.report.positions.max(number);
                if examiner.examine(&question)?.is_break() {
                    return Ok(());
                }
            }
        }
    }

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(diff.seed);
    // One game shows whether the engine makes the moves that it is given.
    let is_standard = usual_start.variant().is_standard();
    let mut needed_games = if is_standard { 1 } else { GAMES_OF_A_VARIANT };
    while deepest > 0
        && (!examiner.left_of(diff.time).is_zero() || needed_games > 0 && examiner.may_finish())
    {
        needed_games = needed_games.saturating_sub(1);
        let opening = opening(usual_start, &mut rng);
        let start = if rng.random() { opening } else { positions.choose(&mut rng).cloned() };
        let start = start.unwrap_or_else(|| usual_start.clone());
        let moves = random_game(&start, &mut rng);
        let depth = if examiner.knows_a_bug() { MAKE_DEPTH } else { RANDOM_DEPTH };
        let question = Question::new(&start, &moves, deepest.min(depth));
        if (!only_searches || is_awkward(&question.position()))
            && after_game(examiner, question)?.is_break()
        {
            break;
        }
    }
    examiner.report.is_conclusive = is_complete && needed_games == 0;
    Ok(())
}

/// A search has nothing to choose in a game that is over, and a count must fit the `time`.
fn is_worth_asking(
    examiner: &Examiner<'_>,
    question: &Question<'_>,
    time: Duration,
) -> Result<bool, ClientError> {
    if examiner.engine.only_searches() {
        let board = Board::new(question.position());
        return Ok(board.evident_outcome().is_none() && board.claims().is_empty());
    }
    Ok(question.depth == 1 || examiner.has_time_for(examiner.our_count(question)?.nodes, time))
}

/// Examines the end of a random game, as deeply as there is time for.
fn after_game(
    examiner: &mut Examiner<'_>,
    mut question: Question<'_>,
) -> Result<ControlFlow<()>, ClientError> {
    while !is_worth_asking(examiner, &question, examiner.diff.time)? {
        if question.depth == 1 {
            return Ok(ControlFlow::Continue(()));
        }
        question.depth -= 1;
    }
    examiner.report.positions += 1;
    let flow = examiner.examine(&question)?;
    // The user did not give this game, so the report shows its moves as part of the path to the bug.
    if let Some(found) = &mut examiner.report.disagreement
        && flow.is_break()
        && found.root == question.position()
    {
        (found.root, found.path) = (question.start, [question.moves, &found.path].concat());
    }
    Ok(flow)
}

/// In Chess960, one of its start positions.
fn opening(usual_start: &AnyPosition, rng: &mut Xoshiro256PlusPlus) -> Option<AnyPosition> {
    let is_shuffled = usual_start.castling_mode() == CastlingMode::Chess960;
    let shuffled =
        is_shuffled.then(|| usual_start.variant().chess960(rng.random_range(0..960)))??;
    Some(usual_start.with_fen(&shuffled.fen()).ok()?.0)
}

/// The well-known positions, and then one of each theme in turn, so that every rule is met early.
/// They are positions of standard chess, so a variant gets only its start position.
fn built_in(usual_start: &AnyPosition) -> Vec<AnyPosition> {
    if !usual_start.variant().is_standard() {
        return Vec::from([usual_start.clone()]);
    }
    let mode = usual_start.castling_mode();
    let read = |file: &str| -> Vec<AnyPosition> {
        let fens = file.lines().filter_map(|line| Some(line.split_once(" ;D")?.0));
        fens.filter_map(|fen| Some(usual_start.with_fen(fen).ok()?.0)).collect()
    };
    let files = (mode == CastlingMode::Chess960).then_some(CHESS960).into_iter().chain(THEMES);
    let themes: Vec<_> = files.map(read).collect();
    let longest = themes.iter().map(Vec::len).max().unwrap_or(0);
    let mut positions = read(WELL_KNOWN);
    // A file has three positions for each of its cases. The first of every case comes first.
    for place in (0..3).flat_map(|first| (first..longest).step_by(3)) {
        positions.extend(themes.iter().filter_map(|theme| theme.get(place).cloned()));
    }
    positions
}

fn random_game(start: &AnyPosition, rng: &mut Xoshiro256PlusPlus) -> Vec<VariantMove> {
    let (mut position, plies) = (start.clone(), rng.random_range(1..=LONGEST_GAME));
    let next_move = || {
        // Sorted, so that a seed means the same on every machine.
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| position.uci(mv));
        let mv = *moves.choose(rng)?;
        position = position.after_unchecked(mv);
        Some(mv)
    };
    std::iter::from_fn(next_move).take(plies).collect()
}
