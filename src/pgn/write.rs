//! Writing a game in the standard's export format.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec,
};
use core::fmt::{self, Write};

use super::{GameError, GameTree, Node, NodeId, RawGame, Summary, movetext::Movetext};
use crate::{
    notation::{CastlingNotation, FenStyle},
    playable::Playable,
    types::CastlingMode,
    variant::Variant,
};

/// The longest text that [`RawGame::export`] makes a tree of.
const LONGEST_TREE: usize = 256 << 10;

/// The tags that every game has, in their order, with the value that means "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl<P: Playable> fmt::Display for GameTree<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        let mut text = Movetext::new(f);
        self.write_moves(&mut text)?;
        text.finish(self.result())
    }
}

impl<P: Playable> RawGame<'_, P> {
    /// The game, checked, to display in the export format as its [tree](RawGame::to_tree) does.
    ///
    /// A tree takes some sixty times the room of its text, so a game of over 256 KiB is written as
    /// it is read. Its NAGs, comments and brackets then stay in the order of the text.
    ///
    /// # Errors
    ///
    /// As [`RawGame::check`].
    pub fn export(&self) -> Result<impl fmt::Display, GameError> {
        let tree = match self.text.len() {
            ..=LONGEST_TREE => Some(self.to_tree()?),
            _ => self.check().map(|_| None)?,
        };
        Ok(fmt::from_fn(move |f| match &tree {
            Some(tree) => fmt::Display::fmt(tree, f),
            None => self.write_pgn(f).map(drop),
        }))
    }

    /// Checks the game and writes it as [`RawGame::export`] does, in one pass over its moves.
    ///
    /// The inner result is that of [`RawGame::check`]. If that is an error, part of the game may
    /// have been written, and the caller should discard it.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_pgn(
        &self,
        mut output: impl Write,
    ) -> Result<Result<Summary<P>, GameError>, fmt::Error> {
        if self.text.len() <= LONGEST_TREE {
            return match self.checked_tree() {
                Ok((tree, replay)) => write!(output, "{tree}").map(|()| Ok(replay.into_summary())),
                Err(error) => Ok(Err(error)),
            };
        }
        let mut replay = match self.replay() {
            Ok(replay) => replay,
            Err(error) => return Ok(Err(error)),
        };
        let bare = GameTree::new(replay.current().clone());
        self.with_header(bare, &replay.clone().skip_to_result()).write_tags(&mut output)?;
        let mut text = Movetext::new(output);
        while let Some(event) = replay.next() {
            match event {
                Ok(event) => text.event(replay.previous(), event)?,
                Err(error) => return Ok(Err(error)),
            }
        }
        text.finish(replay.result()).map(|()| Ok(replay.into_summary()))
    }
}

/// What is left to write. A list of these takes the place of recursion.
enum Step {
    /// The rest of the line that has reached this node.
    After(NodeId),
    /// The variation that starts with this node, and then those after it.
    Variation(NodeId),
    Close,
}

impl<P: Playable> GameTree<P> {
    fn write_moves(&self, text: &mut Movetext<impl Write>) -> fmt::Result {
        self.write_node(self.root(), text)?;
        let mut steps = vec![Step::After(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::After(parent) => {
                    let Some(id) = self.at(parent).first_child else { continue };
                    self.write_node(self.at(id), text)?;
                    steps.push(Step::After(id));
                    steps.extend(self.at(id).next_sibling.map(Step::Variation));
                }
                Step::Variation(id) => {
                    text.open_variation()?;
                    self.write_node(self.at(id), text)?;
                    steps.extend(self.at(id).next_sibling.map(Step::Variation));
                    steps.extend([Step::Close, Step::After(id)]);
                }
                Step::Close => text.close_variation()?,
            }
        }
        Ok(())
    }

    fn write_node(&self, node: &Node<P>, text: &mut Movetext<impl Write>) -> fmt::Result {
        node.comments_before().iter().try_for_each(|comment| text.comment(comment))?;
        if let Some(parent) = node.parent() {
            text.ply(self.at(parent).position(), node.played())?;
        }
        node.nags().iter().try_for_each(|&nag| text.nag(nag))?;
        node.comments().iter().try_for_each(|comment| text.comment(comment))
    }

    /// Writes the tags, and the blank line after them.
    fn write_tags(&self, f: &mut impl Write) -> fmt::Result {
        let is_derived = |name: &str| {
            ["Result", "FEN", "SetUp", "Variant"].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let mut tags: BTreeMap<_, _> = self.tags().filter(|(name, _)| !is_derived(name)).collect();
        tags.insert("Result", self.odd_score().unwrap_or(self.result().as_str()));
        let variant = self.root().position().variant();
        let fen = self.fen_tag(&variant);
        if let Some(fen) = &fen {
            tags.extend([("FEN", fen.as_str()), ("SetUp", "1")]);
        }
        tags.extend(self.variant_tag(&variant).map(|name| ("Variant", name)));

        for (name, unknown) in ROSTER {
            write_tag(f, name, tags.remove(name).unwrap_or(unknown))?;
        }
        tags.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))?;
        f.write_char('\n')
    }

    /// The game's own spelling of its start position if that is sound, and otherwise ours.
    fn fen_tag(&self, variant: &Variant) -> Option<String> {
        let start = self.root().position();
        // Only chess has a `Variant` tag that can say Chess960. Otherwise the FEN must.
        let (mode, notation) = if variant.is_standard() {
            (start.castling_mode(), CastlingNotation::XFen)
        } else {
            (CastlingMode::Standard, CastlingNotation::ByMode)
        };
        let ours = || start.fen_with(FenStyle::new().castling(notation));
        let is_sound = |fen: &&str| {
            let read = P::start_of(Some(variant), mode).and_then(|rules| rules.with_fen(fen).ok());
            fen.split(' ').count() == ours().split(' ').count()
                && !fen.ends_with(" 0")
                && fen.ends_with(|last: char| last.is_ascii_digit())
                && fen.starts_with(ours().split('/').next().unwrap_or_default())
                && read.is_some_and(|(read, dropped)| read == *start && dropped.is_empty())
        };
        let own = self.tag("FEN").filter(is_sound).map(str::to_string);
        let usual = P::start_of(Some(variant), CastlingMode::Standard);
        own.or_else(|| (usual.as_ref() != Some(start)).then(ours))
    }

    /// The game's own spelling if that names its rules, since the program that wrote it can read it.
    fn variant_tag<'a>(&'a self, variant: &'a Variant) -> Option<&'a str> {
        let mode = self.root().position().castling_mode();
        let names_the_rules = |name: &&str| {
            // Outside chess the FEN can say Chess960, where the name does not.
            let fits =
                |said| said == mode || said == CastlingMode::Standard && !variant.is_standard();
            !variant.is_standard() && variant.is_named(name)
                || Variant::named_in_pgn(name)
                    .is_some_and(|(it, said)| it == *variant && fits(said))
        };
        self.tag("Variant").filter(names_the_rules).or(match mode {
            _ if !variant.is_standard() => Some(variant.title()),
            CastlingMode::Chess960 => Some("Chess960"),
            _ => None,
        })
    }
}

fn write_tag(f: &mut impl Write, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for letter in value.chars() {
        if matches!(letter, '"' | '\\') {
            f.write_char('\\')?;
        }
        f.write_char(if letter.is_control() { ' ' } else { letter })?;
    }
    f.write_str("\"]\n")
}
