//! PGN and packed positions, through the library and through the binary.

mod command;
mod dialects;
mod encodings;
mod errors;
mod files;
mod movetext;
mod packed;
mod random;
mod selection;
mod tables;
mod tree;
mod typed;

use std::io::Read;

use touchmove::{
    Playable,
    pgn::{Event, GameError, GameTree, RawGame, Reader},
};

use crate::support::{binary, positions};

/// What `look` makes of each game of `input`.
fn each<T>(input: impl Read, mut look: impl FnMut(RawGame<'_>) -> T) -> Vec<T> {
    let mut reader = Reader::new(input);
    std::iter::from_fn(|| reader.next_game().unwrap().map(&mut look)).collect()
}

/// A game's events and its result on one line, with the moves in UCI notation.
fn outline(game: &RawGame<'_>) -> Result<String, GameError> {
    let mut replay = game.replay()?;
    let mut words = Vec::new();
    while let Some(event) = replay.next() {
        words.push(match event? {
            Event::Move(mv) => replay.previous().uci(mv).to_string(),
            Event::NullMove => "0000".into(),
            Event::Nag(nag) => nag.to_string(),
            Event::Comment(comment) => format!("{{{}}}", comment.text()),
            Event::StartVariation => "(".into(),
            Event::EndVariation => ")".into(),
            other => panic!("{other:?}"),
        });
    }
    words.push(replay.result().to_string());
    Ok(words.join(" "))
}

/// The outline or the error of each game.
fn outlines(text: impl AsRef<[u8]>) -> Vec<String> {
    each(text.as_ref(), |game| outline(&game).unwrap_or_else(|error| error.to_string()))
}

fn tree(text: &str) -> GameTree {
    let [tree] =
        each(text.as_bytes(), |game| game.read_as().to_tree().unwrap()).try_into().unwrap();
    tree
}
