//! Picking games by their tags, their length and the positions that they reach.

mod comparison;
mod target;

use alloc::{format, string::String, vec::Vec};

use comparison::{Comparison, Operator, lower_case};
use smallvec::SmallVec;
use target::Target;

use super::{GameError, RawGame, Tag, tag_values::TagName};
use crate::{playable::Playable, position::Position, text::excerpt};

/// A condition or a column that is malformed. The message has an example of a good one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", excerpt(.text))]
pub struct SelectionError {
    text: String,
    cause: String,
}

impl SelectionError {
    pub(super) fn expected(text: &str, what: &str) -> Self {
        Self { text: text.into(), cause: format!("expected {what}") }
    }
}

/// Conditions on a game, all of which it must meet. `docs/finding-games.md` gives their rules.
///
/// ```
/// use touchmove::pgn::{Games, Selection};
///
/// let file = b"[WhiteElo \"2100\"] 1. Nf3 d5 2. d4 * [WhiteElo \"900\"] 1. d4 d5 2. Nf3 *";
/// let selection = Selection::new()
///     .tag("WhiteElo>=2000")?
///     .position("rnbqkbnr/ppp1pppp/8/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R")?;
/// assert!(Games::new(file).map(|game| selection.picks(&game)).eq([Ok(true), Ok(false)]));
/// # Ok::<(), touchmove::pgn::SelectionError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    tags: Vec<(TagName, Comparison)>,
    /// The words of each player's name, in lower case.
    players: Vec<Vec<String>>,
    plies: Vec<(Operator, usize)>,
    targets: Vec<Target>,
}

