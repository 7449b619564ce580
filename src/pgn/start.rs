//! From a game's tags to its rules and its first position.

use std::{string::String, sync::LazyLock, vec::Vec};

use super::{GameError, GameErrorKind, RawGame, Warning, WarningKind, raw::Ending};
use crate::{
    position::{Position, Setup},
    text::{decoded, scan::line_end},
    types::CastlingMode,
};

static STANDARD_START: LazyLock<Position> = LazyLock::new(Position::start);

/// The rules that the value of a `Variant` tag stands for, if we play them.
pub(super) fn rules_of(variant: &str) -> Option<CastlingMode> {
    let letters: String =
        variant.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match letters.as_str() {
        "" | "standard" | "standardchess" | "chess" | "normal" | "classical" | "orthodox"
        | "fromposition" => Some(CastlingMode::Standard),
        "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom"
        | "fischerandomchess" | "fischerrandomchess" | "freestyle" | "freestylechess"
        | "wildfr" => Some(CastlingMode::Chess960),
        _ => None,
    }
}

impl RawGame<'_> {
    pub(super) fn start(&self, warnings: &mut Vec<Warning>) -> Result<Position, GameError> {
        let header = &self.record.header;
        if self.record.ending == Ending::TooLong {
            return Err(self.error(0, GameErrorKind::TooLong));
        }
        if let Some(at) = header.damaged {
            let line = decoded(&self.text[at..line_end(self.text, at)]);
            return Err(self.error(at, GameErrorKind::Tag(line.into_owned())));
        }
        let value = |at: Option<usize>| Some((at?, self.tag_at(at?)?.value()));

        let mode = match value(header.variant) {
            None => CastlingMode::Standard,
            Some((at, name)) => rules_of(&name)
                .ok_or_else(|| self.error(at, GameErrorKind::Variant(name.into_owned())))?,
        };
        let fen = value(header.fen).filter(|(_, fen)| !fen.trim().is_empty());
        let (at, setup) = match (fen, value(header.setup)) {
            (Some((at, fen)), _) => {
                (at, Setup::from_fen(fen.replace(char::is_whitespace, " ").trim(), mode))
            }
            (None, Some((at, setup))) if setup == "1" => {
                return Err(self.error(at, GameErrorKind::MissingFen));
            }
            (None, _) if mode == CastlingMode::Standard => return Ok(*STANDARD_START),
            (None, _) => (0, Ok(Setup { castling_mode: mode, ..Setup::start() })),
        };

        let refuse = |error| self.error(at, GameErrorKind::Fen(error));
        let mut setup = setup.map_err(refuse)?;
        for &fault in &setup.drop_void_rights() {
            warnings.push(self.warning(at, WarningKind::DroppedFromFen(fault)));
        }
        setup.to_position().map_err(|faults| refuse(faults.into()))
    }
}
