//! Saving and loading the game.

use std::{fs::File, io::BufReader, path::Path};

use encoding_rs_io::DecodeReaderBytesBuilder;
use touchmove::Game;

use crate::output_file;

pub fn save(file: &Path, game: &Game) -> Result<(), String> {
    let json = serde_json::to_string_pretty(game).map_err(|error| error.to_string())?;
    output_file::replace(file, &(json + "\n"))
}

pub fn load(file: &Path) -> Result<Game, String> {
    let refuse = |cause: &dyn std::error::Error| format!("cannot load {}: {cause}", file.display());
    let input = File::open(file).map_err(|error| refuse(&error))?;
    // An editor may have added a byte-order mark, or saved it as UTF-16.
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
    serde_json::from_reader(BufReader::new(text)).map_err(|error| refuse(&error))
}
