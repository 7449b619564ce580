//! Refereed games: making them, playing moves, and asking how they stand.

mod clocks;
mod endings;
mod files;

use std::{ffi::c_char, mem::MaybeUninit};

use touchmove::{Attempt, ClockStart, DrawPolicy, Game, GameOptions, TimeControl};

use crate::{
    board::{TouchmoveBoard, check_flags},
    error::{Failure, TouchmoveCode, TouchmoveError, give, guard, hand_over, required},
    memory::read_text,
    status::{TouchmoveStatus, color_bit, read_color, status},
};

/// A flag: threefold repetition and the fifty-move rule end the game with no claim.
pub const TOUCHMOVE_AUTOMATIC_DRAWS: u32 = 4;
/// A flag: no clock runs until both sides have moved.
pub const TOUCHMOVE_CLOCKS_AFTER_FIRST_MOVES: u32 = 8;

/// A game between two players, with its turns, offers, claims and clocks.
pub struct TouchmoveGame(Game);

/// How a refereed game stands.
#[repr(C)]
pub struct TouchmoveGameState {
    /// The turn, the claims and the outcome.
    pub status: TouchmoveStatus,
    /// The colour whose draw offer stands, or 0.
    pub draw_offer: u8,
    /// How many moves led to the position now.
    pub ply: usize,
    /// The greatest ply that `touchmove_game_go_to` can reach.
    pub last_ply: usize,
    /// How often the position has stood, this time included.
    pub repetitions: usize,
}

/// Makes a game that starts with the board's moves. Free it with `touchmove_game_free`.
///
/// A time control is as in PGN, such as "180+2". White's is "" for no clocks, and Black's is "" for
/// the same as White's. `flags` is 0, or any of `TOUCHMOVE_AUTOMATIC_DRAWS` and
/// `TOUCHMOVE_CLOCKS_AFTER_FIRST_MOVES` joined with `|`.
///
/// # Safety
///
/// Both time controls end with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_game_new(
    board: Option<&TouchmoveBoard>,
    white_control: *const c_char,
    black_control: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut TouchmoveGame>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let TouchmoveBoard(history) = required(board, "board")?;
        // SAFETY: the caller promises the NULs, and the texts are not kept.
        let (white, black) = unsafe {
            (read_text(white_control, "white_control")?, read_text(black_control, "black_control")?)
        };
        let moves = history.moves().flatten().map(Attempt::Move);
        let game = Game::replay(*history.start(), options(&white, &black, flags)?, moves);
        hand_over(out, TouchmoveGame(game?))
    })
}

fn options(white: &str, black: &str, flags: u32) -> Result<GameOptions, Failure> {
    check_flags(flags, TOUCHMOVE_AUTOMATIC_DRAWS | TOUCHMOVE_CLOCKS_AFTER_FIRST_MOVES)?;
    let mut options = GameOptions::new();
    if flags & TOUCHMOVE_AUTOMATIC_DRAWS != 0 {
        options = options.draw_policy(DrawPolicy::Automatic);
    }
    if flags & TOUCHMOVE_CLOCKS_AFTER_FIRST_MOVES != 0 {
        options = options.clock_start(ClockStart::AfterFirstMoves);
    }
    let read = |text: &str, whose| {
        let bad = |why| format!("{whose} time control: {why}");
        text.parse::<TimeControl>()
            .map_err(|why| Failure::new(TouchmoveCode::InvalidArgument, bad(why)))
    };
    Ok(match (white, black) {
        ("", "") => options,
        (_, "") => options.time_control(read(white, "the")?),
        _ => options.time_controls(read(white, "White's")?, read(black, "Black's")?),
    })
}

/// Frees a game. Like `free`, it does nothing with NULL.
#[no_mangle]
pub extern "C" fn touchmove_game_free(game: Option<Box<TouchmoveGame>>) {
    drop(game);
}

/// Makes a board with the position now and the moves that led to it. Free it with
/// `touchmove_board_free`.
#[no_mangle]
pub extern "C" fn touchmove_game_board(
    game: Option<&TouchmoveGame>,
    out: Option<&mut MaybeUninit<*mut TouchmoveBoard>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || hand_over(out, TouchmoveBoard(required(game, "game")?.0.board().clone())))
}

/// Gives how the game stands. It is as slow as `touchmove_status`.
#[no_mangle]
pub extern "C" fn touchmove_game_state(
    game: Option<&TouchmoveGame>,
    out: Option<&mut MaybeUninit<TouchmoveGameState>>,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let TouchmoveGame(game) = required(game, "game")?;
        let state = TouchmoveGameState {
            status: status(game.position(), game.outcome(), &game.claims()),
            draw_offer: game.draw_offer().map_or(0, color_bit),
            ply: game.ply(),
            last_ply: game.last_ply(),
            repetitions: game.repetitions(),
        };
        give(out, state)
    })
}

/// Makes that colour's move, in SAN or UCI notation, and presses the clock. It then looks for a dead
/// position, so it is as slow as `touchmove_status`.
///
/// # Safety
///
/// `text` ends with a NUL.
#[no_mangle]
pub unsafe extern "C" fn touchmove_game_play(
    game: Option<&mut TouchmoveGame>,
    color: u8,
    text: *const c_char,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        // SAFETY: the caller promises the NUL, and the text is not kept.
        let text = unsafe { read_text(text, "text") }?;
        Ok(required(game, "game")?.0.play(read_color(color)?, &*text).map(drop)?)
    })
}

/// Undoes or redoes moves until `ply` of them stand, with the clocks as they were then.
#[no_mangle]
pub extern "C" fn touchmove_game_go_to(
    game: Option<&mut TouchmoveGame>,
    ply: usize,
    error: Option<&mut MaybeUninit<TouchmoveError>>,
) -> TouchmoveCode {
    guard(error, || {
        let TouchmoveGame(game) = required(game, "game")?;
        game.go_to(ply).then_some(()).ok_or_else(|| {
            let message = format!("ply {ply} is not from 0 to {}", game.last_ply());
            Failure::new(TouchmoveCode::InvalidArgument, message)
        })
    })
}
