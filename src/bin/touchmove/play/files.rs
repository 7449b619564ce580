//! Saving and loading the game, as JSON or as PGN.

use std::{
    error::Error,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use touchmove::{
    pgn::{GameTree, Reader},
    text,
    variant::Variant,
};

use super::Game;
use crate::{failure::tell, output_file};

/// A game is held in memory with every position. The longest that the Laws allow has under 18,000
/// plies, and as many comments for its clocks.
const MOST_EVENTS: usize = 100_000;

/// The file that a player means: a name may be in quotes, and `~` is the home folder, as in a shell.
pub fn typed_path(typed: &str) -> PathBuf {
    let unquoted = |quote: char| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or(unquoted('\'')).unwrap_or(typed));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Whether the file's name makes it PGN, as `game.pgn` does.
pub fn is_pgn(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
}

pub fn save(file: &Path, game: &Game) -> Result<(), String> {
    let text = if is_pgn(file) {
        GameTree::from(game).to_string()
    } else {
        serde_json::to_string_pretty(game).map_err(|error| error.to_string())? + "\n"
    };
    output_file::replace(file, &text)
}

/// PGN has only the name of a variant, which may be that of `own`.
pub fn load(file: &Path, own: Option<&Variant>) -> Result<Game, String> {
    let game = if is_pgn(file) { load_pgn(file, own) } else { load_json(file) };
    let game = game.map_err(|cause| format!("cannot load {}: {cause}", file.display()))?;
    for warning in game.warnings() {
        tell(format_args!("warning: {}: {warning}", file.display()));
    }
    Ok(game)
}

fn load_json(file: &Path) -> Result<Game, Box<dyn Error>> {
    let mut text = BufReader::new(text::open(File::open(file)?));
    if matches!(text.fill_buf()?.trim_ascii_start(), [b'[' | b'1', ..]) {
        return Err("this looks like PGN, so its name must end in .pgn".into());
    }
    Ok(serde_json::from_reader(text)?)
}

fn load_pgn(file: &Path, own: Option<&Variant>) -> Result<Game, Box<dyn Error>> {
    let mut reader = Reader::new(File::open(file)?);
    let game = reader.next_game()?.ok_or("it holds no game")?;
    let game = game.with_variants(own.filter(|_| !game.is_standard()));
    if game.replay()?.nth(MOST_EVENTS).is_some() {
        return Err(format!("it is over the limit of {MOST_EVENTS} moves and annotations").into());
    }
    let tree = game.to_tree()?;
    if reader.next_game()?.is_some() {
        return Err("it holds more than one game: give a file with just the one to play".into());
    }
    Ok(Game::try_from(&tree)?)
}
