//! Reading, checking and writing games in Portable Game Notation.
//!
//! A [`Reader`] splits a stream into [`RawGame`]s, whose moves are only read on request. So skipping a
//! game costs almost nothing, and a bad game never keeps the next from being read.
//!
//! | to | call |
//! |---|---|
//! | choose games | [`Selection`], or [`RawGame::tag`] |
//! | check a game and get its last position | [`RawGame::check`] |
//! | iterate over moves, comments and variations | [`RawGame::replay`] |
//! | keep, edit and write a game | [`RawGame::to_tree`] |
//! | write a game of any length again, tidied | [`RawGame::write_pgn`] |
//! | read bytes that are in memory, without `std` | [`Games`] |
//! | share the work between threads | [`Reader::next_batch`] |
//!
//! ```
//! use touchmove::{Position, pgn::Reader};
//!
//! let file = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White \"Bo\"]\n\n1. Ke2 *\n";
//! let mut reader = Reader::new(file.as_bytes());
//!
//! let game = reader.next_game()?.unwrap();
//! assert_eq!(game.tag("White").unwrap(), "Ann");
//! assert!(game.read_as::<Position>().check()?.position.is_checkmate());
//!
//! let error = reader.next_game()?.unwrap().check().unwrap_err();
//! assert_eq!(error.to_string(), "line 7, game 2: move 1. \"Ke2\": White's own pawn is on e2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
#[cfg(feature = "streams")]
mod batch;
mod build;
mod error;
mod games;
#[cfg(feature = "streams")]
mod in_order;
mod languages;
mod movetext;
mod raw;
#[cfg(feature = "streams")]
mod reader;
mod referee;
mod replay;
mod result;
mod rules;
mod score;
mod selection;
mod slips;
mod split;
mod start;
mod symbols;
mod syntax;
#[cfg(feature = "tables")]
mod table;
mod tag;
mod tag_values;
mod tokens;
mod tree;
mod unchecked;
mod words;
mod wrap;
mod write;
mod write_tags;

pub use annotation::{Comment, Eval, Nag};
#[cfg(feature = "streams")]
pub use batch::Batch;
pub use error::{GameError, GameErrorKind, Warning, WarningKind};
pub use games::Games;
#[cfg(feature = "streams")]
#[doc(hidden)]
pub use in_order::map_in_order;
pub use raw::{RawGame, Summary};
#[cfg(feature = "streams")]
pub use reader::Reader;
pub use replay::{Event, Replay};
pub use result::GameResult;
pub use selection::{Selection, SelectionError};
#[cfg(feature = "tables")]
pub use table::{Column, Table, Values};
use tag::Tag;
pub use tree::{EditError, GameTree, Node, NodeId, NodeMut};
#[doc(hidden)]
pub use unchecked::{UncheckedWords, Word};

#[cfg(feature = "streams")]
pub use crate::text::Encoding;

/// The longest game, in bytes.
const LONGEST_GAME: usize = 16 << 20;
/// How many variations may be open at once.
const DEEPEST_VARIATION: usize = 1000;
/// How many tags of different names a game may have.
const MOST_TAGS: usize = 100_000;
