//! What other programs call chess and the built-in variants.

use alloc::string::String;

use super::{BUILT_IN, RESERVED, Variant, built, index_of};
use crate::{text::is_same_name, types::CastlingMode};

/// The names of chess and of Chess960 that no user's variant may have. Users' files must open in
/// every release, so these lists never grow.
const CHESS: &str = ",standard,standard chess,chess,normal,classical,orthodox,from position";
const CHESS960: &str = "chess960,960,frc,dfrc,fischerandom,fischer random,fischerandom chess,\
                        fischer random chess,freestyle,freestyle chess,wild/fr";

/// More names for each variant, from lichess, chess.com, Cute Chess, XBoard and its servers,
/// python-chess and Fairy-Stockfish. A user's variant may have one, and then comes first.
const ALIASES: [(&str, &str); 8] = [
    ("chess", "regular,illegal,odds,fide,normal,classical,orthodox"),
    ("3check", "3 checks,three checks,wild/25"),
    ("kingofthehill", "koth"),
    ("crazyhouse", "zh,house,wild/23"),
    ("atomic", "atom,wild/27"),
    ("antichess", "anti,losing"),
    ("giveaway", "wild/26"),
    ("racingkings", "racing,race"),
];
const MORE_CHESS960: &str = "double fischer random,9lx,chess9lx,wild/22";

fn is_among(names: &str, name: &str) -> bool {
    names.split(',').any(|known| is_same_name(known, name))
}

impl Variant {
    /// How a game castles, if `name` is one that always means standard chess or Chess960.
    pub(crate) fn standard_mode_named(name: &str) -> Option<CastlingMode> {
        if is_among(CHESS, name) {
            return Some(CastlingMode::Standard);
        }
        is_among(CHESS960, name).then_some(CastlingMode::Chess960)
    }

    /// Whether `name` is one of Chess960's. It reads ASCII alone, which spares a page Unicode's tables.
    pub(crate) fn names_chess960(name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase())
        }
        let mut known = [CHESS960, MORE_CHESS960].into_iter().flat_map(|it| it.split(','));
        known.any(|known| letters(known).eq(letters(name)))
    }

    /// The variant other than chess whose title is exactly this, as in nearly any file.
    pub(crate) fn titled(title: &str) -> Option<Self> {
        BUILT_IN.iter().position(|&(_, own, _)| own == title).filter(|&index| index > 0).map(built)
    }

    /// The rules that a `Variant` tag names. Any name may end in `chess`, and have `960` in it.
    pub(crate) fn named_in_pgn(name: &str) -> Option<(Self, CastlingMode)> {
        let of_chess = Self::standard_mode_named(name)
            .or_else(|| is_among(MORE_CHESS960, name).then_some(CastlingMode::Chess960));
        if let Some(mode) = of_chess {
            return Some((Self::standard(), mode));
        }
        let letters: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
        let mode =
            if letters.contains("960") { CastlingMode::Chess960 } else { CastlingMode::Standard };
        let index = |name: &str| {
            let alias = ALIASES.iter().find(|(_, aliases)| is_among(aliases, name));
            index_of(alias.map_or(name, |(own, _)| own))
        };
        let bare = letters.replace("chess960", "").replace("960", "");
        let index = index(&bare).or_else(|| index(bare.strip_suffix("chess")?))?;
        Some((built(index), mode))
    }

    /// Whether PGN would read a game with this name under other rules than a user's own.
    pub(in crate::variant) fn is_reserved(name: &str) -> bool {
        index_of(name).is_some_and(|index| index < RESERVED)
            || Self::standard_mode_named(name).is_some()
    }
}
