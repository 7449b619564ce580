//! Generating moves, all at once or in stages.

use std::mem::MaybeUninit;

use touchmove::{Backend, Move, MoveList, OnBackend, Position, with_backend};

use super::{TouchmovePosition, inner};
use crate::{
    TOUCHMOVE_MAX_MOVES,
    error::{Failure, TouchmoveCode, TouchmoveError, give, guard, required},
    moves::TouchmoveMove,
};

/// A stage: every legal move. In check, these are the evasions.
pub const TOUCHMOVE_ALL_MOVES: u32 = 0;
/// A stage: every capture, en passant included, and every promotion.
pub const TOUCHMOVE_CAPTURES_AND_PROMOTIONS: u32 = 1;
/// A stage: every move that neither captures nor promotes, castling included.
pub const TOUCHMOVE_QUIET_MOVES: u32 = 2;
/// A stage: the captures alone, without the promotions by a push.
pub const TOUCHMOVE_CAPTURES: u32 = 3;

/// Room for the moves of any position. It need not be initialised.
#[repr(C)]
pub struct TouchmoveMoveList {
    /// How many moves there are.
    pub count: usize,
    /// The moves, in no specified order.
    pub moves: [MaybeUninit<TouchmoveMove>; TOUCHMOVE_MAX_MOVES],
}

struct Stage<'a, const STAGE: u32>(&'a Position, &'a mut TouchmoveMoveList);

impl<const STAGE: u32> OnBackend for Stage<'_, STAGE> {
    type Output = ();

    #[inline(always)]
    fn run<B: Backend>(self, backend: B) {
        let Self(position, TouchmoveMoveList { count, moves }) = self;
        let generator = position.generator_on(backend);
        if STAGE == TOUCHMOVE_CAPTURES_AND_PROMOTIONS {
            let mut length = 0;
            generator.visit_captures_and_promotions(
                #[inline(always)]
                |mv: Move| {
                    if let Some(slot) = moves.get_mut(length) {
                        slot.write(mv.to_bits());
                        length += 1;
                    }
                },
            );
            *count = length;
        } else {
            let mut list = MoveList::new();
            if STAGE == TOUCHMOVE_QUIET_MOVES {
                generator.quiet_moves(&mut list);
            } else {
                generator.captures(&mut list);
            }
            *count = copy(&list, moves);
        }
    }
}

#[inline(always)]
fn copy(list: &[Move], slots: &mut [MaybeUninit<TouchmoveMove>]) -> usize {
    slots.iter_mut().zip(list).for_each(|(slot, mv)| _ = slot.write(mv.to_bits()));
    list.len().min(slots.len())
}

/// Fills the list with the legal moves of one stage, such as `TOUCHMOVE_QUIET_MOVES`.
#[no_mangle]
pub extern "C" fn touchmove_position_moves(
    position: Option<&TouchmovePosition>,
    stage: u32,
    out: Option<&mut MaybeUninit<TouchmoveMoveList>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let position = inner(position)?;
        if stage > TOUCHMOVE_CAPTURES {
            return Err(Failure::new(
                TouchmoveCode::InvalidArgument,
                format!("{stage} is no stage"),
            ));
        }
        let moves = [const { MaybeUninit::uninit() }; TOUCHMOVE_MAX_MOVES];
        let list = required(out, "out")?.write(TouchmoveMoveList { count: 0, moves });
        match stage {
            TOUCHMOVE_ALL_MOVES => list.count = copy(&position.legal_moves(), &mut list.moves),
            TOUCHMOVE_QUIET_MOVES => with_backend(Stage::<TOUCHMOVE_QUIET_MOVES>(position, list)),
            TOUCHMOVE_CAPTURES => with_backend(Stage::<TOUCHMOVE_CAPTURES>(position, list)),
            _ => with_backend(Stage::<TOUCHMOVE_CAPTURES_AND_PROMOTIONS>(position, list)),
        }
        Ok(())
    })
}

/// Gives the number of legal moves, which is quicker to find than the moves.
#[no_mangle]
pub extern "C" fn touchmove_position_count_moves(
    position: Option<&TouchmovePosition>,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || give(out, inner(position)?.count_legal_moves()))
}
