//! Writing a game in the standard's export format.

use std::{
    collections::BTreeMap,
    fmt::{self, Write},
    string::{String, ToString},
    vec,
};

use super::{GameTree, Node, NodeId, error::dots, wrap::Wrapper};
use crate::{
    notation::{CastlingNotation, FenStyle},
    types::{CastlingMode, Color},
    variant::{Playable, Variant},
};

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
        f.write_char('\n')?;
        Movetext { tree: self, words: Wrapper::new(&mut *f), was_interrupted: true }.write()?;
        f.write_char('\n')
    }
}

impl<P: Playable> GameTree<P> {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_derived = |name: &str| {
            ["Result", "FEN", "SetUp", "Variant"].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let mut tags: BTreeMap<_, _> = self.tags().filter(|(name, _)| !is_derived(name)).collect();
        tags.insert("Result", self.result().as_str());
        let variant = self.root().position().variant();
        let fen = self.fen_tag(&variant);
        if let Some(fen) = &fen {
            tags.extend([("FEN", fen.as_str()), ("SetUp", "1")]);
        }
        tags.extend(self.variant_tag(&variant).map(|name| ("Variant", name)));

        for (name, unknown) in ROSTER {
            write_tag(f, name, tags.remove(name).unwrap_or(unknown))?;
        }
        tags.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))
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
        let ours = || start.styled_fen(FenStyle::new().castling(notation));
        let is_sound = |fen: &&str| {
            let read = P::start_of(Some(variant), mode).and_then(|rules| rules.with_fen(fen).ok());
            fen.split(' ').count() == ours().split(' ').count()
                && !fen.ends_with(" 0")
                && read.is_some_and(|(read, dropped)| read == *start && dropped.is_empty())
        };
        let own = self.tag("FEN").filter(is_sound).map(str::to_string);
        let usual = P::start_of(Some(variant), CastlingMode::Standard);
        own.or_else(|| (usual.as_ref() != Some(start)).then(ours))
    }

    fn variant_tag<'a>(&self, variant: &'a Variant) -> Option<&'a str> {
        match self.root().position().castling_mode() {
            _ if !variant.is_standard() => Some(variant.title()),
            CastlingMode::Chess960 => Some("Chess960"),
            mode => self
                .tag("Variant")
                .filter(|name| Variant::standard_mode_named(name) == Some(mode))
                .map(|name| {
                    // Other programs know these two names for standard chess, and few of the rest.
                    if name == "From Position" { "From Position" } else { "Standard" }
                }),
        }
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for letter in value.chars() {
        if matches!(letter, '"' | '\\') {
            f.write_char('\\')?;
        }
        f.write_char(if letter.is_control() { ' ' } else { letter })?;
    }
    f.write_str("\"]\n")
}

struct Movetext<'a, P: Playable, W> {
    tree: &'a GameTree<P>,
    words: Wrapper<W>,
    /// Something stands between the last move and the next, so even Black's needs its number.
    was_interrupted: bool,
}

/// What is left to write. A list of these takes the place of recursion.
enum Step {
    /// The rest of the line that has reached this node.
    After(NodeId),
    /// The variation that starts with this node, and then those after it.
    Variation(NodeId),
    Close,
}

impl<P: Playable, W: Write> Movetext<'_, P, W> {
    fn write(mut self) -> fmt::Result {
        let tree = self.tree;
        self.comments(tree.root().comments_before())?;
        self.annotations(tree.root())?;
        let mut steps = vec![Step::After(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::After(parent) => {
                    let Some(id) = tree.at(parent).first_child else { continue };
                    self.ply(tree.at(id))?;
                    steps.push(Step::After(id));
                    steps.extend(tree.at(id).next_sibling.map(Step::Variation));
                }
                Step::Variation(id) => {
                    self.words.open_variation()?;
                    self.was_interrupted = true;
                    self.ply(tree.at(id))?;
                    steps.extend(tree.at(id).next_sibling.map(Step::Variation));
                    steps.extend([Step::Close, Step::After(id)]);
                }
                Step::Close => {
                    self.words.close_variation()?;
                    self.was_interrupted = true;
                }
            }
        }
        self.words.word(tree.result())?;
        self.words.finish()
    }

    fn ply(&mut self, node: &Node<P>) -> fmt::Result {
        let before = self.tree.at(node.parent().unwrap_or(NodeId::ROOT)).position();
        self.comments(node.comments_before())?;
        if before.turn() == Color::White || self.was_interrupted {
            self.words.word(format_args!("{}{}", before.fullmove_number(), dots(before.turn())))?;
        }
        match node.played() {
            Some(mv) => self.words.word(before.san_unchecked(mv))?,
            None => self.words.word("--")?,
        }
        self.was_interrupted = false;
        self.annotations(node)
    }

    fn annotations(&mut self, node: &Node<P>) -> fmt::Result {
        node.nags().iter().try_for_each(|nag| self.words.word(nag))?;
        self.comments(node.comments())
    }

    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        self.was_interrupted |= !comments.is_empty();
        comments.iter().try_for_each(|comment| self.words.comment(comment))
    }
}