impl Selection {
    /// The selection that picks every game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a comparison of a tag, by `=`, `!=`, `<`, `<=`, `>`, `>=`, or `~` for "contains".
    ///
    /// # Errors
    ///
    /// If the condition is malformed, or its value is not of the kind that the tag holds.
    pub fn tag(mut self, condition: &str) -> Result<Self, SelectionError> {
        let text = condition.trim();
        let length = text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, rest) = text.split_at(length.unwrap_or(text.len()));
        let malformed = "a tag, one of = != < <= > >= ~, and a value, as in WhiteElo>=2000";
        let read = Operator::read(rest).filter(|_| !name.is_empty()).ok_or(malformed);
        let name = TagName::new(name);
        let comparison = read.and_then(|(it, value)| Comparison::new(name.kind(), it, value));
        self.tags.push((name, comparison.map_err(|it| SelectionError::expected(condition, it))?));
        Ok(self)
    }

    /// Adds a player of either colour, whose name has each word of `name`, in any case and order.
    ///
    /// # Errors
    ///
    /// If `name` has no word.
    pub fn player(mut self, name: &str) -> Result<Self, SelectionError> {
        let words: Vec<_> = words(&lower_case(name)).map(String::from).collect();
        if words.is_empty() {
            return Err(SelectionError::expected(name, "a name, such as Carlsen"));
        }
        self.players.push(words);
        Ok(self)
    }

    /// Adds a length of the main line: `40`, a comparison such as `>=40`, or a range such as `40..80`,
    /// which includes both ends.
    ///
    /// # Errors
    ///
    /// If the condition is malformed.
    pub fn plies(mut self, condition: &str) -> Result<Self, SelectionError> {
        let range = condition.split_once("..").or_else(|| condition.split_once('-'));
        let bounds = match (Operator::read(condition), range) {
            (Some(bound), _) => Vec::from([bound]),
            (None, Some((least, most))) => {
                let ends = [(Operator::AtLeast, least), (Operator::AtMost, most)];
                ends.into_iter().filter(|(_, end)| !end.trim().is_empty()).collect()
            }
            (None, None) => Vec::from([(Operator::Equal, condition)]),
        };
        let read = |(it, number): (_, &str)| {
            Some((it, number.trim().parse().ok().filter(|_| it != Operator::Contains)?))
        };
        let bounds: Option<Vec<_>> = bounds.into_iter().map(read).collect();
        let bounds = bounds.filter(|it| !it.is_empty() && it.is_sorted_by_key(|it| it.1));
        let example = "a number of plies, such as 40, >=40 or 40..80";
        self.plies.extend(bounds.ok_or_else(|| SelectionError::expected(condition, example))?);
        Ok(self)
    }

    /// Adds a position that the main line must reach. Of the FEN, only the fields that are given are
    /// compared, and never the counters.
    ///
    /// # Errors
    ///
    /// If the FEN is malformed, or has a castling right without its king or rook.
    pub fn position(mut self, fen: &str) -> Result<Self, SelectionError> {
        let example = "a FEN or its placement, such as 8/8/8/4k3/8/8/4P3/4K3";
        let error = |cause| SelectionError {
            text: fen.into(),
            cause: format!("{cause}; expected {example}"),
        };
        self.targets.push(Target::position(fen).map_err(error)?);
        Ok(self)
    }

    /// Adds a material such as `KRPvKR` that the main line must reach, with either colour as the first
    /// side.
    ///
    /// # Errors
    ///
    /// If the text is malformed.
    pub fn material(mut self, material: &str) -> Result<Self, SelectionError> {
        let error =
            || SelectionError::expected(material, "the pieces of two sides, such as KRPvKR");
        self.targets.push(Target::material(material).ok_or_else(error)?);
        Ok(self)
    }

    /// Whether `game` meets every condition. Its moves are read only as far as the answer needs, so
    /// a game that is picked may still have an error.
    ///
    /// # Errors
    ///
    /// An error in the game that keeps the answer from being known.
    pub fn picks(&self, game: &RawGame<'_>) -> Result<bool, GameError> {
        if !self.picks_by_tags(game) {
            // A damaged tag may be the one that was asked for.
            return game.check_header().map(|()| false);
        }
        if self.targets.is_empty() && self.plies.is_empty() {
            Ok(true)
        } else if game.is_standard() {
            self.picks_by_moves(&game.read_as::<Position>())
        } else {
            self.picks_by_moves(game)
        }
    }

    /// The tags of the conditions that no game has had so far, which are probably misspelt.
    pub fn unseen_tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().filter_map(|(name, _)| name.if_unseen())
    }

    fn picks_by_tags(&self, game: &RawGame<'_>) -> bool {
        if self.tags.is_empty() && self.players.is_empty() {
            return true;
        }
        // If two tags have one name, the last counts.
        let mut found: SmallVec<[Option<Tag<'_>>; 8]> = SmallVec::from_elem(None, self.tags.len());
        let mut players = [None; 2];
        for tag in game.raw_tags() {
            for ((name, _), found) in self.tags.iter().zip(&mut found) {
                if name.is(tag.name) {
                    *found = Some(tag);
                }
            }
            for (name, found) in [b"White", b"Black"].into_iter().zip(&mut players) {
                if !self.players.is_empty() && tag.name.eq_ignore_ascii_case(name) {
                    *found = Some(tag);
                }
            }
        }
        let value = |tag: &Option<Tag<'_>>, holds: &dyn Fn(&str) -> bool| {
            tag.is_some_and(|tag| holds(&tag.value(game.guess)))
        };
        let has_played = |wanted: &Vec<String>| {
            let is_named = |name: &str| {
                let name = lower_case(name);
                wanted.iter().all(|it| words(&name).any(|word| word == it))
            };
            players.iter().any(|tag| value(tag, &is_named))
        };
        self.tags.iter().zip(&found).all(|((_, it), tag)| value(tag, &|value| it.holds(value)))
            && self.players.iter().all(has_played)
    }

    fn picks_by_moves(&self, game: &RawGame<'_, impl Playable>) -> Result<bool, GameError> {
        let mut replay = game.replay()?;
        let mut unmet: SmallVec<[&Target; 4]> = self.targets.iter().collect();
        while !unmet.is_empty() {
            unmet.retain(|target| !target.is_met_by(replay.current()));
            let is_hopeless = unmet.iter().any(|target| target.is_out_of_reach(replay.current()));
            if !unmet.is_empty() && (is_hopeless || replay.next_ply()?.is_none()) {
                return Ok(false);
            }
        }
        if self.plies.is_empty() {
            return Ok(true);
        }
        replay.play_to_end()?;
        let plies = replay.into_summary().plies;
        Ok(self.plies.iter().all(|(operator, wanted)| operator.holds(plies.cmp(wanted))))
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
